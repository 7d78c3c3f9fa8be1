// The ways to read any sequence, from plain enumeration to the best that its run-time type allows.
using System.Collections;
using System.Collections.Generic;

namespace System.Linq;

// By an enumerator.
internal static class Walk
{
    public static int Count<T>(IEnumerable<T> source)
    {
        using IEnumerator<T> items = source.GetEnumerator();
        int count = 0;
        while (items.MoveNext()) count = checked(count + 1);
        return count;
    }

    // Whether there were so many.
    public static bool Skip<T>(IEnumerator<T> items, int count)
    {
        for (; count > 0; count--)
            if (!items.MoveNext()) return false;
        return true;
    }

    public static Maybe<T> At<T>(IEnumerable<T> source, int index)
    {
        if (index < 0) return default;
        using IEnumerator<T> items = source.GetEnumerator();
        return Next(items, index);
    }

    public static Maybe<T> Next<T>(IEnumerator<T> items, int skipped) =>
        Skip(items, skipped) && items.MoveNext() ? new Maybe<T>(items.Current) : default;

    public static Maybe<T> Last<T>(IEnumerable<T> source)
    {
        Maybe<T> last = default;
        foreach (T item in source) last = new Maybe<T>(item);
        return last;
    }

    public static bool Has<T>(IEnumerable<T> source, T value)
    {
        foreach (T item in source)
            if (Intrinsics.Equal(item, value)) return true;
        return false;
    }

    public static T[] ToArray<T>(IEnumerable<T> source)
    {
        var pile = new Pile<T>();
        foreach (T item in source) pile.Add(item);
        return pile.ToArray();
    }
}

// By the shortcuts of a query or a list.
internal static class Probe
{
    public static bool IsEmptyArray<T>(IEnumerable<T> source) => source is T[] array && array.Length == 0;

    public static int KnownCount<T>(IEnumerable<T> source) =>
        source is ICollection<T> collection ? collection.Count
        : source is Query<T> query          ? query.KnownCount()
        : source is ICollection untyped     ? untyped.Count
                                            : -1;

    public static Maybe<T> First<T>(IEnumerable<T> source)
    {
        if (source is Query<T> query) return query.FindFirst();
        if (source is IList<T> list) return list.Count > 0 ? new Maybe<T>(list[0]) : default;
        return Walk.At(source, 0);
    }

    public static Maybe<T> Last<T>(IEnumerable<T> source)
    {
        if (source is Query<T> query) return query.FindLast();
        if (source is not IList<T> list) return Walk.Last(source);
        int count = list.Count;
        return count > 0 ? new Maybe<T>(list[count - 1]) : default;
    }

    // For an index that is known to be in range.
    public static Maybe<T> Within<T>(IEnumerable<T> source, int index) =>
        source is IList<T> list ? new Maybe<T>(list[index]) : At(source, index);

    public static Maybe<T> At<T>(IEnumerable<T> source, int index)
    {
        if (source is IList<T> list) return (uint)index < (uint)list.Count ? new Maybe<T>(list[index]) : default;
        return source is Query<T> query ? query.FindAt(index) : Walk.At(source, index);
    }
}

// For `foreach`: reads an array or a list in place, which allocates nothing, and anything else by an enumerator.
internal struct Scan<T> : IDisposable
{
    readonly IEnumerator<T> enumerator;
    readonly T[] items;
    readonly int count;
    int next;

    public Scan(IEnumerable<T> source, bool inPlace = true)
    {
        this = default;
        if (!inPlace || !IsStored(source, out items, out count)) enumerator = source.GetEnumerator();
    }

    // A class that extends a list may enumerate in a way of its own.
    public static bool IsStored(IEnumerable<T> source, out T[] items, out int count)
    {
        items = source as T[];
        count = items == null ? 0 : items.Length;
        if (source is List<T> list && list.GetType() == typeof(List<T>))
        {
            items = list.Items;
            count = list.Count;
        }
        return items != null;
    }

    public bool IsInPlace => enumerator == null;
    public Scan<T> GetEnumerator() => this;
    public bool MoveNext() => enumerator == null ? next++ < count : enumerator.MoveNext();
    public T Current => enumerator == null ? items[next - 1] : enumerator.Current;
    public void Dispose() => enumerator?.Dispose();
}
