// Where an awaiting method goes on, and how its exceptions come out.
using System.Runtime.CompilerServices;

var source = new TaskCompletionSource();
int visits = 0;
async Task<bool> GoesOnInline(Task task)
{
    await task;
    return Monitor.IsEntered(source);
}
Task<bool>[] three = [GoesOnInline(source.Task), GoesOnInline(source.Task), GoesOnInline(source.Task)];
lock (source) source.SetResult();
Console.WriteLine(string.Join(" ", await Task.WhenAll(three)));

var cancel = new CancellationTokenSource();
Task<bool> sleeper = GoesOnInline(Task.Delay(100_000, cancel.Token));
cancel.Cancel();
await ((Task)sleeper).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
Console.WriteLine(sleeper.Status);

static async Task<int> Depth(int n, Task bottom)
{
    if (n > 0) return 1 + await Depth(n - 1, bottom);
    await bottom;
    return 0;
}
var floor = new TaskCompletionSource();
Task<int> deep = Depth(100, floor.Task);
floor.SetResult();
Console.WriteLine($"{deep.IsCompleted} {deep.Result}");

var place = new SemaphoreSlim(1);
async ValueTask Visit(int name)
{
    await place.WaitAsync(CancellationToken.None).ConfigureAwait(false);
    await Task.Yield();
    Console.Write($"{name}:{++visits} ");
    place.Release();
}
await Task.WhenAll(Visit(1).AsTask(), Visit(2).AsTask(), Visit(3).AsTask());

static async IAsyncEnumerable<int> Ticks(CancellationToken own, [EnumeratorCancellation] CancellationToken token)
{
    try
    {
        for (int i = 0; ; i++)
        {
            if (i % 2 == 1) await Task.Delay(1, token);
            yield return i;
        }
    }
    finally
    {
        await Task.Yield();
        Console.WriteLine($"closed {token == own}");
    }
}
CancellationTokenSource first = new(), second = new();
IAsyncEnumerable<int> ticks = Ticks(first.Token, first.Token);
await foreach (int tick in ticks)
    if (tick == 3) break;
try
{
    await foreach (int tick in ticks.WithCancellation(second.Token).ConfigureAwait(false))
        if (tick == 2) second.Cancel();
}
catch (TaskCanceledException e) { Console.WriteLine(e.Message); }
await using IAsyncEnumerator<int> one = ticks.GetAsyncEnumerator(), two = ticks.GetAsyncEnumerator();
Task<bool>[] steps = [one.MoveNextAsync().AsTask(), one.MoveNextAsync().AsTask(), two.MoveNextAsync().AsTask()];
await Task.WhenAll(steps);
Console.WriteLine($"{one.Current} {two.Current}");
await ticks.GetAsyncEnumerator().DisposeAsync(); // It has not started, so its `finally` does not run.
