// What SortedList and SortedDictionary share: all their interfaces, in terms of a few members.
// .NET has no such base class.
namespace System.Collections.Generic;

public abstract class SortedMap<TKey, TValue>
    : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>
{
    internal int Size, Version;

    internal SortedMap(IComparer<TKey> comparer) => Comparer = comparer ?? Comparer<TKey>.Default;

    public IComparer<TKey> Comparer { get; }
    public int Count => Size;

    public abstract bool TryGetValue(TKey key, out TValue value);
    public abstract bool Remove(TKey key);
    public abstract void Clear();
    // Gives whether the key is new.
    internal abstract bool Put(TKey key, TValue value, bool replaces);
    internal abstract Exception Duplicate(TKey key, TValue value);
    internal abstract IEnumerator<KeyValuePair<TKey, TValue>> Pairs();
    internal abstract ICollection<TKey> KeyView { get; }
    internal abstract ICollection<TValue> ValueView { get; }

    public TValue this[TKey key]
    {
        get => TryGetValue(key, out TValue value)
                   ? value
                   : throw new KeyNotFoundException($"The given key '{key}' was not present in the dictionary.");
        set => Put(key, value, true);
    }

    public void Add(TKey key, TValue value)
    {
        if (!Put(key, value, false)) throw Duplicate(key, value);
    }

    public bool ContainsKey(TKey key) => TryGetValue(key, out TValue value);

    public bool ContainsValue(TValue value)
    {
        for (var pairs = Pairs(); pairs.MoveNext();)
            if (Intrinsics.Equal(pairs.Current.Value, value)) return true;
        return false;
    }

    ICollection<TKey> IDictionary<TKey, TValue>.Keys => KeyView;
    ICollection<TValue> IDictionary<TKey, TValue>.Values => ValueView;
    IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => KeyView;
    IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => ValueView;
    bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => false;
    void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> item) => Add(item.Key, item.Value);
    bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> item) => Has(item);

    bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> item) =>
        Has(item) && Remove(item.Key);

    bool Has(KeyValuePair<TKey, TValue> pair) =>
        TryGetValue(pair.Key, out var value) && Intrinsics.Equal(value, pair.Value);

    void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int index) =>
        Untyped.CopyTo<KeyValuePair<TKey, TValue>>(this, array, index);

    IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() =>
        Size == 0 ? EmptyEnumerator<KeyValuePair<TKey, TValue>>.Instance : Pairs();

    IEnumerator IEnumerable.GetEnumerator() => Pairs();
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;
    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<KeyValuePair<TKey, TValue>>(this, array, index);
    bool IDictionary.IsFixedSize => false;
    bool IDictionary.IsReadOnly => false;
    ICollection IDictionary.Keys => (ICollection)KeyView;
    ICollection IDictionary.Values => (ICollection)ValueView;
    IDictionaryEnumerator IDictionary.GetEnumerator() => new Entries(Pairs());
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

    sealed class Entries(IEnumerator<KeyValuePair<TKey, TValue>> pairs) : IDictionaryEnumerator
    {
        public object Key => pairs.Current.Key;
        public object Value => pairs.Current.Value;
        public DictionaryEntry Entry => new DictionaryEntry(Key, Value);
        public object Current => Entry;
        public bool MoveNext() => pairs.MoveNext();
        public void Reset() => pairs.Reset();
    }
}
