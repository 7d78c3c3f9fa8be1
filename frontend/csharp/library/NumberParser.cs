// Reads numbers from text, as the invariant culture writes them.
namespace System;

internal static class NumberParser
{
    enum Outcome { Valid, Malformed, OutOfRange }

    public static void RequireWellFormed(bool isWellFormed)
    {
        if (!isWellFormed) Intrinsics.Raise("FormatException", "The input string was not in a correct format.");
    }

    public static long Parse(string text, long min, long max)
    {
        Require.NotNull(text);
        Outcome outcome = Read(text, min, max, out long value);
        RequireWellFormed(outcome != Outcome.Malformed);
        if (outcome == Outcome.OutOfRange)
            Intrinsics.Raise("OverflowException", "Value was either too large or too small for its type.");
        return value;
    }

    public static bool TryParse(string text, long min, long max, out long value) =>
        Read(text ?? "", min, max, out value) == Outcome.Valid;

    public static bool TryParse(string text, out double value)
    {
        string number = (text ?? "").Trim().Replace(",", "");
        value = Intrinsics.ParseFloat(number.StartsWith('+') ? number.Substring(1) : number);
        if (!double.IsNaN(value) || number == "NaN") return true;
        value = 0;
        return false;
    }

    static Outcome Read(string text, long min, long max, out long value)
    {
        value = 0;
        int start = 0, end = text.Length;
        while (start < end && char.IsWhiteSpace(text[start])) start++;
        while (start < end && char.IsWhiteSpace(text[end - 1])) end--;
        bool isNegative = start < end && text[start] == '-';
        if (isNegative || (start < end && text[start] == '+')) start++;
        if (start == end) return Outcome.Malformed;

        // Summed below zero, where there is room for the least value.
        long sum = 0, least = isNegative ? min : -max;
        bool fits = true;
        for (int i = start; i < end; i++)
        {
            if (!char.IsAsciiDigit(text[i])) return Outcome.Malformed;
            int digit = text[i] - '0';
            fits = fits && sum >= least / 10 && sum * 10 >= least + digit;
            sum = sum * 10 - digit;
        }
        if (!fits) return Outcome.OutOfRange;
        value = isNegative ? sum : -sum;
        return Outcome.Valid;
    }
}
