// Characters. Here `this` is the value. Beyond ASCII, their kinds and cases come from ICU.
using System.Globalization;

namespace System;

public readonly struct Char : IComparable, IComparable<char>, IEquatable<char>, IFormattable
{
    public const char MinValue = '\0', MaxValue = '\uFFFF';
    internal const string TooLarge = "Value was either too large or too small for a character.";

    public static char Parse(string s) =>
        Require.NotNull(s, "s").Length == 1
            ? s[0]
            : throw new FormatException("String must be exactly one character long.");

    public static bool IsAscii(char c) => c < 0x80;
    public static bool IsAsciiDigit(char c) => c >= '0' && c <= '9';
    public static bool IsAsciiLetterUpper(char c) => c >= 'A' && c <= 'Z';
    public static bool IsAsciiLetterLower(char c) => c >= 'a' && c <= 'z';
    public static bool IsAsciiLetter(char c) => IsAsciiLetterLower(c) || IsAsciiLetterUpper(c);
    public static bool IsAsciiLetterOrDigit(char c) => IsAsciiLetter(c) || IsAsciiDigit(c);
    public static bool IsAsciiHexDigit(char c) => c is >= '0' and <= '9' or >= 'a' and <= 'f' or >= 'A' and <= 'F';
    public static bool IsBetween(char c, char minInclusive, char maxInclusive) =>
        (uint)(c - minInclusive) <= (uint)(maxInclusive - minInclusive);
    public static bool IsSurrogate(char c) => IsHighSurrogate(c) || IsLowSurrogate(c);
    public static bool IsHighSurrogate(char c) => c >= 0xD800 && c <= 0xDBFF;
    public static bool IsLowSurrogate(char c) => c >= 0xDC00 && c <= 0xDFFF;

    public static UnicodeCategory GetUnicodeCategory(char c) => (UnicodeCategory)Intrinsics.CharCategory(c);
    static bool IsIn(char c, UnicodeCategory first, UnicodeCategory last) =>
        GetUnicodeCategory(c) is var category && category >= first && category <= last;

    public static bool IsUpper(char c) =>
        IsAscii(c) ? IsAsciiLetterUpper(c) : GetUnicodeCategory(c) == UnicodeCategory.UppercaseLetter;
    public static bool IsLower(char c) =>
        IsAscii(c) ? IsAsciiLetterLower(c) : GetUnicodeCategory(c) == UnicodeCategory.LowercaseLetter;
    public static bool IsDigit(char c) =>
        IsAscii(c) ? IsAsciiDigit(c) : GetUnicodeCategory(c) == UnicodeCategory.DecimalDigitNumber;
    public static bool IsLetter(char c) =>
        IsAscii(c) ? IsAsciiLetter(c) : IsIn(c, UnicodeCategory.UppercaseLetter, UnicodeCategory.OtherLetter);
    public static bool IsNumber(char c) =>
        IsAscii(c) ? IsAsciiDigit(c) : IsIn(c, UnicodeCategory.DecimalDigitNumber, UnicodeCategory.OtherNumber);
    public static bool IsPunctuation(char c) =>
        IsIn(c, UnicodeCategory.ConnectorPunctuation, UnicodeCategory.OtherPunctuation);
    public static bool IsSymbol(char c) => IsIn(c, UnicodeCategory.MathSymbol, UnicodeCategory.OtherSymbol);
    public static bool IsSeparator(char c) =>
        IsIn(c, UnicodeCategory.SpaceSeparator, UnicodeCategory.ParagraphSeparator);
    public static bool IsControl(char c) => GetUnicodeCategory(c) == UnicodeCategory.Control;

    public static bool IsControl(string s, int index)
    {
        Require.InRange((uint)index < (uint)Require.NotNull(s, "s").Length, "index", null);
        return IsControl(s[index]);
    }
    public static bool IsLetterOrDigit(char c) => IsLetter(c) || IsDigit(c);

    public static bool IsWhiteSpace(char c) =>
        IsAscii(c) ? c == ' ' || (c >= '\t' && c <= '\r')
                   : c == '\u0085' || IsIn(c, UnicodeCategory.SpaceSeparator, UnicodeCategory.ParagraphSeparator);

    public static string ConvertFromUtf32(int utf32)
    {
        Require.InRange(utf32 is >= 0 and < 0xD800 or > 0xDFFF and <= 0x10FFFF, "utf32",
                        "A valid UTF32 value is between 0x000000 and 0x10ffff, inclusive, and should not include " +
                        "surrogate codepoint values (0x00d800 ~ 0x00dfff).");
        if (utf32 <= MaxValue) return ((char)utf32).ToString();
        return $"{(char)(0xD800 + ((utf32 - 0x10000) >> 10))}{(char)(0xDC00 + (utf32 & 0x3FF))}";
    }

    public static double GetNumericValue(char c) =>
        IsAsciiDigit(c) ? c - '0'
        : IsNumber(c)   ? throw new NotSupportedException("the values of numerals outside ASCII are not supported")
                        : -1;

    public static char ToLower(char c) =>
        IsAsciiLetterUpper(c) ? (char)(c + 32) : IsAscii(c) ? c : (char)Intrinsics.ChangeCase(c, false);
    public static char ToUpper(char c) =>
        IsAsciiLetterLower(c) ? (char)(c - 32) : IsAscii(c) ? c : (char)Intrinsics.ChangeCase(c, true);
    public static char ToLowerInvariant(char c) => ToLower(c);
    public static char ToUpperInvariant(char c) => ToUpper(c);

    public int CompareTo(char value) => this - value;
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<char>(value));
    public bool Equals(char obj) => this == obj;
    public override bool Equals(object obj) => obj is char other && this == other;
    public override int GetHashCode() => this | (this << 16);
    public override string ToString() => string.Repeat(this, 1);
    public string ToString(IFormatProvider provider) => ToString();
    string IFormattable.ToString(string format, IFormatProvider formatProvider) => ToString();
    public static string ToString(char c) => c.ToString();
    internal void AppendTo() => Scratch.Add(this);
    internal void AppendTo(string format) => Scratch.Add(this);
}
