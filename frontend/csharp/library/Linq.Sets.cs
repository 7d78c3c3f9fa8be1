// The operators that treat sequences as sets.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    // The room that a set of the items seen so far starts with.
    internal const int SeenCapacity = 7;

    public static IEnumerable<TSource> Distinct<TSource>(this IEnumerable<TSource> source) => source.Distinct(null);

    public static IEnumerable<TSource> Distinct<TSource>(
        this IEnumerable<TSource> source, IEqualityComparer<TSource> comparer)
    {
        Check.Source(source);
        return Probe.IsEmptyArray(source) ? Empty<TSource>() : new DistinctQuery<TSource>(source, comparer);
    }

    public static IEnumerable<TSource> DistinctBy<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) => source.DistinctBy(keySelector, null);

    public static IEnumerable<TSource> DistinctBy<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer)
    {
        Check.KeySelector(source, keySelector);
        return Probe.IsEmptyArray(source) ? Empty<TSource>() : FirstOfEachKey(source, keySelector, comparer);
    }

    public static IEnumerable<TSource> Union<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second) =>
        first.Union(second, null);

    public static IEnumerable<TSource> Union<TSource>(
        this IEnumerable<TSource> first, IEnumerable<TSource> second, IEqualityComparer<TSource> comparer)
    {
        Check.Both(first, second);
        return first is UnionQuery<TSource> union && union.Uses(comparer)
                   ? union.With(second)
                   : new UnionOfTwo<TSource>(first, second, comparer);
    }

    public static IEnumerable<TSource> UnionBy<TSource, TKey>(
        this IEnumerable<TSource> first, IEnumerable<TSource> second, Func<TSource, TKey> keySelector) =>
        first.UnionBy(second, keySelector, null);

    public static IEnumerable<TSource> UnionBy<TSource, TKey>(
        this IEnumerable<TSource> first, IEnumerable<TSource> second, Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer)
    {
        Check.Both(first, second);
        Check.KeySelector(first, keySelector);
        return FirstOfEachKey(first, second, keySelector, comparer);
    }

    public static IEnumerable<TSource> Intersect<TSource>(
        this IEnumerable<TSource> first, IEnumerable<TSource> second) => first.Intersect(second, null);

    public static IEnumerable<TSource> Intersect<TSource>(
        this IEnumerable<TSource> first, IEnumerable<TSource> second, IEqualityComparer<TSource> comparer)
    {
        Check.Both(first, second);
        return Within(first, second, comparer);
    }

    public static IEnumerable<TSource> IntersectBy<TSource, TKey>(
        this IEnumerable<TSource> first, IEnumerable<TKey> second, Func<TSource, TKey> keySelector) =>
        first.IntersectBy(second, keySelector, null);

    public static IEnumerable<TSource> IntersectBy<TSource, TKey>(
        this IEnumerable<TSource> first, IEnumerable<TKey> second, Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer)
    {
        Check.Both(first, second);
        Check.KeySelector(first, keySelector);
        return Within(first, second, keySelector, comparer);
    }

    public static IEnumerable<TSource> Except<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second) =>
        first.Except(second, null);

    public static IEnumerable<TSource> Except<TSource>(
        this IEnumerable<TSource> first, IEnumerable<TSource> second, IEqualityComparer<TSource> comparer)
    {
        Check.Both(first, second);
        return Without(first, second, comparer);
    }

    public static IEnumerable<TSource> ExceptBy<TSource, TKey>(
        this IEnumerable<TSource> first, IEnumerable<TKey> second, Func<TSource, TKey> keySelector) =>
        first.ExceptBy(second, keySelector, null);

    public static IEnumerable<TSource> ExceptBy<TSource, TKey>(
        this IEnumerable<TSource> first, IEnumerable<TKey> second, Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer)
    {
        Check.Both(first, second);
        Check.KeySelector(first, keySelector);
        return Without(first, second, keySelector, comparer);
    }

    static IEnumerable<T> FirstOfEachKey<T, K>(IEnumerable<T> source, Func<T, K> key, IEqualityComparer<K> comparer)
    {
        HashSet<K> seen = null;
        foreach (T item in source)
            if ((seen ??= new HashSet<K>(SeenCapacity, comparer)).Add(key(item))) yield return item;
    }

    static IEnumerable<T> FirstOfEachKey<T, K>(
        IEnumerable<T> first, IEnumerable<T> second, Func<T, K> key, IEqualityComparer<K> comparer)
    {
        var seen = new HashSet<K>(SeenCapacity, comparer);
        foreach (T item in first)
            if (seen.Add(key(item))) yield return item;
        foreach (T item in second)
            if (seen.Add(key(item))) yield return item;
    }

    static IEnumerable<T> Within<T>(IEnumerable<T> source, IEnumerable<T> others, IEqualityComparer<T> comparer)
    {
        var unmatched = new HashSet<T>(others, comparer);
        foreach (T item in source)
            if (unmatched.Remove(item)) yield return item;
    }

    static IEnumerable<T> Within<T, K>(
        IEnumerable<T> source, IEnumerable<K> keys, Func<T, K> key, IEqualityComparer<K> comparer)
    {
        var unmatched = new HashSet<K>(keys, comparer);
        foreach (T item in source)
            if (unmatched.Remove(key(item))) yield return item;
    }

    static IEnumerable<T> Without<T>(IEnumerable<T> source, IEnumerable<T> others, IEqualityComparer<T> comparer)
    {
        var barred = new HashSet<T>(others, comparer);
        foreach (T item in source)
            if (barred.Add(item)) yield return item;
    }

    static IEnumerable<T> Without<T, K>(
        IEnumerable<T> source, IEnumerable<K> keys, Func<T, K> key, IEqualityComparer<K> comparer)
    {
        var barred = new HashSet<K>(keys, comparer);
        foreach (T item in source)
            if (barred.Add(key(item))) yield return item;
    }
}

// Gives each item the first time that it comes.
internal abstract class SetQuery<T>(IEqualityComparer<T> comparer) : Reader<T, T>
{
    protected readonly IEqualityComparer<T> Comparer = comparer;
    HashSet<T> seen;

    // Null past the last.
    protected abstract IEnumerable<T> Part(int index);
    protected abstract HashSet<T> MakeSet();

    public override int CountAll() => MakeSet().Count;
    public override T[] MakeArray() => Sequence.CopyOf(MakeSet());

    public override bool MoveNext()
    {
        while (IsRunning)
        {
            while (Input != null && Input.MoveNext())
            {
                T item = Input.Current;
                if ((seen ??= new HashSet<T>(Enumerable.SeenCapacity, Comparer)).Add(item)) return Give(item);
            }
            IEnumerable<T> part = Part(Position++);
            if (part == null) break;
            IEnumerator<T> next = part.GetEnumerator();
            Input?.Dispose();
            Input = next;
        }
        return Finish();
    }

    public override void Dispose()
    {
        seen = null;
        base.Dispose();
    }

    public override Maybe<T> FindFirst()
    {
        Maybe<T> first = default;
        for (int i = 0; !first.Exists && Part(i) is IEnumerable<T> part; i++) first = Probe.First(part);
        return first;
    }

    public override bool Has(T value)
    {
        if (Comparer != null) return base.Has(value);
        for (int i = 0; Part(i) is IEnumerable<T> part; i++)
            if (part.Contains(value)) return true;
        return false;
    }
}

internal sealed class DistinctQuery<T>(IEnumerable<T> source, IEqualityComparer<T> comparer) : SetQuery<T>(comparer)
{
    protected override IEnumerable<T> Part(int index) => index == 0 ? source : null;
    protected override HashSet<T> MakeSet() => new HashSet<T>(source, Comparer);
    protected override Query<T> Fresh() => new DistinctQuery<T>(source, Comparer);
}

// A run of unions with one comparer shares one set.
internal abstract class UnionQuery<T>(IEqualityComparer<T> comparer) : SetQuery<T>(comparer)
{
    public abstract UnionQuery<T> With(IEnumerable<T> next);

    public bool Uses(IEqualityComparer<T> comparer) =>
        comparer is null or GenericEqualityComparer<T> ? Comparer is null or GenericEqualityComparer<T>
                                                       : comparer.Equals(Comparer);

    protected override HashSet<T> MakeSet()
    {
        var set = new HashSet<T>(Comparer);
        for (int i = 0; Part(i) is IEnumerable<T> part; i++) set.UnionWith(part);
        return set;
    }
}

internal sealed class UnionOfTwo<T>(IEnumerable<T> first, IEnumerable<T> second, IEqualityComparer<T> comparer)
    : UnionQuery<T>(comparer)
{
    protected override IEnumerable<T> Part(int index) => index == 0 ? first : index == 1 ? second : null;
    protected override Query<T> Fresh() => new UnionOfTwo<T>(first, second, Comparer);

    public override UnionQuery<T> With(IEnumerable<T> next) =>
        new UnionOfMany<T>(new(next, new(second, new(first, null))), 3, Comparer);
}

internal sealed class UnionOfMany<T>(Link<IEnumerable<T>> lastPart, int count, IEqualityComparer<T> comparer)
    : UnionQuery<T>(comparer)
{
    protected override IEnumerable<T> Part(int index) => index < count ? lastPart.Back(count - 1 - index) : null;
    protected override Query<T> Fresh() => new UnionOfMany<T>(lastPart, count, Comparer);

    public override UnionQuery<T> With(IEnumerable<T> next) =>
        new UnionOfMany<T>(new(next, lastPart), count + 1, Comparer);
}
