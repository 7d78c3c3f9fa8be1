// The extension methods of spans.
namespace System;

public static class MemoryExtensions
{
    public static Span<T> AsSpan<T>(this T[] array) => new Span<T>(array);
    public static Span<T> AsSpan<T>(this T[] array, int start) => new Span<T>(array).Slice(start);
    public static Span<T> AsSpan<T>(this T[] array, int start, int length) => new Span<T>(array, start, length);

    public static Span<T> AsSpan<T>(this T[] array, Range range)
    {
        if (!range.Equals(..0)) Require.NotNull(array, "array");
        var whole = new Span<T>(array);
        var (start, length) = range.GetOffsetAndLength(whole.Length);
        return whole.Slice(start, length);
    }

    public static ReadOnlySpan<char> AsSpan(this string text) =>
        new ReadOnlySpan<char>(null, text, 0, text == null ? 0 : text.Length);

    public static ReadOnlySpan<char> AsSpan(this string text, int start) =>
        text.AsSpan(start, text.AsSpan().Length - start);

    public static ReadOnlySpan<char> AsSpan(this string text, int start, int length)
    {
        Require.InRange(start >= 0 && length >= 0 && length <= text.AsSpan().Length - start, "start", null);
        return new ReadOnlySpan<char>(null, text, start, length);
    }

    // ---- Searching ----

    public static bool Contains<T>(this ReadOnlySpan<T> span, T value) => span.IndexOf(value) >= 0;

    public static int IndexOf<T>(this ReadOnlySpan<T> span, T value)
    {
        for (int i = 0; i < span.Length; i++)
            if (Intrinsics.Equal(span[i], value)) return i;
        return -1;
    }

    public static int IndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value)
    {
        for (int i = 0; i <= span.Length - value.Length; i++)
            if (span.Slice(i).StartsWith(value)) return i;
        return -1;
    }

    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, T value)
    {
        int at = span.Length - 1;
        while (at >= 0 && !Intrinsics.Equal(span[at], value)) at--;
        return at;
    }

    public static bool SequenceEqual<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other) =>
        span.Length == other.Length && span.StartsWith(other);

    public static bool StartsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value)
    {
        if (value.Length > span.Length) return false;
        for (int i = 0; i < value.Length; i++)
            if (!Intrinsics.Equal(span[i], value[i])) return false;
        return true;
    }

    public static bool EndsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) =>
        value.Length <= span.Length && span.Slice(span.Length - value.Length).StartsWith(value);

    // These let an array, a Span or a string stand for a ReadOnlySpan with no help from type inference.
    public static bool Contains<T>(this T[] span, T value) => new ReadOnlySpan<T>(span).Contains(value);
    public static bool Contains<T>(this Span<T> span, T value) => span.ReadOnly.Contains(value);
    public static int IndexOf<T>(this Span<T> span, T value) => span.ReadOnly.IndexOf(value);
    public static int LastIndexOf<T>(this Span<T> span, T value) => span.ReadOnly.LastIndexOf(value);
    public static bool SequenceEqual<T>(this Span<T> span, ReadOnlySpan<T> other) => span.ReadOnly.SequenceEqual(other);
    public static int IndexOf(this ReadOnlySpan<char> span, string value) => span.IndexOf(value.AsSpan());
    public static bool SequenceEqual(this ReadOnlySpan<char> span, string other) => span.SequenceEqual(other.AsSpan());
    public static bool StartsWith(this ReadOnlySpan<char> span, string value) => span.StartsWith(value.AsSpan());
    public static bool EndsWith(this ReadOnlySpan<char> span, string value) => span.EndsWith(value.AsSpan());

    // ---- Reordering ----

    public static void Reverse<T>(this Span<T> span) => Array.Flip(span.Items, span.Start, span.Length);
    public static void Sort<T>(this Span<T> span) => Sorter.Sort(span.Items, span.Start, span.Length);

    public static void Sort<T>(this Span<T> span, Comparison<T> comparison) =>
        Sorter.Sort(span.Items, span.Start, span.Length, comparison);

    // ---- Text ----

    public static bool IsWhiteSpace(this ReadOnlySpan<char> span) => span.TrimStart().IsEmpty;
    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span) => span.TrimStart().TrimEnd();

    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span)
    {
        int start = 0;
        while (start < span.Length && char.IsWhiteSpace(span[start])) start++;
        return span.Slice(start);
    }

    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span)
    {
        int end = span.Length;
        while (end > 0 && char.IsWhiteSpace(span[end - 1])) end--;
        return span.Slice(0, end);
    }

    public static bool Equals(
        this ReadOnlySpan<char> span, ReadOnlySpan<char> other, StringComparison comparisonType) =>
        string.Equals(span.ToUncountedString(), other.ToUncountedString(), comparisonType);
}
