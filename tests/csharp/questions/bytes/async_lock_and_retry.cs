// A retry helper and a SemaphoreSlim around a call that succeeds at once: what is the overhead of the wrappers?
var client = new Client();
Measure("direct", () => client.Send("ping").Result);
Measure("locked", () => client.Locked("ping").Result);
Measure("retried", () => client.Retried("ping").Result);
Measure("await using", () => client.InSession("ping").Result);
client.Failures = 2;
Console.WriteLine(await client.Retried("again"));
client.Failures = 5;
try { await client.Retried("never"); } catch (TimeoutException e) { Console.WriteLine(e.Message); }

static void Measure(string name, Func<string> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    string result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}

class Client
{
    readonly SemaphoreSlim gate = new(1, 1);
    public int Failures;

    public async Task<string> Send(string message)
    {
        if (Failures == 0) return message;
        await Task.Yield();
        throw new TimeoutException($"{--Failures} failures left");
    }

    public async Task<string> Locked(string message)
    {
        await gate.WaitAsync();
        try { return await Send(message); }
        finally { gate.Release(); }
    }

    public Task<string> Retried(string message) => Retry(() => Send(message), 3);

    public async Task<string> InSession(string message)
    {
        await using var session = new Session();
        return await Send(message);
    }

    static async Task<T> Retry<T>(Func<Task<T>> action, int attempts)
    {
        for (int attempt = 1; ; attempt++)
        {
            try { return await action(); }
            catch (TimeoutException) when (attempt < attempts) { await Task.Delay(attempt); }
        }
    }

    class Session : IAsyncDisposable { public ValueTask DisposeAsync() => ValueTask.CompletedTask; }
}
