// `OrderBy` and its kin. The sort is stable, and what needs only some of the items does not sort them all.
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace System.Linq;

public interface IOrderedEnumerable<out TElement> : IEnumerable<TElement>
{
    IOrderedEnumerable<TElement> CreateOrderedEnumerable<TKey>(
        Func<TElement, TKey> keySelector, IComparer<TKey> comparer, bool descending);
}

public static partial class Enumerable
{
    public static IOrderedEnumerable<T> Order<T>(this IEnumerable<T> source) => OrderItems(source, null, false);

    public static IOrderedEnumerable<T> Order<T>(this IEnumerable<T> source, IComparer<T> comparer) =>
        OrderItems(source, comparer, false);

    public static IOrderedEnumerable<T> OrderDescending<T>(this IEnumerable<T> source) =>
        OrderItems(source, null, true);

    public static IOrderedEnumerable<T> OrderDescending<T>(this IEnumerable<T> source, IComparer<T> comparer) =>
        OrderItems(source, comparer, true);

    public static IOrderedEnumerable<TSource> OrderBy<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        OrderByKey(source, keySelector, null, false);

    public static IOrderedEnumerable<TSource> OrderBy<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer) =>
        OrderByKey(source, keySelector, comparer, false);

    public static IOrderedEnumerable<TSource> OrderByDescending<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        OrderByKey(source, keySelector, null, true);

    public static IOrderedEnumerable<TSource> OrderByDescending<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer) =>
        OrderByKey(source, keySelector, comparer, true);

    public static IOrderedEnumerable<TSource> ThenBy<TSource, TKey>(
        this IOrderedEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        BreakTies(source, keySelector, null, false);

    public static IOrderedEnumerable<TSource> ThenBy<TSource, TKey>(
        this IOrderedEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer) =>
        BreakTies(source, keySelector, comparer, false);

    public static IOrderedEnumerable<TSource> ThenByDescending<TSource, TKey>(
        this IOrderedEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        BreakTies(source, keySelector, null, true);

    public static IOrderedEnumerable<TSource> ThenByDescending<TSource, TKey>(
        this IOrderedEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer) =>
        BreakTies(source, keySelector, comparer, true);

    static IOrderedEnumerable<T> OrderItems<T>(IEnumerable<T> source, IComparer<T> comparer, bool descending)
    {
        Check.Source(source);
        if ((Ranking<T>.IsInteger || default(T) is bool or Enum) && Ranking<T>.IsNatural(comparer))
            return new OrderedIntegers<T>(source, descending);
        return new OrderedByKey<T, T>(source, null, Ranking<T>.ByItem(comparer, descending));
    }

    static IOrderedEnumerable<T> OrderByKey<T, K>(
        IEnumerable<T> source, Func<T, K> keySelector, IComparer<K> comparer, bool descending)
    {
        Check.KeySelector(source, keySelector);
        return new OrderedByKey<T, K>(source, null, new(keySelector, comparer, descending));
    }

    static IOrderedEnumerable<T> BreakTies<T, K>(
        IOrderedEnumerable<T> source, Func<T, K> keySelector, IComparer<K> comparer, bool descending)
    {
        Check.Source(source);
        return source.CreateOrderedEnumerable(keySelector, comparer, descending);
    }
}

internal abstract class OrderedQuery<T>(IEnumerable<T> source) : Query<T>, IOrderedEnumerable<T>
{
    public readonly IEnumerable<T> Source = source;

    // Each puts the criteria up to this one in front of `next`, which breaks their ties.
    public abstract KeyTable<T> MakeTable(KeyTable<T> next);
    public abstract ILeader<T> MakeLeader(ILeader<T> next);

    public IOrderedEnumerable<T> CreateOrderedEnumerable<TKey>(
        Func<T, TKey> keySelector, IComparer<TKey> comparer, bool descending)
    {
        Check.KeySelector(Source, keySelector);
        return new OrderedByKey<T, TKey>(Source, this, new(keySelector, comparer, descending));
    }

    public override Query<T> ThenSlice(Window window) => new OrderedSlice<T>(this, window);
    public override int CountAll() => Source.Count();
    public override bool Has(T value) => Source.Contains(value);
    public override Maybe<T> FindFirst() => FindEnd(isLast: false);
    public override Maybe<T> FindLast() => FindEnd(isLast: true);
    public Maybe<T> FindLast(Func<T, bool> predicate) => Contend(MakeLeader(null), predicate, isLast: true);
    public override int KnownCount() => Probe.KnownCount(Source);

    public override Maybe<T> FindAt(int index)
    {
        if (index <= 0) return index == 0 ? FindFirst() : default;
        T[] items = Source.ToArray();
        return index < items.Length ? new Maybe<T>(items[MakeTable(null).Select(items, index)]) : default;
    }

    public override T[] MakeArray()
    {
        T[] items = Source.ToArray();
        if (items.Length <= 1) return items;
        int[] order = MakeTable(null).Sort(items);
        var sorted = new T[items.Length];
        for (int i = 0; i < sorted.Length; i++) sorted[i] = items[order[i]];
        return sorted;
    }

    public override List<T> MakeList()
    {
        T[] items = MakeArray();
        return List<T>.Holding(items.Length == 1 ? new[] { items[0] } : items);
    }

    protected abstract Maybe<T> FindEnd(bool isLast);

    // One pass, with no sort.
    protected Maybe<T> Contend<TLeader>(TLeader leader, Func<T, bool> predicate, bool isLast)
        where TLeader : ILeader<T>
    {
        Maybe<T> best = default;
        foreach (T item in Source)
        {
            if (predicate != null && !predicate(item)) continue;
            if (!best.Exists) leader.Become(item);
            else if (!leader.YieldsTo(item, isLast)) continue;
            best = new Maybe<T>(item);
        }
        return best;
    }
}

// Makes the objects for an ordering's keys once there is an item.
internal struct LazyLeader<T>(OrderedQuery<T> query) : ILeader<T>
{
    ILeader<T> keys;

    public void Become(T item) => (keys = query.MakeLeader(null)).Become(item);
    public bool YieldsTo(T item, bool isLast) => keys.YieldsTo(item, isLast);
}

internal sealed class OrderedByKey<T, K>(IEnumerable<T> source, OrderedQuery<T> previous, Criterion<T, K> criterion)
    : OrderedQuery<T>(source)
{
    T[] items;
    int[] order;

    protected override Query<T> Fresh() => new OrderedByKey<T, K>(Source, previous, criterion);

    protected override Maybe<T> FindEnd(bool isLast) =>
        previous == null ? Contend(new LeadingKey<T, K>(criterion), null, isLast)
        : isLast         ? Contend(new LazyLeader<T>(this), null, isLast)
                         : Contend(MakeLeader(null), null, isLast);

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        if (order == null)
        {
            items = Source.ToArray();
            if (items.Length == 0) return Finish();
            order = MakeTable(null).Sort(items);
        }
        return Position < order.Length ? Give(items[order[Position++]]) : Finish();
    }

    public override void Dispose()
    {
        items = null;
        order = null;
        base.Dispose();
    }

    public override KeyTable<T> MakeTable(KeyTable<T> next)
    {
        var table = new KeyTable<T, K>(criterion, next);
        return previous == null ? table : previous.MakeTable(table);
    }

    public override ILeader<T> MakeLeader(ILeader<T> next)
    {
        ILeader<T> leader = criterion.MakeLeader(next);
        return previous == null ? leader : previous.MakeLeader(leader);
    }
}

// Equal integers, enums or bools cannot be told apart, so they are sorted in place, with no table of keys.
internal sealed class OrderedIntegers<T>(IEnumerable<T> source, bool descending) : OrderedQuery<T>(source)
{
    T[] items;

    Criterion<T, T> Criterion => Ranking<T>.ByItem(null, descending);

    protected override Query<T> Fresh() => new OrderedIntegers<T>(Source, descending);
    public override KeyTable<T> MakeTable(KeyTable<T> next) => new KeyTable<T, T>(Criterion, next);
    public override ILeader<T> MakeLeader(ILeader<T> next) => Criterion.MakeLeader(next);

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        items ??= MakeArray();
        return Position < items.Length ? Give(items[Position++]) : Finish();
    }

    public override void Dispose()
    {
        items = null;
        base.Dispose();
    }

    public override T[] MakeArray()
    {
        T[] array = Source.ToArray();
        Sort(array, array.Length);
        return array;
    }

    public override List<T> MakeList()
    {
        List<T> list = Source.ToList();
        Sort(list.Items, list.Count);
        return list;
    }

    protected override Maybe<T> FindEnd(bool isLast)
    {
        if (!Scan<T>.IsStored(Source, out _, out int count))
            return Contend(new LeadingKey<T, T>(Criterion), null, isLast);
        return count == 0 ? default : new Maybe<T>(isLast == descending ? Source.Min() : Source.Max());
    }

    void Sort(T[] array, int count)
    {
        Sorter.Sort(array, 0, count);
        if (descending) Array.Flip(array, 0, count);
    }
}

// `Skip` and `Take` after an ordering, which sort only as much as the slice needs.
internal sealed class OrderedSlice<T>(OrderedQuery<T> source, Window window) : Query<T>
{
    T[] items;
    int[] order;
    int count;

    protected override Query<T> Fresh() => new OrderedSlice<T>(source, window);
    public override int CountAll() => window.CountIn(source.CountAll());
    public override int KnownCount() => source.KnownCount() is >= 0 and int length ? window.CountIn(length) : -1;
    public override Maybe<T> FindFirst() => source.FindAt(window.Start);

    public override Maybe<T> FindAt(int index) =>
        window.Covers(index) ? source.FindAt(window.Start + index) : default;

    public override Query<T> ThenSlice(Window inner) =>
        window.IsEmptiedBy(inner) || window.IsOverflowedBy(inner) ? null
        : window.IsKeptBy(inner)                                  ? this
                                                                  : new OrderedSlice<T>(source, window.Narrow(inner));

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        if (items == null)
        {
            T[] all = source.Source.ToArray();
            count = window.CountIn(all.Length);
            if (count == 1) return Give(SelectOne(items = all, Position++));
            if (count > 1) order = source.MakeTable(null).SortPart(all, window.Start, count);
            items = all;
        }
        return Position < count ? Give(items[order[window.Start + Position++]]) : Finish();
    }

    public override Maybe<T> FindLast()
    {
        T[] all = source.Source.ToArray();
        int length = window.CountIn(all.Length);
        if (length == 0) return default;
        if (window.Start + length < all.Length) return new Maybe<T>(SelectOne(all, length - 1));
        ILeader<T> leader = source.MakeLeader(null);
        T last = all[0];
        leader.Become(last);
        for (int i = 1; i < all.Length; i++)
            if (leader.YieldsTo(all[i], isLast: true)) last = all[i];
        return new Maybe<T>(last);
    }

    public override T[] MakeArray()
    {
        T[] all = source.Source.ToArray(), slice = Sequence.NewArray<T>(window.CountIn(all.Length));
        Fill(slice, slice.Length, all);
        return slice;
    }

    public override List<T> MakeList()
    {
        T[] all = source.Source.ToArray();
        int length = window.CountIn(all.Length);
        List<T> list = length == 1 ? new List<T>(1) : Sequence.NewGrownList<T>(length);
        CollectionsMarshal.SetCount(list, length);
        Fill(list.Items, length, all);
        return list;
    }

    void Fill(T[] target, int length, T[] all)
    {
        if (length == 1) target[0] = SelectOne(all, 0);
        if (length <= 1) return;
        int[] sorted = source.MakeTable(null).SortPart(all, window.Start, length);
        for (int i = 0; i < length; i++) target[i] = all[sorted[window.Start + i]];
    }

    T SelectOne(T[] all, int index) => all[source.MakeTable(null).Select(all, window.Start + index)];
}
