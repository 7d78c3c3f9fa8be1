// A view of a dictionary that cannot change it.
using System.Collections.Generic;

namespace System.Collections.ObjectModel;

public class ReadOnlyDictionary<TKey, TValue> : IDictionary<TKey, TValue>, IReadOnlyDictionary<TKey, TValue>, ICollection
{
    readonly IDictionary<TKey, TValue> map;
    KeyCollection keys;
    ValueCollection values;

    public ReadOnlyDictionary(IDictionary<TKey, TValue> dictionary) => map = Require.NotNull(dictionary, "dictionary");

    public int Count => map.Count;
    public TValue this[TKey key] => map[key];
    public KeyCollection Keys => keys ??= new KeyCollection(map.Keys);
    public ValueCollection Values => values ??= new ValueCollection(map.Values);
    protected IDictionary<TKey, TValue> Dictionary => map;

    public bool ContainsKey(TKey key) => map.ContainsKey(key);
    public bool TryGetValue(TKey key, out TValue value) => map.TryGetValue(key, out value);
    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => map.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable)map).GetEnumerator();
    ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys;
    ICollection<TValue> IDictionary<TKey, TValue>.Values => Values;
    IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;
    IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;
    TValue IDictionary<TKey, TValue>.this[TKey key] { get => map[key]; set => throw Untyped.ReadOnly(); }
    void IDictionary<TKey, TValue>.Add(TKey key, TValue value) => throw Untyped.ReadOnly();
    bool IDictionary<TKey, TValue>.Remove(TKey key) => throw Untyped.ReadOnly();
    bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => true;
    bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> item) => map.Contains(item);
    void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> item) => throw Untyped.ReadOnly();
    bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> item) => throw Untyped.ReadOnly();
    void ICollection<KeyValuePair<TKey, TValue>>.Clear() => throw Untyped.ReadOnly();
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => map is ICollection untyped ? untyped.SyncRoot : this;
    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<KeyValuePair<TKey, TValue>>(this, array, index);

    void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int arrayIndex) =>
        map.CopyTo(array, arrayIndex);

    public sealed class KeyCollection : ReadOnlyView<TKey>
    {
        internal KeyCollection(ICollection<TKey> keys) : base(keys) { }
    }

    public sealed class ValueCollection : ReadOnlyView<TValue>
    {
        internal ValueCollection(ICollection<TValue> values) : base(values) { }
    }
}

// What the keys and the values share. .NET has no such base class.
public abstract class ReadOnlyView<T> : ICollection<T>, ICollection, IReadOnlyCollection<T>
{
    readonly ICollection<T> items;

    internal ReadOnlyView(ICollection<T> items) => this.items = items;

    public int Count => items.Count;
    public bool Contains(T item) => items.Contains(item);
    public void CopyTo(T[] array, int arrayIndex) => items.CopyTo(array, arrayIndex);
    public IEnumerator<T> GetEnumerator() => items.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable)items).GetEnumerator();
    bool ICollection<T>.IsReadOnly => true;
    void ICollection<T>.Add(T item) => throw Untyped.ReadOnly();
    bool ICollection<T>.Remove(T item) => throw Untyped.ReadOnly();
    void ICollection<T>.Clear() => throw Untyped.ReadOnly();
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => items is ICollection untyped ? untyped.SyncRoot : this;
    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<T>(this, array, index);
}
