// The members of the built-in value types. In each, `this` is the value.
using System.Globalization;

namespace System;

public struct Boolean
{
    public const string TrueString = "True", FalseString = "False";

    public static bool Parse(string value) =>
        TryParse(value, out bool result)
            ? result
            : throw new FormatException("String '" + value + "' was not recognized as a valid Boolean.");

    public static bool TryParse(string value, out bool result)
    {
        var (start, end) = NumberParser.Trimmed(value ??= "");
        result = NumberParser.Spells(value, start, end, TrueString);
        return result || NumberParser.Spells(value, start, end, FalseString);
    }

    public int CompareTo(bool value) => this == value ? 0 : this ? 1 : -1;
    public bool Equals(bool obj) => this == obj;
    public override int GetHashCode() => this ? 1 : 0;
    public override string ToString() => this ? TrueString : FalseString;
    internal void AppendTo() => Runtime.AppendText(ToString());
}

public struct Byte
{
    public const byte MinValue = 0, MaxValue = 255;

    public static byte Parse(string s) => (byte)NumberParser.Parse(s, MinValue, MaxValue);

    public int CompareTo(byte value) => this - value;
    public bool Equals(byte obj) => this == obj;
    public override int GetHashCode() => this;
    public override string ToString() => NumberFormatter.ToString(this);
    public string ToString(string format) => string.IsNullOrEmpty(format) ? ToString() : Runtime.Format(this, format);
    internal void AppendTo() => NumberFormatter.AppendDecimal(this, 1);
    internal void AppendTo(string format) => NumberFormatter.AppendInteger(this, 8, format);
}

public struct Int32
{
    public const int MinValue = -2147483647 - 1, MaxValue = 2147483647;

    public static int Parse(string s) => (int)NumberParser.Parse(s, MinValue, MaxValue);
    public static int Parse(string s, CultureInfo provider) => Parse(s);

    public static bool TryParse(string s, out int result)
    {
        bool isValid = NumberParser.TryParse(s, MinValue, MaxValue, out long value);
        result = (int)value;
        return isValid;
    }

    public int CompareTo(int value) => this < value ? -1 : this > value ? 1 : 0;
    public bool Equals(int obj) => this == obj;
    public override int GetHashCode() => this;
    public override string ToString() => NumberFormatter.ToString(this);
    public string ToString(string format) => string.IsNullOrEmpty(format) ? ToString() : Runtime.Format(this, format);
    internal void AppendTo() => NumberFormatter.AppendDecimal(this, 1);
    internal void AppendTo(string format) => NumberFormatter.AppendInteger(this, 32, format);
}

public struct Int64
{
    public const long MinValue = -9223372036854775807L - 1, MaxValue = 9223372036854775807L;

    public static long Parse(string s) => NumberParser.Parse(s, MinValue, MaxValue);
    public static long Parse(string s, CultureInfo provider) => Parse(s);
    public static bool TryParse(string s, out long result) => NumberParser.TryParse(s, MinValue, MaxValue, out result);

    public int CompareTo(long value) => this < value ? -1 : this > value ? 1 : 0;
    public bool Equals(long obj) => this == obj;
    public override int GetHashCode() => (int)this ^ (int)(this >> 32);
    public override string ToString() => NumberFormatter.ToString(this);
    public string ToString(string format) => string.IsNullOrEmpty(format) ? ToString() : Runtime.Format(this, format);
    internal void AppendTo() => NumberFormatter.AppendDecimal(this, 1);
    internal void AppendTo(string format) => NumberFormatter.AppendInteger(this, 64, format);
}

public struct Double
{
    public const double MinValue = -1.7976931348623157E+308, MaxValue = 1.7976931348623157E+308, Epsilon = 5E-324;
    public const double PositiveInfinity = 1.0 / 0.0, NegativeInfinity = -1.0 / 0.0, NaN = 0.0 / 0.0;

    public static bool IsNaN(double d) => d != d;
    public static bool IsFinite(double d) => d >= MinValue && d <= MaxValue;
    public static bool IsInfinity(double d) => d == PositiveInfinity || d == NegativeInfinity;
    public static bool IsPositiveInfinity(double d) => d == PositiveInfinity;
    public static bool IsNegativeInfinity(double d) => d == NegativeInfinity;
    public static bool IsNegative(double d) => d < 0 || (d == 0 && 1 / d < 0);

    public static double Parse(string s)
    {
        NumberParser.RequireWellFormed(TryParse(s, out double result));
        return result;
    }

    public static double Parse(string s, CultureInfo provider) => Parse(s);
    public static bool TryParse(string s, out double result) => NumberParser.TryParse(s, out result);

    // NaN is ordered before every number, and equals itself.
    public int CompareTo(double value) => this < value ? -1 : this > value ? 1 : IsNaN(value).CompareTo(IsNaN(this));
    public bool Equals(double obj) => CompareTo(obj) == 0;
    public override int GetHashCode() => Bits().GetHashCode();

    // As it is stored, but for the sign of zero and the payload of NaN, which equal values do not share.
    long Bits()
    {
        if (this == 0) return 0;
        long sign = this < 0 ? long.MinValue : 0;
        if (!IsFinite(this)) return sign | (0x7FFL << 52);
        double size = Math.Abs(this);
        int exponent = Math.Clamp((int)Math.Floor(Math.Log2(size)), -1022, 1023);
        if (exponent > -1022 && Math.Pow(2, exponent) > size) exponent--;
        return sign | (((exponent + 1022L) << 52) + (long)(size / Math.Pow(2, exponent) * (1L << 52)));
    }

    public override string ToString() => Runtime.Format(this);
    public string ToString(string format) => Runtime.Format(this, format);
    internal void AppendTo() => NumberFormatter.AppendShortest(this);
    internal void AppendTo(string format) => NumberFormatter.AppendDouble(this, format);
}
