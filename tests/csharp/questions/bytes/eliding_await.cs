// Should a method that only forwards a call return the task, or await it?
Measure("source alone", () => Drive(task => task));
Measure("returned", () => Drive(task => Layers.Returned(task, 3)));
Measure("awaited", () => Drive(task => Layers.Awaited(task, 3)));
Measure("ConfigureAwait", () => Drive(task => Layers.Configured(task, 3)));
Measure("using", () => Drive(task => Layers.Guarded(task)));
Measure("awaited, complete", () => Layers.Awaited(Task.FromResult("ready"), 3).Result);

static string Drive(Func<Task<string>, Task<string>> call)
{
    var reply = new TaskCompletionSource<string>();
    Task<string> pending = call(reply.Task);
    reply.SetResult("late");
    return pending.Result;
}

static void Measure(string name, Func<string> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    string result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}

static class Layers
{
    public static Task<string> Returned(Task<string> inner, int depth) =>
        depth == 0 ? inner : Returned(inner, depth - 1);
    public static async Task<string> Awaited(Task<string> inner, int depth) =>
        await (depth == 1 ? inner : Awaited(inner, depth - 1));

    public static async Task<string> Configured(Task<string> inner, int depth) =>
        await (depth == 1 ? inner : Configured(inner, depth - 1)).ConfigureAwait(false);

    public static async Task<string> Guarded(Task<string> inner)
    {
        using var scope = new Scope();
        return await inner;
    }

    class Scope : IDisposable { public void Dispose() { } }
}
