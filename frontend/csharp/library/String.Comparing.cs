// Strings: comparing and searching them. As in .NET, a culture's rules come from ICU, and are the default for
// `Compare`, `StartsWith`, `EndsWith`, `IndexOf` and `LastIndexOf` of a string.
namespace System;

public enum StringComparison
{
    CurrentCulture, CurrentCultureIgnoreCase, InvariantCulture, InvariantCultureIgnoreCase, Ordinal, OrdinalIgnoreCase,
}

public sealed partial class String
{
    static bool IgnoresCase(StringComparison comparison) => (int)comparison % 2 == 1;
    static bool IsOrdinal(StringComparison comparison) => comparison >= StringComparison.Ordinal;

    // ---- Comparing ----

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
    public override bool Equals(object obj) => obj is string other && Equals(this, other);
    public bool Equals(string value, StringComparison comparisonType) => Equals(this, value, comparisonType);

    public int CompareTo(string strB) => Compare(this, strB, false);
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Require.Comparable<string>(value));
    public static int Compare(string strA, string strB) => Compare(strA, strB, false);
    public static int Compare(string strA, string strB, bool ignoreCase) =>
        strA == null || strB == null ? CompareNulls(strA, strB) : Intrinsics.CompareText(strA, strB, ignoreCase);

    public static int Compare(string strA, string strB, StringComparison comparisonType) => comparisonType switch
    {
        StringComparison.Ordinal => CompareOrdinal(strA, strB),
        StringComparison.OrdinalIgnoreCase => CompareFolded(strA, strB),
        _ => Compare(strA, strB, IgnoresCase(comparisonType)),
    };

    // .NET reads two characters at a time, and the first two whatever the lengths, so it may meet the closing zero.
    public static int CompareOrdinal(string strA, string strB)
    {
        if (strA == null || strB == null) return CompareNulls(strA, strB);
        int count = Math.Max((Math.Min(strA.Length, strB.Length) + 1) & ~1, 2);
        for (int i = 0; i < count; i++)
        {
            int difference = (i < strA.Length ? strA[i] : 0) - (i < strB.Length ? strB[i] : 0);
            if (difference != 0) return difference;
        }
        return strA.Length - strB.Length;
    }

    static int CompareNulls(string a, string b) => (a != null).CompareTo(b != null);

    // By code points, so a surrogate pair comes after any single character.
    internal static int CompareFolded(string a, string b)
    {
        if (a == null || b == null) return CompareNulls(a, b);
        for (int i = 0; i < a.Length && i < b.Length; i++)
        {
            if (a.HasPairAt(i) != b.HasPairAt(i)) return a.HasPairAt(i) ? 1 : -1;
            int difference = a.Folded(i, true) - b.Folded(i, true);
            if (a.HasPairAt(i)) difference = difference * 0x400 + a.Folded(i + 1, true) - b.Folded(i + 1, true);
            if (difference != 0) return difference;
        }
        return a.Length - b.Length;
    }

    bool HasPairAt(int i) => char.IsHighSurrogate(this[i]) && i + 1 < Length && char.IsLowSurrogate(this[i + 1]);

    public override int GetHashCode() => HashUnits(false);
    public int GetHashCode(StringComparison comparisonType) =>
        IsOrdinal(comparisonType) ? HashUnits(IgnoresCase(comparisonType))
                                  : Intrinsics.HashText(this, IgnoresCase(comparisonType));

    internal int HashUnits(bool ignoreCase)
    {
        int hash = 5381;
        for (int i = 0; i < Length; i++) hash = hash * 33 + Folded(i, ignoreCase);
        return hash;
    }

    // The long s has a capital, yet is no `S` to an ordinal comparison.
    char Folded(int index, bool ignoreCase) => ignoreCase && this[index] != 'ſ' ? InCase(index, true) : this[index];

    // ---- Searching ----

    // As the IR numbers them.
    enum Search { First, Last, Prefix, Suffix }

    public bool StartsWith(char value) => Length > 0 && this[0] == value;
    public bool StartsWith(string value) => StartsWith(value, StringComparison.CurrentCulture);
    public bool StartsWith(string value, StringComparison comparisonType) =>
        Find(value, 0, Search.Prefix, comparisonType) >= 0;

    public bool EndsWith(char value) => Length > 0 && this[Length - 1] == value;
    public bool EndsWith(string value) => EndsWith(value, StringComparison.CurrentCulture);
    public bool EndsWith(string value, StringComparison comparisonType) =>
        Find(value, 0, Search.Suffix, comparisonType) >= 0;

    public bool Contains(char value) => IndexOf(value) >= 0;
    public bool Contains(string value) => FindUnits(value, 0, Search.First, false) >= 0;
    public bool Contains(string value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;

    public int IndexOf(char value) => IndexOf(value, 0);
    public int IndexOf(string value) => IndexOf(value, 0);
    public int IndexOf(string value, int startIndex) => IndexOf(value, startIndex, StringComparison.CurrentCulture);
    public int IndexOf(string value, StringComparison comparisonType) => IndexOf(value, 0, comparisonType);
    public int IndexOf(string value, int startIndex, StringComparison comparisonType) =>
        Find(value, startIndex, Search.First, comparisonType);

    public int LastIndexOf(string value) => LastIndexOf(value, StringComparison.CurrentCulture);
    public int LastIndexOf(string value, StringComparison comparisonType) =>
        Find(value, 0, Search.Last, comparisonType);

    public int IndexOf(char value, int startIndex)
    {
        Require.Start(startIndex, Length);
        for (int i = startIndex; i < Length; i++)
            if (this[i] == value) return i;
        return -1;
    }

    public int LastIndexOf(char value)
    {
        int at = Length - 1;
        while (at >= 0 && this[at] != value) at--;
        return at;
    }

    // A culture agrees with the code units wherever all the text that decides the answer is plain.
    int Find(string value, int start, Search search, StringComparison comparison)
    {
        Require.Start(start, Length);
        int at = FindUnits(value, start, search, IgnoresCase(comparison));
        if (IsOrdinal(comparison)) return at;
        int from = search == Search.Suffix ? Length - value.Length - 1 : search == Search.Last ? at : start;
        int to = search == Search.Prefix || (search == Search.First && at >= 0) ? Math.Max(at, 0) + value.Length + 1
                                                                                : Length;
        if (value.IsPlain(0, value.Length) && IsPlain(Math.Max(from, 0), Math.Min(to, Length))) return at;
        return Intrinsics.FindText(this, value, start, (int)search, IgnoresCase(comparison));
    }

    // Whether it is ASCII with none of the control characters that a culture ignores.
    bool IsPlain(int from, int to)
    {
        for (int i = from; i < to; i++)
            if (this[i] >= 0x7F || (this[i] < ' ' && !char.IsWhiteSpace(this[i]))) return false;
        return true;
    }

    int FindUnits(string value, int start, Search search, bool ignoreCase)
    {
        Require.Value(value);
        int last = Length - value.Length, step = search == Search.Last ? -1 : 1;
        int first = search == Search.First || search == Search.Prefix ? start : last;
        for (int at = first; at >= 0 && at <= last; at += step)
        {
            if (HasAt(at, value, ignoreCase)) return at;
            if (search >= Search.Prefix) break;
        }
        return -1;
    }

    internal bool HasAt(int at, string value, bool ignoreCase)
    {
        if (at < 0 || value.Length > Length - at) return false;
        for (int i = 0; i < value.Length; i++)
            if (Folded(at + i, ignoreCase) != value.Folded(i, ignoreCase)) return false;
        return true;
    }
}
