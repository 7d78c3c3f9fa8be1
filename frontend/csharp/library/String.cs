// Strings: making, cutting and changing them. Here `this` is the string.
// As in .NET, a method whose result would equal its receiver, or be empty, allocates nothing.
namespace System;

public partial class String
{
    public static string Empty => "";
    public int Length => Intrinsics.TextLength(this);
    public char this[int index] => Intrinsics.TextAt(this, index);

    public override string ToString() => this;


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
        Require.NotNegative(count);
        string text = Allocate(count);
        for (int i = 0; i < count; i++) Intrinsics.SetTextAt(text, i, c);
        return text;
    }

    internal static string Create(char[] value) => value == null ? "" : Create(value, 0, value.Length);

    internal static string Create(char[] value, int startIndex, int length)
    {
        Require.Range(startIndex, length, value.Length);
        string text = Allocate(length);
        for (int i = 0; i < length; i++) Intrinsics.SetTextAt(text, i, value[startIndex + i]);
        return text;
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

    void RequireRange(int start, int length)
    {
        if (start < 0 || length < 0 || length > Length - start)
            Intrinsics.Raise(
                "ArgumentOutOfRangeException", "Index and length must refer to a location within the string.");
    }

    public string Substring(int startIndex) => Substring(startIndex, Length - startIndex);

    public string Substring(int startIndex, int length)
    {
        RequireRange(startIndex, length);
        return length == Length ? this : Copy(this, startIndex, length);
    }

    public string Insert(int startIndex, string value) => Splice(startIndex, 0, value);
    public string Remove(int startIndex) => Substring(0, startIndex);
    public string Remove(int startIndex, int count) => Splice(startIndex, count, "");

    string Splice(int start, int count, string value)
    {
        RequireRange(start, count);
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
        Require.NotNegative(width);
        if (width <= Length) return this;
        string text = Create(padding, width);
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
        return Substring(start, end - start);
    }

    // With no array of others, the set is white space.
    static bool IsAmong(char c, char one, char[] others) =>
        others == null ? char.IsWhiteSpace(c) : c == one || Array.IndexOf(others, c) >= 0;

    public string ToUpper() => ChangeCase(true);
    public string ToLower() => ChangeCase(false);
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
        if (oldValue.Length == 0) throw new ArgumentException("The value cannot be an empty string.", "oldValue");
        int mark = Runtime.Begin(), start = 0;
        for (int at; (at = FindUnits(oldValue, start, Search.First, false)) >= 0;)
        {
            Scratch.Add(this, start, at);
            Runtime.AppendText(newValue);
            start = at + oldValue.Length;
        }
        Scratch.Add(this, start, Length);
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
