// ToList or ToArray at the end of a query: which allocates less, and does a known count help?
foreach (int size in new[] { 0, 5, 100, 1000 })
{
    int[] data = Enumerable.Range(0, size).ToArray();
    Measure($"{size} Select.ToList", () => data.Select(n => n * 2).ToList().Count);
    Measure($"{size} Select.ToArray", () => data.Select(n => n * 2).ToArray().Length);
    Measure($"{size} Where.ToList", () => data.Where(n => n % 3 == 0).ToList().Count);
    Measure($"{size} Where.ToArray", () => data.Where(n => n % 3 == 0).ToArray().Length);
    Measure($"{size} yield.ToList", () => Each(data).ToList().Count);
    Measure($"{size} yield.ToArray", () => Each(data).ToArray().Length);
}

static IEnumerable<int> Each(int[] data) { foreach (int n in data) yield return n; }

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}
