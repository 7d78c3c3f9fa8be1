// A moment in the Gregorian calendar, in ticks since the year 1. It cannot be moved between time zones.
namespace System;

public enum DayOfWeek { Sunday, Monday, Tuesday, Wednesday, Thursday, Friday, Saturday }
public enum DateTimeKind { Unspecified, Utc, Local }

public readonly struct DateTime : IComparable, IComparable<DateTime>, IEquatable<DateTime>, IFormattable
{
    const long MaxTicks = 3_155_378_975_999_999_999;
    const int KindShift = 62;
    const string Outside = "ArgumentOutOfRangeException";
    const string Unrepresentable = "The added or subtracted value results in an un-representable DateTime.";

    readonly long bits;

    public DateTime(long ticks) : this(ticks, DateTimeKind.Unspecified) { }

    public DateTime(long ticks, DateTimeKind kind)
    {
        if (ticks < 0 || ticks > MaxTicks)
            Intrinsics.Raise(Outside, "Ticks must be between DateTime.MinValue.Ticks and DateTime.MaxValue.Ticks. " +
                                      "(Parameter 'ticks')");
        bits = ticks | ((long)kind << KindShift);
    }

    public DateTime(int year, int month, int day) : this(year, month, day, 0, 0, 0, 0) { }

    public DateTime(int year, int month, int day, int hour, int minute, int second)
        : this(year, month, day, hour, minute, second, 0) { }

    public DateTime(int year, int month, int day, int hour, int minute, int second, DateTimeKind kind)
        : this(new DateTime(year, month, day, hour, minute, second, 0).Ticks, kind) { }

    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, DateTimeKind kind)
        : this(new DateTime(year, month, day, hour, minute, second, millisecond).Ticks, kind) { }

    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond)
    {
        if (millisecond < 0 || millisecond > 999)
            Intrinsics.Raise(Outside, "Valid values are between 0 and 999, inclusive. (Parameter 'millisecond')");
        if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > MonthLength(year, month))
            Intrinsics.Raise(Outside, "Year, Month, and Day parameters describe an un-representable DateTime.");
        if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 59)
            Intrinsics.Raise(Outside, "Hour, Minute, and Second parameters describe an un-representable DateTime.");
        bits = new TimeSpan(DaysBefore(year, month) + day - 1, hour, minute, second, millisecond).Ticks;
    }

    public static DateTime MinValue => default(DateTime);
    public static DateTime MaxValue => new DateTime(MaxTicks);
    public static DateTime UnixEpoch => new DateTime(1970, 1, 1, 0, 0, 0, DateTimeKind.Utc);
    public static DateTime UtcNow => UnixEpoch.AddTicks(Clocks.Utc / 100);
    public static DateTime Now => SpecifyKind(UnixEpoch.AddTicks(Clocks.Local / 100), DateTimeKind.Local);
    public static DateTime Today => Now.Date;
    public static DateTime SpecifyKind(DateTime value, DateTimeKind kind) => new DateTime(value.Ticks, kind);

    // ---- The calendar ----

    public static bool IsLeapYear(int year)
    {
        if (year < 1 || year > 9999) Intrinsics.Raise(Outside, "Year must be between 1 and 9999. (Parameter 'year')");
        return MonthLength(year, 2) == 29;
    }

    public static int DaysInMonth(int year, int month)
    {
        if (month < 1 || month > 12)
            throw new ArgumentOutOfRangeException("month", month, "Month must be between one and twelve.");
        return IsLeapYear(year) && month == 2 ? 29 : MonthLength(year, month);
    }

    static int MonthLength(int year, int month) => DaysBefore(year, month + 1) - DaysBefore(year, month);

    // Counts years from March, so that a leap day comes last. Month 13 is the next January.
    static int DaysBefore(int year, int month)
    {
        int years = month > 2 ? year : year - 1, months = month > 2 ? month - 3 : month + 9;
        return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 - 306;
    }

    public long Ticks => bits & ((1L << KindShift) - 1);
    public DateTimeKind Kind => (DateTimeKind)((bits >> KindShift) & 3);
    public DateTime Date => new DateTime(Ticks - TimeOfDay.Ticks, Kind);
    public TimeSpan TimeOfDay => new TimeSpan(Ticks % TimeSpan.TicksPerDay);
    public int Day => DayNumber - DaysBefore(Year, Month) + 1;
    public int DayOfYear => DayNumber - DaysBefore(Year, 1) + 1;
    public DayOfWeek DayOfWeek => (DayOfWeek)((DayNumber + 1) % 7);
    public int Hour => TimeOfDay.Hours;
    public int Minute => TimeOfDay.Minutes;
    public int Second => TimeOfDay.Seconds;
    public int Millisecond => TimeOfDay.Milliseconds;
    int DayNumber => (int)(Ticks / TimeSpan.TicksPerDay);

    public int Year
    {
        get
        {
            int year = DayNumber / 366 + 1;
            while (DaysBefore(year + 1, 1) <= DayNumber) year++;
            return year;
        }
    }

    public int Month
    {
        get
        {
            int year = Year, month = 1;
            while (DaysBefore(year, month + 1) <= DayNumber) month++;
            return month;
        }
    }

    // ---- Arithmetic ----

    public DateTime Add(TimeSpan value) => AddTicks(value.Ticks);
    public DateTime AddDays(double value) => AddUnits(value, TimeSpan.TicksPerDay);
    public DateTime AddHours(double value) => AddUnits(value, TimeSpan.TicksPerHour);
    public DateTime AddMinutes(double value) => AddUnits(value, TimeSpan.TicksPerMinute);
    public DateTime AddSeconds(double value) => AddUnits(value, TimeSpan.TicksPerSecond);
    public DateTime AddMilliseconds(double value) => AddUnits(value, TimeSpan.TicksPerMillisecond);
    public DateTime AddTicks(long value) => Moved(value, "value");
    public DateTime AddMonths(int months) => MovedByMonths(months, "months");
    public DateTime AddYears(int value) => MovedByMonths(12L * value, "value");
    public DateTime Subtract(TimeSpan value) => Moved(-value.Ticks, "value");
    public TimeSpan Subtract(DateTime value) => new TimeSpan(Ticks - value.Ticks);

    public static DateTime operator +(DateTime d, TimeSpan t) => d.Moved(t.Ticks, "t");
    public static DateTime operator -(DateTime d, TimeSpan t) => d.Moved(-t.Ticks, "t");
    public static TimeSpan operator -(DateTime d1, DateTime d2) => d1.Subtract(d2);

    DateTime Moved(long ticks, string name)
    {
        Require.InRange(ticks >= -Ticks && ticks <= MaxTicks - Ticks, name, Unrepresentable);
        return new DateTime(Ticks + ticks, Kind);
    }

    // The whole units are counted exactly.
    DateTime AddUnits(double count, long unit)
    {
        Require.InRange(!(Math.Abs(count) > MaxTicks / unit), "value", "Value to add was out of range.");
        double whole = Math.Truncate(count);
        return AddTicks((long)whole * unit + (long)((count - whole) * unit));
    }

    DateTime MovedByMonths(long count, string name)
    {
        long months = Year * 12 + Month - 1 + count;
        Require.InRange(months >= 12 && months < 12 * 10_000, name, Unrepresentable);
        int year = (int)(months / 12), month = (int)(months % 12) + 1;
        return new DateTime(new DateTime(year, month, Math.Min(Day, MonthLength(year, month))).Ticks + TimeOfDay.Ticks,
                            Kind);
    }

    // ---- Comparing, which ignores the kind ----

    public static bool operator ==(DateTime d1, DateTime d2) => d1.Ticks == d2.Ticks;
    public static bool operator !=(DateTime d1, DateTime d2) => d1.Ticks != d2.Ticks;
    public static bool operator <(DateTime t1, DateTime t2) => t1.Ticks < t2.Ticks;
    public static bool operator <=(DateTime t1, DateTime t2) => t1.Ticks <= t2.Ticks;
    public static bool operator >(DateTime t1, DateTime t2) => t1.Ticks > t2.Ticks;
    public static bool operator >=(DateTime t1, DateTime t2) => t1.Ticks >= t2.Ticks;
    public static int Compare(DateTime t1, DateTime t2) => t1.CompareTo(t2);

    public int CompareTo(DateTime value) => Ticks.CompareTo(value.Ticks);
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<DateTime>(value));
    public bool Equals(DateTime value) => Ticks == value.Ticks;
    public override bool Equals(object value) => value is DateTime other && Ticks == other.Ticks;
    public override int GetHashCode() => Ticks.GetHashCode();

    public override string ToString() => ToString("G");
    public string ToString(string format) => Runtime.Format(this, format);
    public string ToString(IFormatProvider provider) => ToString("G");
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    public string ToShortDateString() => ToString("d");
    public string ToLongDateString() => ToString("D");
    public string ToShortTimeString() => ToString("t");
    public string ToLongTimeString() => ToString("T");
    internal void AppendTo() => TimeFormatter.Append(this, "G");
    internal void AppendTo(string format) => TimeFormatter.Append(this, format);
}
