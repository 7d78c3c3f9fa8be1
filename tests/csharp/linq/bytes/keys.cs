// What ordering, grouping and joining allocate.
var list = Enumerable.Range(0, 20).Select(n => n * 7 % 20).ToList();
string[] words = { "pear", "fig", "plum" };

Measure("OrderBy", () => list.OrderBy(n => -n).ToList());
Measure("OrderBy.First", () => list.OrderBy(n => -n).First());
Measure("ThenBy.First", () => list.OrderBy(n => n % 2).ThenBy(n => -n).First());
Measure("OrderBy.Take", () => list.OrderBy(n => -n).Take(3).ToList());
Measure("Order of integers", () => list.Order().ToArray());
Measure("Order of strings", () => words.Order().ToArray());
Measure("MinBy", () => list.MinBy(n => -n));
Measure("GroupBy", () => list.GroupBy(n => n % 9).Sum(group => group.Sum()));
Measure("GroupBy with a result", () => list.GroupBy(n => n % 3, (key, group) => group.Sum()).Max());
Measure("CountBy", () => list.CountBy(n => n % 3).Count());
Measure("ToDictionary", () => list.ToDictionary(n => n));
Measure("Join", () => list.Join(list, n => n, n => n % 4, (a, b) => a + b).Sum());

static void Measure(string name, Func<object> query)
{
    query();
    long before = GC.GetAllocatedBytesForCurrentThread();
    GC.KeepAlive(query());
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine(name + ": " + bytes);
}
