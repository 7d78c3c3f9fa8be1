// Writes dates and lengths of time to the scratch buffer, as the invariant culture does.
namespace System;

internal static class TimeFormatter
{
    const string Days = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday ";
    const string Months = "January February March April May June July August September October November December ";

    // ---- Dates ----

    public static void Append(DateTime date, string format)
    {
        if (string.IsNullOrEmpty(format)) format = "G";
        if (format.Length == 1) format = PatternFor(format[0]);
        for (int at = 0, count; at < format.Length; at += count)
        {
            char c = format[at];
            count = c == 'K' ? 1 : RunAt(format, at);
            if (c == 'd' && count > 2) AppendName(Days, (int)date.DayOfWeek, count == 3);
            else if (c == 'M' && count > 2) AppendName(Months, date.Month - 1, count == 3);
            else if (c == 'd') AppendField(date.Day, count);
            else if (c == 'M') AppendField(date.Month, count);
            else if (c == 'y') NumberFormatter.AppendDecimal(count > 2 ? date.Year : date.Year % 100, count);
            else if (c == 'H') AppendField(date.Hour, count);
            else if (c == 'h') AppendField((date.Hour + 11) % 12 + 1, count);
            else if (c == 'm') AppendField(date.Minute, count);
            else if (c == 's') AppendField(date.Second, count);
            else if (c == 't') Scratch.Add(date.Hour < 12 ? "AM" : "PM", 0, Math.Min(count, 2));
            else if (c == 'g') Runtime.AppendText("A.D.");
            else if (c == 'z') Runtime.AppendText(count == 1 ? "+0" : count == 2 ? "+00" : "+00:00");
            else if (c == 'K') Runtime.AppendText(ZoneOf(date.Kind));
            else if (c == 'f' || c == 'F')
            {
                // A fraction that comes out empty takes its point with it.
                if (!AppendFraction(date.Ticks, count, c == 'F') && at > 0 && format[at - 1] == '.') Scratch.Length--;
            }
            else count = AppendLiteral(format, at, true);
        }
    }

    static string ZoneOf(DateTimeKind kind)
    {
        if (kind != DateTimeKind.Local) return kind == DateTimeKind.Utc ? "Z" : "";
        if (Math.Abs((DateTime.Now - DateTime.UtcNow).TotalMinutes) > 10)
            Intrinsics.Fail("the offset of a time zone other than UTC is not supported");
        return "+00:00";
    }

    static string PatternFor(char letter) => letter switch
    {
        'd' => "MM/dd/yyyy",
        'D' => "dddd, dd MMMM yyyy",
        'f' => "dddd, dd MMMM yyyy HH:mm",
        'F' or 'U' => "dddd, dd MMMM yyyy HH:mm:ss",
        'g' => "MM/dd/yyyy HH:mm",
        'G' => "MM/dd/yyyy HH:mm:ss",
        'm' or 'M' => "MMMM dd",
        'o' or 'O' => "yyyy-MM-ddTHH:mm:ss.fffffffK",
        'r' or 'R' => "ddd, dd MMM yyyy HH:mm:ss 'GMT'",
        's' => "yyyy-MM-ddTHH:mm:ss",
        't' => "HH:mm",
        'T' => "HH:mm:ss",
        'u' => "yyyy-MM-dd HH:mm:ssZ",
        'y' or 'Y' => "yyyy MMMM",
        _ => throw Malformed(),
    };

    static void AppendName(string names, int index, bool isShort)
    {
        int start = 0;
        for (; index > 0; index--) start = names.IndexOf(' ', start) + 1;
        Scratch.Add(names, start, isShort ? start + 3 : names.IndexOf(' ', start));
    }

    // ---- Lengths of time ----

    public static void Append(TimeSpan span, string format)
    {
        if (string.IsNullOrEmpty(format)) AppendStandard(span, 'c');
        else if (format.Length > 1) AppendCustom(span, format);
        else if ("ctTgG".Contains(format[0])) AppendStandard(span, format[0]);
        else throw Malformed();
    }

    public static void AppendStandard(TimeSpan span, char letter)
    {
        if (span.Ticks < 0) Scratch.Add('-');
        if (span.Days != 0 || letter == 'G')
        {
            AppendField(span.Days, 1);
            Scratch.Add(letter == 'g' || letter == 'G' ? ':' : '.');
        }
        AppendField(span.Hours, letter == 'g' ? 1 : 2);
        Scratch.Add(':');
        AppendField(span.Minutes, 2);
        Scratch.Add(':');
        AppendField(span.Seconds, 2);
        if (span.Ticks % TimeSpan.TicksPerSecond == 0 && letter != 'G') return;
        Scratch.Add('.');
        AppendFraction(span.Ticks, 7, letter == 'g');
    }

    static void AppendCustom(TimeSpan span, string format)
    {
        for (int at = 0, count; at < format.Length; at += count)
        {
            char c = format[at];
            count = RunAt(format, at);
            if (c == 'd' && count <= 8) NumberFormatter.AppendDecimal(Math.Abs(span.Days), count);
            else if (c == 'h' && count <= 2) AppendField(span.Hours, count);
            else if (c == 'm' && count <= 2) AppendField(span.Minutes, count);
            else if (c == 's' && count <= 2) AppendField(span.Seconds, count);
            else if (c == 'f' || c == 'F') AppendFraction(span.Ticks, count, c == 'F');
            else count = AppendLiteral(format, at, false);
        }
    }

    // ---- The parts of a pattern ----

    static int RunAt(string format, int start)
    {
        int end = start;
        while (end < format.Length && format[end] == format[start]) end++;
        return end - start;
    }

    static void AppendField(int value, int count) =>
        NumberFormatter.AppendDecimal(value < 0 ? -value : value, Math.Min(count, 2));

    // Gives whether it wrote a digit.
    static bool AppendFraction(long ticks, int digits, bool dropsZeros)
    {
        if (digits > 7) throw Malformed();
        long fraction = Math.Abs(ticks % TimeSpan.TicksPerSecond);
        for (int i = digits; i < 7; i++) fraction /= 10;
        for (; dropsZeros && digits > 0 && fraction % 10 == 0; digits--) fraction /= 10;
        if (digits > 0) NumberFormatter.AppendDecimal(fraction, digits);
        return digits > 0;
    }

    // Gives how much of the format it took. A `%` only makes a pattern of a single letter.
    static int AppendLiteral(string format, int start, bool mayBeBare)
    {
        char c = format[start];
        if (c == '\'' || c == '"')
        {
            int at = start + 1;
            for (; at < format.Length && format[at] != c; at++)
                Scratch.Add(format[at] == '\\' && at + 1 < format.Length ? format[++at] : format[at]);
            if (at < format.Length) return at + 1 - start;
            throw new FormatException($"Cannot find a matching quote character for the character '{c}'.");
        }
        if (c == '\\' || c == '%' ? start + 1 == format.Length : !mayBeBare) throw Malformed();
        if (c != '%') Scratch.Add(c == '\\' ? format[start + 1] : c);
        return c == '\\' ? 2 : 1;
    }

    static Exception Malformed() => new FormatException("Input string was not in a correct format.");
}
