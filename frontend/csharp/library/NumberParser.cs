// Reads numbers from text, as the invariant culture writes them.
namespace System;

internal static class NumberParser
{
    enum Outcome { Valid, Malformed, OutOfRange }

    public static Exception Malformed(string text) =>
        text == null ? new ArgumentNullException("s")
                     : new FormatException("The input string '" + text + "' was not in a correct format.");

    // An integer comes back as the low bits of a long.
    public static long Parse(string text, long min, ulong max, string tooLarge)
    {
        Outcome outcome = Read(text ?? "", min, max, out long value);
        if (outcome == Outcome.Malformed) throw Malformed(text);
        return outcome == Outcome.Valid ? value : throw new OverflowException(tooLarge);
    }

    public static bool TryParse(string text, long min, ulong max, out long value) =>
        Read(text ?? "", min, max, out value) == Outcome.Valid;

    public static bool TryParse(string text, bool isSingle, out double value)
    {
        var (start, end) = Trimmed(text ??= "");
        bool isNegative = start < end && text[start] == '-';
        if (isNegative || (start < end && text[start] == '+')) start++;
        bool isNaN = Spells(text, start, end, "NaN");
        value = Spells(text, start, end, "Infinity") ? double.PositiveInfinity
                                                     : ReadUnsigned(text, start, end, isSingle);
        bool isValid = isNaN || !double.IsNaN(value);
        value = !isValid ? 0 : isNaN ? double.NaN : isNegative ? -value : value;
        return isValid;
    }

    public static bool Spells(string text, int start, int end, string word) =>
        end - start == word.Length && text.HasAt(start, word, true);

    public static (int Start, int End) Trimmed(string text)
    {
        int start = 0, end = text.Length;
        while (start < end && text[end - 1] == '\0') end--;
        while (start < end && char.IsAscii(text[start]) && char.IsWhiteSpace(text[start])) start++;
        while (start < end && char.IsAscii(text[end - 1]) && char.IsWhiteSpace(text[end - 1])) end--;
        return (start, end);
    }

    // number = (digit (digit | ',')*)? ('.' digit*)? ('e' sign? digit+)?. Gives NaN for anything else.
    static double ReadUnsigned(string text, int start, int end, bool isSingle)
    {
        if (start == end || !(char.IsAsciiDigit(text[start]) || text[start] == '.')) return double.NaN;
        int mark = Runtime.Begin();
        for (bool isWhole = true; start < end; start++)
        {
            isWhole &= char.IsAsciiDigit(text[start]) || text[start] == ',';
            if (!isWhole || text[start] != ',') Scratch.Add(text[start]);
        }
        long before = Intrinsics.AllocatedBytes();
        string number = Intrinsics.Opaque(Runtime.End(mark));
        Compiler.Discount(before);
        return isSingle ? Intrinsics.ParseSingle(number) : Intrinsics.ParseFloat(number);
    }

    static Outcome Read(string text, long min, ulong max, out long value)
    {
        value = 0;
        var (start, end) = Trimmed(text);
        bool isNegative = start < end && text[start] == '-';
        if (isNegative || (start < end && text[start] == '+')) start++;
        if (start == end) return Outcome.Malformed;

        ulong sum = 0, limit = isNegative ? (ulong)-min : max;
        bool fits = true;
        for (int i = start; i < end; i++)
        {
            if (!char.IsAsciiDigit(text[i])) return Outcome.Malformed;
            ulong digit = (ulong)(text[i] - '0');
            fits = fits && sum <= limit / 10 && digit <= limit - sum * 10;
            sum = sum * 10 + digit;
        }
        if (!fits) return Outcome.OutOfRange;
        value = isNegative ? -(long)sum : (long)sum;
        return Outcome.Valid;
    }
}
