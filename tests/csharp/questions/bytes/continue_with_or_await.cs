// ContinueWith with a closure, with a state argument, or await: which is lighter?
const TaskContinuationOptions Inline = TaskContinuationOptions.ExecuteSynchronously;
Measure("closure", () => Drive((task, tag) => task.ContinueWith(t => tag.Length + t.Result, Inline)));
Measure("state", () =>
    Drive((task, tag) => task.ContinueWith(static (t, s) => ((string)s).Length + t.Result, tag, Inline)));
Measure("chain", () =>
    Drive((task, tag) => task.ContinueWith(t => t.Result + 1, Inline).ContinueWith(t => t.Result * 2, Inline)));
Measure("await", () => Drive(async (task, tag) => await task + tag.Length));

static int Drive(Func<Task<int>, string, Task<int>> attach)
{
    var source = new TaskCompletionSource<int>();
    var result = attach(source.Task, "request");
    source.SetResult(100);
    return result.Result;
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
