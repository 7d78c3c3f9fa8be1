// Truth values. Here `this` is the value.
namespace System;

public readonly struct Boolean : IComparable, IComparable<bool>, IEquatable<bool>
{
    public const string TrueString = "True", FalseString = "False";

    public static bool Parse(string value)
    {
        Require.NotNull(value, "value");
        if (TryParse(value, out bool result)) return result;
        throw new FormatException("String '" + value + "' was not recognized as a valid Boolean.");
    }

    public static bool TryParse(string value, out bool result)
    {
        var (start, end) = NumberParser.Trimmed(value ??= "");
        result = NumberParser.Spells(value, start, end, TrueString);
        return result || NumberParser.Spells(value, start, end, FalseString);
    }

    public int CompareTo(bool value) => this == value ? 0 : this ? 1 : -1;
    public int CompareTo(object obj) => obj == null ? 1 : CompareTo(Require.Comparable<bool>(obj));
    public bool Equals(bool obj) => this == obj;
    public override bool Equals(object obj) => obj is bool other && this == other;
    public override int GetHashCode() => this ? 1 : 0;
    public override string ToString() => this ? TrueString : FalseString;
    public string ToString(IFormatProvider provider) => ToString();
    internal void AppendTo() => Runtime.AppendText(ToString());
}
