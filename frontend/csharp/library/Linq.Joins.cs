// The operators that pair the items of several sequences, by key or by position.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TResult> Join<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector) =>
        outer.Join(inner, outerKeySelector, innerKeySelector, resultSelector, null);

    public static IEnumerable<TResult> Join<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector,
        IEqualityComparer<TKey> comparer)
    {
        Check.Join(outer, inner, outerKeySelector, innerKeySelector, resultSelector);
        if (Probe.IsEmptyArray(outer)) return Empty<TResult>();
        return Pairs(outer, inner, outerKeySelector, innerKeySelector, resultSelector, comparer);
    }

    public static IEnumerable<TResult> LeftJoin<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector) =>
        outer.LeftJoin(inner, outerKeySelector, innerKeySelector, resultSelector, null);

    public static IEnumerable<TResult> LeftJoin<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector,
        IEqualityComparer<TKey> comparer)
    {
        Check.Join(outer, inner, outerKeySelector, innerKeySelector, resultSelector);
        if (Probe.IsEmptyArray(outer)) return Empty<TResult>();
        return PairsOrLeft(outer, inner, outerKeySelector, innerKeySelector, resultSelector, comparer);
    }

    public static IEnumerable<TResult> RightJoin<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector) =>
        outer.RightJoin(inner, outerKeySelector, innerKeySelector, resultSelector, null);

    public static IEnumerable<TResult> RightJoin<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector,
        IEqualityComparer<TKey> comparer)
    {
        Check.Join(outer, inner, outerKeySelector, innerKeySelector, resultSelector);
        if (Probe.IsEmptyArray(inner)) return Empty<TResult>();
        return PairsOrRight(outer, inner, outerKeySelector, innerKeySelector, resultSelector, comparer);
    }

    public static IEnumerable<TResult> GroupJoin<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, IEnumerable<TInner>, TResult> resultSelector) =>
        outer.GroupJoin(inner, outerKeySelector, innerKeySelector, resultSelector, null);

    public static IEnumerable<TResult> GroupJoin<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, IEnumerable<TInner>, TResult> resultSelector,
        IEqualityComparer<TKey> comparer)
    {
        Check.Join(outer, inner, outerKeySelector, innerKeySelector, resultSelector);
        if (Probe.IsEmptyArray(outer)) return Empty<TResult>();
        return WithMatches(outer, inner, outerKeySelector, innerKeySelector, resultSelector, comparer);
    }

    // A null key matches nothing.
    static Lookup<K, T> IndexByKey<T, K>(IEnumerable<T> source, Func<T, K> keySelector, IEqualityComparer<K> comparer)
    {
        var lookup = new Lookup<K, T>(comparer);
        foreach (T item in source)
        {
            K key = keySelector(item);
            if (!Intrinsics.IsNull(key)) lookup.GroupFor(key).Append(item);
        }
        return lookup;
    }

    // In the joins, the other side is not read until this one has an item.

    static IEnumerable<R> Pairs<O, I, K, R>(
        IEnumerable<O> outer, IEnumerable<I> inner, Func<O, K> outerKey, Func<I, K> innerKey, Func<O, I, R> result,
        IEqualityComparer<K> comparer)
    {
        using IEnumerator<O> items = outer.GetEnumerator();
        if (!items.MoveNext()) yield break;
        Lookup<K, I> index = IndexByKey(inner, innerKey, comparer);
        for (bool hasItem = index.Count > 0; hasItem; hasItem = items.MoveNext())
        {
            O item = items.Current;
            Grouping<K, I> matches = index.Find(outerKey(item));
            for (int i = 0, count = matches?.Count ?? 0; i < count; i++) yield return result(item, matches.Elements[i]);
        }
    }

    static IEnumerable<R> PairsOrLeft<O, I, K, R>(
        IEnumerable<O> outer, IEnumerable<I> inner, Func<O, K> outerKey, Func<I, K> innerKey, Func<O, I, R> result,
        IEqualityComparer<K> comparer)
    {
        Lookup<K, I> index = null;
        using IEnumerator<O> items = outer.GetEnumerator();
        while (items.MoveNext())
        {
            index ??= IndexByKey(inner, innerKey, comparer);
            O item = items.Current;
            Grouping<K, I> matches = index.Find(outerKey(item));
            for (int i = 0, count = matches?.Count ?? 1; i < count; i++) yield return result(item, Partner(matches, i));
        }
    }

    static IEnumerable<R> PairsOrRight<O, I, K, R>(
        IEnumerable<O> outer, IEnumerable<I> inner, Func<O, K> outerKey, Func<I, K> innerKey, Func<O, I, R> result,
        IEqualityComparer<K> comparer)
    {
        Lookup<K, O> index = null;
        using IEnumerator<I> items = inner.GetEnumerator();
        while (items.MoveNext())
        {
            index ??= IndexByKey(outer, outerKey, comparer);
            I item = items.Current;
            Grouping<K, O> matches = index.Find(innerKey(item));
            for (int i = 0, count = matches?.Count ?? 1; i < count; i++) yield return result(Partner(matches, i), item);
        }
    }

    static T Partner<K, T>(Grouping<K, T> matches, int index) => matches == null ? default : matches.Elements[index];

    static IEnumerable<R> WithMatches<O, I, K, R>(
        IEnumerable<O> outer, IEnumerable<I> inner, Func<O, K> outerKey, Func<I, K> innerKey,
        Func<O, IEnumerable<I>, R> result, IEqualityComparer<K> comparer)
    {
        Lookup<K, I> index = null;
        using IEnumerator<O> items = outer.GetEnumerator();
        while (items.MoveNext())
        {
            index ??= IndexByKey(inner, innerKey, comparer);
            O item = items.Current;
            yield return result(item, index[outerKey(item)]);
        }
    }

    // ---- By position ----

    public static IEnumerable<TResult> Zip<TFirst, TSecond, TResult>(
        this IEnumerable<TFirst> first, IEnumerable<TSecond> second, Func<TFirst, TSecond, TResult> resultSelector)
    {
        Check.Both(first, second);
        Check.ResultSelector(resultSelector);
        return InStep(first, second, resultSelector);
    }

    public static IEnumerable<(TFirst First, TSecond Second)> Zip<TFirst, TSecond>(
        this IEnumerable<TFirst> first, IEnumerable<TSecond> second)
    {
        Check.Both(first, second);
        return InStep(first, second);
    }

    public static IEnumerable<(TFirst First, TSecond Second, TThird Third)> Zip<TFirst, TSecond, TThird>(
        this IEnumerable<TFirst> first, IEnumerable<TSecond> second, IEnumerable<TThird> third)
    {
        Check.Both(first, second);
        return InStep(first, second, Require.NotNull(third, "third"));
    }

    static IEnumerable<R> InStep<A, B, R>(IEnumerable<A> first, IEnumerable<B> second, Func<A, B, R> result)
    {
        using IEnumerator<A> a = first.GetEnumerator();
        using IEnumerator<B> b = second.GetEnumerator();
        while (a.MoveNext() && b.MoveNext()) yield return result(a.Current, b.Current);
    }

    static IEnumerable<(A, B)> InStep<A, B>(IEnumerable<A> first, IEnumerable<B> second)
    {
        using IEnumerator<A> a = first.GetEnumerator();
        using IEnumerator<B> b = second.GetEnumerator();
        while (a.MoveNext() && b.MoveNext()) yield return (a.Current, b.Current);
    }

    static IEnumerable<(A, B, C)> InStep<A, B, C>(IEnumerable<A> first, IEnumerable<B> second, IEnumerable<C> third)
    {
        using IEnumerator<A> a = first.GetEnumerator();
        using IEnumerator<B> b = second.GetEnumerator();
        using IEnumerator<C> c = third.GetEnumerator();
        while (a.MoveNext() && b.MoveNext() && c.MoveNext()) yield return (a.Current, b.Current, c.Current);
    }
}
