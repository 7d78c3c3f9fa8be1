// Reads a `TimeSpan`, as the invariant culture writes it.
namespace System;

internal static class TimeParser
{
    enum Outcome { Valid, Malformed, OutOfRange }

    const int FractionDigits = 7;

    public static TimeSpan Parse(string text) => Read(Require.NotNull(text, "input"), out TimeSpan span) switch
    {
        Outcome.Valid => span,
        Outcome.Malformed => throw new FormatException($"String '{text}' was not recognized as a valid TimeSpan."),
        _ => throw new OverflowException($"The TimeSpan string '{text}' could not be parsed because at least one of " +
                                         "the numeric components is out of range or contains too many digits."),
    };

    public static bool TryParse(string text, out TimeSpan span) => Read(text ?? "", out span) == Outcome.Valid;

    // span = '-'? (days | (days ('.' | ':'))? hours ':' minutes (':' seconds ('.' fraction)?)?)
    static Outcome Read(string text, out TimeSpan span)
    {
        span = TimeSpan.Zero;
        ReadOnlySpan<char> rest = text.AsSpan().Trim();
        bool isNegative = Take(ref rest, '-');
        int colons = 0;
        foreach (char c in rest) colons += c == ':' ? 1 : 0;
        long days = 0, hours = Number(ref rest), minutes = 0, seconds = 0, fraction = 0;

        // Of three numbers between colons, a first that is too large for hours is days.
        bool hasDays = colons == 0 || Take(ref rest, '.') ||
                       ((colons == 3 || (colons == 2 && hours > 23 && !rest.Contains('.'))) && Take(ref rest, ':'));
        if (hasDays) (days, hours) = (hours, colons == 0 ? 0 : Number(ref rest));
        if (colons > 0) minutes = Take(ref rest, ':') ? Number(ref rest) : -1;
        if (Take(ref rest, ':'))
        {
            if (rest.Length > 0 && rest[0] == '.') Intrinsics.Fail("a time with no whole seconds is not supported");
            seconds = Number(ref rest);
            if (Take(ref rest, '.')) fraction = Fraction(ref rest);
        }
        if (rest.Length > 0 || (days | hours | minutes | seconds | fraction) < 0) return Outcome.Malformed;
        if (days > TimeSpan.MaxValue.Days || hours > 23 || minutes > 59 || seconds > 59) return Outcome.OutOfRange;
        ulong ticks = (ulong)(((days * 24 + hours) * 60 + minutes) * 60 + seconds) * TimeSpan.TicksPerSecond;
        ticks += (ulong)fraction;
        if (ticks > (ulong)long.MaxValue + (isNegative ? 1UL : 0UL)) return Outcome.OutOfRange;
        span = new TimeSpan(isNegative ? -(long)ticks : (long)ticks);
        return Outcome.Valid;
    }

    static bool Take(ref ReadOnlySpan<char> rest, char wanted)
    {
        if (rest.Length == 0 || rest[0] != wanted) return false;
        rest = rest.Slice(1);
        return true;
    }

    // These two give -1 if there is no digit.

    static long Number(ref ReadOnlySpan<char> rest)
    {
        long value = -1;
        for (; rest.Length > 0 && char.IsAsciiDigit(rest[0]); rest = rest.Slice(1))
            value = Math.Min(Math.Max(value, 0) * 10 + rest[0] - '0', int.MaxValue);
        return value;
    }

    static long Fraction(ref ReadOnlySpan<char> rest)
    {
        int digits = rest.Length;
        long ticks = Number(ref rest);
        digits -= rest.Length;
        if (digits > FractionDigits) Intrinsics.Fail("a time that is finer than a tick is not supported");
        for (; digits < FractionDigits; digits++) ticks *= 10;
        return ticks;
    }
}
