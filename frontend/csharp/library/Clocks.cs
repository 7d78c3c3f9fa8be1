// Real time in nanoseconds, to which the waits that the scheduler skipped are added.
using System.Threading;

namespace System;

internal static class Clocks
{
    public const long NanosecondsPerMillisecond = 1_000_000;

    public static long Steady => Read(0);
    public static long Utc => Read(1);
    public static long Local => Read(2);

    static long Read(long which) => Intrinsics.Clock(which) + Scheduler.Now * NanosecondsPerMillisecond;
}
