// The operators that give one element.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    public static TSource First<TSource>(this IEnumerable<TSource> source) => Element(FindFirst(source));
    public static TSource Last<TSource>(this IEnumerable<TSource> source) => Element(FindLast(source));
    public static TSource Single<TSource>(this IEnumerable<TSource> source) => Element(FindOnly(source));
    public static TSource FirstOrDefault<TSource>(this IEnumerable<TSource> source) => FindFirst(source).Value;
    public static TSource LastOrDefault<TSource>(this IEnumerable<TSource> source) => FindLast(source).Value;
    public static TSource SingleOrDefault<TSource>(this IEnumerable<TSource> source) => FindOnly(source).Value;

    public static TSource FirstOrDefault<TSource>(this IEnumerable<TSource> source, TSource defaultValue) =>
        FindFirst(source).Or(defaultValue);

    public static TSource LastOrDefault<TSource>(this IEnumerable<TSource> source, TSource defaultValue) =>
        FindLast(source).Or(defaultValue);

    public static TSource SingleOrDefault<TSource>(this IEnumerable<TSource> source, TSource defaultValue) =>
        FindOnly(source).Or(defaultValue);

    public static TSource First<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        Match(FindFirst(source, predicate));

    public static TSource FirstOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        FindFirst(source, predicate).Value;

    public static TSource FirstOrDefault<TSource>(
        this IEnumerable<TSource> source, Func<TSource, bool> predicate, TSource defaultValue) =>
        FindFirst(source, predicate).Or(defaultValue);

    public static TSource Last<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        Match(FindLast(source, predicate));

    public static TSource LastOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        FindLast(source, predicate).Value;

    public static TSource LastOrDefault<TSource>(
        this IEnumerable<TSource> source, Func<TSource, bool> predicate, TSource defaultValue) =>
        FindLast(source, predicate).Or(defaultValue);

    public static TSource Single<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        Match(FindOnly(source, predicate));

    public static TSource SingleOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        FindOnly(source, predicate).Value;

    public static TSource SingleOrDefault<TSource>(
        this IEnumerable<TSource> source, Func<TSource, bool> predicate, TSource defaultValue) =>
        FindOnly(source, predicate).Or(defaultValue);

    public static TSource ElementAt<TSource>(this IEnumerable<TSource> source, int index) =>
        source is IList<TSource> list ? list[index] : Indexed(FindAt(source, index));

    public static TSource ElementAt<TSource>(this IEnumerable<TSource> source, Index index)
    {
        Check.Source(source);
        int length = index.IsFromEnd ? Probe.KnownCount(source) : 0;
        return length >= 0 ? source.ElementAt(index.GetOffset(length)) : Indexed(FindFromEnd(source, index.Value));
    }

    public static TSource ElementAtOrDefault<TSource>(this IEnumerable<TSource> source, int index) =>
        FindAt(source, index).Value;

    public static TSource ElementAtOrDefault<TSource>(this IEnumerable<TSource> source, Index index)
    {
        Check.Source(source);
        int length = index.IsFromEnd ? Probe.KnownCount(source) : 0;
        return (length >= 0 ? Probe.At(source, index.GetOffset(length)) : FindFromEnd(source, index.Value)).Value;
    }

    // ---- Insisting on a result ----

    static T Element<T>(Maybe<T> found)
    {
        if (!found.Exists) Fail.NoElements();
        return found.Value;
    }

    static T Match<T>(Maybe<T> found)
    {
        if (!found.Exists) Fail.NoMatch();
        return found.Value;
    }

    static T Indexed<T>(Maybe<T> found)
    {
        if (!found.Exists) Fail.BadIndex();
        return found.Value;
    }

    // ---- Searching ----

    static Maybe<T> FindFirst<T>(IEnumerable<T> source)
    {
        Check.Source(source);
        return Probe.First(source);
    }

    static Maybe<T> FindLast<T>(IEnumerable<T> source)
    {
        Check.Source(source);
        return Probe.Last(source);
    }

    static Maybe<T> FindAt<T>(IEnumerable<T> source, int index)
    {
        Check.Source(source);
        return Probe.At(source, index);
    }

    static Maybe<T> FindFromEnd<T>(IEnumerable<T> source, int distance)
    {
        Queue<T> tail = distance == 0 ? null : Tail(source, distance, out _);
        return tail != null && tail.Count == distance ? new Maybe<T>(tail.Dequeue()) : default;
    }

    static Maybe<T> FindOnly<T>(IEnumerable<T> source)
    {
        Check.Source(source);
        if (source is IList<T> list)
        {
            int count = list.Count;
            if (count > 1) Fail.ManyElements();
            return count == 1 ? new Maybe<T>(list[0]) : default;
        }
        using IEnumerator<T> items = source.GetEnumerator();
        if (!items.MoveNext()) return default;
        T only = items.Current;
        if (items.MoveNext()) Fail.ManyElements();
        return new Maybe<T>(only);
    }

    static Maybe<T> FindFirst<T>(IEnumerable<T> source, Func<T, bool> predicate)
    {
        Check.Predicate(source, predicate);
        foreach (T item in new Scan<T>(source))
            if (predicate(item)) return new Maybe<T>(item);
        return default;
    }

    static Maybe<T> FindLast<T>(IEnumerable<T> source, Func<T, bool> predicate)
    {
        Check.Predicate(source, predicate);
        if (source is OrderedQuery<T> ordered) return ordered.FindLast(predicate);
        Maybe<T> last = default;
        if (source is IList<T> list)
            for (int i = list.Count - 1; i >= 0 && !last.Exists; i--)
            {
                T item = list[i];
                if (predicate(item)) last = new Maybe<T>(item);
            }
        else
            foreach (T item in source)
                if (predicate(item)) last = new Maybe<T>(item);
        return last;
    }

    static Maybe<T> FindOnly<T>(IEnumerable<T> source, Func<T, bool> predicate)
    {
        Check.Predicate(source, predicate);
        Maybe<T> only = default;
        foreach (T item in new Scan<T>(source))
        {
            if (!predicate(item)) continue;
            if (only.Exists) Fail.ManyMatches();
            only = new Maybe<T>(item);
        }
        return only;
    }
}
