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
        value = value?.Trim();
        result = string.Equals(value, TrueString, StringComparison.OrdinalIgnoreCase);
        return result || string.Equals(value, FalseString, StringComparison.OrdinalIgnoreCase);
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
    public override int GetHashCode() => ((long)this * 31 + (long)(this % 1 * 1e9)).GetHashCode();
    public override string ToString() => Runtime.Format(this);
    public string ToString(string format) => Runtime.Format(this, format);
    internal void AppendTo() => NumberFormatter.AppendShortest(this);
    internal void AppendTo(string format) => NumberFormatter.AppendDouble(this, format);
}

// Letters and their cases are known for ASCII, Latin-1, and the modern Greek and Russian alphabets.
public struct Char
{
    public const char MinValue = '\0', MaxValue = '\uFFFF';

    public static bool IsAsciiDigit(char c) => c >= '0' && c <= '9';
    public static bool IsAsciiLetter(char c) => (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    public static bool IsDigit(char c) => IsAsciiDigit(c);
    public static bool IsNumber(char c) => IsAsciiDigit(c);
    public static bool IsLetter(char c) => IsUpper(c) || IsLower(c);
    public static bool IsLetterOrDigit(char c) => IsLetter(c) || IsDigit(c);
    public static bool IsPunctuation(char c) => "!\"#%&'()*,-./:;?@[\\]_{}".Contains(c);
    public static bool IsUpper(char c) => ToLower(c) != c;
    public static bool IsLower(char c) => ToUpper(c) != c || c == 'ß';
    public static double GetNumericValue(char c) => IsAsciiDigit(c) ? c - '0' : -1;

    public static bool IsWhiteSpace(char c) =>
        c == ' ' || (c >= '\t' && c <= '\r') || (c >= '\u2000' && c <= '\u200A') ||
        (c >= '\u0085' && "\u0085\u00A0\u1680\u2028\u2029\u202F\u205F\u3000".Contains(c));

    public static char ToLower(char c) => IsCapital(c) ? (char)(c + 32) : c == 'Ё' ? 'ё' : c == 'Ÿ' ? 'ÿ' : c;
    public static char ToUpper(char c) => IsCapital(c - 32) ? (char)(c - 32) : c == 'ё' ? 'Ё' : c == 'ÿ' ? 'Ÿ' : c;
    public static char ToLowerInvariant(char c) => ToLower(c);
    public static char ToUpperInvariant(char c) => ToUpper(c);

    // Whether this is a capital whose small letter is 32 further on.
    static bool IsCapital(int c) =>
        c <= 'Z' ? c >= 'A'
                 : (c >= 'À' && c <= 'Þ' && c != '×') || (c >= 'Α' && c <= 'Ω' && c != 0x3A2) || (c >= 'А' && c <= 'Я');

    public int CompareTo(char value) => this - value;
    public bool Equals(char obj) => this == obj;
    public override int GetHashCode() => this | (this << 16);
    public override string ToString() => new string(this, 1);
    internal void AppendTo() => Scratch.Add(this);
}

public static class Convert
{
    public static int ToInt32(string value) => value == null ? 0 : int.Parse(value);
    public static int ToInt32(bool value) => value ? 1 : 0;
    public static int ToInt32(double value) => ToInt32(ToInt64(value));

    public static int ToInt32(object value) => ToInt32(ToInt64(value));

    public static int ToInt32(long value) =>
        value == (int)value ? (int)value : throw new OverflowException();

    public static long ToInt64(string value) => value == null ? 0 : long.Parse(value);
    public static long ToInt64(long value) => value;

    public static long ToInt64(double value) =>
        value >= long.MinValue && value < long.MaxValue ? (long)Math.Round(value) : throw new OverflowException();

    public static long ToInt64(object value) => value switch
    {
        null => 0,
        bool flag => flag ? 1 : 0,
        byte number => number,
        char code => code,
        int number => number,
        long number => number,
        double number => ToInt64(number),
        _ => ToInt64((string)value),
    };

    public static bool ToBoolean(string value) => value != null && bool.Parse(value);
    public static bool ToBoolean(long value) => value != 0;
    public static byte ToByte(int value) => value == (byte)value ? (byte)value : throw new OverflowException();

    public static double ToDouble(object value) =>
        value is double number ? number : value is string text ? ToDouble(text) : ToInt64(value);

    public static double ToDouble(string value) => value == null ? 0 : double.Parse(value);
    public static double ToDouble(double value) => value;
    public static char ToChar(int value) => value == (char)value ? (char)value : throw new OverflowException();
    public static string ToString<T>(T value) => Intrinsics.Show(value) ?? "";
}
