// How an ordering compares its items: by tables of all their keys, or against the keys of the best one so far. Each
// criterion has an object, which asks the next on a tie.
using System.Collections.Generic;

namespace System.Linq;

internal static class Ranking<T>
{
    public static bool IsNatural(IComparer<T> comparer) => comparer == null || comparer is GenericComparer<T>;

    public static bool IsInteger =>
        default(T) is int or long or char or byte or short or uint or ulong or sbyte or ushort;

    // The items as their own keys.
    public static Criterion<T, T> ByItem(IComparer<T> comparer, bool descending) =>
        new(item => item, comparer, descending, isByItem: true);
}

internal readonly struct Criterion<T, K>(
    Func<T, K> keySelector, IComparer<K> comparer, bool descending, bool isByItem = false)
{
    public readonly Func<T, K> KeySelector = keySelector;
    public readonly IComparer<K> Comparer = comparer;
    public readonly bool Descending = descending, IsByItem = isByItem;

    public ILeader<T> MakeLeader(ILeader<T> next) =>
        next == null ? new Leader<T, K>(this) : new LeaderWithTies<T, K>(this, next);
}

// Orders the indices of items. The earlier index wins a tie, so any sort is stable.
internal abstract class KeyTable<T>
{
    public abstract void Fill(T[] items);
    public abstract int Compare(int left, int right);
    protected abstract Comparison<int> MakeComparison();

    public int[] Sort(T[] items)
    {
        int[] order = Begin(items);
        Sorter.Sort(order, 0, order.Length, MakeComparison());
        return order;
    }

    // Only the `count` indices from `start` are sure to be in their places.
    public int[] SortPart(T[] items, int start, int count)
    {
        int[] order = Begin(items);
        SortPart(order, 0, order.Length - 1, start, start + count - 1);
        return order;
    }

    // The index of the item that belongs at `rank`.
    public int Select(T[] items, int rank)
    {
        int[] order = Begin(items);
        if (rank == 0)
        {
            int least = 0;
            for (int i = 1; i < order.Length; i++)
                if (Compare(i, least) < 0) least = i;
            return least;
        }
        for (int low = 0, high = order.Length - 1; low < high;)
        {
            (int lowEnd, int highStart) = Partition(order, low, high);
            if (rank >= highStart) low = highStart;
            else high = lowEnd;
        }
        return order[rank];
    }

    int[] Begin(T[] items)
    {
        Fill(items);
        var order = new int[items.Length];
        for (int i = 0; i < order.Length; i++) order[i] = i;
        return order;
    }

    // Hoare's quicksort of `low` to `high`, which leaves out the parts that lie outside `first` to `last`. It takes
    // the smaller part first, so its depth is logarithmic.
    void SortPart(int[] order, int low, int high, int first, int last)
    {
        while (low < high)
        {
            (int lowEnd, int highStart) = Partition(order, low, high);
            bool needsBoth = first < highStart && last > lowEnd;
            bool goesHigh = needsBoth ? lowEnd - low <= high - highStart : first >= highStart;
            if (needsBoth) SortPart(order, goesHigh ? low : highStart, goesHigh ? lowEnd : high, first, last);
            if (goesHigh) low = highStart;
            else high = lowEnd;
        }
    }

    (int LowEnd, int HighStart) Partition(int[] order, int low, int high)
    {
        int pivot = order[low + (high - low) / 2];
        while (low <= high)
        {
            while (low < order.Length && order[low] != pivot && Compare(pivot, order[low]) > 0) low++;
            while (high >= 0 && order[high] != pivot && Compare(pivot, order[high]) < 0) high--;
            if (low <= high) Sorter.Swap(order, low++, high--);
        }
        return (high, low);
    }
}

internal sealed class KeyTable<T, K>(Criterion<T, K> criterion, KeyTable<T> next) : KeyTable<T>
{
    readonly Func<T, K> keySelector = criterion.KeySelector;
    readonly IComparer<K> comparer = ForSorting(criterion.Comparer);
    readonly bool descending = criterion.Descending, isByItem = criterion.IsByItem;
    K[] keys;

    // .NET makes a comparer for the culture once, rather than find the culture for each pair of strings.
    static IComparer<K> ForSorting(IComparer<K> comparer) =>
        Array.Empty<K>() is string[] && Ranking<K>.IsNatural(comparer)
            ? (IComparer<K>)(object)StringComparer.CurrentCulture
            : comparer;

    public override void Fill(T[] items)
    {
        if (isByItem) keys = (K[])(object)items;
        else
        {
            keys = new K[items.Length];
            for (int i = 0; i < items.Length; i++) keys[i] = keySelector(items[i]);
        }
        next?.Fill(items);
    }

    public override int Compare(int left, int right)
    {
        int order = Sequence.Compare(comparer, keys[left], keys[right]);
        if (order == 0) return next == null ? left - right : next.Compare(left, right);
        return order > 0 == descending ? -1 : 1;
    }

    // A full sort down a single key of a value type swaps the operands, which its `CompareTo` can see.
    protected override Comparison<int> MakeComparison() =>
        !Intrinsics.IsReference<K>() && descending && next == null && Ranking<K>.IsNatural(comparer)
            ? new Comparison<int>(CompareSwapped)
            : new Comparison<int>(Compare);

    int CompareSwapped(int left, int right) =>
        Intrinsics.Compare(keys[right], keys[left]) is not 0 and int order ? order : left - right;
}

// The keys of the first or last item so far.
internal interface ILeader<T>
{
    void Become(T item);

    // If so, the leader has become `item`. The later item wins a tie only for last place.
    bool YieldsTo(T item, bool isLast);
}

// One key. An ordering with only one keeps it on the stack.
internal struct LeadingKey<T, K>(Criterion<T, K> criterion) : ILeader<T>
{
    readonly Func<T, K> keySelector = criterion.KeySelector;
    readonly IComparer<K> comparer = criterion.Comparer;
    readonly bool descending = criterion.Descending;
    K key;

    public void Become(T item) => key = keySelector(item);

    public bool YieldsTo(T item, bool isLast)
    {
        K rival = keySelector(item);
        int order = Math.Sign(Sequence.Compare(comparer, rival, key));
        return Settle(descending ? -order : order, rival, isLast);
    }

    // Among several keys, a descending one swaps the operands instead.
    public bool YieldsTo(T item, bool isLast, ILeader<T> next)
    {
        K rival = keySelector(item);
        int order = descending ? Sequence.Compare(comparer, key, rival) : Sequence.Compare(comparer, rival, key);
        if (order == 0 && next != null) return next.YieldsTo(item, isLast);
        bool yields = Settle(order, rival, isLast);
        if (yields) next?.Become(item);
        return yields;
    }

    bool Settle(int order, K rival, bool isLast)
    {
        if (order >= 0 != isLast) return false;
        key = rival;
        return true;
    }
}

internal sealed class Leader<T, K>(Criterion<T, K> criterion) : ILeader<T>
{
    LeadingKey<T, K> key = new(criterion);

    public void Become(T item) => key.Become(item);
    public bool YieldsTo(T item, bool isLast) => key.YieldsTo(item, isLast, null);
}

internal sealed class LeaderWithTies<T, K>(Criterion<T, K> criterion, ILeader<T> next) : ILeader<T>
{
    LeadingKey<T, K> key = new(criterion);

    public bool YieldsTo(T item, bool isLast) => key.YieldsTo(item, isLast, next);

    public void Become(T item)
    {
        key.Become(item);
        next.Become(item);
    }
}
