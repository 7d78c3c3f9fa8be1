// Tasks that end when the virtual clock says so.
namespace System.Threading.Tasks;

public partial class Task
{
    const string BadTime = "The value needs to translate in milliseconds to -1 (signifying an infinite timeout), 0, " +
                           "or a positive integer less than or equal to the maximum allowed timer duration.";
    const string BadDelay =
        "The value needs to be either -1 (signifying an infinite timeout), 0 or a positive integer.";

    public static Task Delay(int millisecondsDelay, CancellationToken cancellationToken = default) =>
        DelayFor(Timeout.Checked(millisecondsDelay, "millisecondsDelay", BadDelay), cancellationToken);

    public static Task Delay(TimeSpan delay, CancellationToken cancellationToken = default) =>
        DelayFor(Timeout.OfAlarm(delay, "delay", BadTime), cancellationToken);

    public Task WaitAsync(CancellationToken cancellationToken) => WaitAsync(Timeout.InfiniteTimeSpan, cancellationToken);

    public Task WaitAsync(TimeSpan timeout, CancellationToken cancellationToken = default) =>
        Limited<VoidTaskResult>(timeout, cancellationToken) ?? this;

    // Gives null if the task needs no limit.
    internal Task<T> Limited<T>(TimeSpan timeout, CancellationToken token)
    {
        long milliseconds = Timeout.OfAlarm(timeout, "timeout", BadTime);
        if (HasEnded || (milliseconds == Timeout.Infinite && !token.CanBeCanceled)) return null;
        if (token.IsSet) return FromCanceled<T>(token);
        if (milliseconds == 0) return FromException<T>(new TimeoutException());
        return new LimitedWait<T>(this, milliseconds, token);
    }

    static Task DelayFor(long milliseconds, CancellationToken token) =>
        token.IsSet ? FromCanceled(token)
        : milliseconds == 0 ? CompletedTask
        : token.CanBeCanceled ? new CancelableDelay(milliseconds, token) : new PlainDelay(milliseconds);
}

public partial class Task<TResult>
{
    public new Task<TResult> WaitAsync(CancellationToken cancellationToken) =>
        WaitAsync(Timeout.InfiniteTimeSpan, cancellationToken);

    public new Task<TResult> WaitAsync(TimeSpan timeout, CancellationToken cancellationToken = default) =>
        Limited<TResult>(timeout, cancellationToken) ?? this;
}

internal class PlainDelay : Task
{
    protected readonly Alarm alarm;

    public PlainDelay(long milliseconds) : base(TaskStatus.WaitingForActivation) =>
        alarm = Alarm.After(milliseconds, this);

    internal override void Proceed(Task finished) => TrySucceed();
}

internal sealed class CancelableDelay : PlainDelay
{
    readonly CancellationTokenRegistration registration;

    public CancelableDelay(long milliseconds, CancellationToken token) : base(milliseconds) =>
        registration = token.Notify(this);

    internal override void Proceed(Task finished)
    {
        registration.Dispose();
        TrySucceed();
    }

    // What awaits a delay never runs inside the call of `Cancel`.
    internal override void OnCanceled(CancellationToken token)
    {
        alarm?.Clear();
        AddOptions(TaskCreationOptions.RunContinuationsAsynchronously);
        TryCancel(token);
    }
}

// Ends as a task does, unless a time runs out or a token is canceled first.
internal sealed class LimitedWait<T> : Task<T>
{
    readonly Task task;
    readonly Alarm alarm;
    readonly CancellationTokenRegistration registration;

    public LimitedWait(Task task, long milliseconds, CancellationToken token) : base(TaskStatus.WaitingForActivation)
    {
        this.task = task;
        task.Then(this);
        alarm = Alarm.After(milliseconds, this);
        registration = token.Notify(this);
    }

    internal override void Proceed(Task finished)
    {
        StopWatching();
        if (finished != null) EndLike(finished);
        else TryFail(new TimeoutException());
    }

    internal override void OnCanceled(CancellationToken token)
    {
        StopWatching();
        TryCancel(token);
    }

    void StopWatching()
    {
        registration.Dispose();
        alarm?.Clear();
        task.Forget(this);
    }
}
