// Task.WhenAll over a Select, or awaiting in a loop: what does the fan-out allocate?
int[] ids = { 10, 20, 30, 40 };
Measure("loop", () => Drive(async server =>
{
    int sum = 0;
    foreach (int id in ids) sum += await server.Fetch(id);
    return sum;
}));
Measure("WhenAll", () => Drive(async server => (await Task.WhenAll(ids.Select(id => server.Fetch(id)))).Sum()));
Measure("async lambda", () =>
    Drive(async server => (await Task.WhenAll(ids.Select(async id => await server.Fetch(id) + 1))).Sum()));
Measure("two tasks", () => Drive(async server =>
{
    Task<int> a = server.Fetch(1), b = server.Fetch(2);
    await Task.WhenAll(a, b);
    return a.Result + b.Result;
}));
Measure("WhenAny", () => Drive(async server => await await Task.WhenAny(server.Fetch(50), server.Fetch(60))));

static int Drive(Func<Server, Task<int>> client)
{
    var server = new Server();
    Task<int> result = client(server);
    server.Drain();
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

class Server
{
    readonly Queue<(int Id, TaskCompletionSource<int> Reply)> requests = new(8);

    public Task<int> Fetch(int id)
    {
        var reply = new TaskCompletionSource<int>();
        requests.Enqueue((id, reply));
        return reply.Task;
    }

    public void Drain()
    {
        while (requests.TryDequeue(out var request)) request.Reply.SetResult(request.Id * 2);
    }
}
