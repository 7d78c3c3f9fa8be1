// The operators that put sequences end to end: `Concat` and `SelectMany`.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TSource> Concat<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second)
    {
        Check.Both(first, second);
        if (Probe.IsEmptyArray(first)) return second;
        if (Probe.IsEmptyArray(second)) return first;
        return first is ConcatQuery<TSource> earlier ? new ConcatOfMany<TSource>(earlier, second)
                                                     : new ConcatOfTwo<TSource>(first, second);
    }

    public static IEnumerable<TResult> SelectMany<TSource, TResult>(
        this IEnumerable<TSource> source, Func<TSource, IEnumerable<TResult>> selector)
    {
        Check.Selector(source, selector);
        return Probe.IsEmptyArray(source) ? Empty<TResult>() : new FlattenQuery<TSource, TResult>(source, selector);
    }

    public static IEnumerable<TResult> SelectMany<TSource, TResult>(
        this IEnumerable<TSource> source, Func<TSource, int, IEnumerable<TResult>> selector)
    {
        Check.Selector(source, selector);
        return Probe.IsEmptyArray(source) ? Empty<TResult>() : Flatten(source, selector);
    }

    public static IEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(
        this IEnumerable<TSource> source, Func<TSource, IEnumerable<TCollection>> collectionSelector,
        Func<TSource, TCollection, TResult> resultSelector)
    {
        Check.Flattening(source, collectionSelector, resultSelector);
        return Probe.IsEmptyArray(source) ? Empty<TResult>() : Flatten(source, collectionSelector, resultSelector);
    }

    public static IEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(
        this IEnumerable<TSource> source, Func<TSource, int, IEnumerable<TCollection>> collectionSelector,
        Func<TSource, TCollection, TResult> resultSelector)
    {
        Check.Flattening(source, collectionSelector, resultSelector);
        return Probe.IsEmptyArray(source) ? Empty<TResult>() : Flatten(source, collectionSelector, resultSelector);
    }

    static IEnumerable<T> Flatten<S, T>(IEnumerable<S> source, Func<S, int, IEnumerable<T>> partOf)
    {
        int index = 0;
        foreach (S owner in source)
            foreach (T item in partOf(owner, checked(index++))) yield return item;
    }

    static IEnumerable<R> Flatten<S, T, R>(IEnumerable<S> source, Func<S, IEnumerable<T>> partOf, Func<S, T, R> result)
    {
        foreach (S owner in source)
            foreach (T item in partOf(owner)) yield return result(owner, item);
    }

    static IEnumerable<R> Flatten<S, T, R>(
        IEnumerable<S> source, Func<S, int, IEnumerable<T>> partOf, Func<S, T, R> result)
    {
        int index = 0;
        foreach (S owner in source)
            foreach (T item in partOf(owner, checked(index++))) yield return result(owner, item);
    }
}

internal abstract class ConcatQuery<T> : Reader<T, T>
{
    public abstract int PartCount { get; }
    public abstract bool HasOnlyCollections { get; }
    public abstract IEnumerable<T> Part(int index);

    public override bool MoveNext()
    {
        while (IsRunning)
        {
            if (Input != null && Input.MoveNext()) return Give(Input.Current);
            if (Position == PartCount) break;
            Input?.Dispose();
            Input = Part(Position++).GetEnumerator();
        }
        return Finish();
    }

    public override Maybe<T> FindFirst()
    {
        Maybe<T> first = default;
        for (int i = 0; i < PartCount && !first.Exists; i++) first = Probe.First(Part(i));
        return first;
    }

    public override Maybe<T> FindLast()
    {
        Maybe<T> last = default;
        for (int i = PartCount - 1; i >= 0 && !last.Exists; i--) last = Probe.Last(Part(i));
        return last;
    }

    public override Maybe<T> FindAt(int index)
    {
        for (int i = 0; i < PartCount && index >= 0; i++)
        {
            IEnumerable<T> part = Part(i);
            int count = Probe.KnownCount(part);
            if (index < count) return Probe.Within(part, index);
            if (count >= 0) index -= count;
            else
                using (IEnumerator<T> items = part.GetEnumerator())
                    while (items.MoveNext())
                        if (index-- == 0) return new Maybe<T>(items.Current);
        }
        return default;
    }

    public override bool Has(T value)
    {
        for (int i = 0; i < PartCount; i++)
            if (Part(i).Contains(value)) return true;
        return false;
    }

    public override T[] MakeArray()
    {
        var pile = new Pile<T>();
        for (int i = 0; i < PartCount; i++) pile.AddRange(Part(i));
        return pile.ToArray();
    }

    public override List<T> MakeList()
    {
        var list = new List<T>(Math.Max(KnownCount(), 0));
        for (int i = 0; i < PartCount; i++) list.AddRange(Part(i));
        return list;
    }
}

internal sealed class ConcatOfTwo<T>(IEnumerable<T> first, IEnumerable<T> second) : ConcatQuery<T>
{
    public override int PartCount => 2;
    public override bool HasOnlyCollections => first is ICollection<T> && second is ICollection<T>;
    public override IEnumerable<T> Part(int index) => index == 0 ? first : second;
    protected override Query<T> Fresh() => new ConcatOfTwo<T>(first, second);
    public override int CountAll() => checked(CountOf(first) + CountOf(second));

    public override int KnownCount() =>
        Probe.KnownCount(first) is >= 0 and int left && Probe.KnownCount(second) is >= 0 and int right
            ? checked(left + right)
            : -1;

    // A collection is copied straight to its place, once the other part has been read.
    public override T[] MakeArray()
    {
        var left = first as ICollection<T>;
        var right = second as ICollection<T>;
        if (left == null && right == null) return base.MakeArray();
        int leftCount = left?.Count ?? 0, rightCount = right?.Count ?? 0;
        T[] result;
        if (left != null && right != null) result = new T[checked(leftCount + rightCount)];
        else
        {
            var pile = new Pile<T>();
            foreach (T item in left == null ? first : second) pile.Add(item);
            result = pile.ToArray(leftCount, rightCount);
            if (result.Length == 0) result = new T[0];
        }
        left?.CopyTo(result, 0);
        right?.CopyTo(result, result.Length - rightCount);
        return result;
    }

    static int CountOf(IEnumerable<T> part) => Probe.KnownCount(part) is >= 0 and int count ? count : part.Count();
}

// One more part after a concatenation, which it does not enumerate but takes apart.
internal sealed class ConcatOfMany<T>(ConcatQuery<T> earlier, IEnumerable<T> last) : ConcatQuery<T>
{
    readonly ConcatQuery<T> earlier = earlier;
    readonly IEnumerable<T> last = last;

    public override int PartCount { get; } = earlier.PartCount + 1;
    public override bool HasOnlyCollections { get; } = earlier.HasOnlyCollections && last is ICollection<T>;
    protected override Query<T> Fresh() => new ConcatOfMany<T>(earlier, last);
    public override int KnownCount() => HasOnlyCollections ? CountBackwards(onlyIfKnown: true) : -1;
    public override int CountAll() => CountBackwards(onlyIfKnown: false);

    // Not recursive, since a loop can build a long chain.
    public override IEnumerable<T> Part(int index)
    {
        ConcatQuery<T> link = this;
        for (; link is ConcatOfMany<T> many; link = many.earlier)
            if (index == many.PartCount - 1) return many.last;
        return link.Part(index);
    }

    public override bool Has(T value)
    {
        ConcatQuery<T> link = this;
        for (; link is ConcatOfMany<T> many; link = many.earlier)
            if (many.last.Contains(value)) return true;
        return link.Has(value);
    }

    public override T[] MakeArray()
    {
        if (!HasOnlyCollections) return base.MakeArray();
        T[] result = Sequence.NewArray<T>(KnownCount());
        if (result.Length == 0) return result;
        ConcatQuery<T> link = this;
        int end = result.Length;
        for (; link is ConcatOfMany<T> many; link = many.earlier) end = CopyBefore(many.last, result, end);
        var first = (ICollection<T>)link.Part(0);
        if (CopyBefore(link.Part(1), result, end) > 0) first.CopyTo(result, 0);
        return result;
    }

    static int CopyBefore(IEnumerable<T> part, T[] target, int end)
    {
        var collection = (ICollection<T>)part;
        int count = collection.Count;
        if (count > 0) collection.CopyTo(target, end - count);
        return end - count;
    }

    int CountBackwards(bool onlyIfKnown)
    {
        ConcatQuery<T> link = this;
        int count = 0;
        for (; link is ConcatOfMany<T> many; link = many.earlier) count = checked(count + many.last.Count());
        return checked(count + (onlyIfKnown ? link.KnownCount() : link.CountAll()));
    }
}

internal sealed class FlattenQuery<S, T>(IEnumerable<S> source, Func<S, IEnumerable<T>> partOf) : Reader<S, T>
{
    IEnumerator<T> part;

    protected override Query<T> Fresh() => new FlattenQuery<S, T>(source, partOf);

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        Input ??= source.GetEnumerator();
        while (part == null || !part.MoveNext())
        {
            Release(ref part);
            if (!Input.MoveNext()) return Finish();
            part = partOf(Input.Current).GetEnumerator();
        }
        return Give(part.Current);
    }

    public override void Dispose()
    {
        Release(ref part);
        base.Dispose();
    }

    public override int CountAll()
    {
        int count = 0;
        foreach (S owner in source) count = checked(count + partOf(owner).Count());
        return count;
    }

    public override bool Has(T value)
    {
        foreach (S owner in source)
            if (partOf(owner).Contains(value)) return true;
        return false;
    }

    public override T[] MakeArray()
    {
        var pile = new Pile<T>();
        foreach (S owner in source) pile.AddRange(partOf(owner));
        return pile.ToArray();
    }
}
