// How a thread gives way to others, and hands work to the pool. No thread can be made.
using System.Threading.Tasks;

namespace System.Threading;

public sealed class Thread
{
    private Thread() { }

    public static void Sleep(int millisecondsTimeout)
    {
        Timeout.RequireValid(millisecondsTimeout);
        Scheduler.Sleep(millisecondsTimeout);
    }

    public static void Sleep(TimeSpan timeout) => Scheduler.Sleep(Timeout.Valid(timeout));
    public static void SpinWait(int iterations) => Scheduler.Poll(iterations);
    public static void MemoryBarrier() { }
}

public struct SpinWait
{
    const int PollsPerSpin = 1 << 16;

    public int Count { get; private set; }

    public void Reset() => Count = 0;

    public void SpinOnce()
    {
        Count++;
        Scheduler.Poll(PollsPerSpin);
    }

    public static void SpinUntil(Func<bool> condition) => SpinUntil(condition, Timeout.Infinite);
    public static bool SpinUntil(Func<bool> condition, TimeSpan timeout) => SpinUntil(condition, Timeout.Valid(timeout));

    public static bool SpinUntil(Func<bool> condition, int millisecondsTimeout)
    {
        Require.NotNull(condition, "condition");
        Timeout.RequireValid(millisecondsTimeout);
        for (long waited = 0; !condition(); waited++)
        {
            if (waited == millisecondsTimeout) return false;
            Scheduler.Sleep(1);
        }
        return true;
    }
}

public delegate void WaitCallback(object state);

public static class ThreadPool
{
    sealed class PlainItem(WaitCallback callback, object state) : IJob
    {
        public void Proceed(Task finished) => callback(state);
    }

    sealed class TypedItem<T>(Action<T> callback, T state) : IJob
    {
        public void Proceed(Task finished) => callback(state);
    }

    public static bool QueueUserWorkItem(WaitCallback callBack, object state = null)
    {
        JobQueue.Add(new PlainItem(Require.NotNull(callBack, "callBack"), state));
        return true;
    }

    public static bool QueueUserWorkItem<TState>(Action<TState> callBack, TState state, bool preferLocal)
    {
        JobQueue.Add(new TypedItem<TState>(Require.NotNull(callBack, "callBack"), state));
        return true;
    }
}
