// Values by key, in Andersson's balanced tree. The objects have the sizes of those in .NET's red-black tree.
namespace System.Collections.Generic;

public class SortedDictionary<TKey, TValue> : SortedMap<TKey, TValue>
{
    // A left child is one level below its parent. A right child may be on the same level, but not its own right child.
    sealed class Node
    {
        public KeyValuePair<TKey, TValue> Pair;
        public Node Left, Right;
        public byte Level = 1;
    }

    Node root;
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
        Node node = Find(key);
        value = node != null ? node.Pair.Value : default(TValue);
        return node != null;
    }

    public override bool Remove(TKey key)
    {
        Version++;
        if (Find(key) == null) return false;
        root = Without(root, key);
        Size--;
        return true;
    }

    public override void Clear()
    {
        root = null;
        Size = 0;
        Version++;
    }

    internal override bool Put(TKey key, TValue value, bool replaces)
    {
        Node node = Find(key);
        Version++;
        if (node == null)
        {
            root = With(root, new KeyValuePair<TKey, TValue>(key, value));
            Size++;
        }
        else if (replaces) node.Pair = new KeyValuePair<TKey, TValue>(node.Pair.Key, value);
        return node == null;
    }

    internal override Exception Duplicate(TKey key, TValue value) =>
        new ArgumentException($"An item with the same key has already been added. Key: [{key}, {value}]");

    internal override IEnumerator<KeyValuePair<TKey, TValue>> Pairs() => GetEnumerator();
    internal override ICollection<TKey> KeyView => Keys;
    internal override ICollection<TValue> ValueView => Values;

    // ---- The tree ----

    Node Find(TKey key)
    {
        Require.Key(key);
        Node node = root;
        for (int order; node != null && (order = Comparer.Compare(key, node.Pair.Key)) != 0;)
            node = order < 0 ? node.Left : node.Right;
        return node;
    }

    Node With(Node node, KeyValuePair<TKey, TValue> pair)
    {
        if (node == null) return new Node { Pair = pair };
        if (Comparer.Compare(pair.Key, node.Pair.Key) < 0) node.Left = With(node.Left, pair);
        else node.Right = With(node.Right, pair);
        return Split(Skew(node));
    }

    Node Without(Node node, TKey key)
    {
        int order = Comparer.Compare(key, node.Pair.Key);
        if (order < 0) node.Left = Without(node.Left, key);
        else if (order > 0) node.Right = Without(node.Right, key);
        else if (node.Left == null) return node.Right;
        else node.Right = WithoutFirst(node.Right, node);
        return Lowered(node);
    }

    static Node WithoutFirst(Node node, Node heir)
    {
        if (node.Left == null)
        {
            heir.Pair = node.Pair;
            return node.Right;
        }
        node.Left = WithoutFirst(node.Left, heir);
        return Lowered(node);
    }

    // Restores the levels after a child has sunk.
    static Node Lowered(Node node)
    {
        node.Level = (byte)(Math.Min(LevelOf(node.Left), LevelOf(node.Right)) + 1);
        if (LevelOf(node.Right) > node.Level) node.Right.Level = node.Level;
        node = Skew(node);
        node.Right = Skew(node.Right);
        if (node.Right != null) node.Right.Right = Skew(node.Right.Right);
        node = Split(node);
        node.Right = Split(node.Right);
        return node;
    }

    static int LevelOf(Node node) => node == null ? 0 : node.Level;

    static Node Skew(Node node)
    {
        if (node == null || LevelOf(node.Left) != node.Level) return node;
        Node top = node.Left;
        node.Left = top.Right;
        top.Right = node;
        return top;
    }

    static Node Split(Node node)
    {
        if (node == null || node.Right == null || LevelOf(node.Right.Right) != node.Level) return node;
        Node top = node.Right;
        node.Right = top.Left;
        top.Left = node;
        top.Level++;
        return top;
    }

    // ---- Enumerating ----

    public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
    {
        readonly SortedDictionary<TKey, TValue> dictionary;
        readonly Stack<Node> ahead;
        readonly int version;
        Node current;

        internal Enumerator(SortedDictionary<TKey, TValue> dictionary)
        {
            this.dictionary = dictionary;
            version = dictionary.Version;
            int height = 0;
            for (int size = dictionary.Size + 1; size > 1; size >>= 1) height += 2;
            ahead = new Stack<Node>(height);
            Descend(dictionary.root);
        }

        public KeyValuePair<TKey, TValue> Current => current != null ? current.Pair : default;
        object IEnumerator.Current => Untyped.Current(Current, current != null);
        public void Dispose() { }
        void IEnumerator.Reset() => Restart();
        internal void Restart() => this = new Enumerator(dictionary);

        public bool MoveNext()
        {
            Require.UnmodifiedSinceStart(dictionary.Version, version);
            if (ahead.TryPop(out current)) Descend(current.Right);
            return current != null;
        }

        void Descend(Node node)
        {
            for (; node != null; node = node.Left) ahead.Push(node);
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
