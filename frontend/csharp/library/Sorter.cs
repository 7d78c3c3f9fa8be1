// Introsort. Its steps are those of .NET, because programs can see the order of ties and of calls to the comparison.
using System.Collections.Generic;

namespace System;

internal static class Sorter
{
    const int SmallRange = 16;

    public static void Sort<T>(T[] items, int count) => Sort(items, 0, count);

    public static void Sort<T>(T[] items, int start, int count) =>
        Sort(items, start, start + count - 1, DepthLimit(count), new Order<T>(null));

    public static void Sort<T>(T[] items, int count, Comparison<T> comparison)
    {
        Require.NotNull(comparison);
        Sort(items, 0, count - 1, DepthLimit(count), new Order<T>(comparison));
    }

    // As in .NET, a comparer object costs a delegate for each sort.
    public static void Sort<T>(T[] items, int count, Comparer<T> comparer)
    {
        if (comparer == null || comparer.IsDefault) Sort(items, count);
        else if (count > 1) Sort(items, count, new Comparison<T>(comparer.Compare));
    }

    public static void Sort(string[] items, int count, StringComparer comparer)
    {
        if (count > 1) Sort(items, count, new Comparison<string>(comparer.Compare));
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
    static void Sort<T>(T[] items, int low, int high, int depthLimit, Order<T> order)
    {
        for (; high - low >= SmallRange && depthLimit > 0; depthLimit--)
        {
            int pivot = Partition(items, low, high, order);
            Sort(items, pivot + 1, high, depthLimit - 1, order);
            high = pivot - 1;
        }
        int count = high - low + 1;
        if (count == 2) OrderTwo(items, low, high, order);
        else if (count == 3) OrderThree(items, low, low + 1, high, order);
        else if (count <= SmallRange) InsertionSort(items, low, high, order);
        else HeapSort(items, low, count, order);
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

    static int Partition<T>(T[] items, int low, int high, Order<T> order)
    {
        int middle = low + (high - low) / 2, left = low, right = high - 1;
        OrderThree(items, low, middle, high, order);
        T pivot = items[middle];
        Swap(items, middle, high - 1);
        while (left < right)
        {
            do RequireWithin(++left, low, high);
            while (order.Compare(items[left], pivot) < 0);
            do RequireWithin(--right, low, high);
            while (order.Compare(pivot, items[right]) < 0);
            if (left < right) Swap(items, left, right);
        }
        Swap(items, left, high - 1);
        return left;
    }

    static void RequireWithin(int index, int low, int high)
    {
        if (index < low || index > high)
            Intrinsics.Raise("ArgumentException", "Unable to sort because the comparison is inconsistent.");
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
