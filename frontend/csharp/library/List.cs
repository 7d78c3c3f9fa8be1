// A growable array.
using System.Collections.ObjectModel;

namespace System.Collections.Generic;

public class List<T> : IList<T>, IList, IReadOnlyList<T>
{
    static T[] none;

    internal T[] Items;
    int count, version;

    public List() => Items = NewItems(0);

    public List(int capacity)
    {
        Require.Capacity(capacity);
        Items = NewItems(capacity);
    }

    public List(IEnumerable<T> collection) => Items = Sequence.Gather(collection, out count);

    // Takes the array over.
    internal static List<T> Holding(T[] items) => new List<T> { Items = items, count = items.Length };

    public int Count => count;

    public int Capacity
    {
        get => Items.Length;
        set
        {
            if (value < count)
                Intrinsics.Raise("ArgumentOutOfRangeException",
                                 "capacity was less than the current size. (Parameter 'value')");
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
        if (count == Items.Length) Grow(count + 1);
        Items[count++] = item;
        version++;
    }

    public void AddRange(IEnumerable<T> collection)
    {
        Require.Collection(collection);
        if (collection is ICollection<T> counted)
        {
            int length = counted.Count;
            if (length == 0) return;
            Grow(count + length);
            counted.CopyTo(Items, count);
            count += length;
            version++;
        }
        else
            foreach (T item in collection) Add(item);
    }

    public void Insert(int index, T item)
    {
        if (index < 0 || index > count)
            Intrinsics.Raise("ArgumentOutOfRangeException",
                             "Index must be within the bounds of the List. (Parameter 'index')");
        OpenGap(index, 1);
        Items[index] = item;
    }

    public void InsertRange(int index, IEnumerable<T> collection)
    {
        Require.Collection(collection);
        Require.Position(index, count, "index");
        if (collection == this)
        {
            // The list's own items then lie on both sides of the gap.
            int length = count;
            OpenGap(index, length);
            Array.Move(Items, 0, Items, index, index);
            Array.Move(Items, index + length, Items, 2 * index, length - index);
        }
        else if (collection is ICollection<T> counted)
        {
            if (OpenGap(index, counted.Count)) counted.CopyTo(Items, index);
        }
        else
            foreach (T item in collection) Insert(index++, item);
    }

    public bool Remove(T item)
    {
        int index = IndexOf(item);
        if (index >= 0) Close(index, 1);
        return index >= 0;
    }

    public void RemoveAt(int index)
    {
        Require.Index(index, count);
        Close(index, 1);
    }

    public void RemoveRange(int index, int count)
    {
        Require.Range(index, count, this.count, "count");
        if (count > 0) Close(index, count);
    }

    public int RemoveAll(Predicate<T> match)
    {
        Require.Match(match);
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
        Require.Capacity(capacity);
        Grow(capacity);
        return Items.Length;
    }

    public void TrimExcess()
    {
        if (count < (int)(Items.Length * 0.9)) Capacity = count;
    }

    // ---- Searching ----

    public bool Contains(T item) => IndexOf(item) >= 0;
    public int IndexOf(T item) => Array.IndexBetween(Items, item, 0, count);
    public int IndexOf(T item, int index) => IndexOf(item, index, count - index);

    public int IndexOf(T item, int index, int count)
    {
        Require.InRange(index <= this.count, "index", Require.BadPosition);
        Require.StartAndCount(index, count, this.count);
        return Array.IndexBetween(Items, item, index, index + count);
    }

    public int LastIndexOf(T item) => Array.LastIndexBefore(Items, item, count);
    public int BinarySearch(T item) => Sorter.Search(Items, 0, count, item, null);
    public int BinarySearch(T item, IComparer<T> comparer) => Sorter.Search(Items, 0, count, item, comparer);
    public bool Exists(Predicate<T> match) => FindIndex(match) >= 0;
    public bool TrueForAll(Predicate<T> match) => Array.Seek(Items, 0, count, match, false) < 0;
    public T Find(Predicate<T> match) => ItemOrDefault(FindIndex(match));
    public T FindLast(Predicate<T> match) => ItemOrDefault(FindLastIndex(match));
    public int FindIndex(Predicate<T> match) => Array.Seek(Items, 0, count, match, true);
    public int FindIndex(int startIndex, Predicate<T> match) => FindIndex(startIndex, count - startIndex, match);
    public int FindLastIndex(Predicate<T> match) => Array.SeekLast(Items, count, match);

    public int FindIndex(int startIndex, int count, Predicate<T> match)
    {
        Require.StartAndCount(startIndex, count, this.count);
        return Array.Seek(Items, startIndex, startIndex + count, match, true);
    }

    public List<T> FindAll(Predicate<T> match)
    {
        Require.Match(match);
        var found = new List<T>();
        for (int i = 0; i < count; i++)
            if (match(Items[i])) found.Add(Items[i]);
        return found;
    }

    // ---- The whole list ----

    public Enumerator GetEnumerator() => new Enumerator(this);
    public ReadOnlyCollection<T> AsReadOnly() => new ReadOnlyCollection<T>(this);

    public void ForEach(Action<T> action)
    {
        Require.Action(action);
        for (int i = 0, expected = version; i < count; i++)
        {
            action(Items[i]);
            Require.Unmodified(version, expected);
        }
    }

    public List<TOutput> ConvertAll<TOutput>(Converter<T, TOutput> converter)
    {
        Require.NotNull(converter, "converter");
        var result = new List<TOutput>(count);
        for (int i = 0; i < count; i++) result.Add(converter(Items[i]));
        return result;
    }

    public List<T> GetRange(int index, int count)
    {
        Require.Range(index, count, this.count, "count");
        var result = new List<T>(count);
        for (int i = 0; i < count; i++) result.Add(Items[index + i]);
        return result;
    }

    public List<T> Slice(int start, int length) => GetRange(start, length);
    public T[] ToArray() => count == 0 ? NewItems(0) : Array.Resized(Items, count);
    public void CopyTo(T[] array) => CopyTo(array, 0);
    public void CopyTo(T[] array, int arrayIndex) => Array.Copy(Items, 0, array, arrayIndex, count);

    public void CopyTo(int index, T[] array, int arrayIndex, int count)
    {
        if (count > this.count - index) throw new ArgumentException(Require.BadRange);
        Array.Copy(Items, index, array, arrayIndex, count);
    }

    public void Reverse() => Array.Flip(Reordered(), 0, count);

    public void Reverse(int index, int count)
    {
        Require.Range(index, count, this.count, "count");
        Array.Flip(Reordered(), index, count);
    }

    public void Sort() => Sorter.Sort(Reordered(), 0, count);
    public void Sort(Comparison<T> comparison) => Sorter.Sort(Reordered(), 0, count, comparison);
    public void Sort(IComparer<T> comparer) => Sorter.Sort(Reordered(), 0, count, comparer);

    public void Sort(int index, int count, IComparer<T> comparer)
    {
        Require.Range(index, count, this.count, "count");
        Sorter.Sort(Reordered(), index, count, comparer);
    }

    static T[] NewItems(int length) => length > 0 ? new T[length] : none ??= Runtime.NewSharedEmptyArray<T>();
    T ItemOrDefault(int index) => Array.ItemOrDefault(Items, index);

    T[] Reordered()
    {
        version++;
        return Items;
    }

    void Grow(int capacity)
    {
        if (capacity > Items.Length)
            Items = Array.Resized(Items, Math.Max(capacity, Items.Length == 0 ? 4 : 2 * Items.Length));
    }

    bool OpenGap(int index, int length)
    {
        if (length == 0) return false;
        Grow(count + length);
        Array.Move(Items, index, Items, index + length, count - index);
        count += length;
        version++;
        return true;
    }

    void Close(int index, int length)
    {
        Array.Move(Items, index + length, Items, index, count - index - length);
        Truncate(count - length);
    }

    internal void SetCount(int length)
    {
        Grow(length);
        Truncate(length);
    }

    // Clears what is cut off, so that the list does not keep it alive.
    void Truncate(int length)
    {
        Array.Erase(Items, length, count - length);
        count = length;
        version++;
    }

    public struct Enumerator : IEnumerator<T>
    {
        readonly List<T> list;
        readonly int version;
        int next; // -1 after the last item.
        T current;

        internal Enumerator(List<T> list)
        {
            this.list = list;
            version = list.version;
        }

        public T Current => current;
        public void Dispose() { }

        public bool MoveNext()
        {
            Require.Unmodified(list.version, version);
            if (next >= 0 && next < list.count)
            {
                current = list.Items[next++];
                return true;
            }
            current = default(T);
            next = -1;
            return false;
        }

        object IEnumerator.Current => Untyped.Current(current, next > 0);

        void IEnumerator.Reset() => Restart();

        internal void Restart()
        {
            Require.Unmodified(list.version, version);
            this = new Enumerator(list);
        }
    }

    // ---- The interfaces ----

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => Boxed();
    IEnumerator IEnumerable.GetEnumerator() => Boxed();
    IEnumerator<T> Boxed() => count == 0 ? EmptyEnumerator<T>.Instance : GetEnumerator();
    bool ICollection<T>.IsReadOnly => false;
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;
    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<T>(this, array, index);
    bool IList.IsFixedSize => false;
    bool IList.IsReadOnly => false;
    object IList.this[int index] { get => this[index]; set => this[index] = Untyped.As<T>(value, "value", "value"); }
    bool IList.Contains(object item) => Untyped.Is<T>(item) && Contains((T)item);
    int IList.IndexOf(object item) => Untyped.Is<T>(item) ? IndexOf((T)item) : -1;
    void IList.Insert(int index, object item) => Insert(index, Untyped.As<T>(item, "value", "item"));

    int IList.Add(object item)
    {
        Add(Untyped.As<T>(item, "value", "item"));
        return count - 1;
    }

    void IList.Remove(object item)
    {
        if (Untyped.Is<T>(item)) Remove((T)item);
    }
}
