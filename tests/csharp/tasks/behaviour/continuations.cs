// Which continuations run inside the call that ends a task, and what ContinueWith's options do.
var source = new TaskCompletionSource<int>();
bool isInside = false;
Task Watch(string name, TaskContinuationOptions options) =>
    source.Task.ContinueWith(t => Console.WriteLine($"{name} {t.Result} inside {isInside}"), options);
source.Task.GetAwaiter().OnCompleted(() => Console.WriteLine($"awaiter inside {isInside}"));
Watch("synchronous", TaskContinuationOptions.ExecuteSynchronously);
Task skipped = Watch("on fault", TaskContinuationOptions.OnlyOnFaulted);
Task<Task<int>> any = Task.WhenAny(source.Task, new TaskCompletionSource<int>().Task);
Console.WriteLine($"{source.Task.Status} {skipped.Status}");
isInside = true;
source.SetResult(5);
isInside = false;
Console.WriteLine($"{skipped.Status} {any.Status} {source.TrySetResult(6)} {source.Task.Result}");
Watch("late", TaskContinuationOptions.ExecuteSynchronously);

var cancel = new CancellationTokenSource();
var first = new TaskCompletionSource();
Task eager = first.Task.ContinueWith(_ => { }, cancel.Token);
Task lazy = first.Task.ContinueWith(_ => { }, cancel.Token, TaskContinuationOptions.LazyCancellation, TaskScheduler.Default);
cancel.Cancel();
Console.WriteLine($"{eager.Status} {lazy.Status}");
first.SetResult();
Console.WriteLine(lazy.ContinueWith((t, state) => $"{t.Status} {state}", "state").Result);

var unstarted = new Task<int>(state => (int)state * 2, 21);
Task<int> nested = unstarted.ContinueWith(t => Task.Run(() => t.Result + 1)).Unwrap();
Console.WriteLine($"{unstarted.Status} {unstarted.AsyncState}");
unstarted.Start();
Console.WriteLine(nested.Result);

Task parent = Task.Factory.StartNew(() =>
{
    Task.Factory.StartNew(() => throw new FormatException("child"), TaskCreationOptions.AttachedToParent);
});
Console.WriteLine(parent.ContinueWith(t => t.Exception.Message).Result);
