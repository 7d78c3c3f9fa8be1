// The members of the integer types. In each, `this` is the value.
using System.Globalization;

namespace System;

public readonly struct SByte : IComparable, IComparable<sbyte>, IEquatable<sbyte>, IFormattable
{
    public const sbyte MinValue = -128, MaxValue = 127;
    internal const string TooLarge = "Value was either too large or too small for a signed byte.";

    public static sbyte Parse(string s) => (sbyte)NumberParser.Parse(s, MinValue, (ulong)MaxValue, TooLarge);
    public static sbyte Parse(string s, IFormatProvider provider) => Parse(s);

    public static bool TryParse(string s, out sbyte result)
    {
        bool isValid = NumberParser.TryParse(s, MinValue, (ulong)MaxValue, out long value);
        result = (sbyte)value;
        return isValid;
    }

    public int CompareTo(sbyte value) => this - value;
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<sbyte>(value));
    public bool Equals(sbyte obj) => this == obj;
    public override bool Equals(object obj) => obj is sbyte other && this == other;
    public override int GetHashCode() => this;
    public override string ToString() => NumberFormatter.ToString(this);
    public string ToString(string format) => string.IsNullOrEmpty(format) ? ToString() : Runtime.Format(this, format);
    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    internal void AppendTo() => NumberFormatter.AppendDecimal(this, 1);
    internal void AppendTo(string format) => NumberFormatter.AppendInteger(this, 8, format);
}

public readonly struct Byte : IComparable, IComparable<byte>, IEquatable<byte>, IFormattable
{
    public const byte MinValue = 0, MaxValue = 255;
    internal const string TooLarge = "Value was either too large or too small for an unsigned byte.";

    public static byte Parse(string s) => (byte)NumberParser.Parse(s, 0, MaxValue, TooLarge);
    public static byte Parse(string s, IFormatProvider provider) => Parse(s);

    public static bool TryParse(string s, out byte result)
    {
        bool isValid = NumberParser.TryParse(s, 0, MaxValue, out long value);
        result = (byte)value;
        return isValid;
    }

    public int CompareTo(byte value) => this - value;
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<byte>(value));
    public bool Equals(byte obj) => this == obj;
    public override bool Equals(object obj) => obj is byte other && this == other;
    public override int GetHashCode() => this;
    public override string ToString() => NumberFormatter.ToString(this);
    public string ToString(string format) => string.IsNullOrEmpty(format) ? ToString() : Runtime.Format(this, format);
    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    internal void AppendTo() => NumberFormatter.AppendDecimal(this, 1);
    internal void AppendTo(string format) => NumberFormatter.AppendInteger(this, 8, format);
}

public readonly struct Int16 : IComparable, IComparable<short>, IEquatable<short>, IFormattable
{
    public const short MinValue = -32768, MaxValue = 32767;
    internal const string TooLarge = "Value was either too large or too small for an Int16.";

    public static short Parse(string s) => (short)NumberParser.Parse(s, MinValue, (ulong)MaxValue, TooLarge);
    public static short Parse(string s, IFormatProvider provider) => Parse(s);

    public static bool TryParse(string s, out short result)
    {
        bool isValid = NumberParser.TryParse(s, MinValue, (ulong)MaxValue, out long value);
        result = (short)value;
        return isValid;
    }

    public int CompareTo(short value) => this - value;
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<short>(value));
    public bool Equals(short obj) => this == obj;
    public override bool Equals(object obj) => obj is short other && this == other;
    public override int GetHashCode() => this;
    public override string ToString() => NumberFormatter.ToString(this);
    public string ToString(string format) => string.IsNullOrEmpty(format) ? ToString() : Runtime.Format(this, format);
    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    internal void AppendTo() => NumberFormatter.AppendDecimal(this, 1);
    internal void AppendTo(string format) => NumberFormatter.AppendInteger(this, 16, format);
}

public readonly struct UInt16 : IComparable, IComparable<ushort>, IEquatable<ushort>, IFormattable
{
    public const ushort MinValue = 0, MaxValue = 65535;
    internal const string TooLarge = "Value was either too large or too small for a UInt16.";

    public static ushort Parse(string s) => (ushort)NumberParser.Parse(s, 0, MaxValue, TooLarge);
    public static ushort Parse(string s, IFormatProvider provider) => Parse(s);

    public static bool TryParse(string s, out ushort result)
    {
        bool isValid = NumberParser.TryParse(s, 0, MaxValue, out long value);
        result = (ushort)value;
        return isValid;
    }

    public int CompareTo(ushort value) => this - value;
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<ushort>(value));
    public bool Equals(ushort obj) => this == obj;
    public override bool Equals(object obj) => obj is ushort other && this == other;
    public override int GetHashCode() => this;
    public override string ToString() => NumberFormatter.ToString(this);
    public string ToString(string format) => string.IsNullOrEmpty(format) ? ToString() : Runtime.Format(this, format);
    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    internal void AppendTo() => NumberFormatter.AppendDecimal(this, 1);
    internal void AppendTo(string format) => NumberFormatter.AppendInteger(this, 16, format);
}

public readonly struct Int32 : IComparable, IComparable<int>, IEquatable<int>, IFormattable
{
    public const int MinValue = -2147483647 - 1, MaxValue = 2147483647;
    internal const string TooLarge = "Value was either too large or too small for an Int32.";

    public static int Parse(string s) => (int)NumberParser.Parse(s, MinValue, (ulong)MaxValue, TooLarge);
    public static int Parse(string s, IFormatProvider provider) => Parse(s);
    public static int Parse(string s, NumberStyles style) => Parse(s, style, null);

    public static int Parse(string s, NumberStyles style, IFormatProvider provider) =>
        (int)StyledParser.Parse(s, style, 32, TooLarge);

    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out int result)
    {
        bool isValid = StyledParser.TryParse(s, style, 32, out long value);
        result = (int)value;
        return isValid;
    }

    public static int Parse(ReadOnlySpan<char> s) => Parse(s.ToUncountedString());
    public static bool TryParse(ReadOnlySpan<char> s, out int result) => TryParse(s.ToUncountedString(), out result);

    public static bool TryParse(string s, out int result)
    {
        bool isValid = NumberParser.TryParse(s, MinValue, (ulong)MaxValue, out long value);
        result = (int)value;
        return isValid;
    }

    public static int Abs(int value) => Math.Abs(value);
    public static int Min(int x, int y) => Math.Min(x, y);
    public static int Max(int x, int y) => Math.Max(x, y);
    public static int Clamp(int value, int min, int max) => Math.Clamp(value, min, max);
    public static bool IsEvenInteger(int value) => (value & 1) == 0;
    public static bool IsOddInteger(int value) => (value & 1) != 0;

    public int CompareTo(int value) => this < value ? -1 : this > value ? 1 : 0;
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<int>(value));
    public bool Equals(int obj) => this == obj;
    public override bool Equals(object obj) => obj is int other && this == other;
    public override int GetHashCode() => this;
    public override string ToString() => NumberFormatter.ToString(this);
    public string ToString(string format) => string.IsNullOrEmpty(format) ? ToString() : Runtime.Format(this, format);
    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    internal void AppendTo() => NumberFormatter.AppendDecimal(this, 1);
    internal void AppendTo(string format) => NumberFormatter.AppendInteger(this, 32, format);
}

public readonly struct UInt32 : IComparable, IComparable<uint>, IEquatable<uint>, IFormattable
{
    public const uint MinValue = 0, MaxValue = 4294967295;
    internal const string TooLarge = "Value was either too large or too small for a UInt32.";

    public static uint Parse(string s) => (uint)NumberParser.Parse(s, 0, MaxValue, TooLarge);
    public static uint Parse(string s, IFormatProvider provider) => Parse(s);

    public static bool TryParse(string s, out uint result)
    {
        bool isValid = NumberParser.TryParse(s, 0, MaxValue, out long value);
        result = (uint)value;
        return isValid;
    }

    public int CompareTo(uint value) => this < value ? -1 : this > value ? 1 : 0;
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<uint>(value));
    public bool Equals(uint obj) => this == obj;
    public override bool Equals(object obj) => obj is uint other && this == other;
    public override int GetHashCode() => (int)this;
    public override string ToString() => NumberFormatter.ToString(this);
    public string ToString(string format) => string.IsNullOrEmpty(format) ? ToString() : Runtime.Format(this, format);
    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    internal void AppendTo() => NumberFormatter.AppendDecimal(this, 1);
    internal void AppendTo(string format) => NumberFormatter.AppendInteger(this, 32, format);
}

public readonly struct Int64 : IComparable, IComparable<long>, IEquatable<long>, IFormattable
{
    public const long MinValue = -9223372036854775807L - 1, MaxValue = 9223372036854775807L;
    internal const string TooLarge = "Value was either too large or too small for an Int64.";

    public static long Parse(string s) => (long)NumberParser.Parse(s, MinValue, (ulong)MaxValue, TooLarge);
    public static long Parse(string s, IFormatProvider provider) => Parse(s);
    public static long Parse(string s, NumberStyles style) => Parse(s, style, null);

    public static long Parse(string s, NumberStyles style, IFormatProvider provider) =>
        StyledParser.Parse(s, style, 64, TooLarge);

    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out long result) =>
        StyledParser.TryParse(s, style, 64, out result);

    public static long Parse(ReadOnlySpan<char> s) => Parse(s.ToUncountedString());
    public static bool TryParse(ReadOnlySpan<char> s, out long result) => TryParse(s.ToUncountedString(), out result);

    public static bool TryParse(string s, out long result)
    {
        bool isValid = NumberParser.TryParse(s, MinValue, (ulong)MaxValue, out long value);
        result = (long)value;
        return isValid;
    }

    public static long Abs(long value) => Math.Abs(value);
    public static long Min(long x, long y) => Math.Min(x, y);
    public static long Max(long x, long y) => Math.Max(x, y);
    public static long Clamp(long value, long min, long max) => Math.Clamp(value, min, max);
    public static bool IsEvenInteger(long value) => (value & 1) == 0;
    public static bool IsOddInteger(long value) => (value & 1) != 0;

    public int CompareTo(long value) => this < value ? -1 : this > value ? 1 : 0;
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<long>(value));
    public bool Equals(long obj) => this == obj;
    public override bool Equals(object obj) => obj is long other && this == other;
    public override int GetHashCode() => (int)this ^ (int)(this >> 32);
    public override string ToString() => NumberFormatter.ToString(this);
    public string ToString(string format) => string.IsNullOrEmpty(format) ? ToString() : Runtime.Format(this, format);
    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    internal void AppendTo() => NumberFormatter.AppendDecimal(this, 1);
    internal void AppendTo(string format) => NumberFormatter.AppendInteger(this, 64, format);
}

public readonly struct UInt64 : IComparable, IComparable<ulong>, IEquatable<ulong>, IFormattable
{
    public const ulong MinValue = 0, MaxValue = 18446744073709551615;
    internal const string TooLarge = "Value was either too large or too small for a UInt64.";

    public static ulong Parse(string s) => (ulong)NumberParser.Parse(s, 0, MaxValue, TooLarge);
    public static ulong Parse(string s, IFormatProvider provider) => Parse(s);

    public static bool TryParse(string s, out ulong result)
    {
        bool isValid = NumberParser.TryParse(s, 0, MaxValue, out long value);
        result = (ulong)value;
        return isValid;
    }

    public int CompareTo(ulong value) => this < value ? -1 : this > value ? 1 : 0;
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<ulong>(value));
    public bool Equals(ulong obj) => this == obj;
    public override bool Equals(object obj) => obj is ulong other && this == other;
    public override int GetHashCode() => (int)this ^ (int)(this >> 32);
    public override string ToString() =>
        this <= long.MaxValue ? NumberFormatter.ToString((long)this) : Runtime.Format(this);
    public string ToString(string format) => string.IsNullOrEmpty(format) ? ToString() : Runtime.Format(this, format);
    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    internal void AppendTo() => NumberFormatter.AppendUnsigned(this);
    internal void AppendTo(string format) => NumberFormatter.AppendInteger(this, false, 64, format);
}
