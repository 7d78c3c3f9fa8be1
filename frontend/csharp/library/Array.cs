// The static methods of arrays. A list does its searching through the internal ones, over the part that it uses.
using System.Collections.Generic;

namespace System;

public static class Array
{
    static class Shared<T>
    {
        public static T[] Empty;
    }

    public static T[] Empty<T>() => Shared<T>.Empty ??= Runtime.NewSharedEmptyArray<T>();

    // ---- Copying and filling ----

    public static void Copy<T>(T[] sourceArray, T[] destinationArray, int length) =>
        Copy(sourceArray, 0, destinationArray, 0, length);

    public static void Copy<T>(T[] sourceArray, int sourceIndex, T[] destinationArray, int destinationIndex, int length)
    {
        Require.Range(sourceIndex, length, sourceArray.Length);
        Require.Range(destinationIndex, length, destinationArray.Length);
        // The two ranges may overlap.
        if (destinationIndex <= sourceIndex)
            for (int i = 0; i < length; i++) destinationArray[destinationIndex + i] = sourceArray[sourceIndex + i];
        else
            for (int i = length - 1; i >= 0; i--) destinationArray[destinationIndex + i] = sourceArray[sourceIndex + i];
    }

    public static void Resize<T>(ref T[] array, int newSize)
    {
        Require.NotNegative(newSize);
        if (array == null) array = new T[newSize];
        else if (array.Length != newSize) array = Resized(array, newSize);
    }

    internal static T[] Resized<T>(T[] array, int length) => CopyWhatFits(array, new T[length]);

    static T[] CopyWhatFits<T>(T[] source, T[] target)
    {
        for (int i = 0, count = Math.Min(source.Length, target.Length); i < count; i++) target[i] = source[i];
        return target;
    }

    internal static T[] Slice<T>(T[] array, int start, int length)
    {
        Require.Range(start, length, array.Length);
        if (length == 0) return Empty<T>();
        var result = new T[length];
        Copy(array, start, result, 0, length);
        return result;
    }

    public static void Clear<T>(T[] array) => Fill(array, default(T));
    public static void Clear<T>(T[] array, int index, int length) => Fill(array, default(T), index, length);
    public static void Fill<T>(T[] array, T value) => Fill(array, value, 0, array.Length);

    public static void Fill<T>(T[] array, T value, int startIndex, int count)
    {
        Require.Range(startIndex, count, array.Length);
        for (int i = 0; i < count; i++) array[startIndex + i] = value;
    }

    public static void Reverse<T>(T[] array) => Reverse(array, 0, array.Length);

    public static void Reverse<T>(T[] array, int index, int length)
    {
        Require.Range(index, length, array.Length);
        for (int low = index, high = index + length - 1; low < high; low++, high--) Sorter.Swap(array, low, high);
    }

    // ---- Taking delegates ----

    public static void ForEach<T>(T[] array, Action<T> action)
    {
        foreach (T item in array) action(item);
    }

    public static TOutput[] ConvertAll<TInput, TOutput>(TInput[] array, Converter<TInput, TOutput> converter)
    {
        var result = new TOutput[array.Length];
        for (int i = 0; i < array.Length; i++) result[i] = converter(array[i]);
        return result;
    }

    public static bool Exists<T>(T[] array, Predicate<T> match) => FindIndex(array, match) >= 0;
    public static bool TrueForAll<T>(T[] array, Predicate<T> match) => Seek(array, 0, array.Length, match, false) < 0;
    public static T Find<T>(T[] array, Predicate<T> match) => ItemOrDefault(array, FindIndex(array, match));
    public static T FindLast<T>(T[] array, Predicate<T> match) => ItemOrDefault(array, FindLastIndex(array, match));
    public static int FindIndex<T>(T[] array, Predicate<T> match) => Seek(array, 0, array.Length, match, true);
    public static int FindLastIndex<T>(T[] array, Predicate<T> match) => SeekLast(array, array.Length, match);

    public static int FindIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
        Seek(array, startIndex, array.Length, match, true);

    public static T[] FindAll<T>(T[] array, Predicate<T> match)
    {
        var found = new List<T>();
        foreach (T item in array)
            if (match(item)) found.Add(item);
        return found.ToArray();
    }

    internal static T ItemOrDefault<T>(T[] array, int index) => index >= 0 ? array[index] : default(T);

    internal static int Seek<T>(T[] array, int start, int end, Predicate<T> match, bool answer)
    {
        Require.Range(start, 0, end);
        for (int i = start; i < end; i++)
            if (match(array[i]) == answer) return i;
        return -1;
    }

    internal static int SeekLast<T>(T[] array, int end, Predicate<T> match)
    {
        int at = end - 1;
        while (at >= 0 && !match(array[at])) at--;
        return at;
    }

    // ---- Searching and sorting ----

    public static int IndexOf<T>(T[] array, T value) => IndexOf(array, value, 0, array.Length);

    public static int IndexOf<T>(T[] array, T value, int startIndex) =>
        IndexOf(array, value, startIndex, array.Length - startIndex);

    public static int LastIndexOf<T>(T[] array, T value) => LastIndexBefore(array, value, array.Length);
    public static int BinarySearch<T>(T[] array, T value) => BinarySearch(array, 0, array.Length, value);

    public static int IndexOf<T>(T[] array, T value, int startIndex, int count)
    {
        Require.Range(startIndex, count, array.Length);
        for (int i = startIndex; i < startIndex + count; i++)
            if (Intrinsics.Equal(array[i], value)) return i;
        return -1;
    }

    internal static int LastIndexBefore<T>(T[] array, T value, int end)
    {
        int at = end - 1;
        while (at >= 0 && !Intrinsics.Equal(array[at], value)) at--;
        return at;
    }

    public static int BinarySearch<T>(T[] array, int index, int length, T value)
    {
        int low = index, high = index + length - 1;
        while (low <= high)
        {
            int middle = low + (high - low) / 2, order = Intrinsics.Compare(array[middle], value);
            if (order == 0) return middle;
            if (order < 0) low = middle + 1;
            else high = middle - 1;
        }
        return ~low;
    }

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items)
    {
        long before = Intrinsics.AllocatedBytes();
        var pairs = new (TKey Key, TValue Item)[keys.Length];
        for (int i = 0; i < keys.Length; i++) pairs[i] = (keys[i], items[i]);
        Sort(pairs, (a, b) => Intrinsics.Compare(a.Key, b.Key));
        for (int i = 0; i < keys.Length; i++) (keys[i], items[i]) = pairs[i];
        Compiler.Discount(before);
    }

    public static void Sort<T>(T[] array, int index, int length)
    {
        Require.Range(index, length, array.Length);
        Sorter.Sort(array, index, length);
    }

    public static void Sort<T>(T[] array) => Sorter.Sort(array, array.Length);
    public static void Sort<T>(T[] array, Comparison<T> comparison) => Sorter.Sort(array, array.Length, comparison);
    public static void Sort<T>(T[] array, Comparer<T> comparer) => Sorter.Sort(array, array.Length, comparer);
    public static void Sort(string[] array, StringComparer comparer) => Sorter.Sort(array, array.Length, comparer);
}

public static class ArrayInstanceMethods
{
    public static bool Contains<T>(this T[] array, T value) => Array.IndexOf(array, value) >= 0;
    public static object Clone<T>(this T[] array) => Array.Resized(array, array.Length);

    public static int GetLength<T>(this T[] array, int dimension) =>
        dimension == 0 ? array.Length : throw new IndexOutOfRangeException();

    public static int GetUpperBound<T>(this T[] array, int dimension) => array.GetLength(dimension) - 1;

    public static void CopyTo<T>(this T[] source, T[] array, int index) =>
        Array.Copy(source, 0, array, index, source.Length);
}

// What .NET allocates to go through an array that it sees only as an IEnumerable<T>.
internal class ArrayEnumerator<T>(T[] array)
{
    int index = -1;

    public T Current => array[index];
    public bool MoveNext() => ++index < array.Length;
}
