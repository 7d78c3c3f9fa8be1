// What tasks, their combinators and cancellation allocate.
static Task<int> Open() => new TaskCompletionSource<int>().Task;
static CancellationToken Token() => new CancellationTokenSource().Token;
var failure = new Exception();
var lasting = Token();

Measure("source", Open);
Measure("cached int", () => Task.FromResult(8));
Measure("other int", () => Task.FromResult(9));
Measure("zero", () => Task.FromResult(0.0));
Measure("negative zero", () => Task.FromResult(-0.0));
Measure("null", () => Task.FromResult<int?>(null));
Measure("failed", () => Task.FromException<int>(failure));
Measure("canceled", () => Task.FromCanceled(new CancellationToken(true)));
Measure("run", () => Task.Run(() => { }));
Measure("run for a result", () => Task.Run(() => 1L, lasting));
Measure("run for a task", () => Task.Run(() => Task.CompletedTask));
Measure("unstarted", () => new Task(_ => { }, null, Token()));
Measure("delay", () => Task.Delay(100_000));
Measure("delay with a token", () => Task.Delay(100_000, Token()));
Measure("limited", () => Open().WaitAsync(TimeSpan.FromDays(1)));
Measure("continued", () => Open().ContinueWith(t => t.Result));
Measure("continued with a token", () => Open().ContinueWith(t => { }, Token()));
Measure("continued five times", () =>
{
    Task task = Open();
    for (int i = 0; i < 5; i++) task.GetAwaiter().UnsafeOnCompleted(() => { });
    return task;
});
Measure("all", () => Task.WhenAll((Task)Open(), Open(), Open()));
Measure("all results", () => Task.WhenAll(Task.FromResult(1), Task.FromResult(2)));
Measure("all of a queue", () => Task.WhenAll(new Queue<Task<int>>([Open(), Open()])));
Measure("any of two", () => Task.WhenAny(Open(), Open()));
Measure("any of three, ended", () =>
{
    var source = new TaskCompletionSource<int>();
    Task any = Task.WhenAny(Open(), source.Task, Open());
    source.SetResult(1);
    return any;
});
Measure("timed source", () => new CancellationTokenSource(100_000));
Measure("linked source", () => CancellationTokenSource.CreateLinkedTokenSource(Token(), Token()));
Measure("registered again", () =>
{
    lasting.Register(() => { }).Dispose();
    return null;
});
Measure("semaphore", () => new SemaphoreSlim(0).WaitAsync());
Measure("semaphore with a token", () => new SemaphoreSlim(0).WaitAsync(Token()));
Measure("events", () => (new ManualResetEventSlim(), new AutoResetEvent(false), new CountdownEvent(1), new Lock()));

// Prints the bytes of one call made after a warm-up call.
static void Measure(string label, Func<object> work)
{
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    GC.KeepAlive(work());
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{label}: {bytes}");
}
