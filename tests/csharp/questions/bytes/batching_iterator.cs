// My Batch extension with using and finally: is the source disposed when I stop early, and what does a batch cost?
int open = 0, closed = 0;

IEnumerable<int> Read()
{
    open++;
    try { for (int i = 0; i < 25; i++) yield return i; }
    finally { closed++; }
}

Measure("all", () => Batch(Read(), 10).Sum(batch => batch.Count));
Measure("first", () => Batch(Read(), 10).First().Count);
Measure("Chunk", () => Read().Chunk(10).Sum(batch => batch.Length));
Measure("GroupBy index", () => Read().Select((n, i) => new { n, i }).GroupBy(x => x.i / 10, x => x.n).Count());
Measure("TakeWhile", () => Read().SkipWhile(n => n < 3).TakeWhile(n => n < 9).Count());
Measure("not disposed", () => { var cursor = Read().GetEnumerator(); cursor.MoveNext(); return cursor.Current; });
Console.WriteLine($"opened {open}, closed {closed}");

static IEnumerable<IReadOnlyList<T>> Batch<T>(IEnumerable<T> source, int size)
{
    List<T> batch = null;
    foreach (T item in source)
    {
        (batch ??= new List<T>(size)).Add(item);
        if (batch.Count < size) continue;
        yield return batch;
        batch = null;
    }
    if (batch != null) yield return batch;
}

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}
