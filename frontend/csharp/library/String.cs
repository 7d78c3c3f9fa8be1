// Strings: making, comparing, searching and cutting them. Here `this` is the string.
// As in .NET, a method whose result would equal its receiver, or be empty, allocates nothing.
namespace System;

public enum StringComparison
{
    CurrentCulture, CurrentCultureIgnoreCase, InvariantCulture, InvariantCultureIgnoreCase, Ordinal, OrdinalIgnoreCase,
}

public partial class String
{
    public static string Empty => "";
    public int Length => Intrinsics.TextLength(this);
    public char this[int index] => Intrinsics.TextAt(this, index);

    public override string ToString() => this;

    public override int GetHashCode() => Hash(false);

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

    // ---- Comparing. Every culture is ordinal, as under .NET's invariant globalization. ----

    public static bool Equals(string a, string b)
    {
        if (Intrinsics.Same(a, b)) return true;
        if (Intrinsics.IsNull(a) || Intrinsics.IsNull(b) || a.Length != b.Length) return false;
        for (int i = 0; i < a.Length; i++)
            if (a[i] != b[i]) return false;
        return true;
    }

    public static bool Equals(string a, string b, StringComparison comparisonType) =>
        Compare(a, b, comparisonType) == 0;
    public bool Equals(string value) => Equals(this, value);
    public bool Equals(string value, StringComparison comparisonType) => Equals(this, value, comparisonType);
    public int CompareTo(string strB) => Compare(this, strB, false);
    public static int Compare(string strA, string strB) => Compare(strA, strB, false);

    public static int Compare(string strA, string strB, StringComparison comparisonType) =>
        comparisonType == StringComparison.Ordinal ? CompareOrdinal(strA, strB)
                                                   : Compare(strA, strB, IgnoresCase(comparisonType));

    public static int Compare(string strA, string strB, bool ignoreCase)
    {
        if (strA == null || strB == null) return (strA != null).CompareTo(strB != null);
        for (int i = 0; i < strA.Length && i < strB.Length; i++)
        {
            int difference = Fold(strA[i], ignoreCase) - Fold(strB[i], ignoreCase);
            if (difference != 0) return difference;
        }
        return strA.Length - strB.Length;
    }

    // .NET reads the first two characters without looking at the lengths, so it may meet the closing zero.
    public static int CompareOrdinal(string strA, string strB)
    {
        if (strA == null || strB == null) return Compare(strA, strB);
        for (int i = 0; i < 2; i++)
        {
            int difference = (i < strA.Length ? strA[i] : 0) - (i < strB.Length ? strB[i] : 0);
            if (difference != 0) return difference;
        }
        return Compare(strA, strB);
    }

    internal int Hash(bool ignoreCase)
    {
        int hash = 5381;
        for (int i = 0; i < Length; i++) hash = hash * 33 + Fold(this[i], ignoreCase);
        return hash;
    }

    static char Fold(char c, bool ignoreCase) => ignoreCase ? char.ToUpper(c) : c;
    internal static bool IgnoresCase(StringComparison comparison) => (int)comparison % 2 == 1;

    // ---- Searching ----

    internal bool HasAt(int at, string value, bool ignoreCase)
    {
        if (at < 0 || value.Length > Length - at) return false;
        for (int i = 0; i < value.Length; i++)
            if (Fold(this[at + i], ignoreCase) != Fold(value[i], ignoreCase)) return false;
        return true;
    }

    public bool StartsWith(char value) => Length > 0 && this[0] == value;
    public bool StartsWith(string value) => HasAt(0, value, false);
    public bool StartsWith(string value, StringComparison comparisonType) =>
        HasAt(0, value, IgnoresCase(comparisonType));
    public bool EndsWith(char value) => Length > 0 && this[Length - 1] == value;
    public bool EndsWith(string value) => HasAt(Length - value.Length, value, false);

    public bool EndsWith(string value, StringComparison comparisonType) =>
        HasAt(Length - value.Length, value, IgnoresCase(comparisonType));

    public bool Contains(char value) => IndexOf(value) >= 0;
    public bool Contains(string value) => IndexOf(value) >= 0;
    public bool Contains(string value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;

    public int IndexOf(char value) => IndexOf(value, 0);
    public int IndexOf(string value) => IndexOf(value, 0);
    public int IndexOf(string value, int startIndex) => IndexOf(value, startIndex, StringComparison.Ordinal);
    public int IndexOf(string value, StringComparison comparisonType) => IndexOf(value, 0, comparisonType);

    public int IndexOf(char value, int startIndex)
    {
        RequireRange(startIndex, 0);
        for (int i = startIndex; i < Length; i++)
            if (this[i] == value) return i;
        return -1;
    }

    public int IndexOf(string value, int startIndex, StringComparison comparisonType)
    {
        RequireRange(startIndex, 0);
        for (int i = startIndex; i <= Length; i++)
            if (HasAt(i, value, IgnoresCase(comparisonType))) return i;
        return -1;
    }

    public int IndexOfAny(char[] anyOf)
    {
        for (int i = 0; i < Length; i++)
            if (Array.IndexOf(anyOf, this[i]) >= 0) return i;
        return -1;
    }

    public int LastIndexOf(char value)
    {
        int at = Length - 1;
        while (at >= 0 && this[at] != value) at--;
        return at;
    }

    public int LastIndexOf(string value)
    {
        int at = Length;
        while (at >= 0 && !HasAt(at, value, false)) at--;
        return at;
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
        foreach (char c in this) Scratch.Add(isUpper ? char.ToUpper(c) : char.ToLower(c));
        return EndChange(mark);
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
        for (int at = IndexOf(oldValue); at >= 0; at = IndexOf(oldValue, start))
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
