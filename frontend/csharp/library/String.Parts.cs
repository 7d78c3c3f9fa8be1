// Strings: searching, comparing and copying within a part of one.
namespace System;

public sealed partial class String
{
    // ---- Forwards ----

    public bool Contains(char value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;
    public int IndexOf(char value, StringComparison comparisonType) => IndexOf(Separator(value), comparisonType);
    public int IndexOf(char value, int startIndex, int count) => Forwards(value, null, startIndex, count);
    public int IndexOfAny(char[] anyOf) => IndexOfAny(anyOf, 0);
    public int IndexOfAny(char[] anyOf, int startIndex) => IndexOfAny(anyOf, startIndex, Length - startIndex);

    public int IndexOfAny(char[] anyOf, int startIndex, int count) =>
        Forwards(null, Require.NotNull(anyOf, "anyOf"), startIndex, count);

    public int IndexOf(string value, int startIndex, int count) =>
        IndexOf(value, startIndex, count, StringComparison.CurrentCulture);

    public int IndexOf(string value, int startIndex, int count, StringComparison comparisonType)
    {
        Require.Value(value);
        Require.StartAndCount(startIndex, count, Length);
        return FindWithin(value, startIndex, count, Search.First, comparisonType);
    }

    int Forwards(char? one, char[] others, int start, int count)
    {
        Require.StartAndCount(start, count, Length);
        for (int i = start; i < start + count; i++)
            if (IsAt(i, one, others)) return i;
        return -1;
    }

    // ---- Backwards, where the start is the last character of the part ----

    public int LastIndexOf(char value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);
    public int LastIndexOf(char value, int startIndex, int count) => Backwards(value, null, startIndex, count);
    public int LastIndexOf(string value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);
    public int LastIndexOfAny(char[] anyOf) => LastIndexOfAny(anyOf, Length - 1);
    public int LastIndexOfAny(char[] anyOf, int startIndex) => LastIndexOfAny(anyOf, startIndex, startIndex + 1);

    public int LastIndexOfAny(char[] anyOf, int startIndex, int count) =>
        Backwards(null, Require.NotNull(anyOf, "anyOf"), startIndex, count);

    public int LastIndexOf(string value, int startIndex, int count) =>
        LastIndexOf(value, startIndex, count, StringComparison.CurrentCulture);

    public int LastIndexOf(string value, int startIndex, StringComparison comparisonType) =>
        LastIndexOf(value, startIndex, startIndex + 1, comparisonType);

    // A search for a string may also start one past the end.
    public int LastIndexOf(string value, int startIndex, int count, StringComparison comparisonType)
    {
        Require.Value(value);
        if (Length == 0 && startIndex is -1 or 0) return LastIndexOf(value, comparisonType);
        if (startIndex == Length) (startIndex, count) = (startIndex - 1, count > 0 ? count - 1 : count);
        RequireBackwards(startIndex, count);
        return FindWithin(value, startIndex + 1 - count, count, Search.Last, comparisonType);
    }

    int Backwards(char? one, char[] others, int start, int count)
    {
        if (Length == 0) return -1;
        RequireBackwards(start, count);
        for (int i = start; i > start - count; i--)
            if (IsAt(i, one, others)) return i;
        return -1;
    }

    void RequireBackwards(int start, int count)
    {
        Require.InRange(start >= 0 && start < Length, "startIndex", Require.BadIndex);
        Require.StartAndCount(0, count, start + 1);
    }

    bool IsAt(int index, char? one, char[] others) =>
        others == null ? this[index] == one : Array.IndexOf(others, this[index]) >= 0;

    int FindWithin(string value, int start, int count, Search search, StringComparison comparison)
    {
        int at = UncountedPart(start, count).Find(value, 0, search, comparison);
        return at < 0 ? -1 : start + at;
    }

    string UncountedPart(int start, int count) => this.AsSpan(start, Math.Min(count, Length - start)).ToUncountedString();

    // ---- Comparing ----

    public static int Compare(string strA, int indexA, string strB, int indexB, int length) =>
        Compare(strA, indexA, strB, indexB, length, StringComparison.CurrentCulture);

    public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase) =>
        Compare(strA, indexA, strB, indexB, length,
                ignoreCase ? StringComparison.CurrentCultureIgnoreCase : StringComparison.CurrentCulture);

    public static int CompareOrdinal(string strA, int indexA, string strB, int indexB, int length) =>
        Compare(strA, indexA, strB, indexB, length, StringComparison.Ordinal);

    public static int Compare(
        string strA, int indexA, string strB, int indexB, int length, StringComparison comparisonType)
    {
        if (strA == null || strB == null) return CompareNulls(strA, strB);
        Require.NotNegative(length, "length");
        Require.Position(indexA, strA.Length, "indexA");
        Require.Position(indexB, strB.Length, "indexB");
        string a = strA.UncountedPart(indexA, length), b = strB.UncountedPart(indexB, length);
        if (comparisonType != StringComparison.Ordinal) return Compare(a, b, comparisonType);
        for (int i = 0; i < a.Length && i < b.Length; i++)
            if (a[i] != b[i]) return a[i] - b[i];
        return a.Length - b.Length;
    }

    // ---- Copying ----

    public bool TryCopyTo(Span<char> destination) => this.AsSpan().TryCopyTo(destination);

    public char[] ToCharArray(int startIndex, int length)
    {
        Require.AtMost((uint)startIndex, Length, "startIndex");
        Require.AtMost(startIndex, Length - length, "startIndex");
        Require.NotNegative(length, "length");
        return this.AsSpan(startIndex, length).ToArray();
    }

    public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count)
    {
        Require.NotNull(destination, "destination");
        Require.NotNegative(count, "count");
        Require.NotNegative(sourceIndex, "sourceIndex");
        ArgumentOutOfRangeException.ThrowIfGreaterThan(count, Length - sourceIndex, "sourceIndex");
        Require.AtMost(destinationIndex, destination.Length - count, "destinationIndex");
        Require.NotNegative(destinationIndex, "destinationIndex");
        for (int i = 0; i < count; i++) destination[destinationIndex + i] = this[sourceIndex + i];
    }
}
