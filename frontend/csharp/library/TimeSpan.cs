// A length of time, in ticks of 100 nanoseconds.
namespace System;

public readonly struct TimeSpan : IComparable, IComparable<TimeSpan>, IEquatable<TimeSpan>, IFormattable
{
    public const long TicksPerMillisecond = 10_000, TicksPerSecond = 1000 * TicksPerMillisecond;
    public const long TicksPerMinute = 60 * TicksPerSecond, TicksPerHour = 60 * TicksPerMinute;
    public const long TicksPerDay = 24 * TicksPerHour;
    const string TooLong = "TimeSpan overflowed because the duration is too long.";

    readonly long ticks;

    public TimeSpan(long ticks) => this.ticks = ticks;
    public TimeSpan(int hours, int minutes, int seconds) : this(0, hours, minutes, seconds, 0) { }
    public TimeSpan(int days, int hours, int minutes, int seconds) : this(days, hours, minutes, seconds, 0) { }

    public TimeSpan(int days, int hours, int minutes, int seconds, int milliseconds) =>
        this = FromMilliseconds((((days * 24L + hours) * 60 + minutes) * 60 + seconds) * 1000 + milliseconds);

    public static TimeSpan Zero => new TimeSpan(0);
    public static TimeSpan MinValue => new TimeSpan(long.MinValue);
    public static TimeSpan MaxValue => new TimeSpan(long.MaxValue);

    public static TimeSpan FromTicks(long value) => new TimeSpan(value);
    public static TimeSpan FromDays(int days) => Whole(days, TicksPerDay);
    public static TimeSpan FromHours(int hours) => Whole(hours, TicksPerHour);
    public static TimeSpan FromMinutes(long minutes) => Whole(minutes, TicksPerMinute);
    public static TimeSpan FromSeconds(long seconds) => Whole(seconds, TicksPerSecond);
    public static TimeSpan FromMilliseconds(long milliseconds) => Whole(milliseconds, TicksPerMillisecond);
    public static TimeSpan FromDays(double value) => Truncated(value * TicksPerDay);
    public static TimeSpan FromHours(double value) => Truncated(value * TicksPerHour);
    public static TimeSpan FromMinutes(double value) => Truncated(value * TicksPerMinute);
    public static TimeSpan FromSeconds(double value) => Truncated(value * TicksPerSecond);
    public static TimeSpan FromMilliseconds(double value) => Truncated(value * TicksPerMillisecond);

    public static TimeSpan Parse(string s) => TimeParser.Parse(s);
    public static TimeSpan Parse(string input, IFormatProvider formatProvider) => Parse(input);
    public static bool TryParse(string s, out TimeSpan result) => TimeParser.TryParse(s, out result);

    static TimeSpan Whole(long count, long unit)
    {
        if (count > long.MaxValue / unit || count < long.MinValue / unit)
            Intrinsics.Raise("ArgumentOutOfRangeException", TooLong);
        return new TimeSpan(count * unit);
    }

    static TimeSpan Truncated(double ticks)
    {
        if (double.IsNaN(ticks))
            Intrinsics.Raise("ArgumentException", "TimeSpan does not accept floating point Not-a-Number values.");
        return Checked((long)ticks, Math.Abs(ticks) > long.MaxValue);
    }

    static TimeSpan Checked(long ticks, bool hasOverflowed)
    {
        if (hasOverflowed) Intrinsics.Raise("OverflowException", TooLong);
        return new TimeSpan(ticks);
    }

    public long Ticks => ticks;
    public int Days => (int)(ticks / TicksPerDay);
    public int Hours => (int)(ticks / TicksPerHour % 24);
    public int Minutes => (int)(ticks / TicksPerMinute % 60);
    public int Seconds => (int)(ticks / TicksPerSecond % 60);
    public int Milliseconds => (int)(ticks / TicksPerMillisecond % 1000);
    public double TotalDays => (double)ticks / TicksPerDay;
    public double TotalHours => (double)ticks / TicksPerHour;
    public double TotalMinutes => (double)ticks / TicksPerMinute;
    public double TotalSeconds => (double)ticks / TicksPerSecond;
    public double TotalMilliseconds => (double)ticks / TicksPerMillisecond;

    // ---- Arithmetic ----

    public TimeSpan Add(TimeSpan ts) => Checked(ticks + ts.ticks, (ticks + ts.ticks < ticks) != (ts.ticks < 0));
    public TimeSpan Subtract(TimeSpan ts) => Checked(ticks - ts.ticks, (ticks - ts.ticks > ticks) != (ts.ticks < 0));
    public TimeSpan Multiply(double factor) => Truncated(Math.Round(ticks * factor));
    public TimeSpan Divide(double divisor) => Truncated(Math.Round(ticks / divisor));
    public TimeSpan Negate() => new TimeSpan(ticks < 0 ? Math.Abs(ticks) : -ticks);
    public TimeSpan Duration() => new TimeSpan(Math.Abs(ticks));

    public static TimeSpan operator +(TimeSpan t) => t;
    public static TimeSpan operator -(TimeSpan t) => t.Negate();
    public static TimeSpan operator +(TimeSpan t1, TimeSpan t2) => t1.Add(t2);
    public static TimeSpan operator -(TimeSpan t1, TimeSpan t2) => t1.Subtract(t2);
    public static TimeSpan operator *(TimeSpan timeSpan, double factor) => timeSpan.Multiply(factor);
    public static TimeSpan operator *(double factor, TimeSpan timeSpan) => timeSpan.Multiply(factor);
    public static TimeSpan operator /(TimeSpan timeSpan, double divisor) => timeSpan.Divide(divisor);
    public static double operator /(TimeSpan t1, TimeSpan t2) => (double)t1.ticks / t2.ticks;

    // ---- Comparing ----

    public static bool operator ==(TimeSpan t1, TimeSpan t2) => t1.ticks == t2.ticks;
    public static bool operator !=(TimeSpan t1, TimeSpan t2) => t1.ticks != t2.ticks;
    public static bool operator <(TimeSpan t1, TimeSpan t2) => t1.ticks < t2.ticks;
    public static bool operator <=(TimeSpan t1, TimeSpan t2) => t1.ticks <= t2.ticks;
    public static bool operator >(TimeSpan t1, TimeSpan t2) => t1.ticks > t2.ticks;
    public static bool operator >=(TimeSpan t1, TimeSpan t2) => t1.ticks >= t2.ticks;
    public static int Compare(TimeSpan t1, TimeSpan t2) => t1.CompareTo(t2);

    public int CompareTo(TimeSpan value) => ticks.CompareTo(value.ticks);
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<TimeSpan>(value));
    public bool Equals(TimeSpan obj) => ticks == obj.ticks;
    public override bool Equals(object value) => value is TimeSpan other && ticks == other.ticks;
    public override int GetHashCode() => ticks.GetHashCode();

    public override string ToString() => Runtime.Format(this);
    public string ToString(string format) => Runtime.Format(this, format);
    public string ToString(string format, IFormatProvider formatProvider) => ToString(format);
    internal void AppendTo() => TimeFormatter.AppendStandard(this, 'c');
    internal void AppendTo(string format) => TimeFormatter.Append(this, format);
}
