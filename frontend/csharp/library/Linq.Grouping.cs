// The operators that gather or fold items by key.
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace System.Linq;

public static partial class Enumerable
{
    public static ILookup<TKey, TSource> ToLookup<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        source.ToLookup(keySelector, comparer: null);

    public static ILookup<TKey, TSource> ToLookup<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer)
    {
        Check.KeySelector(source, keySelector);
        if (Probe.IsEmptyArray(source)) return EmptyLookup<TKey, TSource>.Instance;
        return new CollectionLookup<TKey, TSource>(comparer).AddAll(source, keySelector, new Unchanged<TSource>());
    }

    public static ILookup<TKey, TElement> ToLookup<TSource, TKey, TElement>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector) =>
        source.ToLookup(keySelector, elementSelector, null);

    public static ILookup<TKey, TElement> ToLookup<TSource, TKey, TElement>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
        IEqualityComparer<TKey> comparer)
    {
        Check.KeySelector(source, keySelector);
        Check.ElementSelector(elementSelector);
        if (Probe.IsEmptyArray(source)) return EmptyLookup<TKey, TElement>.Instance;
        return new CollectionLookup<TKey, TElement>(comparer)
            .AddAll(source, keySelector, new Projection<TSource, TElement>(elementSelector));
    }

    // ---- GroupBy ----

    public static IEnumerable<IGrouping<TKey, TSource>> GroupBy<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        source.GroupBy(keySelector, comparer: null);

    public static IEnumerable<IGrouping<TKey, TSource>> GroupBy<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer)
    {
        Check.KeySelector(source, keySelector);
        if (Probe.IsEmptyArray(source)) return Empty<IGrouping<TKey, TSource>>();
        return new Groups<TKey, TSource, ItemGrouper<TSource, TKey>>(new(source, keySelector, comparer));
    }

    public static IEnumerable<IGrouping<TKey, TElement>> GroupBy<TSource, TKey, TElement>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector) =>
        source.GroupBy(keySelector, elementSelector, comparer: null);

    public static IEnumerable<IGrouping<TKey, TElement>> GroupBy<TSource, TKey, TElement>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
        IEqualityComparer<TKey> comparer)
    {
        Check.KeySelector(source, keySelector);
        Check.ElementSelector(elementSelector);
        if (Probe.IsEmptyArray(source)) return Empty<IGrouping<TKey, TElement>>();
        return new Groups<TKey, TElement, ElementGrouper<TSource, TKey, TElement>>(
            new(source, keySelector, elementSelector, comparer));
    }

    public static IEnumerable<TResult> GroupBy<TSource, TKey, TResult>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector,
        Func<TKey, IEnumerable<TSource>, TResult> resultSelector) =>
        source.GroupBy(keySelector, resultSelector, comparer: null);

    public static IEnumerable<TResult> GroupBy<TSource, TKey, TResult>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector,
        Func<TKey, IEnumerable<TSource>, TResult> resultSelector, IEqualityComparer<TKey> comparer)
    {
        Check.KeySelector(source, keySelector);
        Check.ResultSelector(resultSelector);
        if (Probe.IsEmptyArray(source)) return Empty<TResult>();
        return new GroupResults<TKey, TSource, TResult, ItemGrouper<TSource, TKey>>(
            new(source, keySelector, comparer), resultSelector);
    }

    public static IEnumerable<TResult> GroupBy<TSource, TKey, TElement, TResult>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
        Func<TKey, IEnumerable<TElement>, TResult> resultSelector) =>
        source.GroupBy(keySelector, elementSelector, resultSelector, null);

    public static IEnumerable<TResult> GroupBy<TSource, TKey, TElement, TResult>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
        Func<TKey, IEnumerable<TElement>, TResult> resultSelector, IEqualityComparer<TKey> comparer)
    {
        Check.KeySelector(source, keySelector);
        Check.ElementSelector(elementSelector);
        Check.ResultSelector(resultSelector);
        if (Probe.IsEmptyArray(source)) return Empty<TResult>();
        return new GroupResults<TKey, TElement, TResult, ElementGrouper<TSource, TKey, TElement>>(
            new(source, keySelector, elementSelector, comparer), resultSelector);
    }

    // ---- Folding each key's items, with no groups ----

    public static IEnumerable<KeyValuePair<TKey, int>> CountBy<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> keyComparer = null)
    {
        Check.KeySelector(source, keySelector);
        if (Probe.IsEmptyArray(source)) return Empty<KeyValuePair<TKey, int>>();
        return CountKeys(source, keySelector, keyComparer);
    }

    public static IEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<TSource, TKey, TAccumulate>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, TAccumulate seed,
        Func<TAccumulate, TSource, TAccumulate> func, IEqualityComparer<TKey> keyComparer = null)
    {
        Check.KeySelector(source, keySelector);
        Check.Folder(func);
        if (Probe.IsEmptyArray(source)) return Empty<KeyValuePair<TKey, TAccumulate>>();
        return FoldFromSeed(source, keySelector, seed, func, keyComparer);
    }

    public static IEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<TSource, TKey, TAccumulate>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TKey, TAccumulate> seedSelector,
        Func<TAccumulate, TSource, TAccumulate> func, IEqualityComparer<TKey> keyComparer = null)
    {
        Check.KeySelector(source, keySelector);
        Require.NotNull(seedSelector, "seedSelector");
        Check.Folder(func);
        if (Probe.IsEmptyArray(source)) return Empty<KeyValuePair<TKey, TAccumulate>>();
        return FoldFromKey(source, keySelector, seedSelector, func, keyComparer);
    }

    static IEnumerable<KeyValuePair<K, int>> CountKeys<T, K>(
        IEnumerable<T> source, Func<T, K> keySelector, IEqualityComparer<K> comparer)
    {
        using IEnumerator<T> items = source.GetEnumerator();
        if (!items.MoveNext()) yield break;
        foreach (var pair in Tally(items, keySelector, comparer)) yield return pair;
    }

    static IEnumerable<KeyValuePair<K, A>> FoldFromSeed<T, K, A>(
        IEnumerable<T> source, Func<T, K> keySelector, A seed, Func<A, T, A> func, IEqualityComparer<K> comparer)
    {
        using IEnumerator<T> items = source.GetEnumerator();
        if (!items.MoveNext()) yield break;
        foreach (var pair in Fold(items, keySelector, seed, null, func, comparer)) yield return pair;
    }

    static IEnumerable<KeyValuePair<K, A>> FoldFromKey<T, K, A>(
        IEnumerable<T> source, Func<T, K> keySelector, Func<K, A> seedSelector, Func<A, T, A> func,
        IEqualityComparer<K> comparer)
    {
        using IEnumerator<T> items = source.GetEnumerator();
        if (!items.MoveNext()) yield break;
        foreach (var pair in Fold(items, keySelector, default, seedSelector, func, comparer)) yield return pair;
    }

    // In these two, `items` is on its first item.
    static Dictionary<K, int> Tally<T, K>(IEnumerator<T> items, Func<T, K> keySelector, IEqualityComparer<K> comparer)
    {
        var counts = new Dictionary<K, int>(comparer);
        do CollectionsMarshal.GetValueRefOrAddDefault(counts, keySelector(items.Current), out _)++;
        while (items.MoveNext());
        return counts;
    }

    static Dictionary<K, A> Fold<T, K, A>(
        IEnumerator<T> items, Func<T, K> keySelector, A seed, Func<K, A> seedSelector, Func<A, T, A> func,
        IEqualityComparer<K> comparer)
    {
        var totals = new Dictionary<K, A>(comparer);
        do
        {
            T item = items.Current;
            K key = keySelector(item);
            ref A total = ref CollectionsMarshal.GetValueRefOrAddDefault(totals, key, out bool isKnown);
            total = func(isKnown ? total : seedSelector == null ? seed : seedSelector(key), item);
        }
        while (items.MoveNext());
        return totals;
    }
}

// The arguments of a `GroupBy` that decide its groups.
internal interface IGrouper<K, E> { Lookup<K, E> Run(); }

internal readonly struct ItemGrouper<S, K>(IEnumerable<S> source, Func<S, K> keySelector, IEqualityComparer<K> comparer)
    : IGrouper<K, S>
{
    public Lookup<K, S> Run() => new Lookup<K, S>(comparer).AddAll(source, keySelector, new Unchanged<S>());
}

internal readonly struct ElementGrouper<S, K, E>(
    IEnumerable<S> source, Func<S, K> keySelector, Func<S, E> elementSelector, IEqualityComparer<K> comparer)
    : IGrouper<K, E>
{
    public Lookup<K, E> Run() =>
        new Lookup<K, E>(comparer).AddAll(source, keySelector, new Projection<S, E>(elementSelector));
}

internal abstract class GroupQuery<K, E, T, TGrouper>(TGrouper grouper) : Query<T>
    where TGrouper : struct, IGrouper<K, E>
{
    protected TGrouper Grouper = grouper;
    Lookup<K, E> lookup;
    Grouping<K, E> group;

    protected abstract T ResultFor(Grouping<K, E> group);

    public override int CountAll() => Grouper.Run().Count;

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        lookup ??= Grouper.Run();
        group = lookup.After(group);
        return group != null ? Give(ResultFor(group)) : Finish();
    }

    public override T[] MakeArray()
    {
        Lookup<K, E> all = Grouper.Run();
        T[] results = Sequence.NewArray<T>(all.Count);
        Grouping<K, E> next = null;
        for (int i = 0; i < results.Length; i++) results[i] = ResultFor(next = all.After(next));
        return results;
    }
}

internal sealed class Groups<K, E, TGrouper>(TGrouper grouper) : GroupQuery<K, E, IGrouping<K, E>, TGrouper>(grouper)
    where TGrouper : struct, IGrouper<K, E>
{
    protected override IGrouping<K, E> ResultFor(Grouping<K, E> group) => group;
    protected override Query<IGrouping<K, E>> Fresh() => new Groups<K, E, TGrouper>(Grouper);
}

internal sealed class GroupResults<K, E, T, TGrouper>(TGrouper grouper, Func<K, IEnumerable<E>, T> resultSelector)
    : GroupQuery<K, E, T, TGrouper>(grouper) where TGrouper : struct, IGrouper<K, E>
{
    protected override T ResultFor(Grouping<K, E> group) => resultSelector(group.Key, group.Trimmed());
    protected override Query<T> Fresh() => new GroupResults<K, E, T, TGrouper>(Grouper, resultSelector);
    public override T[] MakeArray() => base.MakeArray() is { Length: > 0 } results ? results : new T[0];
    public override List<T> MakeList() => List<T>.Holding(base.MakeArray());
}
