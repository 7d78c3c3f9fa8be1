// How a thread gives way to others. No thread can be made.
namespace System.Threading;

public sealed class Thread
{
    private Thread() { }

    public static void Sleep(int millisecondsTimeout) =>
        Scheduler.Sleep(Timeout.Checked(millisecondsTimeout, "millisecondsTimeout", Timeout.Negative));

    public static void Sleep(TimeSpan timeout) => Scheduler.Sleep(Timeout.OfWait(timeout, "timeout", Timeout.Negative));
    public static void MemoryBarrier() { }
}
