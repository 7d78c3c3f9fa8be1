// Why does foreach allocate once I change the parameter from List<T> to IEnumerable<T>?
var list = new List<int> { 1, 2, 3 };
var dictionary = new Dictionary<string, int> { ["a"] = 1, ["b"] = 2 };
var empty = new List<int>();
int[] array = { 1, 2, 3 };
Measure("List", () => { int sum = 0; foreach (int n in list) sum += n; return sum; });
Measure("IEnumerable of list", () => Sum(list));
Measure("IEnumerable of empty list", () => Sum(empty));
Measure("IEnumerable of array", () => Sum(array));
Measure("IEnumerable of Values", () => Sum(dictionary.Values));
Measure("AsReadOnly", () => Sum(list.AsReadOnly()));
Measure("untyped", () =>
{
    int sum = 0;
    foreach (int n in (System.Collections.IEnumerable)list) sum += n;
    return sum;
});
Measure("Sum of pairs", () => dictionary.Sum(pair => pair.Value));

static int Sum(IEnumerable<int> items) { int sum = 0; foreach (int n in items) sum += n; return sum; }

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}
