// Callbacks run newest first, inside Cancel, and all of them run even if some throw.
var outer = new CancellationTokenSource();
var linked = CancellationTokenSource.CreateLinkedTokenSource(outer.Token, CancellationToken.None);
var unlinked = CancellationTokenSource.CreateLinkedTokenSource(outer.Token, linked.Token, outer.Token);
unlinked.Dispose();
linked.Token.Register(() => Console.WriteLine("linked"));
outer.Token.Register(() => throw new Exception("first"));
var dropped = outer.Token.Register(() => Console.WriteLine("dropped"));
Console.WriteLine($"{dropped.Unregister()} {dropped.Unregister()}");
var kept = outer.Token.Register((state, token) => Console.WriteLine($"{state} {token == outer.Token}"), "state");
dropped.Dispose();
outer.Token.Register(() => throw new Exception("second"));
var unstarted = new Task(() => { }, outer.Token);
Task delay = Task.Delay(100_000, outer.Token);
try { outer.Cancel(); }
catch (AggregateException e) { Console.WriteLine(e.Message); }
outer.Token.Register(() => Console.WriteLine("at once"));
Console.WriteLine($"{unstarted.Status} {delay.Status} {unlinked.IsCancellationRequested} {kept.Unregister()}");
Console.WriteLine($"{outer.TryReset()} {Task.Run(() => 1, outer.Token).Status}");
try { _ = unlinked.Token; }
catch (ObjectDisposedException e) { Console.WriteLine(e.Message); }

// A later CancelAfter replaces an earlier one.
var timed = new CancellationTokenSource(100_000);
timed.CancelAfter(150);
Task worker = Task.Run(() =>
{
    while (true)
    {
        timed.Token.ThrowIfCancellationRequested();
        Thread.Sleep(20);
    }
}, timed.Token);
try { worker.GetAwaiter().GetResult(); }
catch (OperationCanceledException e) { Console.WriteLine($"{worker.Status} {e.CancellationToken == timed.Token}"); }
