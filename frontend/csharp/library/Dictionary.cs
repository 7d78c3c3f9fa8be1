// A hash table of values by key.
namespace System.Collections.Generic;

public partial class Dictionary<TKey, TValue>
    : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>
{
    HashTable<TKey, KeyValuePair<TKey, TValue>> table;
    KeyCollection keys;
    ValueCollection values;

    public Dictionary() : this(0, null) { }
    public Dictionary(int capacity) : this(capacity, null) { }
    public Dictionary(IEqualityComparer<TKey> comparer) : this(0, comparer) { }
    public Dictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }
    public Dictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection) : this(collection, null) { }

    public Dictionary(int capacity, IEqualityComparer<TKey> comparer) =>
        table = new HashTable<TKey, KeyValuePair<TKey, TValue>>(capacity, comparer);

    public Dictionary(IDictionary<TKey, TValue> dictionary, IEqualityComparer<TKey> comparer)
        : this(Require.NotNull(dictionary, "dictionary").Count, comparer) => AddAll(dictionary);

    public Dictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer)
        : this(collection is ICollection<KeyValuePair<TKey, TValue>> counted ? counted.Count : 0, comparer) =>
        AddAll(collection);

    public int Count => table.Count;
    public int Capacity => table.Capacity;
    public IEqualityComparer<TKey> Comparer => table.Comparer ?? EqualityComparer<TKey>.Default;
    public KeyCollection Keys => keys ??= new KeyCollection(this);
    public ValueCollection Values => values ??= new ValueCollection(this);

    public TValue this[TKey key]
    {
        get
        {
            int at = Find(key);
            if (at < 0) throw new KeyNotFoundException($"The given key '{key}' was not present in the dictionary.");
            return table.Entries[at].Item.Value;
        }
        set
        {
            int at = Insert(key, value);
            if (at >= 0) table.Entries[at].Item = new KeyValuePair<TKey, TValue>(table.Entries[at].Item.Key, value);
        }
    }

    public bool ContainsKey(TKey key) => Find(key) >= 0;

    public bool ContainsValue(TValue value)
    {
        foreach (var pair in this)
            if (Intrinsics.Equal(pair.Value, value)) return true;
        return false;
    }

    public bool TryGetValue(TKey key, out TValue value)
    {
        int at = Find(key);
        value = at >= 0 ? table.Entries[at].Item.Value : default(TValue);
        return at >= 0;
    }

    public void Add(TKey key, TValue value)
    {
        if (Insert(key, value) >= 0)
            throw new ArgumentException($"An item with the same key has already been added. Key: {key}");
    }

    public bool TryAdd(TKey key, TValue value) => Insert(key, value) < 0;
    public bool Remove(TKey key) => Remove(key, out TValue value);

    public bool Remove(TKey key, out TValue value)
    {
        int at = Find(key);
        value = at >= 0 ? table.Entries[at].Item.Value : default(TValue);
        if (at >= 0) table.RemoveAt(at);
        return at >= 0;
    }

    public void Clear() => table.Clear();
    public int EnsureCapacity(int capacity) => table.EnsureCapacity(capacity);
    public void TrimExcess() => table.Trim();
    public Enumerator GetEnumerator() => new Enumerator(this, false);

    int Find(TKey key)
    {
        Require.Key(key);
        return table.Find(key);
    }

    int Insert(TKey key, TValue value)
    {
        Require.Key(key);
        return table.Add(new KeyValuePair<TKey, TValue>(key, value));
    }

    internal ref TValue Slot(TKey key, out bool exists)
    {
        int at = Insert(key, default(TValue));
        exists = at >= 0;
        return ref table.Entries[exists ? at : ~at].Item.Slot;
    }

    // As in .NET, a dictionary, an array and a list are read with no enumerator object.
    void AddAll(IEnumerable<KeyValuePair<TKey, TValue>> collection)
    {
        Require.Collection(collection);
        if (collection is Dictionary<TKey, TValue> dictionary)
            foreach (var pair in dictionary) Add(pair.Key, pair.Value);
        else if (collection is KeyValuePair<TKey, TValue>[] array)
            foreach (var pair in array) Add(pair.Key, pair.Value);
        else if (collection is List<KeyValuePair<TKey, TValue>> list)
            foreach (var pair in list) Add(pair.Key, pair.Value);
        else
            foreach (var pair in collection) Add(pair.Key, pair.Value);
    }

    // Moves an enumerator, whose `next` is 0 before the first entry and -1 after the last.
    bool Advance(ref int next, int version, out KeyValuePair<TKey, TValue> pair)
    {
        Require.Unmodified(table.Version, version);
        int at = next < 0 ? -1 : table.Next(next);
        next = at < 0 ? -1 : at + 1;
        pair = at < 0 ? default(KeyValuePair<TKey, TValue>) : table.Entries[at].Item;
        return at >= 0;
    }

    public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>, IDictionaryEnumerator
    {
        readonly Dictionary<TKey, TValue> dictionary;
        readonly int version;
        int next;
        KeyValuePair<TKey, TValue> current;
        readonly int givesEntries; // As wide as .NET's field.

        internal Enumerator(Dictionary<TKey, TValue> dictionary, bool givesEntries)
        {
            this.dictionary = dictionary;
            version = dictionary.table.Version;
            this.givesEntries = givesEntries ? 1 : 0;
        }

        public KeyValuePair<TKey, TValue> Current => current;
        public bool MoveNext() => dictionary.Advance(ref next, version, out current);
        public void Dispose() { }

        object IEnumerator.Current => givesEntries != 0 ? new DictionaryEntry(Pair.Key, Pair.Value) : (object)Pair;
        DictionaryEntry IDictionaryEnumerator.Entry => new DictionaryEntry(Pair.Key, Pair.Value);
        object IDictionaryEnumerator.Key => Pair.Key;
        object IDictionaryEnumerator.Value => Pair.Value;

        KeyValuePair<TKey, TValue> Pair
        {
            get
            {
                Require.Enumerating(next > 0);
                return current;
            }
        }

        void IEnumerator.Reset()
        {
            Require.Unmodified(dictionary.table.Version, version);
            this = new Enumerator(dictionary, givesEntries != 0);
        }
    }

    // ---- The interfaces ----

    ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys;
    ICollection<TValue> IDictionary<TKey, TValue>.Values => Values;
    IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;
    IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;
    bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => false;
    void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> item) => Add(item.Key, item.Value);
    bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> item) => Has(item);
    bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> item) =>
        Has(item) && Remove(item.Key);

    bool Has(KeyValuePair<TKey, TValue> pair) =>
        TryGetValue(pair.Key, out var value) && Intrinsics.Equal(value, pair.Value);

    void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int index)
    {
        Require.Room(array, index, Count);
        foreach (var pair in this) array[index++] = pair;
    }

    IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => Boxed();
    IEnumerator IEnumerable.GetEnumerator() => Boxed();

    IEnumerator<KeyValuePair<TKey, TValue>> Boxed() =>
        Count == 0 ? EmptyEnumerator<KeyValuePair<TKey, TValue>>.Instance : GetEnumerator();

    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;
    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<KeyValuePair<TKey, TValue>>(this, array, index);
    bool IDictionary.IsFixedSize => false;
    bool IDictionary.IsReadOnly => false;
    ICollection IDictionary.Keys => Keys;
    ICollection IDictionary.Values => Values;
    IDictionaryEnumerator IDictionary.GetEnumerator() => new Enumerator(this, true);
    bool IDictionary.Contains(object key) => Require.NotNull(key, "key") is TKey typed && ContainsKey(typed);
    void IDictionary.Add(object key, object value) => Add(AsKey(key), AsValue(value));

    void IDictionary.Remove(object key)
    {
        if (Require.NotNull(key, "key") is TKey typed) Remove(typed);
    }

    object IDictionary.this[object key]
    {
        get => Require.NotNull(key, "key") is TKey typed && TryGetValue(typed, out var value) ? (object)value : null;
        set => this[AsKey(key)] = AsValue(value);
    }

    static TKey AsKey(object key) => Untyped.As<TKey>(key, "key", "key");
    static TValue AsValue(object value) => Untyped.As<TValue>(value, "value", "value");
}
