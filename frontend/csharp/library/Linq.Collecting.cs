// The operators that run a query into a collection.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TSource> AsEnumerable<TSource>(this IEnumerable<TSource> source) => source;

    public static TSource[] ToArray<TSource>(this IEnumerable<TSource> source)
    {
        Check.Source(source);
        if (source is Query<TSource> query) return query.MakeArray();
        return source is ICollection<TSource> collection ? Sequence.CopyOf(collection) : Walk.ToArray(source);
    }

    public static List<TSource> ToList<TSource>(this IEnumerable<TSource> source)
    {
        Check.Source(source);
        return source is Query<TSource> query ? query.MakeList() : new List<TSource>(source);
    }

    public static HashSet<TSource> ToHashSet<TSource>(this IEnumerable<TSource> source) => source.ToHashSet(null);

    public static HashSet<TSource> ToHashSet<TSource>(
        this IEnumerable<TSource> source, IEqualityComparer<TSource> comparer)
    {
        Check.Source(source);
        return new HashSet<TSource>(source, comparer);
    }

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source) => source.ToDictionary(comparer: null);

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source, IEqualityComparer<TKey> comparer)
    {
        Check.Source(source);
        return new Dictionary<TKey, TValue>(source, comparer);
    }

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<(TKey Key, TValue Value)> source) => source.ToDictionary(comparer: null);

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<(TKey Key, TValue Value)> source, IEqualityComparer<TKey> comparer) =>
        source.ToDictionary(pair => pair.Key, pair => pair.Value, comparer);

    public static Dictionary<TKey, TSource> ToDictionary<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        source.ToDictionary(keySelector, comparer: null);

    public static Dictionary<TKey, TSource> ToDictionary<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer)
    {
        Check.KeySelector(source, keySelector);
        return MakeDictionary<TSource, TKey, TSource, Unchanged<TSource>>(source, keySelector, default, comparer);
    }

    public static Dictionary<TKey, TElement> ToDictionary<TSource, TKey, TElement>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector) =>
        source.ToDictionary(keySelector, elementSelector, null);

    public static Dictionary<TKey, TElement> ToDictionary<TSource, TKey, TElement>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
        IEqualityComparer<TKey> comparer)
    {
        Check.KeySelector(source, keySelector);
        Check.ElementSelector(elementSelector);
        return MakeDictionary<TSource, TKey, TElement, Projection<TSource, TElement>>(
            source, keySelector, new(elementSelector), comparer);
    }

    static Dictionary<K, V> MakeDictionary<T, K, V, TStage>(
        IEnumerable<T> source, Func<T, K> keySelector, TStage values, IEqualityComparer<K> comparer)
        where TStage : struct, IStage<T, V>
    {
        int count = Probe.KnownCount(source);
        var dictionary = new Dictionary<K, V>(Math.Max(count, 0), comparer);
        if (count != 0)
            foreach (T item in new Scan<T>(source)) dictionary.Add(keySelector(item), values.Map(item));
        return dictionary;
    }
}
