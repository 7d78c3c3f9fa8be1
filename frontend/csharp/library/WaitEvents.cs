// Flags that threads block on.
namespace System.Threading;

public class ManualResetEventSlim : IDisposable
{
    WaitQueue waiters;
    bool isSet, isDisposed;

    public ManualResetEventSlim(bool initialState = false) => isSet = initialState;

    public ManualResetEventSlim(bool initialState, int spinCount) : this(initialState)
    {
        if (spinCount < 0 || spinCount > 2047) Intrinsics.Fail("a spin count that is out of range is not supported");
    }

    public bool IsSet => Scheduler.Polled(isSet);

    public void Set()
    {
        isSet = true;
        waiters.ReleaseAll();
    }

    public void Reset()
    {
        ObjectDisposedException.ThrowIf(isDisposed, this);
        isSet = false;
    }

    public void Wait() => Wait(Timeout.Infinite);
    public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);

    public bool Wait(TimeSpan timeout, CancellationToken cancellationToken = default) =>
        Wait(Timeout.Valid(timeout), cancellationToken);

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken = default)
    {
        ObjectDisposedException.ThrowIf(isDisposed, this);
        cancellationToken.ThrowIfCancellationRequested();
        Timeout.RequireValid(millisecondsTimeout);
        return isSet || waiters.Block(millisecondsTimeout, cancellationToken);
    }

    public void Dispose() => isDisposed = true;
}

public class CountdownEvent : IDisposable
{
    readonly ManualResetEventSlim zero = new ManualResetEventSlim();
    int initial, count;
    bool isDisposed;

    public CountdownEvent(int initialCount)
    {
        Require.NotNegative(initialCount, "initialCount");
        Reset(initialCount);
    }

    public int InitialCount => initial;
    public int CurrentCount => count;
    public bool IsSet => zero.IsSet;

    public bool Signal(int signalCount = 1)
    {
        RequireUsable(signalCount);
        if (signalCount > count)
            throw new InvalidOperationException("Invalid attempt made to decrement the event's count below zero.");
        if ((count -= signalCount) == 0) zero.Set();
        return count == 0;
    }

    public void AddCount(int signalCount = 1)
    {
        if (!TryAddCount(signalCount))
            throw new InvalidOperationException("The event is already signaled and cannot be incremented.");
    }

    public bool TryAddCount(int signalCount = 1)
    {
        RequireUsable(signalCount);
        if (count == 0) return false;
        if (signalCount > int.MaxValue - count)
            throw new InvalidOperationException("The increment operation would cause the CurrentCount to overflow.");
        count += signalCount;
        return true;
    }

    public void Reset() => Reset(initial);

    public void Reset(int count)
    {
        Require.NotNegative(count, "count");
        ObjectDisposedException.ThrowIf(isDisposed, this);
        initial = this.count = count;
        if (count == 0) zero.Set();
        else zero.Reset();
    }

    public void Wait() => Wait(Timeout.Infinite);
    public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);

    public bool Wait(TimeSpan timeout, CancellationToken cancellationToken = default) =>
        Wait(Timeout.Valid(timeout), cancellationToken);

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken = default)
    {
        ObjectDisposedException.ThrowIf(isDisposed, this);
        return zero.Wait(millisecondsTimeout, cancellationToken);
    }

    public void Dispose() => isDisposed = true;

    void RequireUsable(int signalCount)
    {
        if (signalCount <= 0)
            throw ArgumentOutOfRangeException.Broken("signalCount", signalCount, "be a non-negative and non-zero value");
        ObjectDisposedException.ThrowIf(isDisposed, this);
    }
}
