// An `await` in a `catch` or a `finally` gives the parameters a display class of their own.
var sample = new Sample();
Measure("plain", () => Sample.Plain(1));
Measure("finally", () => Sample.InFinally(1));
Measure("catch", () => Sample.InCatch(1));
Measure("using", () => Sample.Using(1));
Measure("one lambda", () => Sample.OneLambda(1));
Measure("this", () => sample.WithThis(1));
Measure("this and parameter", () => sample.WithThisAndParameter(1));
Measure("lambda", () => Sample.Lambda(1));
Measure("iterator", () => Sample.Iterator(1).GetAsyncEnumerator().MoveNextAsync());

static void Measure(string name, Action work)
{
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {bytes} {Sample.First() + Sample.Second()}");
}

class Sample : IAsyncDisposable
{
    public static Func<long> First, Second;
    static readonly Sample resource = new();
    long own = 100;

    public ValueTask DisposeAsync() => default;

    public static async Task Plain(long given)
    {
        long local = given + 1;
        First = () => given;
        Second = () => local;
        try { await Task.CompletedTask; } finally { local++; }
    }

    public static async Task InFinally(long given)
    {
        long local = given + 1;
        First = () => given;
        Second = () => local;
        try { given++; } finally { await Task.CompletedTask; }
    }

    public static async Task InCatch(long given)
    {
        long local = given + 1;
        First = () => given;
        Second = () => local;
        try { given++; } catch { await Task.CompletedTask; }
    }

    public static async Task Using(long given)
    {
        await using var held = resource;
        long local = given + 1;
        First = () => given;
        Second = Local;
        long Local() => local;
    }

    public static async Task OneLambda(long given)
    {
        await using var held = resource;
        long local = given + 1;
        First = () => given + local;
    }

    public async Task WithThis(long given)
    {
        await using var held = resource;
        long local = given + 1;
        First = () => own;
        Second = () => own + local;
    }

    public async Task WithThisAndParameter(long given)
    {
        await using var held = resource;
        long local = given + 1;
        First = () => own + given;
        Second = () => own + local;
    }

    public static readonly Func<long, Task> Lambda = async given =>
    {
        await using var held = resource;
        long local = given + 1;
        First = () => given;
        Second = () => local;
    };

    public static async IAsyncEnumerable<long> Iterator(long given)
    {
        long local = given + 1;
        First = () => given;
        Second = () => local;
        try { yield return 1; } finally { await Task.CompletedTask; }
    }
}
