// The operators that add single items to a sequence: `Append`, `Prepend` and `DefaultIfEmpty`.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TSource> Append<TSource>(this IEnumerable<TSource> source, TSource element) =>
        Pad(source, element, atEnd: true);

    public static IEnumerable<TSource> Prepend<TSource>(this IEnumerable<TSource> source, TSource element) =>
        Pad(source, element, atEnd: false);

    public static IEnumerable<TSource> DefaultIfEmpty<TSource>(this IEnumerable<TSource> source) =>
        source.DefaultIfEmpty(default(TSource));

    public static IEnumerable<TSource> DefaultIfEmpty<TSource>(this IEnumerable<TSource> source, TSource defaultValue)
    {
        Check.Source(source);
        return source is TSource[] { Length: > 0 } ? source : new FallbackQuery<TSource>(source, defaultValue);
    }

    static IEnumerable<T> Pad<T>(IEnumerable<T> source, T item, bool atEnd)
    {
        Check.Source(source);
        return source is PaddedQuery<T> padded ? padded.With(item, atEnd) : new PaddedOnce<T>(source, item, atEnd);
    }
}

// A list that grows at its head, so that queries can share its tail.
internal sealed class Link<T>(T item, Link<T> older)
{
    public readonly T Item = item;
    public readonly Link<T> Older = older;

    public T Back(int steps)
    {
        Link<T> link = this;
        for (; steps > 0; steps--) link = link.Older;
        return link.Item;
    }
}

internal abstract class PaddedQuery<T>(IEnumerable<T> source) : Reader<T, T>
{
    protected readonly IEnumerable<T> Source = source;

    protected abstract int Before { get; }
    protected abstract int After { get; }

    // Writes the added items at the two ends of the first `length` places.
    protected abstract void Surround(T[] target, int length);
    public abstract PaddedQuery<T> With(T item, bool atEnd);

    public override int CountAll() => checked(Source.Count() + Before + After);

    public override int KnownCount()
    {
        int count = Source is Query<T> query ? query.KnownCount() : (Source as ICollection<T>)?.Count ?? -1;
        return count < 0 ? -1 : count + Before + After;
    }

    public override T[] MakeArray()
    {
        int count = KnownCount();
        T[] result;
        if (count >= 0 && Source is ICollection<T> collection) collection.CopyTo(result = new T[count], Before);
        else
        {
            var pile = new Pile<T>();
            foreach (T item in Source) pile.Add(item);
            result = pile.ToArray(Before, After);
        }
        Surround(result, result.Length);
        return result;
    }
}

internal sealed class PaddedOnce<T>(IEnumerable<T> source, T item, bool isAtEnd) : PaddedQuery<T>(source)
{
    protected override int Before => isAtEnd ? 0 : 1;
    protected override int After => isAtEnd ? 1 : 0;
    protected override void Surround(T[] target, int length) => target[isAtEnd ? length - 1 : 0] = item;
    protected override Query<T> Fresh() => new PaddedOnce<T>(Source, item, isAtEnd);
    public override Maybe<T> FindFirst() => new Maybe<T>(isAtEnd ? Probe.First(Source).Or(item) : item);
    public override Maybe<T> FindLast() => new Maybe<T>(isAtEnd ? item : Probe.Last(Source).Or(item));
    public override bool Has(T value) => Intrinsics.Equal(item, value) || Source.Contains(value);

    public override Maybe<T> FindAt(int index) =>
        isAtEnd ? base.FindAt(index) : index == 0 ? new Maybe<T>(item) : Probe.At(Source, index - 1);

    public override PaddedQuery<T> With(T next, bool atEnd)
    {
        var own = new Link<T>(item, null);
        return PaddedOften<T>.Adding(Source, isAtEnd ? null : own, Before, isAtEnd ? own : null, After, next, atEnd);
    }

    // `Position` is 1 once the item has been given.
    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        if (!isAtEnd && Position == 0) return GiveItem();
        if (isAtEnd && Position == 1) return Finish();
        Input ??= Source.GetEnumerator();
        if (Input.MoveNext()) return Give(Input.Current);
        Release(ref Input);
        return isAtEnd ? GiveItem() : Finish();
    }

    public override List<T> MakeList()
    {
        int count = KnownCount();
        if (count == 1) return List<T>.Holding(new[] { item });
        var list = new List<T>(Math.Max(count, 0));
        if (!isAtEnd) list.Add(item);
        list.AddRange(Source);
        if (isAtEnd) list.Add(item);
        return list;
    }

    bool GiveItem()
    {
        Position = 1;
        return Give(item);
    }
}

internal sealed class PaddedOften<T>(IEnumerable<T> source, Link<T> front, int before, Link<T> back, int after)
    : PaddedQuery<T>(source)
{
    const int InFront = 0, InSource = 1, InBack = 2;

    Link<T> given; // The last item that came from the front.

    public static PaddedOften<T> Adding(
        IEnumerable<T> source, Link<T> front, int before, Link<T> back, int after, T item, bool atEnd) =>
        atEnd ? new PaddedOften<T>(source, front, before, new Link<T>(item, back), after + 1)
              : new PaddedOften<T>(source, new Link<T>(item, front), before + 1, back, after);

    protected override int Before => before;
    protected override int After => after;
    protected override Query<T> Fresh() => new PaddedOften<T>(Source, front, before, back, after);
    public override PaddedQuery<T> With(T item, bool atEnd) => Adding(Source, front, before, back, after, item, atEnd);
    public override bool Has(T value) => Holds(back, value) || Holds(front, value) || Source.Contains(value);

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        if (Position == InFront)
        {
            given = given == null ? front : given.Older;
            if (given != null) return Give(given.Item);
            Input = Source.GetEnumerator();
            Position = InSource;
        }
        if (Input.MoveNext()) return Give(Input.Current);
        Release(ref Input);
        if (Position == InBack || back == null) return Finish();
        var items = new T[after];
        FillBack(items, after);
        Input = ((IEnumerable<T>)items).GetEnumerator();
        Position = InBack;
        return MoveNext();
    }

    public override List<T> MakeList()
    {
        var list = new List<T>(Math.Max(KnownCount(), 0));
        for (Link<T> link = front; link != null; link = link.Older) list.Add(link.Item);
        list.AddRange(Source);
        list.EnsureCapacity(list.Count + after);
        for (int i = 0; i < after; i++) list.Add(default(T));
        FillBack(list.Items, list.Count);
        return list;
    }

    protected override void Surround(T[] target, int length)
    {
        int at = 0;
        for (Link<T> link = front; link != null; link = link.Older) target[at++] = link.Item;
        FillBack(target, length);
    }

    void FillBack(T[] target, int end)
    {
        for (Link<T> link = back; link != null; link = link.Older) target[--end] = link.Item;
    }

    static bool Holds(Link<T> link, T value)
    {
        while (link != null && !Intrinsics.Equal(link.Item, value)) link = link.Older;
        return link != null;
    }
}

internal sealed class FallbackQuery<T>(IEnumerable<T> source, T fallback) : Query<T>
{
    IEnumerator<T> input;

    protected override Query<T> Fresh() => new FallbackQuery<T>(source, fallback);
    public override int KnownCount() => Probe.KnownCount(source) is int count && count == 0 ? 1 : count;
    public override int CountAll() => Math.Max(source.Count(), 1);
    public override Maybe<T> FindFirst() => new Maybe<T>(Probe.First(source).Or(fallback));
    public override Maybe<T> FindLast() => new Maybe<T>(Probe.Last(source).Or(fallback));
    public override T[] MakeArray() => source.ToArray() is { Length: > 0 } items ? items : new[] { fallback };

    public override Maybe<T> FindAt(int index)
    {
        Maybe<T> found = Probe.At(source, index);
        return index == 0 ? new Maybe<T>(found.Or(fallback)) : found;
    }

    public override bool Has(T value)
    {
        int count = Probe.KnownCount(source);
        if (count >= 0) return count > 0 ? source.Contains(value) : Intrinsics.Equal(value, fallback);
        using IEnumerator<T> items = source.GetEnumerator();
        if (!items.MoveNext()) return Intrinsics.Equal(value, fallback);
        do
            if (Intrinsics.Equal(items.Current, value)) return true;
        while (items.MoveNext());
        return false;
    }

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        if (Position == 1) return Finish(); // The fallback has been given.
        bool isFirst = input == null;
        input ??= source.GetEnumerator();
        if (input.MoveNext()) return Give(input.Current);
        Position = 1;
        return isFirst ? Give(fallback) : Finish();
    }

    public override void Dispose()
    {
        Release(ref input);
        base.Dispose();
    }

    public override List<T> MakeList()
    {
        List<T> list = source.ToList();
        if (list.Count == 0) list.Add(fallback);
        return list;
    }
}
