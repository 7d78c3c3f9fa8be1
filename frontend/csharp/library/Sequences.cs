// What the collections share for taking in and handing out items through interfaces.
using System.Collections.ObjectModel;

namespace System.Collections.Generic;

internal static class Sequence
{
    // A null comparer stands for the default.

    public static bool AreEqual<T>(IEqualityComparer<T> comparer, T a, T b) =>
        comparer == null ? Intrinsics.Equal(a, b) : comparer.Equals(a, b);

    public static int Compare<T>(IComparer<T> comparer, T a, T b) =>
        comparer == null ? Intrinsics.Compare(a, b) : comparer.Compare(a, b);

    public static T[] NewArray<T>(int length) => length == 0 ? Array.Empty<T>() : new T[length];

    // With the room of a list that has grown to `length` in one step.
    public static List<T> NewGrownList<T>(int length)
    {
        var list = new List<T>();
        list.EnsureCapacity(length);
        return list;
    }

    public static T[] CopyOf<T>(ICollection<T> collection)
    {
        T[] items = NewArray<T>(collection.Count);
        if (items.Length > 0) collection.CopyTo(items, 0);
        return items;
    }

    // The items in a new array, which has room to spare unless the source knew its count.
    public static T[] Gather<T>(IEnumerable<T> collection, out int count)
    {
        Require.Collection(collection);
        T[] items = collection is ICollection<T> counted ? CopyOf(counted) : Array.Empty<T>();
        count = items.Length;
        if (collection is ICollection<T>) return items;
        foreach (T item in collection)
        {
            if (count == items.Length) items = Array.Resized(items, count == 0 ? 4 : 2 * count);
            items[count++] = item;
        }
        return items;
    }
}

// What an empty collection gives through an interface, in place of a new enumerator.
internal sealed class EmptyEnumerator<T> : IEnumerator<T>
{
    static EmptyEnumerator<T> instance;

    public static IEnumerator<T> Instance => instance ??= new EmptyEnumerator<T>();

    public T Current
    {
        get
        {
            Require.Current(false, false);
            return default(T);
        }
    }

    object IEnumerator.Current => Current;
    public bool MoveNext() => false;
    public void Reset() { }
    public void Dispose() { }
}

// The base of the hidden collections that cannot be changed.
internal abstract class FixedCollection<T> : ICollection<T>
{
    public abstract int Count { get; }
    public abstract IEnumerator<T> GetEnumerator();
    public abstract void CopyTo(T[] array, int arrayIndex);
    protected virtual Exception Refusal() => new NotSupportedException();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    public bool IsReadOnly => true;
    public void Add(T item) => throw Refusal();
    public bool Remove(T item) => throw Refusal();
    public void Clear() => throw Refusal();

    bool ICollection<T>.Contains(T item)
    {
        foreach (T held in this)
            if (Intrinsics.Equal(held, item)) return true;
        return false;
    }
}

// For the interfaces that are not generic.
internal static class Untyped
{
    public static bool Is<T>(object value) => value is T || (value == null && Intrinsics.IsNull(default(T)));

    public static T As<T>(object value, string name, string nameIfNull)
    {
        if (Is<T>(value)) return (T)value;
        Require.NotNull(value, nameIfNull);
        throw new ArgumentException(
            $"The value \"{value}\" is not of type \"{typeof(T)}\" and cannot be used in this generic collection.",
            name);
    }

    public static object Current<T>(T item, bool isOnItem)
    {
        Require.Enumerating(isOnItem);
        return item;
    }

    public static Exception ReadOnly() => new NotSupportedException("Collection is read-only.");

    public static void RequireRoom(Array array, int index, int count)
    {
        Require.NotNull(array, "array");
        Require.NotNegative(index, "index");
        if (count > array.Length - index) Intrinsics.Raise("ArgumentException", Require.BadRange);
    }

    public static void CopyTo<T>(IReadOnlyCollection<T> source, Array array, int index)
    {
        if (Require.NotNull(array, "array") is T[] typed)
        {
            Require.Room(typed, index, source.Count);
            foreach (T item in source) typed[index++] = item;
        }
        else if (array is object[] objects)
        {
            Require.Room(objects, index, source.Count);
            foreach (T item in source) objects[index++] = item;
        }
        else throw new ArgumentException(
            "Target array type is not compatible with the type of items in the collection.");
    }
}

public static class CollectionExtensions
{
    public static ReadOnlyCollection<T> AsReadOnly<T>(this IList<T> list) => new(list);

    public static ReadOnlyDictionary<TKey, TValue> AsReadOnly<TKey, TValue>(
        this IDictionary<TKey, TValue> dictionary) => new(dictionary);

    public static bool Remove<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key, out TValue value) =>
        Require.NotNull(dictionary, "dictionary").TryGetValue(key, out value) && dictionary.Remove(key);

    public static TValue GetValueOrDefault<TKey, TValue>(this IReadOnlyDictionary<TKey, TValue> dictionary, TKey key) =>
        dictionary.GetValueOrDefault(key, default(TValue));

    public static TValue GetValueOrDefault<TKey, TValue>(
        this IReadOnlyDictionary<TKey, TValue> dictionary, TKey key, TValue defaultValue) =>
        Require.NotNull(dictionary, "dictionary").TryGetValue(key, out TValue value) ? value : defaultValue;

    public static bool TryAdd<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key, TValue value)
    {
        if (Require.NotNull(dictionary, "dictionary").ContainsKey(key)) return false;
        dictionary.Add(key, value);
        return true;
    }
}
