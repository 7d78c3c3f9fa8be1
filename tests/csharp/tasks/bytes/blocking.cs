// What a thread allocates when it really blocks, and an iterator of a struct, which holds `this` twice.
Measure("Wait", () => Task.Delay(30).Wait());
Measure("GetResult", () => Task.Delay(30).GetAwaiter().GetResult());
Measure("WaitAll", () => Task.WaitAll(new[] { Task.Delay(30), Task.CompletedTask }));
Measure("finished", () => Task.WaitAll(new[] { Task.CompletedTask }));
Measure("struct", () => GC.KeepAlive(new Pair().Both()));

static void Measure(string label, Action work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{label}: {bytes}");
}

struct Pair
{
    public long First, Second;

    public IEnumerable<long> Both()
    {
        yield return First;
        yield return Second;
    }
}
