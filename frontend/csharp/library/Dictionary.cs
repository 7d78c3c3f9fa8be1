// Dictionaries and sets.
namespace System.Collections.Generic;

public readonly struct KeyValuePair<TKey, TValue>
{
    public readonly TKey Key;
    public readonly TValue Value;

    public KeyValuePair(TKey key, TValue value)
    {
        Key = key;
        Value = value;
    }

    public void Deconstruct(out TKey key, out TValue value)
    {
        key = Key;
        value = Value;
    }

    public override string ToString() => string.Format("[{0}, {1}]", Key, Value);
}

public static class KeyValuePair
{
    public static KeyValuePair<TKey, TValue> Create<TKey, TValue>(TKey key, TValue value) =>
        new KeyValuePair<TKey, TValue>(key, value);
}

public class Dictionary<TKey, TValue>
{
    internal HashTable<TKey, TValue> Table;
    KeyCollection<TKey, TValue> keys;
    ValueCollection<TKey, TValue> values;

    public Dictionary() : this(0, null) { }
    public Dictionary(int capacity) : this(capacity, null) { }
    public Dictionary(StringComparer comparer) : this(0, comparer) { }
    public Dictionary(int capacity, StringComparer comparer) =>
        Table = HashTable<TKey, TValue>.Create(capacity, comparer);

    public Dictionary(Dictionary<TKey, TValue> dictionary, StringComparer comparer = null)
        : this(dictionary.Count, comparer)
    {
        foreach (var pair in dictionary) Add(pair.Key, pair.Value);
    }

    public int Count => Table.Count;
    public KeyCollection<TKey, TValue> Keys => keys ??= new KeyCollection<TKey, TValue>(this);
    public ValueCollection<TKey, TValue> Values => values ??= new ValueCollection<TKey, TValue>(this);

    public TValue this[TKey key]
    {
        get
        {
            int at = Find(key);
            if (at < 0) throw new KeyNotFoundException($"The given key '{key}' was not present in the dictionary.");
            return Table.ValueAt(at);
        }
        set
        {
            int at = Find(key);
            if (at >= 0) Table.SetValueAt(at, value);
            else Table = Table.Added(key, value);
        }
    }

    public bool ContainsKey(TKey key) => Find(key) >= 0;
    public TValue GetValueOrDefault(TKey key) => GetValueOrDefault(key, default(TValue));

    public TValue GetValueOrDefault(TKey key, TValue defaultValue)
    {
        int at = Find(key);
        return at >= 0 ? Table.ValueAt(at) : defaultValue;
    }

    public bool TryGetValue(TKey key, out TValue value)
    {
        int at = Find(key);
        value = at >= 0 ? Table.ValueAt(at) : default(TValue);
        return at >= 0;
    }

    public bool ContainsValue(TValue value)
    {
        foreach (var pair in this)
            if (Intrinsics.Equal(pair.Value, value)) return true;
        return false;
    }

    public void Add(TKey key, TValue value)
    {
        if (!TryAdd(key, value))
            throw new ArgumentException($"An item with the same key has already been added. Key: {key}");
    }

    public bool TryAdd(TKey key, TValue value)
    {
        if (ContainsKey(key)) return false;
        Table = Table.Added(key, value);
        return true;
    }

    public bool Remove(TKey key) => Remove(key, out TValue value);

    public bool Remove(TKey key, out TValue value)
    {
        int at = Find(key);
        value = at >= 0 ? Table.ValueAt(at) : default(TValue);
        if (at >= 0) Table = Table.RemovedAt(at);
        return at >= 0;
    }

    public void Clear() => Table = Table.Cleared();

    public static implicit operator Snapshot<KeyValuePair<TKey, TValue>>(Dictionary<TKey, TValue> source)
    {
        var snapshot = new Snapshot<KeyValuePair<TKey, TValue>>(source.Count);
        int at = 0;
        foreach (var item in source) snapshot.Items[at++] = item;
        return snapshot;
    }

    internal int Version() => Table.Version;
    internal int Next(int cursor, int version) => Table.Next(cursor, version);
    internal KeyValuePair<TKey, TValue> At(int cursor) =>
        KeyValuePair.Create(Table.KeyAt(cursor), Table.ValueAt(cursor));

    int Find(TKey key)
    {
        Require.NotNull(key);
        return Table.Find(key);
    }
}

public class KeyCollection<TKey, TValue>(Dictionary<TKey, TValue> dictionary)
{
    public int Count => dictionary.Count;

    public bool Contains(TKey item) => dictionary.ContainsKey(item);

    public void CopyTo(TKey[] array, int index)
    {
        foreach (TKey key in this) array[index++] = key;
    }

    public static implicit operator Snapshot<TKey>(KeyCollection<TKey, TValue> source)
    {
        var snapshot = new Snapshot<TKey>(source.Count);
        int at = 0;
        foreach (var item in source) snapshot.Items[at++] = item;
        return snapshot;
    }

    internal int Version() => dictionary.Version();
    internal int Next(int cursor, int version) => dictionary.Next(cursor, version);
    internal TKey At(int cursor) => dictionary.Table.KeyAt(cursor);
}

public class ValueCollection<TKey, TValue>(Dictionary<TKey, TValue> dictionary)
{
    public int Count => dictionary.Count;

    public void CopyTo(TValue[] array, int index)
    {
        foreach (TValue value in this) array[index++] = value;
    }

    public static implicit operator Snapshot<TValue>(ValueCollection<TKey, TValue> source)
    {
        var snapshot = new Snapshot<TValue>(source.Count);
        int at = 0;
        foreach (var item in source) snapshot.Items[at++] = item;
        return snapshot;
    }

    internal int Version() => dictionary.Version();
    internal int Next(int cursor, int version) => dictionary.Next(cursor, version);
    internal TValue At(int cursor) => dictionary.Table.ValueAt(cursor);
}

// The value of a set's entries, which takes no room.
internal readonly struct Nothing { }

public class HashSet<T>
{
    HashTable<T, Nothing> table;

    public HashSet() : this(0) { }
    public HashSet(int capacity) => table = HashTable<T, Nothing>.Create(capacity, null);
    public HashSet(StringComparer comparer) => table = HashTable<T, Nothing>.Create(0, comparer);

    public HashSet(T[] collection, StringComparer comparer = null)
    {
        table = HashTable<T, Nothing>.Create(collection.Length, comparer);
        UnionWith(collection);
        table = table.Trimmed();
    }

    public HashSet(List<T> collection, StringComparer comparer = null)
    {
        table = HashTable<T, Nothing>.Create(collection.Count, comparer);
        UnionWith(collection);
        table = table.Trimmed();
    }

    public HashSet(HashSet<T> collection) : this(collection.Count) => UnionWith(collection);

    public int Count => table.Count;

    public bool Contains(T item) => table.Find(item) >= 0;
    public void Clear() => table = table.Cleared();

    public bool Add(T item)
    {
        if (Contains(item)) return false;
        table = table.Added(item, default(Nothing));
        return true;
    }

    public bool Remove(T item)
    {
        int at = table.Find(item);
        if (at >= 0) table = table.RemovedAt(at);
        // .NET forgets the gaps of a set that has become empty.
        if (at >= 0 && Count == 0) Clear();
        return at >= 0;
    }

    public int RemoveWhere(Predicate<T> match)
    {
        int before = Count;
        foreach (T item in this)
            if (match(item)) Remove(item);
        return before - Count;
    }

    public void UnionWith(T[] other)
    {
        for (var items = new ArrayEnumerator<T>(other); items.MoveNext();) Add(items.Current);
    }

    public void UnionWith(List<T> other)
    {
        for (var items = new ListEnumerator<T>(other); items.MoveNext();) Add(items.Current);
    }

    public void UnionWith(HashSet<T> other)
    {
        foreach (T item in other) Add(item);
    }

    public void ExceptWith(HashSet<T> other)
    {
        foreach (T item in other) Remove(item);
    }

    public void IntersectWith(HashSet<T> other)
    {
        // It is this set's comparer that says which of its items `other` has.
        bool[] isKept = Runtime.NewUncountedArray<bool>(table.Capacity);
        foreach (T item in other)
            if (table.Find(item) is >= 0 and var at) isKept[at] = true;
        foreach (T item in this)
            if (!isKept[table.Find(item)]) Remove(item);
    }

    public static implicit operator Snapshot<T>(HashSet<T> source)
    {
        var snapshot = new Snapshot<T>(source.Count);
        int at = 0;
        foreach (var item in source) snapshot.Items[at++] = item;
        return snapshot;
    }

    internal int Version() => table.Version;
    internal int Next(int cursor, int version) => table.Next(cursor, version);
    internal T At(int cursor) => table.KeyAt(cursor);
}
