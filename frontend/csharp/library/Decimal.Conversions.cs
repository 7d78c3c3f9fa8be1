// Decimals to and from other numbers and text.
namespace System;

public readonly partial struct Decimal
{
    public Decimal(int value) : this((long)value) { }
    public Decimal(uint value) : this((ulong)value) { }
    public Decimal(long value) : this(new Wide((ulong)(value < 0 ? -value : value), 0), 0, value < 0) { }
    public Decimal(ulong value) : this(new Wide(value, 0), 0, false) { }
    public Decimal(float value) => this = FromFloat(value, 7);
    public Decimal(double value) => this = FromFloat(value, 15);

    public static implicit operator decimal(sbyte value) => new decimal((long)value);
    public static implicit operator decimal(byte value) => new decimal((long)value);
    public static implicit operator decimal(short value) => new decimal((long)value);
    public static implicit operator decimal(ushort value) => new decimal((long)value);
    public static implicit operator decimal(char value) => new decimal((long)value);
    public static implicit operator decimal(int value) => new decimal((long)value);
    public static implicit operator decimal(uint value) => new decimal((long)value);
    public static implicit operator decimal(long value) => new decimal(value);
    public static implicit operator decimal(ulong value) => new decimal(value);
    public static explicit operator decimal(float value) => FromFloat(value, 7);
    public static explicit operator decimal(double value) => FromFloat(value, 15);

    public static explicit operator sbyte(decimal value) => (sbyte)value.Whole(128, 127, sbyte.TooLarge);
    public static explicit operator byte(decimal value) => (byte)value.Whole(0, byte.MaxValue, byte.TooLarge);
    public static explicit operator short(decimal value) => (short)value.Whole(32768, 32767, short.TooLarge);
    public static explicit operator ushort(decimal value) => (ushort)value.Whole(0, ushort.MaxValue, ushort.TooLarge);
    public static explicit operator char(decimal value) => (char)value.Whole(0, char.MaxValue, char.TooLarge);
    public static explicit operator int(decimal value) => (int)value.Whole(1UL << 31, int.MaxValue, int.TooLarge);
    public static explicit operator uint(decimal value) => (uint)value.Whole(0, uint.MaxValue, uint.TooLarge);
    public static explicit operator long(decimal value) => value.Whole(1UL << 63, long.MaxValue, long.TooLarge);
    public static explicit operator ulong(decimal value) => (ulong)value.Whole(0, ulong.MaxValue, ulong.TooLarge);
    public static explicit operator float(decimal value) => (float)ToDouble(value);
    public static explicit operator double(decimal value) => ToDouble(value);

    public static int ToInt32(decimal d) => (int)d;
    public static long ToInt64(decimal d) => (long)d;
    public static float ToSingle(decimal d) => (float)ToDouble(d);

    public static double ToDouble(decimal d)
    {
        double size = ((double)d.lo + d.hi * 18446744073709551616.0) / PowerOfTen(d.Scale);
        return d.HasSign ? -size : size;
    }

    // Rounded once, from the two largest exact powers.
    static double PowerOfTen(int exponent)
    {
        double high = 1, low = 1;
        for (int i = 0; i < exponent; i++)
        {
            if (i < 22) high *= 10;
            else low *= 10;
        }
        return high * low;
    }

    // The integer part, as the low bits of a long. The limits are magnitudes.
    long Whole(ulong belowZero, ulong aboveZero, string tooLarge)
    {
        decimal whole = Truncate(this);
        if (whole.hi != 0 || whole.lo > (HasSign ? belowZero : aboveZero)) throw new OverflowException(tooLarge);
        return HasSign ? -(long)whole.lo : (long)whole.lo;
    }

    // Keeps only the digits that a binary number is sure of.
    static decimal FromFloat(double value, int digits)
    {
        double size = Math.Abs(value);
        if (!(size < 79228162514264337593543950336.0)) Intrinsics.Raise("OverflowException", TooLarge);
        if (size < 1e-29) return default(decimal);
        // The binary exponent gives the decimal one, or one too many.
        int exponent = (int)(Intrinsics.BitsOf(size) >> 52) - 1022;
        int scale = Math.Min(digits - 1 - (int)Math.Floor(exponent * Math.Log10(2)), MaxScale);
        if (scale < 0 && size < PowerOfTen(digits)) scale = 0;
        double scaled = scale >= 0 ? size * PowerOfTen(scale) : size / PowerOfTen(-scale);
        if (scale < MaxScale && scaled < PowerOfTen(digits - 1))
        {
            scaled *= 10;
            scale++;
        }
        var magnitude = new Wide((ulong)Math.Round(scaled), 0);
        if (magnitude.IsZero) return default(decimal);
        for (; scale < 0; scale++) magnitude.MultiplyAdd(10, 0);
        return Fit(magnitude, scale, value < 0, false).WithoutTrailingZeros(digits - 1);
    }

    // ---- Text ----

    public static decimal Parse(string s, IFormatProvider provider) => Parse(s);
    public static bool TryParse(string s, out decimal result) => Read(s ?? "", out result, out bool fits) && fits;

    public static decimal Parse(string s)
    {
        if (!Read(s ?? "", out decimal result, out bool fits)) throw NumberParser.Malformed(s);
        return fits ? result : throw new OverflowException(TooLarge);
    }

    // number = (digit (digit | ',')*)? ('.' digit*)?, with one sign before or after it. Gives whether the text is one.
    static bool Read(string text, out decimal result, out bool fits)
    {
        var (start, end) = NumberParser.Trimmed(text);
        bool isNegative = false;
        if (start < end && (text[start] == '-' || text[start] == '+')) isNegative = text[start++] == '-';
        else if (start < end && (text[end - 1] == '-' || text[end - 1] == '+'))
            for (isNegative = text[--end] == '-'; start < end && text[end - 1] == ' ';) end--;

        Wide magnitude = default;
        int scale = 0;
        bool hasDigits = false, isFraction = false, hasMore = false;
        for (; start < end; start++)
        {
            char c = text[start];
            if (c == '.' && !isFraction) isFraction = true;
            else if (char.IsAsciiDigit(c))
            {
                bool isKept = magnitude.Fits96Bits && scale <= MaxScale;
                if (isKept) magnitude.MultiplyAdd(10, (ulong)(c - '0'));
                else hasMore |= c != '0';
                if (isKept && isFraction) scale++;
                hasDigits = true;
            }
            else if (c != ',' || !hasDigits || isFraction) break;
        }
        bool isNumber = hasDigits && start == end;
        fits = TryFit(isNumber ? magnitude : default(Wide), isNumber ? scale : 0, isNegative, hasMore, out result);
        return isNumber;
    }

    public override string ToString() => Runtime.Format(this);
    public string ToString(string format) => Runtime.Format(this, format);
    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    internal void AppendTo() => NumberFormatter.AppendPlain(Magnitude, Scale, HasSign);
    internal void AppendTo(string format) => NumberFormatter.AppendScaled(Magnitude, Scale, HasSign, format);
}
