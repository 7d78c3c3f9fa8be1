// Values by key, in two arrays that are kept in order.
namespace System.Collections.Generic;

public class SortedList<TKey, TValue> : SortedMap<TKey, TValue>
{
    TKey[] keys = Array.Empty<TKey>();
    TValue[] values = Array.Empty<TValue>();
    Column<TKey> keyColumn;
    Column<TValue> valueColumn;

    public SortedList() : base(null) { }
    public SortedList(IComparer<TKey> comparer) : base(comparer) { }
    public SortedList(int capacity) : base(null) => Capacity = capacity;

    public IList<TKey> Keys => keyColumn ??= new KeyList(this);
    public IList<TValue> Values => valueColumn ??= new ValueList(this);

    public int Capacity
    {
        get => keys.Length;
        set
        {
            Require.InRange(value >= Size, "value", "capacity was less than the current size.");
            if (value == keys.Length) return;
            keys = Array.Resized(keys, value);
            values = Array.Resized(values, value);
        }
    }

    public TKey GetKeyAtIndex(int index) => keys[Checked(index)];
    public TValue GetValueAtIndex(int index) => values[Checked(index)];
    public int IndexOfKey(TKey key) => Math.Max(Search(key), -1);
    public int IndexOfValue(TValue value) => Array.IndexBetween(values, value, 0, Size);
    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => new Enumerator(this);

    public override bool TryGetValue(TKey key, out TValue value)
    {
        int at = Search(key);
        value = Array.ItemOrDefault(values, at);
        return at >= 0;
    }

    public override bool Remove(TKey key)
    {
        int at = Search(key);
        if (at >= 0) RemoveAt(at);
        return at >= 0;
    }

    public void RemoveAt(int index)
    {
        Array.Move(keys, Checked(index) + 1, keys, index, Size - index - 1);
        Array.Move(values, index + 1, values, index, Size - index - 1);
        Truncate(Size - 1);
    }

    public override void Clear() => Truncate(0);

    internal override bool Put(TKey key, TValue value, bool replaces)
    {
        int found = Search(key), at = found < 0 ? ~found : found;
        if (found >= 0 && !replaces) return false;
        if (found < 0)
        {
            if (Size == Capacity) Capacity = Size == 0 ? 4 : 2 * Size;
            Array.Move(keys, at, keys, at + 1, Size - at);
            Array.Move(values, at, values, at + 1, Size++ - at);
            keys[at] = key;
        }
        values[at] = value;
        Version++;
        return found < 0;
    }

    internal override Exception Duplicate(TKey key, TValue value) =>
        new ArgumentException($"An item with the same key has already been added. Key: {key}", "key");

    internal override IEnumerator<KeyValuePair<TKey, TValue>> Pairs() => GetEnumerator();
    internal override ICollection<TKey> KeyView => Keys;
    internal override ICollection<TValue> ValueView => Values;

    int Search(TKey key)
    {
        Require.Key(key);
        return Sorter.Search(keys, 0, Size, key, Comparer);
    }

    int Checked(int index) =>
        index >= 0 && index < Size ? index : throw new ArgumentOutOfRangeException("index", index, Require.BadIndex);

    void Truncate(int size)
    {
        Array.Erase(keys, size, Size - size);
        Array.Erase(values, size, Size - size);
        Size = size;
        Version++;
    }

    abstract class Cursor<T>(SortedList<TKey, TValue> list) : IEnumerator<T>
    {
        protected readonly SortedList<TKey, TValue> Owner = list;
        readonly int version = list.Version;
        int next;

        public T Current { get; private set; }
        object IEnumerator.Current => Current;
        protected abstract T At(int index);
        public void Reset() => next = 0;
        public void Dispose() { }

        public bool MoveNext()
        {
            Require.UnmodifiedSinceStart(Owner.Version, version);
            bool hasMore = next < Owner.Size;
            Current = hasMore ? At(next++) : default(T);
            return hasMore;
        }
    }

    sealed class Enumerator(SortedList<TKey, TValue> list) : Cursor<KeyValuePair<TKey, TValue>>(list)
    {
        readonly int unused; // Gives the object .NET's size.

        protected override KeyValuePair<TKey, TValue> At(int index) => new(Owner.keys[index], Owner.values[index]);
    }

    sealed class KeyCursor(SortedList<TKey, TValue> list) : Cursor<TKey>(list)
    {
        protected override TKey At(int index) => Owner.keys[index];
    }

    sealed class ValueCursor(SortedList<TKey, TValue> list) : Cursor<TValue>(list)
    {
        protected override TValue At(int index) => Owner.values[index];
    }

    abstract class Column<T>(SortedList<TKey, TValue> list) : FixedCollection<T>, IList<T>, ICollection
    {
        protected readonly SortedList<TKey, TValue> Owner = list;

        protected abstract T[] Items { get; }
        public override int Count => Owner.Size;
        public override void CopyTo(T[] array, int arrayIndex) => Array.Copy(Items, 0, array, arrayIndex, Count);
        public T this[int index] { get => Items[Owner.Checked(index)]; set => throw Refusal(); }
        public abstract int IndexOf(T item);
        public void Insert(int index, T item) => throw Refusal();
        public void RemoveAt(int index) => throw Refusal();
        public bool IsSynchronized => false;
        public object SyncRoot => Owner;
        public void CopyTo(Array array, int index) => Array.Slice(Items, 0, Count).CopyTo(array, index);

        protected override Exception Refusal() => new NotSupportedException(
            "This operation is not supported on SortedList nested types because they require modifying the original " +
            "SortedList.");
    }

    sealed class KeyList(SortedList<TKey, TValue> list) : Column<TKey>(list)
    {
        protected override TKey[] Items => Owner.keys;
        public override int IndexOf(TKey item) => Owner.IndexOfKey(item);
        public override IEnumerator<TKey> GetEnumerator() => new KeyCursor(Owner);
    }

    sealed class ValueList(SortedList<TKey, TValue> list) : Column<TValue>(list)
    {
        protected override TValue[] Items => Owner.values;
        public override int IndexOf(TValue item) => Owner.IndexOfValue(item);
        public override IEnumerator<TValue> GetEnumerator() => new ValueCursor(Owner);
    }
}
