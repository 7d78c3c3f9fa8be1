// Measures time on the steady clock, in nanoseconds.
namespace System.Diagnostics;

public class Stopwatch
{
    public static readonly long Frequency = 1_000_000_000;
    public static readonly bool IsHighResolution = true;

    long stopped, startedAt;

    public bool IsRunning { get; private set; }
    public long ElapsedTicks => IsRunning ? stopped + GetTimestamp() - startedAt : stopped;
    public TimeSpan Elapsed => GetElapsedTime(0, ElapsedTicks);
    public long ElapsedMilliseconds => Elapsed.Ticks / TimeSpan.TicksPerMillisecond;

    public static long GetTimestamp() => Clocks.Steady;
    public static TimeSpan GetElapsedTime(long startingTimestamp) => GetElapsedTime(startingTimestamp, GetTimestamp());

    public static TimeSpan GetElapsedTime(long startingTimestamp, long endingTimestamp) =>
        new TimeSpan((endingTimestamp - startingTimestamp) / 100);

    public static Stopwatch StartNew()
    {
        var stopwatch = new Stopwatch();
        stopwatch.Start();
        return stopwatch;
    }

    public void Start()
    {
        if (!IsRunning) startedAt = GetTimestamp();
        IsRunning = true;
    }

    public void Stop()
    {
        stopped = ElapsedTicks;
        IsRunning = false;
    }

    public void Reset()
    {
        stopped = 0;
        IsRunning = false;
    }

    public void Restart()
    {
        Reset();
        Start();
    }

    public override string ToString() => Elapsed.ToString();
}
