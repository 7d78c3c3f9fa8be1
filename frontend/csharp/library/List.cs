// A growable array.
//
// `foreach` goes through any of the library's collections with three internal methods: `Version()` at the start,
// `Next(cursor, version)`, which starts from -1 and gives -1 at the end, and `At(cursor)`.
namespace System.Collections.Generic;

public class List<T>
{
    static T[] none;

    internal T[] Items;
    int count, version;

    public List() : this(0) { }

    public List(int capacity)
    {
        Require.NotNegative(capacity);
        Items = NewItems(capacity);
    }

    public List(T[] collection) : this(collection.Length) => AddRange(collection);
    public List(List<T> collection) : this(collection.count) => AddRange(collection);

    public List(Snapshot<T> collection)
    {
        Items = collection.Items;
        count = Items.Length;
    }

    public int Count => count;

    public int Capacity
    {
        get => Items.Length;
        set
        {
            if (value < count)
                throw new ArgumentOutOfRangeException("value", "capacity was less than the current size.");
            if (value != Items.Length) Items = value == 0 ? NewItems(0) : Array.Resized(Items, value);
        }
    }

    public T this[int index]
    {
        get
        {
            Require.Index(index, count);
            return Items[index];
        }
        set
        {
            Require.Index(index, count);
            Items[index] = value;
            version++;
        }
    }

    // ---- Adding and removing ----

    public void Add(T item)
    {
        if (count == Items.Length) EnsureCapacity(count + 1);
        Items[count++] = item;
        version++;
    }

    public void AddRange(T[] collection) => InsertRange(count, collection);
    public void AddRange(List<T> collection) => InsertRange(count, collection);
    public void AddRange(Snapshot<T> collection) => InsertRange(count, collection.Items);
    public void InsertRange(int index, T[] collection) => InsertItems(index, collection, collection.Length);


    public void InsertRange(int index, List<T> collection)
    {
        if (collection != this)
        {
            InsertItems(index, collection.Items, collection.count);
            return;
        }
        // The list's own items then lie on both sides of the gap.
        int length = count;
        OpenGap(index, length);
        Array.Copy(Items, 0, Items, index, index);
        Array.Copy(Items, index + length, Items, 2 * index, length - index);
    }

    public void Insert(int index, T item)
    {
        OpenGap(index, 1);
        Items[index] = item;
    }

    public bool Remove(T item)
    {
        int index = IndexOf(item);
        if (index >= 0) RemoveAt(index);
        return index >= 0;
    }

    public void RemoveAt(int index)
    {
        Require.Index(index, count);
        RemoveRange(index, 1);
    }

    public void RemoveRange(int index, int count)
    {
        Require.Range(index, count, this.count);
        if (count == 0) return;
        Array.Copy(Items, index + count, Items, index, this.count - index - count);
        Truncate(this.count - count);
    }

    public int RemoveAll(Predicate<T> match)
    {
        int kept = 0;
        for (int i = 0; i < count; i++)
            if (!match(Items[i])) Items[kept++] = Items[i];
        int removed = count - kept;
        if (removed > 0) Truncate(kept);
        return removed;
    }

    public void Clear() => Truncate(0);

    public int EnsureCapacity(int capacity)
    {
        if (capacity > Items.Length)
            Items = Array.Resized(Items, Math.Max(capacity, Items.Length == 0 ? 4 : 2 * Items.Length));
        return Items.Length;
    }

    public void TrimExcess()
    {
        if (count < (int)(Items.Length * 0.9)) Capacity = count;
    }

    // ---- Searching ----

    public bool Contains(T item) => IndexOf(item) >= 0;
    public int IndexOf(T item) => Array.IndexOf(Items, item, 0, count);
    public int IndexOf(T item, int index) => Array.IndexOf(Items, item, index, count - index);
    public int LastIndexOf(T item) => Array.LastIndexBefore(Items, item, count);
    public int BinarySearch(T item) => Array.BinarySearch(Items, 0, count, item);
    public bool Exists(Predicate<T> match) => FindIndex(match) >= 0;
    public bool TrueForAll(Predicate<T> match) => Array.Seek(Items, 0, count, match, false) < 0;
    public T Find(Predicate<T> match) => Array.ItemOrDefault(Items, FindIndex(match));
    public T FindLast(Predicate<T> match) => Array.ItemOrDefault(Items, FindLastIndex(match));
    public int FindIndex(Predicate<T> match) => FindIndex(0, match);
    public int FindIndex(int startIndex, Predicate<T> match) => Array.Seek(Items, startIndex, count, match, true);
    public int FindLastIndex(Predicate<T> match) => Array.SeekLast(Items, count, match);

    public List<T> FindAll(Predicate<T> match)
    {
        var found = new List<T>();
        for (int i = 0; i < count; i++)
            if (match(Items[i])) found.Add(Items[i]);
        return found;
    }

    // ---- The whole list ----

    public void ForEach(Action<T> action)
    {
        for (int i = 0, expected = version; i < count; i++)
        {
            action(Items[i]);
            Require.Unmodified(version, expected);
        }
    }

    public List<TOutput> ConvertAll<TOutput>(Converter<T, TOutput> converter)
    {
        var result = new List<TOutput>(count);
        for (int i = 0; i < count; i++) result.Add(converter(Items[i]));
        return result;
    }

    public List<T> GetRange(int index, int count)
    {
        Require.Range(index, count, this.count);
        var result = new List<T>(count);
        for (int i = 0; i < count; i++) result.Add(Items[index + i]);
        return result;
    }

    public List<T> Slice(int start, int length) => GetRange(start, length);
    public T[] ToArray() => count == 0 ? NewItems(0) : Array.Resized(Items, count);
    public void CopyTo(T[] array, int arrayIndex = 0) => Array.Copy(Items, 0, array, arrayIndex, count);

    public void Reverse(int index, int count)
    {
        Require.Range(index, count, this.count);
        Array.Reverse(Reordered(), index, count);
    }

    public void Reverse() => Reverse(0, count);
    public void Sort() => Sorter.Sort(Reordered(), count);
    public void Sort(Comparison<T> comparison) => Sorter.Sort(Reordered(), count, comparison);
    public void Sort(Comparer<T> comparer) => Sorter.Sort(Reordered(), count, comparer);
    public void Sort(StringComparer comparer) => Sorter.Sort((string[])(object)Reordered(), count, comparer);

    internal int Version() => version;
    internal T At(int cursor) => Items[cursor];

    internal int Next(int cursor, int expected)
    {
        Require.Unmodified(version, expected);
        return cursor + 1 < count ? cursor + 1 : -1;
    }

    static T[] NewItems(int length) => length > 0 ? new T[length] : none ??= Runtime.NewSharedEmptyArray<T>();

    T[] Reordered()
    {
        version++;
        return Items;
    }

    void InsertItems(int index, T[] source, int length)
    {
        OpenGap(index, length);
        Array.Copy(source, 0, Items, index, length);
    }

    void OpenGap(int index, int length)
    {
        Require.Index(index, count + 1);
        if (length == 0) return;
        EnsureCapacity(count + length);
        Array.Copy(Items, index, Items, index + length, count - index);
        count += length;
        version++;
    }

    // Clears what is cut off, so that the list does not keep it alive.
    void Truncate(int length)
    {
        Array.Clear(Items, length, count - length);
        count = length;
        version++;
    }
}

// The items of another collection in a new array, which a list can take for its own. Each collection converts to
// this, in place of implementing IEnumerable<T>.
public readonly struct Snapshot<T>
{
    internal readonly T[] Items;

    internal Snapshot(T[] items) { Items = items; }
    internal Snapshot(int count) : this(count == 0 ? Array.Empty<T>() : new T[count]) { }
}

// What .NET allocates to go through a list that it sees only as an IEnumerable<T>.
internal class ListEnumerator<T>(List<T> list)
{
    readonly int version = list?.Version() ?? 0;
    int cursor = -1;
    public T Current;

    public bool MoveNext()
    {
        cursor = list.Next(cursor, version);
        if (cursor >= 0) Current = list.At(cursor);
        return cursor >= 0;
    }
}
