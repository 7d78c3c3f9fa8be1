// The objects in which async methods and async iterators are suspended.
using System.Runtime.CompilerServices;

static Task Open() => new TaskCompletionSource().Task;

static async Task Plain(Task task) => await task;
static async Task<bool> Narrow(Task task, bool flag) { await task; return flag; }
static async Task<int> Packed(Task task, int a, short b, short c) { await task; return a + b + c; }
static async Task<(long, long)> Wide(Task task) { await task; return default; }
static async ValueTask Light(ValueTask task) => await task;
static async ValueTask<int> LightResult(Task task) { await task.ConfigureAwait(false); return 1; }
static async void Detached(Task task) => await task;
static async Task<int> Yielding() { await Task.Yield(); return 1; }
static async Task Foreign() => await new Silence();
static async Task<int> ForeignResult(int result) { await new Silence(); return result; }
static async Task<T> AtOnce<T>(T value) => value;
static async IAsyncEnumerable<long> Stream(Task task) { await task; yield return 1; }
static async IAsyncEnumerator<int> Cursor(int value) { yield return value; }
static async IAsyncEnumerable<bool> Cancelable([EnumeratorCancellation] CancellationToken token)
{
    yield return true;
    yield return token.CanBeCanceled;
}

Measure("plain", () => Plain(Open()));
Measure("narrow", () => Narrow(Open(), true));
Measure("packed", () => Packed(Open(), 1, 2, 3));
Measure("wide", () => Wide(Open()));
Measure("light", () => Light(new ValueTask(Open())).AsTask());
Measure("light result", () => LightResult(Open()).AsTask());
Measure("void", () => { Detached(Open()); return null; });
Measure("yield", Yielding);
Measure("foreign awaiter", Foreign);
Measure("foreign awaiter and result", () => ForeignResult(1));
Measure("zero at once", () => AtOnce((0, 0)));
Measure("number at once", () => AtOnce(1L));
Measure("stream", () => Stream(null));
Measure("stream waiting", () => Stream(Open()).GetAsyncEnumerator().MoveNextAsync().AsTask());
Measure("cursor", () => Cursor(1));
Measure("cancelable", () => Cancelable(default));
Measure("another thread", () => { Task.Run(() => new byte[1000]); Thread.Sleep(20); return null; });

// Prints the bytes of one call made after a warm-up call.
static void Measure(string label, Func<object> work)
{
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    GC.KeepAlive(work());
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{label}: {bytes}");
}

struct Silence : ICriticalNotifyCompletion
{
    public Silence GetAwaiter() => this;
    public bool IsCompleted => false;
    public void GetResult() { }
    public void OnCompleted(Action continuation) { }
    public void UnsafeOnCompleted(Action continuation) => GC.KeepAlive(continuation);
}
