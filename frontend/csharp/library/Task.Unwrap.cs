// The task that stands for a task that another will give.
namespace System.Threading.Tasks;

public static class TaskExtensions
{
    public static Task Unwrap(this Task<Task> task) =>
        !Require.NotNull(task, "task").HasSucceeded ? new Unwrapped<Task, VoidTaskResult>(task, false)
        : task.Value ?? Task.FromCanceled(new CancellationToken(true));

    public static Task<TResult> Unwrap<TResult>(this Task<Task<TResult>> task) =>
        !Require.NotNull(task, "task").HasSucceeded ? new Unwrapped<Task<TResult>, TResult>(task, false)
        : task.Value ?? Task.FromCanceled<TResult>(new CancellationToken(true));
}

internal sealed class Unwrapped<TInner, T> : Task<T> where TInner : Task
{
    // For `Task.Run`, a delegate that throws `OperationCanceledException` is canceled, as an async one would be.
    readonly bool isForRun;
    bool followsInner;

    public Unwrapped(Task<TInner> outer, bool isForRun) : base(TaskStatus.WaitingForActivation)
    {
        this.isForRun = isForRun;
        AddOptions(outer.CreationOptions & TaskCreationOptions.AttachedToParent);
        AttachIfAsked();
        outer.Then(this);
    }

    internal override void Proceed(Task finished)
    {
        if (followsInner || finished.IsCanceled) EndLike(finished);
        else if (finished.HasSucceeded) Follow(((Task<TInner>)finished).Value);
        else if (isForRun) EndByThrowing(finished.Failures[0]);
        else EndLike(finished);
    }

    void Follow(Task inner)
    {
        followsInner = true;
        if (inner == null) TryCancel(default);
        else inner.Then(this);
    }
}
