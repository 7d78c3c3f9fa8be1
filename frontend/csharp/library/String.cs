// Strings: making, cutting and changing them. Here `this` is the string.
// As in .NET, a method whose result would equal its receiver, or be empty, allocates nothing.
using System.Buffers;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;

namespace System;

public sealed partial class String : IComparable, IComparable<string>, IEquatable<string>, IEnumerable<char>, ICloneable
{
    public static string Empty => "";
    public int Length => Intrinsics.TextLength(this);
    public char this[int index] => Intrinsics.TextAt(this, index);

    public override string ToString() => this;
    public string ToString(IFormatProvider provider) => this;
    public object Clone() => this;
    public static implicit operator ReadOnlySpan<char>(string value) => value.AsSpan();
    public void CopyTo(Span<char> destination) => this.AsSpan().CopyTo(destination);
    public CharEnumerator GetEnumerator() => new CharEnumerator(this);
    IEnumerator<char> IEnumerable<char>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public static string Copy(string str) => Require.NotNull(str, "str").Length == 0 ? Intrinsics.NewText(0)
                                                                                     : Copy(str, 0, str.Length);

    public static bool IsNullOrEmpty(string value) => value == null || value.Length == 0;

    public static bool IsNullOrWhiteSpace(string value)
    {
        foreach (char c in value ?? "")
            if (!char.IsWhiteSpace(c)) return false;
        return true;
    }

    // ---- Making ----

    internal static string Create(char c, int count)
    {
        Require.NotNegative(count, "count");
        return Repeat(c, count);
    }

    internal static string Repeat(char c, int count)
    {
        string text = Allocate(count);
        for (int i = 0; i < count; i++) Intrinsics.SetTextAt(text, i, c);
        return text;
    }

    internal static string Create(ReadOnlySpan<char> value) => value.ToString();
    internal static string Create(char[] value) => value == null ? "" : Copy(value, 0, value.Length);

    internal static string Create(char[] value, int startIndex, int length)
    {
        Require.Part(startIndex, length, Require.NotNull(value, "value").Length, "length");
        return Copy(value, startIndex, length);
    }

    internal static string Copy(char[] value, int startIndex, int length)
    {
        string text = Allocate(length);
        for (int i = 0; i < length; i++) Intrinsics.SetTextAt(text, i, value[startIndex + i]);
        return text;
    }

    // .NET lets the action write into the string itself. Here it writes into a buffer that is not counted.
    public static string Create<TState>(int length, TState state, SpanAction<char, TState> action)
    {
        Require.NotNull(action, "action");
        Require.InRange(length >= 0, "length", null);
        if (length == 0) return "";
        char[] buffer = Runtime.NewUncountedArray<char>(length);
        action(buffer, state);
        return Copy(buffer, 0, length);
    }

    internal static string Allocate(int length) => length == 0 ? "" : Intrinsics.NewText(length);

    internal static string Copy(string source, int start, int length)
    {
        string text = Allocate(length);
        Copy(source, start, text, 0, length);
        return text;
    }

    // Gives the position after what it wrote.
    internal static int Copy(string source, int start, string target, int at, int length)
    {
        for (int i = 0; i < length; i++) Intrinsics.SetTextAt(target, at + i, Intrinsics.TextAt(source, start + i));
        return at + length;
    }

    public char[] ToCharArray()
    {
        var chars = Length == 0 ? Array.Empty<char>() : new char[Length];
        for (int i = 0; i < Length; i++) chars[i] = this[i];
        return chars;
    }

    // ---- Cutting and changing ----

    public string Substring(int startIndex) => Substring(startIndex, Length - startIndex);

    public string Substring(int startIndex, int length)
    {
        Require.NotNegative(startIndex, "startIndex");
        Require.InRange(startIndex <= Length, "startIndex", "startIndex cannot be larger than length of string.");
        Require.NotNegative(length, "length");
        Require.InRange(length <= Length - startIndex, "length",
                        "Index and length must refer to a location within the string.");
        return Part(startIndex, length);
    }

    internal string Part(int start, int length) => length == Length ? this : Copy(this, start, length);

    public string Insert(int startIndex, string value)
    {
        Require.Value(value);
        Require.AtMost((uint)startIndex, Length, "startIndex");
        return Splice(startIndex, 0, value);
    }

    public string Remove(int startIndex)
    {
        Require.InRange(startIndex >= 0, "startIndex", "StartIndex cannot be less than zero.");
        Require.InRange(startIndex <= Length, "startIndex", "startIndex cannot be larger than length of string.");
        return Part(0, startIndex);
    }

    public string Remove(int startIndex, int count)
    {
        Require.NotNegative(startIndex, "startIndex");
        Require.NotNegative(count, "count");
        Require.AtMost(count, Length - startIndex, "count");
        return Splice(startIndex, count, "");
    }

    string Splice(int start, int count, string value)
    {
        if (count == 0 && value.Length == 0) return this;
        if (Length == 0) return value;
        int mark = Runtime.Begin();
        Scratch.Add(this, 0, start);
        Runtime.AppendText(value);
        Scratch.Add(this, start + count, Length);
        return Runtime.End(mark);
    }

    public string PadLeft(int totalWidth, char paddingChar = ' ') => Pad(totalWidth, paddingChar, totalWidth - Length);
    public string PadRight(int totalWidth, char paddingChar = ' ') => Pad(totalWidth, paddingChar, 0);

    string Pad(int width, char padding, int at)
    {
        Require.NotNegative(width, "totalWidth");
        if (width <= Length) return this;
        string text = Repeat(padding, width);
        Copy(this, 0, text, at, Length);
        return text;
    }

    public string Trim() => Trim(true, true, ' ', null);
    public string TrimStart() => Trim(true, false, ' ', null);
    public string TrimEnd() => Trim(false, true, ' ', null);
    public string Trim(char trimChar) => Trim(true, true, trimChar, Array.Empty<char>());
    public string TrimStart(char trimChar) => Trim(true, false, trimChar, Array.Empty<char>());
    public string TrimEnd(char trimChar) => Trim(false, true, trimChar, Array.Empty<char>());
    public string Trim(params char[] trimChars) => Trim(true, true, trimChars);
    public string TrimStart(params char[] trimChars) => Trim(true, false, trimChars);
    public string TrimEnd(params char[] trimChars) => Trim(false, true, trimChars);

    string Trim(bool atStart, bool atEnd, char[] set) =>
        set == null || set.Length == 0 ? Trim(atStart, atEnd, ' ', null) : Trim(atStart, atEnd, set[0], set);

    string Trim(bool atStart, bool atEnd, char one, char[] others)
    {
        int start = 0, end = Length;
        while (atStart && start < end && IsAmong(this[start], one, others)) start++;
        while (atEnd && start < end && IsAmong(this[end - 1], one, others)) end--;
        return Part(start, end - start);
    }

    // With no array of others, the set is white space.
    static bool IsAmong(char c, char one, char[] others) =>
        others == null ? char.IsWhiteSpace(c) : c == one || Array.IndexOf(others, c) >= 0;

    public string ToUpper() => ChangeCase(true);
    public string ToLower() => ChangeCase(false);
    public string ToUpper(CultureInfo culture) => ChangeCase(true);
    public string ToLower(CultureInfo culture) => ChangeCase(false);
    public string ToUpperInvariant() => ChangeCase(true);
    public string ToLowerInvariant() => ChangeCase(false);

    string ChangeCase(bool isUpper)
    {
        int mark = Runtime.Begin();
        for (int i = 0; i < Length; i++) Scratch.Add(InCase(i, isUpper));
        return EndChange(mark);
    }

    // A letter's other case has as many UTF-16 units as it has.
    char InCase(int index, bool isUpper)
    {
        char c = this[index];
        int high = char.IsLowSurrogate(c) ? index - 1 : index;
        if (high < 0 || !char.IsHighSurrogate(this[high]) || high + 1 == Length || !char.IsLowSurrogate(this[high + 1]))
            return isUpper ? char.ToUpper(c) : char.ToLower(c);
        int codePoint = 0x10000 + ((this[high] & 0x3FF) << 10) + (this[high + 1] & 0x3FF);
        int offset = Intrinsics.ChangeCase(codePoint, isUpper) - 0x10000;
        return (char)(high == index ? 0xD800 + (offset >> 10) : 0xDC00 + (offset & 0x3FF));
    }

    public string Replace(char oldChar, char newChar)
    {
        int mark = Runtime.Begin();
        foreach (char c in this) Scratch.Add(c == oldChar ? newChar : c);
        return EndChange(mark);
    }

    public string Replace(string oldValue, string newValue)
    {
        ArgumentException.ThrowIfNullOrEmpty(oldValue, "oldValue");
        return ReplaceUnits(oldValue, newValue, false);
    }

    string ReplaceUnits(string oldValue, string newValue, bool ignoreCase)
    {
        int mark = Runtime.Begin(), start = 0;
        for (int at; (at = FindUnits(oldValue, start, Search.First, ignoreCase)) >= 0;)
        {
            Scratch.Add(this, start, at);
            Runtime.AppendText(newValue);
            start = at + oldValue.Length;
        }
        Scratch.Add(this, start, Length);
        return EndChange(mark);
    }

    public string Replace(string oldValue, string newValue, StringComparison comparisonType)
    {
        ArgumentException.ThrowIfNullOrEmpty(oldValue, "oldValue");
        if (!IsOrdinal(comparisonType) && !(IsPlain(0, Length) && oldValue.IsPlain(0, oldValue.Length)))
            Intrinsics.Fail("replacing by a culture's rules in text that is not ASCII is not supported");
        return ReplaceUnits(oldValue, newValue, IgnoresCase(comparisonType));
    }

    public string ReplaceLineEndings() => ReplaceLineEndings("\n");

    public string ReplaceLineEndings(string replacementText)
    {
        Require.NotNull(replacementText, "replacementText");
        int mark = Runtime.Begin();
        for (int i = 0; i < Length; i++)
        {
            if (HasAt(i, "\r\n", false)) continue;
            if (this[i] is '\r' or '\n' or '\f' or '\u0085' or '\u2028' or '\u2029') Runtime.AppendText(replacementText);
            else Scratch.Add(this[i]);
        }
        return EndChange(mark);
    }

    // The text after `mark`, which is this string itself if nothing changed.
    string EndChange(int mark)
    {
        bool isSame = Scratch.Length - mark == Length;
        for (int i = 0; isSame && i < Length; i++) isSame = Scratch.At(mark + i) == this[i];
        if (!isSame) return Runtime.End(mark);
        Scratch.Length = mark;
        return this;
    }
}

public sealed class CharEnumerator : IEnumerator<char>, ICloneable
{
    readonly string text;
    int at = -1;

    internal CharEnumerator(string text) => this.text = text;

    public char Current
    {
        get
        {
            Require.Current(at >= 0, at >= text.Length);
            return text[at];
        }
    }

    object IEnumerator.Current => Current;
    public bool MoveNext() => at < text.Length && ++at < text.Length;
    public void Reset() => at = -1;
    public void Dispose() { }
    public object Clone() => new CharEnumerator(text) { at = at };
}
