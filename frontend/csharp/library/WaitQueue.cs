// Those who wait for a semaphore or an event, oldest first. Each is a task, whether it is awaited or blocked on.
using System.Threading.Tasks;

namespace System.Threading;

internal struct WaitQueue
{
    internal sealed class Waiter : Task<bool>
    {
        public Waiter Older, Newer;

        public Waiter() : base(TaskStatus.WaitingForActivation) =>
            AddOptions(TaskCreationOptions.RunContinuationsAsynchronously);
    }

    Waiter oldest, newest;

    public Waiter Add() => Append(new Waiter());

    // Gives false if the time ran out, and throws if the token was canceled.
    public bool Block(int timeout, CancellationToken token)
    {
        if (timeout == 0) return false;
        Waiter waiter = Append(Uncounted.New<Waiter>());
        try
        {
            return token.Block(waiter, timeout);
        }
        finally
        {
            if (!waiter.HasEnded) Remove(waiter);
        }
    }

    // Gives false if nobody waits.
    public bool ReleaseOne()
    {
        Waiter waiter = oldest;
        if (waiter == null) return false;
        Remove(waiter);
        return waiter.TrySucceed(true);
    }

    public void ReleaseAll()
    {
        while (ReleaseOne()) { }
    }

    public void Remove(Waiter waiter)
    {
        if (waiter.Older == null) oldest = waiter.Newer;
        else waiter.Older.Newer = waiter.Newer;
        if (waiter.Newer == null) newest = waiter.Older;
        else waiter.Newer.Older = waiter.Older;
        waiter.Older = waiter.Newer = null;
    }

    Waiter Append(Waiter waiter)
    {
        if (newest == null) oldest = waiter;
        else newest.Newer = waiter;
        waiter.Older = newest;
        return newest = waiter;
    }
}
