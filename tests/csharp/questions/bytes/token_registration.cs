// Registering a callback on a long-lived CancellationToken for each request: what does it allocate?
using var shutdown = new CancellationTokenSource();
var request = new Request();
Measure("None", () => Handlers.Closure(request, CancellationToken.None));
Measure("closure", () => Handlers.Closure(request, shutdown.Token));
Measure("state", () => Handlers.State(request, shutdown.Token));
Measure("own source", () =>
{
    using var own = new CancellationTokenSource();
    return Handlers.State(request, own.Token);
});
Measure("linked", () =>
{
    using var linked = CancellationTokenSource.CreateLinkedTokenSource(shutdown.Token);
    return linked.IsCancellationRequested ? 1 : 0;
});
Measure("never disposed", () => { shutdown.Token.Register(() => request.Aborted++); return request.Aborted; });
shutdown.Cancel();
Console.WriteLine($"aborted {request.Aborted}");
try { await Task.Delay(1000, shutdown.Token); } catch (OperationCanceledException e)
{
    Console.WriteLine(e.GetType().Name);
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

class Request { public int Aborted; }

static class Handlers
{
    public static int Closure(Request request, CancellationToken token)
    {
        using (token.Register(() => request.Aborted++)) return request.Aborted;
    }

    public static int State(Request request, CancellationToken token)
    {
        using (token.Register(static state => ((Request)state).Aborted++, request)) return request.Aborted;
    }
}
