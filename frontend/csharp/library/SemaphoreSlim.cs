// A count of free places, which may be awaited.
using System.Threading.Tasks;

namespace System.Threading;

public class SemaphoreSlim : IDisposable
{
    // A wait with a time limit or a token. .NET suspends an async method for it, which is what the size is of.
    sealed class LimitedEntry : Task<bool>
    {
        readonly SemaphoreSlim owner;
        readonly WaitQueue.Waiter waiter;
        readonly CancellationToken token;
        readonly long unused1, unused2, unused3, unused4, unused5, unused6, unused7;

        public LimitedEntry(SemaphoreSlim owner, int timeout, CancellationToken token)
            : base(TaskStatus.WaitingForActivation)
        {
            (this.owner, this.token, waiter) = (owner, token, owner.waiters.Add());
            new LimitedWait<bool>(waiter, timeout, token).Then(this);
        }

        internal override void Proceed(Task finished)
        {
            if (waiter.HasEnded)
            {
                TrySucceed(true);
                return;
            }
            owner.waiters.Remove(waiter);
            AddOptions(TaskCreationOptions.RunContinuationsAsynchronously);
            if (token.IsSet) EndByThrowing(new OperationCanceledException(token));
            else TrySucceed(false);
        }
    }

    readonly int limit;
    int count;
    WaitQueue waiters;
    object gate = new object(); // Stands for .NET's lock. Null once disposed.
    readonly long unused1, unused2;

    public SemaphoreSlim(int initialCount, int maxCount = int.MaxValue)
    {
        if (initialCount < 0 || initialCount > maxCount)
            throw new ArgumentOutOfRangeException("initialCount", initialCount, "The initialCount argument must be " +
                                                  "non-negative and less than or equal to the maximumCount.");
        if (maxCount <= 0)
            throw new ArgumentOutOfRangeException("maxCount", maxCount, "The maximumCount argument must be a " +
                                                  "positive number. If a maximum is not required, use the " +
                                                  "constructor without a maxCount parameter.");
        (count, limit) = (initialCount, maxCount);
    }

    public int CurrentCount => count;

    public void Wait() => Wait(Timeout.Infinite);
    public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);

    public bool Wait(TimeSpan timeout, CancellationToken cancellationToken = default) =>
        Wait(MillisecondsOf(timeout), cancellationToken);

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken = default)
    {
        RequireUsable(millisecondsTimeout);
        cancellationToken.ThrowIfCancellationRequested();
        return TryEnter() || waiters.Block(millisecondsTimeout, cancellationToken);
    }

    public Task WaitAsync() => WaitAsync(Timeout.Infinite);
    public Task WaitAsync(CancellationToken cancellationToken) => WaitAsync(Timeout.Infinite, cancellationToken);

    public Task<bool> WaitAsync(TimeSpan timeout, CancellationToken cancellationToken = default) =>
        WaitAsync(MillisecondsOf(timeout), cancellationToken);

    public Task<bool> WaitAsync(int millisecondsTimeout, CancellationToken cancellationToken = default)
    {
        RequireUsable(millisecondsTimeout);
        if (cancellationToken.IsSet) return Task.FromCanceled<bool>(cancellationToken);
        if (count > 0 || millisecondsTimeout == 0) return Task.FromResult(TryEnter());
        if (millisecondsTimeout == Timeout.Infinite && !cancellationToken.CanBeCanceled) return waiters.Add();
        return new LimitedEntry(this, millisecondsTimeout, cancellationToken);
    }

    public int Release(int releaseCount = 1)
    {
        RequireUsable(0);
        if (releaseCount < 1)
            throw new ArgumentOutOfRangeException("releaseCount", releaseCount,
                                                  "The releaseCount argument must be greater than zero.");
        if (releaseCount > limit - count) throw new SemaphoreFullException();
        int before = count;
        count += releaseCount;
        while (count > 0 && waiters.ReleaseOne()) count--;
        return before;
    }

    public void Dispose() => gate = null;

    bool TryEnter()
    {
        if (count == 0) return false;
        count--;
        return true;
    }

    void RequireUsable(int millisecondsTimeout)
    {
        ObjectDisposedException.ThrowIf(gate == null, this);
        if (millisecondsTimeout < Timeout.Infinite) Intrinsics.Fail("a semaphore's timeout below -1 is not supported");
    }

    static int MillisecondsOf(TimeSpan timeout)
    {
        if (timeout.TotalMilliseconds <= -2)
            throw new ArgumentOutOfRangeException("timeout", timeout, "The value needs to translate in milliseconds " +
                                                  "to -1 (signifying an infinite timeout), or be non-negative.");
        return (int)Math.Min(timeout.TotalMilliseconds, int.MaxValue);
    }
}

public class SemaphoreFullException : SystemException
{
    public SemaphoreFullException()
        : base("Adding the specified count to the semaphore would cause it to exceed its maximum count.") { }
}
