// Removing duplicates by key: Distinct, DistinctBy, GroupBy.First, or an anonymous key?
var people = Enumerable.Range(0, 30).Select(i => (Name: "n" + i % 7, City: "c" + i % 2, Age: 20 + i)).ToList();
int[] a = { 1, 2, 3, 4, 5, 6 }, b = { 4, 5, 6, 7 };
Measure("Distinct", () => people.Select(p => p.Name).Distinct().Count());
Measure("DistinctBy", () => people.DistinctBy(p => p.Name).Count());
Measure("GroupBy.First", () => people.GroupBy(p => p.Name).Select(g => g.First()).Count());
Measure("anonymous key", () => people.Select(p => new { p.Name, p.City }).Distinct().Count());
Measure("tuple key", () => people.Select(p => (p.Name, p.City)).Distinct().Count());
Measure("Except", () => a.Except(b).Sum());
Measure("Where.Contains", () => a.Where(n => !b.Contains(n)).Sum());
Measure("Union", () => a.Union(b).ToArray().Length);
Measure("Intersect", () => a.Intersect(b).Count());

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}
