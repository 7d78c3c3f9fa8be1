// Values by key, in a balanced tree.
namespace System.Collections.Generic;

public class SortedDictionary<TKey, TValue> : SortedMap<TKey, TValue>
{
    SortedTree<TKey, KeyValuePair<TKey, TValue>> tree;
    KeyCollection keys;
    ValueCollection values;
    // The room that .NET takes for a set and a comparer of pairs.
    readonly long unused1, unused2, unused3, unused4, unused5, unused6, unused7;

    public SortedDictionary() : base(null) { }
    public SortedDictionary(IComparer<TKey> comparer) : base(comparer) { }
    public SortedDictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }

    public SortedDictionary(IDictionary<TKey, TValue> dictionary, IComparer<TKey> comparer) : base(comparer)
    {
        foreach (var pair in Require.NotNull(dictionary, "dictionary")) Add(pair.Key, pair.Value);
    }

    public KeyCollection Keys => keys ??= new KeyCollection(this);
    public ValueCollection Values => values ??= new ValueCollection(this);
    public Enumerator GetEnumerator() => new Enumerator(this);

    public override bool TryGetValue(TKey key, out TValue value)
    {
        var node = Find(key);
        value = node != null ? node.Item.Value : default(TValue);
        return node != null;
    }

    public override bool Remove(TKey key)
    {
        Version++;
        if (Find(key) == null) return false;
        tree.Remove(key, Comparer);
        Size--;
        return true;
    }

    public override void Clear()
    {
        tree.Root = null;
        Size = 0;
        Version++;
    }

    internal override bool Put(TKey key, TValue value, bool replaces)
    {
        var node = Find(key);
        Version++;
        if (node == null)
        {
            tree.Add(new KeyValuePair<TKey, TValue>(key, value), Comparer);
            Size++;
        }
        else if (replaces) node.Item = new KeyValuePair<TKey, TValue>(node.Item.Key, value);
        return node == null;
    }

    internal override Exception Duplicate(TKey key, TValue value) =>
        new ArgumentException($"An item with the same key has already been added. Key: [{key}, {value}]");

    internal override IEnumerator<KeyValuePair<TKey, TValue>> Pairs() => GetEnumerator();
    internal override ICollection<TKey> KeyView => Keys;
    internal override ICollection<TValue> ValueView => Values;

    SortedTree<TKey, KeyValuePair<TKey, TValue>>.Node Find(TKey key)
    {
        Require.Key(key);
        return tree.Find(key, Comparer);
    }

    // ---- Enumerating ----

    public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
    {
        readonly SortedDictionary<TKey, TValue> dictionary;
        readonly Stack<SortedTree<TKey, KeyValuePair<TKey, TValue>>.Node> ahead;
        readonly int version;
        SortedTree<TKey, KeyValuePair<TKey, TValue>>.Node current;

        internal Enumerator(SortedDictionary<TKey, TValue> dictionary)
        {
            this.dictionary = dictionary;
            version = dictionary.Version;
            ahead = dictionary.tree.BeginWalk(dictionary.Size, isBackwards: false);
        }

        public KeyValuePair<TKey, TValue> Current => current != null ? current.Item : default;
        object IEnumerator.Current => Untyped.Current(Current, current != null);
        public void Dispose() { }
        void IEnumerator.Reset() => Restart();
        internal void Restart() => this = new Enumerator(dictionary);

        public bool MoveNext()
        {
            Require.UnmodifiedSinceStart(dictionary.Version, version);
            current = SortedTree<TKey, KeyValuePair<TKey, TValue>>.Step(ahead, isBackwards: false);
            return current != null;
        }
    }

    public sealed class KeyCollection : ICollection<TKey>, ICollection, IReadOnlyCollection<TKey>
    {
        readonly SortedDictionary<TKey, TValue> dictionary;

        public KeyCollection(SortedDictionary<TKey, TValue> dictionary) => this.dictionary = dictionary;

        public int Count => dictionary.Count;
        public Enumerator GetEnumerator() => new Enumerator(dictionary);
        public void CopyTo(TKey[] array, int index) => Untyped.CopyTo<TKey>(this, array, index);
        public bool Contains(TKey item) => dictionary.ContainsKey(item);

        bool ICollection<TKey>.IsReadOnly => true;
        void ICollection<TKey>.Add(TKey item) => throw Dictionary<TKey, TValue>.Mutating("key");
        bool ICollection<TKey>.Remove(TKey item) => throw Dictionary<TKey, TValue>.Mutating("key");
        void ICollection<TKey>.Clear() => throw Dictionary<TKey, TValue>.Mutating("key");
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => dictionary;
        void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<TKey>(this, array, index);
        IEnumerator<TKey> IEnumerable<TKey>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<TKey>
        {
            SortedDictionary<TKey, TValue>.Enumerator pairs;
            readonly int unused; // Gives its box .NET's size.

            internal Enumerator(SortedDictionary<TKey, TValue> dictionary) => pairs = dictionary.GetEnumerator();

            public TKey Current => pairs.Current.Key;
            object IEnumerator.Current => Current;
            public bool MoveNext() => pairs.MoveNext();
            public void Dispose() { }
            void IEnumerator.Reset() => pairs.Restart();
        }
    }

    public sealed class ValueCollection : ICollection<TValue>, ICollection, IReadOnlyCollection<TValue>
    {
        readonly SortedDictionary<TKey, TValue> dictionary;

        public ValueCollection(SortedDictionary<TKey, TValue> dictionary) => this.dictionary = dictionary;

        public int Count => dictionary.Count;
        public Enumerator GetEnumerator() => new Enumerator(dictionary);
        public void CopyTo(TValue[] array, int index) => Untyped.CopyTo<TValue>(this, array, index);
        bool ICollection<TValue>.Contains(TValue item) => dictionary.ContainsValue(item);

        bool ICollection<TValue>.IsReadOnly => true;
        void ICollection<TValue>.Add(TValue item) => throw Dictionary<TKey, TValue>.Mutating("value");
        bool ICollection<TValue>.Remove(TValue item) => throw Dictionary<TKey, TValue>.Mutating("value");
        void ICollection<TValue>.Clear() => throw Dictionary<TKey, TValue>.Mutating("value");
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => dictionary;
        void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<TValue>(this, array, index);
        IEnumerator<TValue> IEnumerable<TValue>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<TValue>
        {
            SortedDictionary<TKey, TValue>.Enumerator pairs;
            readonly int unused; // Gives its box .NET's size.

            internal Enumerator(SortedDictionary<TKey, TValue> dictionary) => pairs = dictionary.GetEnumerator();

            public TValue Current => pairs.Current.Value;
            object IEnumerator.Current => Current;
            public bool MoveNext() => pairs.MoveNext();
            public void Dispose() { }
            void IEnumerator.Reset() => pairs.Restart();
        }
    }
}
