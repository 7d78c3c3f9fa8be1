// A result that is there at once, or else a task.
//
// An async iterator lends the same task to each of its requests in turn. Such a task must not outlive the request, and
// cannot be blocked on.
using System.Runtime.CompilerServices;

namespace System.Threading.Tasks;

public readonly struct ValueTask : IEquatable<ValueTask>
{
    readonly Task task;
    readonly bool isBorrowed;

    public ValueTask(Task task) => this.task = Require.NotNull(task, "task");
    internal ValueTask(Task task, bool isBorrowed) => (this.task, this.isBorrowed) = (task, isBorrowed);

    public static ValueTask CompletedTask => default;
    public static ValueTask<TResult> FromResult<TResult>(TResult result) => new ValueTask<TResult>(result);
    public static ValueTask FromException(Exception exception) => new(Task.FromException(exception));
    public static ValueTask FromCanceled(CancellationToken cancellationToken) => new(Task.FromCanceled(cancellationToken));

    public static ValueTask<TResult> FromException<TResult>(Exception exception) =>
        new ValueTask<TResult>(Task.FromException<TResult>(exception));

    public static ValueTask<TResult> FromCanceled<TResult>(CancellationToken cancellationToken) =>
        new ValueTask<TResult>(Task.FromCanceled<TResult>(cancellationToken));

    public bool IsCompleted => task == null || task.IsCompleted;
    public bool IsCompletedSuccessfully => task == null || task.IsCompletedSuccessfully;
    public bool IsFaulted => task != null && task.IsFaulted;
    public bool IsCanceled => task != null && task.IsCanceled;
    internal bool HasEnded => task == null || task.HasEnded;
    internal Task Awaited => task ?? Task.CompletedTask;

    public ValueTaskAwaiter GetAwaiter() => new ValueTaskAwaiter(this);
    public ConfiguredValueTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) => new(this);
    public ValueTask Preserve() => isBorrowed ? new ValueTask(AsTask()) : this;

    public Task AsTask() =>
        !isBorrowed ? Awaited : task.HasSucceeded ? Task.CompletedTask : new BorrowedTaskCopy<VoidTaskResult>(task);

    public bool Equals(ValueTask other) => task == other.task;
    public override bool Equals(object obj) => obj is ValueTask other && Equals(other);
    public override int GetHashCode() => task?.GetHashCode() ?? 0;
    public static bool operator ==(ValueTask left, ValueTask right) => left.Equals(right);
    public static bool operator !=(ValueTask left, ValueTask right) => !left.Equals(right);

    internal void AwaitSuccess()
    {
        if (task == null || task.HasSucceeded) return;
        if (isBorrowed && !task.HasEnded) throw new InvalidOperationException();
        task.AwaitSuccess();
    }
}

public readonly struct ValueTask<TResult> : IEquatable<ValueTask<TResult>>
{
    readonly Task<TResult> task;
    readonly TResult result;
    readonly bool isBorrowed;
    readonly short unused;

    public ValueTask(TResult result) => this.result = result;
    public ValueTask(Task<TResult> task) => this.task = Require.NotNull(task, "task");
    ValueTask(Task<TResult> task, bool isBorrowed) => (this.task, this.isBorrowed) = (task, isBorrowed);

    internal static ValueTask<TResult> Borrowing(Task<TResult> task) => new ValueTask<TResult>(task, true);

    public bool IsCompleted => WithoutResult().IsCompleted;
    public bool IsCompletedSuccessfully => WithoutResult().IsCompletedSuccessfully;
    public bool IsFaulted => WithoutResult().IsFaulted;
    public bool IsCanceled => WithoutResult().IsCanceled;

    public TResult Result
    {
        get
        {
            if (task == null) return result;
            WithoutResult().AwaitSuccess();
            return task.Value;
        }
    }

    public ValueTaskAwaiter<TResult> GetAwaiter() => new ValueTaskAwaiter<TResult>(this);
    public ConfiguredValueTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext) => new(this);
    public ValueTask<TResult> Preserve() => isBorrowed ? new ValueTask<TResult>(AsTask()) : this;

    public Task<TResult> AsTask() =>
        task == null || (isBorrowed && task.HasSucceeded) ? Task.FromResult(Result)
        : isBorrowed ? new BorrowedTaskCopy<TResult>(task) : task;

    public bool Equals(ValueTask<TResult> other) =>
        task != null || other.task != null ? task == other.task : Intrinsics.Equal(result, other.result);

    public override bool Equals(object obj) => obj is ValueTask<TResult> other && Equals(other);
    public override int GetHashCode() => task?.GetHashCode() ?? Intrinsics.Hash(result);
    public override string ToString() => IsCompletedSuccessfully ? Intrinsics.Show(Result) ?? "" : "";
    public static bool operator ==(ValueTask<TResult> left, ValueTask<TResult> right) => left.Equals(right);
    public static bool operator !=(ValueTask<TResult> left, ValueTask<TResult> right) => !left.Equals(right);

    internal ValueTask WithoutResult() => new ValueTask(task, isBorrowed);
}

internal sealed class BorrowedTaskCopy<T> : Task<T>
{
    readonly long unused1, unused2;

    public BorrowedTaskCopy(Task borrowed) : base(TaskStatus.WaitingForActivation) => borrowed.Then(this);

    internal override void Proceed(Task finished) => EndLike(finished);
}
