// The members of the binary floating-point types. In each, `this` is the value.
namespace System;

public readonly struct Double : IComparable, IComparable<double>, IEquatable<double>, IFormattable
{
    public const double MinValue = -1.7976931348623157E+308, MaxValue = 1.7976931348623157E+308, Epsilon = 5E-324;
    public const double PositiveInfinity = 1.0 / 0.0, NegativeInfinity = -1.0 / 0.0, NaN = 0.0 / 0.0;
    public const double NegativeZero = -0.0, Pi = Math.PI, Tau = Math.Tau, E = Math.E;

    public static bool IsNaN(double d) => d != d;
    public static bool IsFinite(double d) => d >= MinValue && d <= MaxValue;
    public static bool IsInfinity(double d) => d == PositiveInfinity || d == NegativeInfinity;
    public static bool IsPositiveInfinity(double d) => d == PositiveInfinity;
    public static bool IsNegativeInfinity(double d) => d == NegativeInfinity;
    public static bool IsNegative(double d) => Intrinsics.BitsOf(d) < 0;

    public static double Parse(string s) => TryParse(s, out double result) ? result : throw NumberParser.Malformed(s);
    public static double Parse(string s, IFormatProvider provider) => Parse(s);
    public static bool TryParse(string s, out double result) => NumberParser.TryParse(s, false, out result);

    // NaN is ordered before every number, and equals itself.
    public int CompareTo(double value) => this < value ? -1 : this > value ? 1 : IsNaN(value).CompareTo(IsNaN(this));
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<double>(value));
    public bool Equals(double obj) => this == obj || (IsNaN(this) && IsNaN(obj));
    public override bool Equals(object obj) => obj is double other && Equals(other);

    // Equal values may differ in the sign of zero and the payload of NaN.
    public override int GetHashCode() =>
        this == 0 ? 0 : Intrinsics.BitsOf(IsNaN(this) ? PositiveInfinity : this).GetHashCode();

    public override string ToString() => Runtime.Format(this);
    public string ToString(string format) => Runtime.Format(this, format);
    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    internal void AppendTo() => NumberFormatter.AppendShortest(this);
    internal void AppendTo(string format) => NumberFormatter.AppendFloat(this, false, format);
}

public readonly struct Single : IComparable, IComparable<float>, IEquatable<float>, IFormattable
{
    public const float MinValue = -3.4028235E+38f, MaxValue = 3.4028235E+38f, Epsilon = 1E-45f;
    public const float PositiveInfinity = 1f / 0f, NegativeInfinity = -1f / 0f, NaN = 0f / 0f;
    public const float NegativeZero = -0f, Pi = MathF.PI, Tau = MathF.Tau, E = MathF.E;

    public static bool IsNaN(float f) => f != f;
    public static bool IsFinite(float f) => f >= MinValue && f <= MaxValue;
    public static bool IsInfinity(float f) => f == PositiveInfinity || f == NegativeInfinity;
    public static bool IsPositiveInfinity(float f) => f == PositiveInfinity;
    public static bool IsNegativeInfinity(float f) => f == NegativeInfinity;
    public static bool IsNegative(float f) => Intrinsics.BitsOf(f) < 0;

    public static float Parse(string s) => TryParse(s, out float result) ? result : throw NumberParser.Malformed(s);
    public static float Parse(string s, IFormatProvider provider) => Parse(s);

    public static bool TryParse(string s, out float result)
    {
        bool isValid = NumberParser.TryParse(s, true, out double value);
        result = (float)value;
        return isValid;
    }

    public int CompareTo(float value) => ((double)this).CompareTo((double)value);
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<float>(value));
    public bool Equals(float obj) => this == obj || (IsNaN(this) && IsNaN(obj));
    public override bool Equals(object obj) => obj is float other && Equals(other);
    public override int GetHashCode() => this == 0 ? 0 : Intrinsics.BitsOf(IsNaN(this) ? PositiveInfinity : this);
    public override string ToString() => Runtime.Format(this);
    public string ToString(string format) => Runtime.Format(this, format);
    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    internal void AppendTo() => NumberFormatter.AppendShortest(this);
    internal void AppendTo(string format) => NumberFormatter.AppendFloat(this, true, format);
}
