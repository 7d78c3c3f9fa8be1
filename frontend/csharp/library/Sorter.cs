// Introsort and binary search.
// Their steps are those of .NET, because programs can see the order of ties and of calls to the comparison.
using System.Collections.Generic;

namespace System;

internal static class Sorter
{
    const int SmallRange = 16;
    const string Inconsistent =
        "Unable to sort because the IComparer.Compare() method returns inconsistent results. Either a value does not " +
        "compare equal to itself, or one value repeatedly compared to another value yields different results.";
    const string Failed = "Failed to compare two elements in the array.";

    // An enum has no `CompareTo` for its own type, so .NET sorts it through a delegate.
    public static void Sort<T>(T[] items, int start, int count)
    {
        Comparison<T> comparison = default(T) is Enum && count > 1 ? new Comparison<T>(Naturally) : null;
        SortGuarded(items, start, count, comparison, null);
    }

    static int Naturally<T>(T x, T y) => Intrinsics.Compare(x, y);

    public static void Sort<T>(T[] items, int start, int count, Comparison<T> comparison)
    {
        if (comparison == null)
            Intrinsics.Raise("ArgumentNullException", "Value cannot be null. (Parameter 'comparison')");
        SortGuarded(items, start, count, comparison, null);
    }

    // As in .NET, a comparer object costs a delegate for each sort.
    public static void Sort<T>(T[] items, int start, int count, IComparer<T> comparer)
    {
        if (comparer == null || comparer is GenericComparer<T>) Sort(items, start, count);
        else if (count > 1) SortGuarded(items, start, count, new Comparison<T>(comparer.Compare), comparer);
    }

    // .NET learns from an index out of range that a comparison contradicts itself. The handler builds the messages, so
    // a program that catches nothing does not compile that code.
    static void SortGuarded<T>(T[] items, int start, int count, Comparison<T> comparison, IComparer<T> comparer)
    {
        bool isConsistent = true;
        try
        {
            isConsistent = Sort(items, start, start + count - 1, DepthLimit(count), new Order<T>(comparison));
            if (!isConsistent) Intrinsics.Raise("ArgumentException", Inconsistent);
        }
        catch (Exception failure)
        {
            if (isConsistent && failure is not IndexOutOfRangeException)
                throw new InvalidOperationException(Failed, failure);
            throw new ArgumentException(Inconsistent + " IComparer: '" + ClassOf(comparison, comparer) + "'.");
        }
    }

    // A program cannot ask for the name of an internal class, but that of `Comparer.Create` is known.
    static string ClassOf<T>(Comparison<T> comparison, IComparer<T> comparer) =>
        comparer is ComparisonComparer<T> ? "System.Collections.Generic.ComparisonComparer`1[" + typeof(T) + "]"
        : comparer != null                ? comparer.GetType().ToString()
        : comparison != null              ? typeof(Comparison<T>).ToString()
                                          : "";

    public static int Search<T>(T[] items, int start, int count, T value, IComparer<T> comparer)
    {
        int low = start, high = start + count - 1;
        try
        {
            while (low <= high)
            {
                int middle = low + (high - low) / 2;
                int order = comparer == null ? Intrinsics.Compare(items[middle], value)
                                             : comparer.Compare(items[middle], value);
                if (order == 0) return middle;
                if (order < 0) low = middle + 1;
                else high = middle - 1;
            }
        }
        catch (Exception failure)
        {
            throw new InvalidOperationException(Failed, failure);
        }
        return ~low;
    }

    public static void Swap<T>(T[] items, int i, int j)
    {
        T item = items[i];
        items[i] = items[j];
        items[j] = item;
    }

    // A comparison, or with none the type's own order.
    readonly struct Order<T>
    {
        readonly Comparison<T> comparison;

        public Order(Comparison<T> comparison) { this.comparison = comparison; }

        public int Compare(T x, T y) => comparison == null ? Intrinsics.Compare(x, y) : comparison(x, y);
    }

    static int DepthLimit(int count)
    {
        int limit = 0;
        for (; count > 0; count >>= 1) limit += 2;
        return limit;
    }

    // Here and below, a range includes both its ends.
    static bool Sort<T>(T[] items, int low, int high, int depthLimit, Order<T> order)
    {
        for (; high - low >= SmallRange && depthLimit > 0; depthLimit--)
        {
            int pivot = Partition(items, low, high, order);
            if (pivot < 0 || !Sort(items, pivot + 1, high, depthLimit - 1, order)) return false;
            high = pivot - 1;
        }
        int count = high - low + 1;
        if (count == 2) OrderTwo(items, low, high, order);
        else if (count == 3) OrderThree(items, low, low + 1, high, order);
        else if (count <= SmallRange) InsertionSort(items, low, high, order);
        else HeapSort(items, low, count, order);
        return true;
    }

    static void OrderTwo<T>(T[] items, int i, int j, Order<T> order)
    {
        if (order.Compare(items[i], items[j]) > 0) Swap(items, i, j);
    }

    static void OrderThree<T>(T[] items, int i, int j, int k, Order<T> order)
    {
        OrderTwo(items, i, j, order);
        OrderTwo(items, i, k, order);
        OrderTwo(items, j, k, order);
    }

    // Gives -1 if a scan runs off the range.
    static int Partition<T>(T[] items, int low, int high, Order<T> order)
    {
        int middle = low + (high - low) / 2, left = low, right = high - 1;
        OrderThree(items, low, middle, high, order);
        T pivot = items[middle];
        Swap(items, middle, high - 1);
        while (left < right)
        {
            do { if (++left > high) return -1; }
            while (order.Compare(items[left], pivot) < 0);
            do { if (--right < low) return -1; }
            while (order.Compare(pivot, items[right]) < 0);
            if (left < right) Swap(items, left, right);
        }
        Swap(items, left, high - 1);
        return left;
    }

    static void InsertionSort<T>(T[] items, int low, int high, Order<T> order)
    {
        for (int next = low + 1; next <= high; next++)
        {
            T item = items[next];
            int gap = next;
            for (; gap > low && order.Compare(item, items[gap - 1]) < 0; gap--) items[gap] = items[gap - 1];
            items[gap] = item;
        }
    }

    static void HeapSort<T>(T[] items, int low, int count, Order<T> order)
    {
        for (int node = count / 2 - 1; node >= 0; node--) SiftDown(items, low, node, count, order);
        for (int last = count - 1; last > 0; last--)
        {
            Swap(items, low, low + last);
            SiftDown(items, low, 0, last, order);
        }
    }

    static void SiftDown<T>(T[] items, int low, int node, int count, Order<T> order)
    {
        T item = items[low + node];
        while (node < count / 2)
        {
            int child = 2 * node + 1;
            if (child + 1 < count && order.Compare(items[low + child], items[low + child + 1]) < 0) child++;
            if (order.Compare(item, items[low + child]) >= 0) break;
            items[low + node] = items[low + child];
            node = child;
        }
        items[low + node] = item;
    }
}
