// Distinct items in order, in a balanced tree.
namespace System.Collections.Generic;

public class SortedSet<T> : ISet<T>, ICollection<T>, ICollection, IReadOnlyCollection<T>, IReadOnlySet<T>
{
    SortedTree<T, Member<T>> tree;
    int count, version;
    readonly long unused; // Gives the object .NET's size.

    public SortedSet() : this(comparer: null) { }
    public SortedSet(IComparer<T> comparer) => Comparer = comparer ?? Comparer<T>.Default;
    public SortedSet(IEnumerable<T> collection) : this(collection, null) { }

    // As in .NET the items are sorted first, which decides which of several equal ones stays.
    public SortedSet(IEnumerable<T> collection, IComparer<T> comparer) : this(comparer)
    {
        if (AsPeer(collection) is SortedSet<T> peer)
        {
            AddUnder(peer.tree.Root);
            return;
        }
        T[] items = Sequence.Gather(collection, out int length);
        Sorter.Sort(items, 0, length, Comparer);
        for (int i = 0; i < length; i++) Add(items[i]);
    }

    public IComparer<T> Comparer { get; }
    public int Count => count;
    public T Min => End(isLast: false);
    public T Max => End(isLast: true);

    public virtual bool Contains(T item) => tree.Find(item, Comparer) != null;
    public Enumerator GetEnumerator() => new Enumerator(this, isBackwards: false);
    public void CopyTo(T[] array) => CopyTo(array, 0);

    public bool TryGetValue(T equalValue, out T actualValue)
    {
        var node = tree.Find(equalValue, Comparer);
        actualValue = node == null ? default : node.Item.Key;
        return node != null;
    }

    public bool Add(T item)
    {
        version++;
        if (tree.Find(item, Comparer) != null) return false;
        tree.Add(new Member<T> { Key = item }, Comparer);
        count++;
        return true;
    }

    public bool Remove(T item)
    {
        if (count > 0) version++;
        if (tree.Find(item, Comparer) == null) return false;
        tree.Remove(item, Comparer);
        count--;
        return true;
    }

    public virtual void Clear()
    {
        tree.Root = null;
        count = 0;
        version++;
    }

    public IEnumerable<T> Reverse()
    {
        for (var items = new Enumerator(this, isBackwards: true); items.MoveNext();) yield return items.Current;
    }

    public void CopyTo(T[] array, int index)
    {
        Require.Room(array, index, count);
        foreach (T item in this) array[index++] = item;
    }

    // ---- Combining ----

    public void UnionWith(IEnumerable<T> other)
    {
        if (IsThis(other)) return;
        foreach (T item in other)
            if (!Contains(item)) Add(item);
    }

    public void ExceptWith(IEnumerable<T> other)
    {
        if (IsThis(other)) Clear();
        if (count == 0) return;
        foreach (T item in other)
            if (Contains(item)) Remove(item);
    }

    // A set with the same order leaves this one's items, and any other sequence its own.
    public virtual void IntersectWith(IEnumerable<T> other)
    {
        if (IsThis(other) || count == 0) return;
        SortedSet<T> peer = AsPeer(other);
        var shared = new List<T>(count);
        foreach (T item in peer == null ? other : this)
            if ((peer ?? this).Contains(item)) shared.Add(item);
        Clear();
        foreach (T item in shared) Add(item);
    }

    public void SymmetricExceptWith(IEnumerable<T> other)
    {
        if (IsThis(other)) Clear();
        else if (count == 0) UnionWith(other);
        else
            foreach (T item in AsSet(other))
                if (!Remove(item)) Add(item);
    }

    // ---- Comparing ----

    public bool IsSubsetOf(IEnumerable<T> other) => IsThis(other) || count == 0 || AsSet(other).IsSupersetOf(this);
    public bool SetEquals(IEnumerable<T> other) => IsThis(other) || (AsSet(other) is var set && Surplus(set) == 0);
    public bool IsProperSubsetOf(IEnumerable<T> other) => !IsThis(other) && AsSet(other).Surplus(this) > 0;
    public bool IsProperSupersetOf(IEnumerable<T> other) => !IsThis(other) && count > 0 && Surplus(AsSet(other)) > 0;

    public bool IsSupersetOf(IEnumerable<T> other)
    {
        foreach (T item in Require.NotNull(other, "other"))
            if (!Contains(item)) return false;
        return true;
    }

    public bool Overlaps(IEnumerable<T> other)
    {
        if (IsThis(other) || count == 0) return count > 0;
        foreach (T item in other)
            if (Contains(item)) return true;
        return false;
    }

    // How many more items this has, or -1 if it lacks one of the other's.
    int Surplus(SortedSet<T> other) => IsSupersetOf(other) ? count - other.count : -1;

    bool IsThis(IEnumerable<T> other) => Require.NotNull(other, "other") == this;
    SortedSet<T> AsPeer(IEnumerable<T> other) => other is SortedSet<T> set && set.Comparer.Equals(Comparer) ? set : null;
    SortedSet<T> AsSet(IEnumerable<T> other) => AsPeer(other) ?? new SortedSet<T>(other, Comparer);

    void AddUnder(SortedTree<T, Member<T>>.Node node)
    {
        for (; node != null; node = node.Right)
        {
            AddUnder(node.Left);
            Add(node.Item.Key);
        }
    }

    T End(bool isLast)
    {
        T end = default;
        for (var node = tree.Root; node != null; node = isLast ? node.Right : node.Left) end = node.Item.Key;
        return end;
    }

    bool ICollection<T>.IsReadOnly => false;
    void ICollection<T>.Add(T item) => Add(item);
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;
    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<T>(this, array, index);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public struct Enumerator : IEnumerator<T>
    {
        readonly SortedSet<T> set;
        readonly Stack<SortedTree<T, Member<T>>.Node> ahead;
        readonly int version;
        readonly bool isBackwards;
        SortedTree<T, Member<T>>.Node current;

        internal Enumerator(SortedSet<T> set, bool isBackwards)
        {
            this.set = set;
            this.isBackwards = isBackwards;
            version = set.version;
            ahead = set.tree.BeginWalk(set.count, isBackwards);
        }

        public T Current => current != null ? current.Item.Key : default;
        object IEnumerator.Current => Untyped.Current(Current, current != null);
        public void Dispose() { }
        void IEnumerator.Reset() => this = new Enumerator(set, isBackwards);

        public bool MoveNext()
        {
            Require.UnmodifiedSinceStart(set.version, version);
            current = SortedTree<T, Member<T>>.Step(ahead, isBackwards);
            return current != null;
        }
    }
}
