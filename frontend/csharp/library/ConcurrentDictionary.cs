// A dictionary that may be changed while it is enumerated, or from inside one of its own callbacks.
using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Collections.Concurrent;

public class ConcurrentDictionary<TKey, TValue> : IDictionary<TKey, TValue>, IReadOnlyDictionary<TKey, TValue>
{
    const int Processors = 2, DefaultCapacity = 31;

    StripedTable<TKey, TValue> table;
    readonly IEqualityComparer<TKey> comparer; // Null for the default.
    readonly int initialCapacity;
    readonly bool addsLocks;

    public ConcurrentDictionary() : this((IEqualityComparer<TKey>)null) { }
    public ConcurrentDictionary(int concurrencyLevel, int capacity) : this(concurrencyLevel, capacity, null) { }
    public ConcurrentDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection) : this(collection, null) { }

    public ConcurrentDictionary(IEqualityComparer<TKey> comparer) : this(Processors, DefaultCapacity, comparer) =>
        addsLocks = true;

    public ConcurrentDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer)
        : this(Processors, CapacityFor(collection), comparer)
    {
        addsLocks = true;
        foreach (var pair in Require.NotNull(collection, "collection"))
            if (!TryAdd(pair.Key, pair.Value)) throw new ArgumentException("The source argument contains duplicate keys.");
    }

    public ConcurrentDictionary(int concurrencyLevel, int capacity, IEqualityComparer<TKey> comparer)
    {
        if (concurrencyLevel == -1) concurrencyLevel = Processors;
        Require.InRange(concurrencyLevel > 0, "concurrencyLevel",
                        "The concurrencyLevel argument must be positive, or -1 to indicate a default level.");
        Require.NotNegative(capacity, "capacity");
        initialCapacity = Math.Max(capacity, concurrencyLevel);
        table = new StripedTable<TKey, TValue>(initialCapacity, concurrencyLevel);
        this.comparer = comparer is GenericEqualityComparer<TKey> ? null : comparer;
    }

    public int Count => table.Count;
    public bool IsEmpty => Count == 0;
    public IEqualityComparer<TKey> Comparer => comparer ?? EqualityComparer<TKey>.Default;

    public ICollection<TKey> Keys
    {
        get
        {
            TKey[] keys = NewArray<TKey>();
            var walk = new Walk(table);
            for (int i = 0; walk.MoveNext(); i++) keys[i] = walk.Link.Key;
            return ReadOnly(keys);
        }
    }

    public ICollection<TValue> Values
    {
        get
        {
            TValue[] values = NewArray<TValue>();
            var walk = new Walk(table);
            for (int i = 0; walk.MoveNext(); i++) values[i] = walk.Link.Value;
            return ReadOnly(values);
        }
    }

    public TValue this[TKey key]
    {
        get => TryGetValue(key, out TValue value) ? value
            : throw new KeyNotFoundException($"The given key '{key}' was not present in the dictionary.");
        set
        {
            int hash = HashOf(key);
            if (Find(key, hash) is { } link) Overwrite(link, value);
            else Insert(key, value, hash);
        }
    }

    public bool ContainsKey(TKey key) => Find(key, HashOf(key)) != null;
    public bool TryAdd(TKey key, TValue value) => FindOrInsert(key, value, HashOf(key)) == null;
    public bool TryGetValue(TKey key, out TValue value) => Peek(key, HashOf(key), out value);

    public bool TryUpdate(TKey key, TValue newValue, TValue comparisonValue) =>
        TryUpdate(key, newValue, comparisonValue, HashOf(key));

    public bool TryRemove(TKey key, out TValue value)
    {
        var link = Find(key, HashOf(key));
        value = link == null ? default : link.Value;
        if (link != null) table.Remove(link);
        return link != null;
    }

    public bool TryRemove(KeyValuePair<TKey, TValue> item)
    {
        var link = Find(item.Key, HashOf(item.Key));
        if (link == null || !Intrinsics.Equal(item.Value, link.Value)) return false;
        table.Remove(link);
        return true;
    }

    public void Clear()
    {
        if (!IsEmpty) table = table.Emptied(initialCapacity);
    }

    // ---- A factory may itself change the dictionary, so these look again after calling one ----

    public TValue GetOrAdd(TKey key, TValue value)
    {
        int hash = HashOf(key);
        return Find(key, hash) is { } link ? link.Value : Settle(key, value, hash);
    }

    public TValue GetOrAdd(TKey key, Func<TKey, TValue> valueFactory)
    {
        int hash = HashOf(key);
        if (valueFactory == null) throw new ArgumentNullException("valueFactory");
        return Find(key, hash) is { } link ? link.Value : Settle(key, valueFactory(key), hash);
    }

    public TValue GetOrAdd<TArg>(TKey key, Func<TKey, TArg, TValue> valueFactory, TArg factoryArgument)
    {
        int hash = HashOf(key);
        if (valueFactory == null) throw new ArgumentNullException("valueFactory");
        return Find(key, hash) is { } link ? link.Value : Settle(key, valueFactory(key, factoryArgument), hash);
    }

    public TValue AddOrUpdate(TKey key, TValue addValue, Func<TKey, TValue, TValue> updateValueFactory)
    {
        int hash = HashOf(key);
        Require.NotNull(updateValueFactory, "updateValueFactory");
        while (true)
        {
            bool isPresent = Peek(key, hash, out TValue old);
            TValue value = isPresent ? updateValueFactory(key, old) : addValue;
            if (TryCommit(key, hash, isPresent, old, value)) return value;
        }
    }

    public TValue AddOrUpdate(TKey key, Func<TKey, TValue> addValueFactory, Func<TKey, TValue, TValue> updateValueFactory)
    {
        int hash = HashOf(key);
        Require.NotNull(addValueFactory, "addValueFactory");
        Require.NotNull(updateValueFactory, "updateValueFactory");
        while (true)
        {
            bool isPresent = Peek(key, hash, out TValue old);
            TValue value = isPresent ? updateValueFactory(key, old) : addValueFactory(key);
            if (TryCommit(key, hash, isPresent, old, value)) return value;
        }
    }

    public TValue AddOrUpdate<TArg>(TKey key, Func<TKey, TArg, TValue> addValueFactory,
                                    Func<TKey, TValue, TArg, TValue> updateValueFactory, TArg factoryArgument)
    {
        int hash = HashOf(key);
        Require.NotNull(addValueFactory, "addValueFactory");
        Require.NotNull(updateValueFactory, "updateValueFactory");
        while (true)
        {
            bool isPresent = Peek(key, hash, out TValue old);
            TValue value =
                isPresent ? updateValueFactory(key, old, factoryArgument) : addValueFactory(key, factoryArgument);
            if (TryCommit(key, hash, isPresent, old, value)) return value;
        }
    }

    // ---- As a collection ----

    public KeyValuePair<TKey, TValue>[] ToArray()
    {
        var pairs = NewArray<KeyValuePair<TKey, TValue>>();
        CopyPairs(pairs, 0);
        return pairs;
    }

    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => new Enumerator(this);
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;
    IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;
    bool IDictionary<TKey, TValue>.Remove(TKey key) => TryRemove(key, out _);
    void IDictionary<TKey, TValue>.Add(TKey key, TValue value) => AddNew(key, value);
    bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => false;
    void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> item) => AddNew(item.Key, item.Value);
    bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> item) => TryRemove(item);

    bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> item) =>
        TryGetValue(item.Key, out TValue value) && Intrinsics.Equal(value, item.Value);

    void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int index)
    {
        Require.Room(array, index, Count);
        CopyPairs(array, index);
    }

    // ---- Helpers ----

    // .NET replaces an entry whose value it cannot write in one step.
    static bool IsWrittenAtOnce =>
        Intrinsics.IsReference<TValue>() ||
        default(TValue) is int or long or double or bool or char or float or byte or sbyte or short or ushort or uint
                        or ulong or Enum;

    static int CapacityFor(IEnumerable<KeyValuePair<TKey, TValue>> collection) =>
        Math.Max(DefaultCapacity, collection is IReadOnlyCollection<KeyValuePair<TKey, TValue>> all ? all.Count : 0);

    static ICollection<T> ReadOnly<T>(T[] items) =>
        items.Length == 0 ? ReadOnlyCollection<T>.Empty : new ReadOnlyCollection<T>(items);

    T[] NewArray<T>() => IsEmpty ? Array.Empty<T>() : new T[Count];

    int HashOf(TKey key)
    {
        Require.Key(key);
        if (default(TKey) == null && key is string text && typeof(TKey) == typeof(string))
        {
            if (comparer == null || comparer == StringComparer.Ordinal) return RepeatableTextHash.Of(text, false);
            if (comparer == StringComparer.OrdinalIgnoreCase) return RepeatableTextHash.Of(text, true);
        }
        return comparer == null ? Intrinsics.Hash(key) : comparer.GetHashCode(key);
    }

    ChainLink<TKey, TValue> Find(TKey key, int hash)
    {
        for (var link = table.Buckets[table.BucketOf(hash)]; link != null; link = link.Next)
            if (link.Hash == hash && (comparer?.Equals(link.Key, key) ?? Intrinsics.Equal(link.Key, key))) return link;
        return null;
    }

    void Insert(TKey key, TValue value, int hash)
    {
        if (table.Add(new ChainLink<TKey, TValue>(key, value, hash))) table = table.Relieved(addsLocks);
    }

    // Gives null if the key was new.
    ChainLink<TKey, TValue> FindOrInsert(TKey key, TValue value, int hash)
    {
        var link = Find(key, hash);
        if (link == null) Insert(key, value, hash);
        return link;
    }

    TValue Settle(TKey key, TValue value, int hash) => FindOrInsert(key, value, hash) is { } link ? link.Value : value;

    void AddNew(TKey key, TValue value)
    {
        if (!TryAdd(key, value)) throw new ArgumentException("The key already existed in the dictionary.");
    }

    void Overwrite(ChainLink<TKey, TValue> link, TValue value)
    {
        if (IsWrittenAtOnce) link.Value = value;
        else table.Replace(link, new ChainLink<TKey, TValue>(link.Key, value, link.Hash) { Next = link.Next });
    }

    bool Peek(TKey key, int hash, out TValue value)
    {
        var link = Find(key, hash);
        value = link == null ? default : link.Value;
        return link != null;
    }

    bool TryUpdate(TKey key, TValue value, TValue expected, int hash)
    {
        var link = Find(key, hash);
        if (link == null || !Intrinsics.Equal(link.Value, expected)) return false;
        Overwrite(link, value);
        return true;
    }

    // Stores the value, unless the entry has changed since it was seen.
    bool TryCommit(TKey key, int hash, bool wasPresent, TValue seen, TValue value) =>
        wasPresent ? TryUpdate(key, value, seen, hash) : FindOrInsert(key, value, hash) == null;

    void CopyPairs(KeyValuePair<TKey, TValue>[] array, int index)
    {
        for (var walk = new Walk(table); walk.MoveNext();) array[index++] = walk.Pair;
    }

    struct Walk(StripedTable<TKey, TValue> table)
    {
        int nextBucket;
        public ChainLink<TKey, TValue> Link;

        public bool HasTable => table != null;
        public KeyValuePair<TKey, TValue> Pair => new KeyValuePair<TKey, TValue>(Link.Key, Link.Value);

        public bool MoveNext()
        {
            Link = Link?.Next;
            while (Link == null && nextBucket < table.Buckets.Length) Link = table.Buckets[nextBucket++];
            return Link != null;
        }
    }

    // It walks the table that the dictionary has at its first step.
    sealed class Enumerator(ConcurrentDictionary<TKey, TValue> dictionary) : IEnumerator<KeyValuePair<TKey, TValue>>
    {
        Walk walk;

        public KeyValuePair<TKey, TValue> Current { get; private set; }
        object IEnumerator.Current => Current;

        public bool MoveNext()
        {
            if (!walk.HasTable) walk = new Walk(dictionary.table);
            if (!walk.MoveNext()) return false;
            Current = walk.Pair;
            return true;
        }

        public void Reset() => walk = default;
        public void Dispose() { }
    }
}
