// Is Count() > 0 slower than Any(), and does either allocate?
var list = Enumerable.Range(1, 100).ToList();
int[] array = list.ToArray();
var set = new HashSet<int>(list);
int pulled = 0;
IEnumerable<int> Lazy() { foreach (int n in list) { pulled++; yield return n; } }

(string, IEnumerable<int>)[] sources =
    { ("list", list), ("array", array), ("set", set), ("lazy", Lazy()), ("where", list.Where(n => n > 50)) };
foreach (var (name, source) in sources)
{
    Measure($"{name} Any", () => source.Any());
    Measure($"{name} Count", () => source.Count() > 0);
    Measure($"{name} Any(p)", () => source.Any(n => n == 60));
}
Console.WriteLine($"pulled {pulled}");

static void Measure(string name, Func<bool> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    bool result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}
