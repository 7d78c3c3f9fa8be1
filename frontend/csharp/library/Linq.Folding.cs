// The operators that test, count or fold a whole sequence.
using System.Collections;
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    // ---- Testing ----

    public static bool Any<TSource>(this IEnumerable<TSource> source)
    {
        Check.Source(source);
        int count = Probe.KnownCount(source);
        if (count >= 0) return count > 0;
        if (source is Query<TSource> query) return query.FindFirst().Exists;
        using IEnumerator<TSource> items = source.GetEnumerator();
        return items.MoveNext();
    }

    public static bool Any<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        FindFirst(source, predicate).Exists;

    public static bool All<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate)
    {
        Check.Predicate(source, predicate);
        foreach (TSource item in new Scan<TSource>(source))
            if (!predicate(item)) return false;
        return true;
    }

    public static bool Contains<TSource>(this IEnumerable<TSource> source, TSource value) =>
        source is ICollection<TSource> collection ? collection.Contains(value)
        : source is Query<TSource> query          ? query.Has(value)
                                                  : source.Contains(value, null);

    public static bool Contains<TSource>(
        this IEnumerable<TSource> source, TSource value, IEqualityComparer<TSource> comparer)
    {
        Check.Source(source);
        foreach (TSource item in new Scan<TSource>(source))
            if (Sequence.AreEqual(comparer, item, value)) return true;
        return false;
    }

    public static bool SequenceEqual<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second) =>
        first.SequenceEqual(second, null);

    public static bool SequenceEqual<TSource>(
        this IEnumerable<TSource> first, IEnumerable<TSource> second, IEqualityComparer<TSource> comparer)
    {
        Check.Both(first, second);
        if (first is ICollection<TSource> left && second is ICollection<TSource> right)
        {
            if (left.Count != right.Count) return false;
            if (left is IList<TSource> leftList && right is IList<TSource> rightList)
            {
                for (int i = 0, count = left.Count; i < count; i++)
                    if (!Sequence.AreEqual(comparer, leftList[i], rightList[i])) return false;
                return true;
            }
        }
        using IEnumerator<TSource> lefts = first.GetEnumerator(), rights = second.GetEnumerator();
        while (lefts.MoveNext())
            if (!rights.MoveNext() || !Sequence.AreEqual(comparer, lefts.Current, rights.Current)) return false;
        return !rights.MoveNext();
    }

    // ---- Counting ----

    public static int Count<TSource>(this IEnumerable<TSource> source)
    {
        Check.Source(source);
        return source is ICollection<TSource> collection ? collection.Count
               : source is Query<TSource> query          ? query.CountAll()
               : source is ICollection untyped           ? untyped.Count
                                                         : Walk.Count(source);
    }

    public static int Count<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        checked((int)CountMatches(source, predicate, inPlace: true));

    public static long LongCount<TSource>(this IEnumerable<TSource> source)
    {
        Check.Source(source);
        using IEnumerator<TSource> items = source.GetEnumerator();
        long count = 0;
        while (items.MoveNext()) count++;
        return count;
    }

    public static long LongCount<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        CountMatches(source, predicate, inPlace: false);

    public static bool TryGetNonEnumeratedCount<TSource>(this IEnumerable<TSource> source, out int count)
    {
        Check.Source(source);
        int known = Probe.KnownCount(source);
        count = Math.Max(known, 0);
        return known >= 0;
    }

    static long CountMatches<T>(IEnumerable<T> source, Func<T, bool> predicate, bool inPlace)
    {
        Check.Predicate(source, predicate);
        long count = 0;
        foreach (T item in new Scan<T>(source, inPlace))
            if (predicate(item)) count++;
        return count;
    }

    // ---- Folding ----

    public static TSource Aggregate<TSource>(this IEnumerable<TSource> source, Func<TSource, TSource, TSource> func)
    {
        Check.Source(source);
        Check.Folder(func);
        Maybe<TSource> result = default;
        foreach (TSource item in new Scan<TSource>(source))
            result = new Maybe<TSource>(result.Exists ? func(result.Value, item) : item);
        return Element(result);
    }

    public static TAccumulate Aggregate<TSource, TAccumulate>(
        this IEnumerable<TSource> source, TAccumulate seed, Func<TAccumulate, TSource, TAccumulate> func)
    {
        Check.Source(source);
        Check.Folder(func);
        foreach (TSource item in new Scan<TSource>(source)) seed = func(seed, item);
        return seed;
    }

    public static TResult Aggregate<TSource, TAccumulate, TResult>(
        this IEnumerable<TSource> source, TAccumulate seed, Func<TAccumulate, TSource, TAccumulate> func,
        Func<TAccumulate, TResult> resultSelector)
    {
        Check.Source(source);
        Check.Folder(func);
        Check.ResultSelector(resultSelector);
        return resultSelector(source.Aggregate(seed, func));
    }
}
