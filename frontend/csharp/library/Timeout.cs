// How long to wait, and the checks of such an argument.
namespace System.Threading;

public static class Timeout
{
    public const int Infinite = -1;
    internal const long LongestAlarm = uint.MaxValue - 1;

    public static TimeSpan InfiniteTimeSpan => new TimeSpan(-TimeSpan.TicksPerMillisecond);

    internal static void RequireValid(int milliseconds) =>
        ArgumentOutOfRangeException.ThrowIfLessThan(milliseconds, Infinite, "millisecondsTimeout");

    internal static int Valid(TimeSpan time)
    {
        long milliseconds = (long)time.TotalMilliseconds;
        ArgumentOutOfRangeException.ThrowIfLessThan(milliseconds, Infinite, "timeout");
        Require.AtMost(milliseconds, int.MaxValue, "timeout");
        return (int)milliseconds;
    }

    // Tasks and timers word their complaints otherwise.

    internal static int Checked(int milliseconds, string name, string message = null)
    {
        Require.InRange(milliseconds >= Infinite, name, message);
        return milliseconds;
    }

    internal static int OfWait(TimeSpan time) => (int)Within(int.MaxValue, time, "timeout", null);

    internal static long OfAlarm(TimeSpan time, string name, string message = null) =>
        Within(LongestAlarm, time, name, message);

    static long Within(long limit, TimeSpan time, string name, string message)
    {
        long milliseconds = (long)time.TotalMilliseconds;
        Require.InRange(milliseconds >= Infinite && milliseconds <= limit, name, message);
        return milliseconds;
    }
}
