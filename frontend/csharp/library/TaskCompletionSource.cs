// Tasks that the program ends by hand.
using System.Collections.Generic;

namespace System.Threading.Tasks;

// What the two kinds of source do alike.
internal static class Promise
{
    const TaskCreationOptions Allowed =
        TaskCreationOptions.AttachedToParent | TaskCreationOptions.RunContinuationsAsynchronously;

    public static void Configure(Task task, object state, TaskCreationOptions options)
    {
        Require.InRange((options & ~Allowed) == 0, "creationOptions", null);
        task.State = state;
        task.AddOptions(options);
        task.AttachIfAsked();
    }

    public static void RequireFirst(bool wasFirst)
    {
        if (!wasFirst)
            Intrinsics.Raise("InvalidOperationException", "An attempt was made to transition a task to a final " +
                                                          "state when it had already completed.");
    }

    public static bool TryFail(Task task, IEnumerable<Exception> exceptions)
    {
        var all = new List<Exception>();
        foreach (Exception exception in Require.NotNull(exceptions, "exceptions"))
            all.Add(exception ?? throw new ArgumentException(
                "The exceptions collection included at least one null element.", "exceptions"));
        if (all.Count == 0) throw new ArgumentException("The exceptions collection was empty.", "exceptions");
        return task.TryFail(all);
    }

    public static bool TryEndLike(Task task, Task completedTask)
    {
        if (!Require.NotNull(completedTask, "completedTask").HasEnded)
            throw new ArgumentException("The provided task must have already completed.", "completedTask");
        if (task.HasEnded) return false;
        task.EndLike(completedTask);
        return true;
    }
}

public class TaskCompletionSource
{
    readonly Task task = new Task(TaskStatus.WaitingForActivation);

    public TaskCompletionSource() { }
    public TaskCompletionSource(object state) => task.State = state;
    public TaskCompletionSource(TaskCreationOptions creationOptions) : this(null, creationOptions) { }

    public TaskCompletionSource(object state, TaskCreationOptions creationOptions) =>
        Promise.Configure(task, state, creationOptions);

    public Task Task => task;

    public bool TrySetResult() => task.TrySucceed();
    public bool TrySetException(Exception exception) => task.TryFail(Require.NotNull(exception, "exception"));
    public bool TrySetException(IEnumerable<Exception> exceptions) => Promise.TryFail(task, exceptions);
    public bool TrySetCanceled() => task.TryCancel(default);
    public bool TrySetCanceled(CancellationToken cancellationToken) => task.TryCancel(cancellationToken);
    public bool TrySetFromTask(Task completedTask) => Promise.TryEndLike(task, completedTask);

    public void SetResult() => Promise.RequireFirst(TrySetResult());
    public void SetException(Exception exception) => Promise.RequireFirst(TrySetException(exception));
    public void SetException(IEnumerable<Exception> exceptions) => Promise.RequireFirst(TrySetException(exceptions));
    public void SetCanceled() => Promise.RequireFirst(TrySetCanceled());
    public void SetCanceled(CancellationToken cancellationToken) =>
        Promise.RequireFirst(TrySetCanceled(cancellationToken));
    public void SetFromTask(Task completedTask) => Promise.RequireFirst(TrySetFromTask(completedTask));
}

public class TaskCompletionSource<TResult>
{
    readonly Task<TResult> task = new Task<TResult>(TaskStatus.WaitingForActivation);

    public TaskCompletionSource() { }
    public TaskCompletionSource(object state) => task.State = state;
    public TaskCompletionSource(TaskCreationOptions creationOptions) : this(null, creationOptions) { }

    public TaskCompletionSource(object state, TaskCreationOptions creationOptions) =>
        Promise.Configure(task, state, creationOptions);

    public Task<TResult> Task => task;

    public bool TrySetResult(TResult result) => task.TrySucceed(result);
    public bool TrySetException(Exception exception) => task.TryFail(Require.NotNull(exception, "exception"));
    public bool TrySetException(IEnumerable<Exception> exceptions) => Promise.TryFail(task, exceptions);
    public bool TrySetCanceled() => task.TryCancel(default);
    public bool TrySetCanceled(CancellationToken cancellationToken) => task.TryCancel(cancellationToken);
    public bool TrySetFromTask(Task<TResult> completedTask) => Promise.TryEndLike(task, completedTask);

    public void SetResult(TResult result) => Promise.RequireFirst(TrySetResult(result));
    public void SetException(Exception exception) => Promise.RequireFirst(TrySetException(exception));
    public void SetException(IEnumerable<Exception> exceptions) => Promise.RequireFirst(TrySetException(exceptions));
    public void SetCanceled() => Promise.RequireFirst(TrySetCanceled());
    public void SetCanceled(CancellationToken cancellationToken) =>
        Promise.RequireFirst(TrySetCanceled(cancellationToken));
    public void SetFromTask(Task<TResult> completedTask) => Promise.RequireFirst(TrySetFromTask(completedTask));
}
