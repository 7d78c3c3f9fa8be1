// The exception that each way of waiting gives for each way of ending.
var token = new CancellationToken(true);
Task<int> failed = Task.FromException<int>(new FormatException("bad")), canceled = Task.FromCanceled<int>(token);
Task<int> never = new TaskCompletionSource<int>().Task;

Show(() => failed.Wait());
Show(() => failed.GetAwaiter().GetResult());
Show(() => _ = canceled.Result);
Show(() => canceled.GetAwaiter().GetResult());
Show(() => Task.WaitAll(canceled, failed));
Show(() => Task.WhenAll(canceled, failed, failed).Wait());
Show(() => Task.WhenAll(canceled, Task.CompletedTask).GetAwaiter().GetResult());
Show(() => never.Wait(token));
Show(() => never.WaitAsync(TimeSpan.FromMilliseconds(5)).GetAwaiter().GetResult());
Show(() => Task.Run(() => token.ThrowIfCancellationRequested()).Wait());
Show(() => Task.Run(int () => throw new OperationCanceledException("own")).GetAwaiter().GetResult());
Show(() => Task.Run(Task () => throw new OperationCanceledException("own")).Wait());
Show(() => Task.Run(() => (Task)null).Wait());
Show(() => never.Start());
Show(() => Task.Delay(-2));
Show(() => Task.WhenAny(new Task[0]));
Show(() => Task.WhenAll(failed, null));
Show(() => _ = new ValueTask<int>(failed).Result);
Console.WriteLine($"{never.Wait(5)} {Task.WaitAny(never, failed)} {Task.WaitAny([never], 1)}");

// Without results, the exceptions come in the order of failing. With them, in the order of the tasks.
TaskCompletionSource<int> one = new(), two = new();
Task plain = Task.WhenAll((Task)one.Task, two.Task), typed = Task.WhenAll(one.Task, two.Task);
two.SetException(new Exception("two"));
one.SetException([new Exception("one"), new Exception("more")]);
Console.WriteLine($"{plain.Exception.Message}\n{typed.Exception.Message}");
Show(() => one.SetCanceled());

static void Show(Action action)
{
    try { action(); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message} {e.InnerException?.GetType().Name}"); }
}
