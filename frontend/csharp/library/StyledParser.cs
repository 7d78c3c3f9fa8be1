// Reads signed integers in a `NumberStyles`.
using System.Globalization;

namespace System;

internal static class StyledParser
{
    const NumberStyles Understood = NumberStyles.Integer | NumberStyles.AllowThousands | NumberStyles.AllowHexSpecifier;

    public static long Parse(string text, NumberStyles style, int bits, string tooLarge)
    {
        if (TryParse(text, style, bits, out long value, out bool isWellFormed)) return value;
        throw isWellFormed ? new OverflowException(tooLarge) : NumberParser.Malformed(text);
    }

    public static bool TryParse(string text, NumberStyles style, int bits, out long value) =>
        TryParse(text, style, bits, out value, out _);

    static bool TryParse(string text, NumberStyles style, int bits, out long value, out bool isWellFormed)
    {
        bool isHex = (style & NumberStyles.AllowHexSpecifier) != 0;
        if ((style & ~(isHex ? NumberStyles.HexNumber : Understood)) != 0)
            Intrinsics.Fail("this style of number is not supported");
        (value, isWellFormed) = (0, false);
        var (start, end) = NumberParser.Trimmed(text ??= "");
        if (start > 0 && (style & NumberStyles.AllowLeadingWhite) == 0) return false;
        if (end < text.Length && text[end] != '\0' && (style & NumberStyles.AllowTrailingWhite) == 0) return false;
        bool hasSign = start < end && text[start] is '+' or '-' && (style & NumberStyles.AllowLeadingSign) != 0;
        bool isNegative = hasSign && text[start] == '-', fits = true;
        if (hasSign) start++;

        // Hexadecimal digits may fill the sign bit.
        ulong sum = 0, radix = isHex ? 16UL : 10UL, sign = 1UL << (bits - 1);
        ulong limit = isHex ? sign + (sign - 1) : isNegative ? sign : sign - 1;
        for (int i = start; i < end; i++)
        {
            if (text[i] == ',' && i > start && (style & NumberStyles.AllowThousands) != 0) continue;
            if (!(isHex ? char.IsAsciiHexDigit(text[i]) : char.IsAsciiDigit(text[i]))) return false;
            ulong digit = (ulong)(char.IsAsciiDigit(text[i]) ? text[i] - '0' : char.ToLower(text[i]) - 'a' + 10);
            fits = fits && sum <= (limit - digit) / radix;
            sum = sum * radix + digit;
        }
        isWellFormed = start < end;
        if (fits) value = isNegative ? -(long)sum : (long)sum;
        return isWellFormed && fits;
    }
}
