// The static methods of arrays. The collections use the internal ones, which check no ranges.
using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System;

public abstract partial class Array
{
    static class Shared<T>
    {
        public static T[] Empty;
    }

    public static T[] Empty<T>() => Shared<T>.Empty ??= Runtime.NewSharedEmptyArray<T>();

    public static ReadOnlyCollection<T> AsReadOnly<T>(T[] array) =>
        new ReadOnlyCollection<T>(Require.NotNull(array, "array"));

    static int LengthOf<T>(T[] array)
    {
        if (array == null) Intrinsics.Raise("ArgumentNullException", "Value cannot be null. (Parameter 'array')");
        return array.Length;
    }

    // ---- Copying and filling. `Copy` and `Clear` are generic, where .NET's take any `Array`. ----

    public static void Copy<T>(T[] sourceArray, T[] destinationArray, int length) =>
        Copy(sourceArray, 0, destinationArray, 0, length);

    public static void Copy<T>(T[] sourceArray, int sourceIndex, T[] destinationArray, int destinationIndex, int length)
    {
        const string Outside = "ArgumentOutOfRangeException", Bounds = " index, length, and the array's lower bounds.";
        if (sourceArray == null)
            Intrinsics.Raise("ArgumentNullException", "Value cannot be null. (Parameter 'sourceArray')");
        if (destinationArray == null)
            Intrinsics.Raise("ArgumentNullException", "Value cannot be null. (Parameter 'destinationArray')");
        // .NET's messages also give the value, which would cost every user of a list the code to build them.
        if (length < 0) Intrinsics.Raise(Outside, "length must be a non-negative value. (Parameter 'length')");
        if (sourceIndex < 0)
            Intrinsics.Raise(Outside, "sourceIndex must be greater than or equal to '0'. (Parameter 'sourceIndex')");
        if (destinationIndex < 0)
            Intrinsics.Raise(
                Outside, "destinationIndex must be greater than or equal to '0'. (Parameter 'destinationIndex')");
        if (length > sourceArray.Length - sourceIndex)
            Intrinsics.Raise("ArgumentException", "Source array was not long enough. Check the source" + Bounds +
                                                  " (Parameter 'sourceArray')");
        if (length > destinationArray.Length - destinationIndex)
            Intrinsics.Raise("ArgumentException", "Destination array was not long enough. Check the destination" +
                                                  Bounds + " (Parameter 'destinationArray')");
        Move(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
    }

    // The two ranges may overlap.
    internal static void Move<T>(T[] source, int from, T[] target, int to, int length)
    {
        if (to <= from)
            for (int i = 0; i < length; i++) target[to + i] = source[from + i];
        else
            for (int i = length - 1; i >= 0; i--) target[to + i] = source[from + i];
    }

    public static void Resize<T>(ref T[] array, int newSize)
    {
        Require.InRange(newSize >= 0, "newSize", Require.NonNegative);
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
        if (start < 0 || length < 0 || length > array.Length - start)
            Intrinsics.Raise("ArgumentOutOfRangeException",
                             "Specified argument was out of the range of valid values. (Parameter 'length')");
        if (length == 0) return Empty<T>();
        var result = new T[length];
        Move(array, start, result, 0, length);
        return result;
    }

    public static void Clear<T>(T[] array) => Erase(array, 0, LengthOf(array));

    public static void Clear<T>(T[] array, int index, int length)
    {
        if (length > LengthOf(array) - index || index < 0 || length < 0)
            Intrinsics.Raise("IndexOutOfRangeException", "Index was outside the bounds of the array.");
        Erase(array, index, length);
    }

    internal static void Erase<T>(T[] array, int start, int length)
    {
        for (int i = 0; i < length; i++) array[start + i] = default(T);
    }

    public static void Fill<T>(T[] array, T value) => Fill(array, value, 0, LengthOf(array));

    public static void Fill<T>(T[] array, T value, int startIndex, int count)
    {
        Require.StartAndCount(startIndex, count, LengthOf(array));
        for (int i = 0; i < count; i++) array[startIndex + i] = value;
    }

    public static void Reverse<T>(T[] array) => Flip(array, 0, LengthOf(array));

    public static void Reverse<T>(T[] array, int index, int length)
    {
        Require.Range(index, length, LengthOf(array), "length");
        Flip(array, index, length);
    }

    internal static void Flip<T>(T[] array, int start, int length)
    {
        for (int low = start, high = start + length - 1; low < high; low++, high--) Sorter.Swap(array, low, high);
    }

    // ---- Taking delegates ----

    public static void ForEach<T>(T[] array, Action<T> action)
    {
        int length = LengthOf(array);
        Require.Action(action);
        for (int i = 0; i < length; i++) action(array[i]);
    }

    public static TOutput[] ConvertAll<TInput, TOutput>(TInput[] array, Converter<TInput, TOutput> converter)
    {
        var result = new TOutput[LengthOf(array)];
        Require.NotNull(converter, "converter");
        for (int i = 0; i < array.Length; i++) result[i] = converter(array[i]);
        return result;
    }

    public static bool Exists<T>(T[] array, Predicate<T> match) => FindIndex(array, match) >= 0;
    public static bool TrueForAll<T>(T[] array, Predicate<T> match) =>
        Seek(array, 0, LengthOf(array), match, false) < 0;
    public static T Find<T>(T[] array, Predicate<T> match) => ItemOrDefault(array, FindIndex(array, match));
    public static T FindLast<T>(T[] array, Predicate<T> match) => ItemOrDefault(array, FindLastIndex(array, match));
    public static int FindIndex<T>(T[] array, Predicate<T> match) => Seek(array, 0, LengthOf(array), match, true);
    public static int FindLastIndex<T>(T[] array, Predicate<T> match) => SeekLast(array, LengthOf(array), match);

    public static int FindIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
        FindIndex(array, startIndex, LengthOf(array) - startIndex, match);

    public static int FindIndex<T>(T[] array, int startIndex, int count, Predicate<T> match)
    {
        Require.StartAndCount(startIndex, count, LengthOf(array));
        return Seek(array, startIndex, startIndex + count, match, true);
    }

    public static T[] FindAll<T>(T[] array, Predicate<T> match)
    {
        LengthOf(array);
        Require.Match(match);
        var found = new List<T>();
        foreach (T item in array)
            if (match(item)) found.Add(item);
        return found.ToArray();
    }

    internal static T ItemOrDefault<T>(T[] array, int index) => index >= 0 ? array[index] : default(T);

    internal static int Seek<T>(T[] array, int start, int end, Predicate<T> match, bool answer)
    {
        Require.Match(match);
        for (int i = start; i < end; i++)
            if (match(array[i]) == answer) return i;
        return -1;
    }

    internal static int SeekLast<T>(T[] array, int end, Predicate<T> match)
    {
        Require.Match(match);
        int at = end - 1;
        while (at >= 0 && !match(array[at])) at--;
        return at;
    }

    // ---- Searching and sorting ----

    public static int IndexOf<T>(T[] array, T value) => IndexBetween(array, value, 0, LengthOf(array));
    public static int LastIndexOf<T>(T[] array, T value) => LastIndexBefore(array, value, LengthOf(array));

    public static int IndexOf<T>(T[] array, T value, int startIndex) =>
        IndexOf(array, value, startIndex, LengthOf(array) - startIndex);

    public static int IndexOf<T>(T[] array, T value, int startIndex, int count)
    {
        Require.StartAndCount(startIndex, count, LengthOf(array));
        return IndexBetween(array, value, startIndex, startIndex + count);
    }

    internal static int IndexBetween<T>(T[] array, T value, int start, int end)
    {
        for (int i = start; i < end; i++)
            if (Intrinsics.Equal(array[i], value)) return i;
        return -1;
    }

    internal static int LastIndexBefore<T>(T[] array, T value, int end)
    {
        int at = end - 1;
        while (at >= 0 && !Intrinsics.Equal(array[at], value)) at--;
        return at;
    }

    public static int BinarySearch<T>(T[] array, T value) => BinarySearch(array, value, null);

    public static int BinarySearch<T>(T[] array, T value, IComparer<T> comparer) =>
        Sorter.Search(array, 0, LengthOf(array), value, comparer);

    public static int BinarySearch<T>(T[] array, int index, int length, T value)
    {
        Require.Range(index, length, LengthOf(array), "length");
        return Sorter.Search(array, index, length, value, null);
    }

    public static void Sort<T>(T[] array) => Sorter.Sort(array, 0, LengthOf(array));
    public static void Sort<T>(T[] array, Comparison<T> comparison) =>
        Sorter.Sort(array, 0, LengthOf(array), comparison);
    public static void Sort<T>(T[] array, IComparer<T> comparer) => Sorter.Sort(array, 0, LengthOf(array), comparer);
    public static void Sort<T>(T[] array, int index, int length) => Sort(array, index, length, null);

    public static void Sort<T>(T[] array, int index, int length, IComparer<T> comparer)
    {
        Require.Range(index, length, LengthOf(array), "length");
        Sorter.Sort(array, index, length, comparer);
    }

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items) => Sort(keys, items, null);

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, IComparer<TKey> comparer)
    {
        int length = Require.NotNull(keys, "keys").Length;
        Require.Range(0, length, items?.Length ?? length, "length");
        long before = Intrinsics.AllocatedBytes();
        var pairs = Intrinsics.Opaque(new KeyValuePair<TKey, TValue>[length]);
        var byKey = Intrinsics.Opaque(ByKey<TKey, TValue>(comparer));
        Compiler.Discount(before);
        for (int i = 0; i < length; i++) pairs[i] = new(keys[i], items == null ? default(TValue) : items[i]);
        Sort(pairs, byKey);
        for (int i = 0; i < length; i++) keys[i] = pairs[i].Key;
        for (int i = 0; items != null && i < length; i++) items[i] = pairs[i].Value;
    }

    static Comparison<KeyValuePair<TKey, TValue>> ByKey<TKey, TValue>(IComparer<TKey> comparer) =>
        (a, b) => comparer == null ? Intrinsics.Compare(a.Key, b.Key) : comparer.Compare(a.Key, b.Key);
}
