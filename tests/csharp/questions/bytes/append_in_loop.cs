// Building a sequence with Append or Concat in a loop, instead of a list.
Measure("Append", () =>
{
    var all = Enumerable.Empty<int>();
    for (int i = 0; i < 20; i++) all = all.Append(i);
    return all.Sum();
});
Measure("Prepend", () =>
{
    IEnumerable<int> all = new[] { 1 };
    for (int i = 0; i < 20; i++) all = all.Prepend(i);
    return all.ToArray().Length;
});
Measure("Concat", () =>
{
    IEnumerable<int> all = new int[0];
    for (int i = 0; i < 20; i++) all = all.Concat(new[] { i });
    return all.Sum();
});
Measure("Where chain", () =>
{
    var all = Enumerable.Range(2, 50);
    for (int i = 2; i < 8; i++) { int p = i; all = all.Where(n => n == p || n % p != 0); }
    return all.Count();
});
Measure("List", () => { var all = new List<int>(); for (int i = 0; i < 20; i++) all.Add(i); return all.Sum(); });

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}
