// A hash table of distinct items. As in .NET, an operation with another set that has the same comparer allocates no
// enumerator where it can ask that set instead.
namespace System.Collections.Generic;

public class HashSet<T> : ICollection<T>, ISet<T>, IReadOnlyCollection<T>, IReadOnlySet<T>
{
    HashTable<T, Member<T>> table;

    public HashSet() : this(0, null) { }
    public HashSet(int capacity) : this(capacity, null) { }
    public HashSet(IEqualityComparer<T> comparer) : this(0, comparer) { }
    public HashSet(int capacity, IEqualityComparer<T> comparer) => table = new(capacity, comparer);
    public HashSet(IEnumerable<T> collection) : this(collection, null) { }

    public HashSet(IEnumerable<T> collection, IEqualityComparer<T> comparer) : this(0, comparer)
    {
        Require.Collection(collection);
        if (AsPeer(collection) is HashSet<T> peer)
        {
            CopyFrom(peer);
            return;
        }
        if (collection is ICollection<T> counted && counted.Count is > 0 and var count) table.Resize(count);
        foreach (T item in collection) Add(item);
        // A collection with many repeats leaves too much room.
        if (Count > 0 && Capacity / Count > 3) TrimExcess();
    }

    public int Count => table.Count;
    public int Capacity => table.Capacity;
    public IEqualityComparer<T> Comparer => table.Comparer ?? EqualityComparer<T>.Default;

    public bool Contains(T item) => table.Find(item) >= 0;
    public bool Add(T item) => table.Add(new Member<T> { Key = item }) < 0;
    public void Clear() => table.Clear();
    public int EnsureCapacity(int capacity) => table.EnsureCapacity(capacity);
    public void TrimExcess() => table.Trim();
    public Enumerator GetEnumerator() => new Enumerator(this);

    public bool TryGetValue(T equalValue, out T actualValue)
    {
        int at = table.Find(equalValue);
        actualValue = at >= 0 ? ItemAt(at) : default(T);
        return at >= 0;
    }

    public bool Remove(T item)
    {
        int at = table.Find(item);
        if (at >= 0) table.RemoveAt(at);
        return at >= 0;
    }

    public int RemoveWhere(Predicate<T> match)
    {
        Require.Match(match);
        int removed = 0;
        for (int at = table.Next(0); at >= 0; at = table.Next(at + 1))
        {
            T item = ItemAt(at);
            if (match(item) && Remove(item)) removed++;
        }
        return removed;
    }

    public void CopyTo(T[] array) => CopyTo(array, 0);

    public void CopyTo(T[] array, int arrayIndex)
    {
        Require.NotNegative(arrayIndex, "arrayIndex");
        Require.Room(array, arrayIndex, Count);
        foreach (T item in this) array[arrayIndex++] = item;
    }

    // ---- Combining ----

    public void UnionWith(IEnumerable<T> other)
    {
        foreach (T item in Require.NotNull(other, "other")) Add(item);
    }

    public void ExceptWith(IEnumerable<T> other)
    {
        if (IsThis(other)) Clear();
        if (Count == 0) return;
        foreach (T item in other) Remove(item);
    }

    public void IntersectWith(IEnumerable<T> other)
    {
        if (IsThis(other) || Count == 0) return;
        if (IsEmpty(other))
        {
            Clear();
            return;
        }
        HashSet<T> peer = AsPeer(other);
        bool[] isShared = peer == null ? Mark(other, false, out _, out _) : null;
        for (int at = table.Next(0); at >= 0; at = table.Next(at + 1))
            if (peer == null ? !isShared[at] : !peer.Contains(ItemAt(at))) table.RemoveAt(at);
    }

    public void SymmetricExceptWith(IEnumerable<T> other)
    {
        if (IsThis(other)) Clear();
        else if (Count == 0) UnionWith(other);
        else if (AsPeer(other) is HashSet<T> peer)
        {
            foreach (T item in peer)
                if (!Remove(item)) Add(item);
        }
        else Toggle(other);
    }

    // `other` may repeat an item, so what was here before is removed only at the end.
    void Toggle(IEnumerable<T> other)
    {
        bool[] wasHere = Runtime.NewUncountedArray<bool>(Capacity), goes = Runtime.NewUncountedArray<bool>(Capacity);
        for (int at = table.Next(0); at >= 0; at = table.Next(at + 1)) wasHere[at] = true;
        foreach (T item in other)
        {
            int at = table.Add(new Member<T> { Key = item });
            if (at >= 0 && at < goes.Length) goes[at] = wasHere[at];
        }
        for (int at = 0; at < goes.Length; at++)
            if (goes[at]) table.RemoveAt(at);
    }

    // ---- Comparing ----

    public bool IsSubsetOf(IEnumerable<T> other)
    {
        if (IsThis(other) || Count == 0) return true;
        if (other is ICollection<T> counted && counted.Count < Count) return false;
        if (AsPeer(other) is HashSet<T> peer) return IsWithin(peer);
        Mark(other, false, out int shared, out _);
        return shared == Count;
    }

    public bool IsProperSubsetOf(IEnumerable<T> other)
    {
        if (IsThis(other)) return false;
        if (other is ICollection<T> counted && (counted.Count <= Count || Count == 0)) return counted.Count > Count;
        if (AsPeer(other) is HashSet<T> peer) return IsWithin(peer);
        Mark(other, false, out int shared, out bool hasMore);
        return shared == Count && hasMore;
    }

    public bool IsSupersetOf(IEnumerable<T> other)
    {
        if (IsThis(other) || IsEmpty(other)) return true;
        if (AsPeer(other) is HashSet<T> peer && peer.Count > Count) return false;
        foreach (T item in other)
            if (!Contains(item)) return false;
        return true;
    }

    public bool IsProperSupersetOf(IEnumerable<T> other)
    {
        if (IsThis(other) || Count == 0) return false;
        if (IsEmpty(other)) return true;
        if (AsPeer(other) is HashSet<T> peer) return peer.Count < Count && peer.IsWithin(this);
        Mark(other, true, out int shared, out bool hasMore);
        return shared < Count && !hasMore;
    }

    public bool SetEquals(IEnumerable<T> other)
    {
        if (IsThis(other)) return true;
        if (other is ICollection<T> counted && (counted.Count < Count || Count == 0)) return counted.Count == Count;
        if (AsPeer(other) is HashSet<T> peer) return peer.Count == Count && IsWithin(peer);
        Mark(other, true, out int shared, out bool hasMore);
        return shared == Count && !hasMore;
    }

    public bool Overlaps(IEnumerable<T> other)
    {
        if (IsThis(other) || Count == 0) return Count > 0;
        foreach (T item in other)
            if (Contains(item)) return true;
        return false;
    }

    T ItemAt(int at) => table.Entries[at].Item.Key;
    bool IsThis(IEnumerable<T> other) => Require.NotNull(other, "other") == this;
    static bool IsEmpty(IEnumerable<T> other) => other is ICollection<T> counted && counted.Count == 0;

    HashSet<T> AsPeer(IEnumerable<T> other) =>
        other is HashSet<T> set && set.table.Comparer == table.Comparer ? set : null;

    bool IsWithin(HashSet<T> peer)
    {
        foreach (T item in this)
            if (!peer.Contains(item)) return false;
        return true;
    }

    // Which entries `other` has too, how many those are, and whether it has anything else.
    bool[] Mark(IEnumerable<T> other, bool stopsAtMore, out int shared, out bool hasMore)
    {
        bool[] isShared = Runtime.NewUncountedArray<bool>(Capacity);
        shared = 0;
        hasMore = false;
        foreach (T item in other)
        {
            int at = table.Find(item);
            if (at >= 0 && !isShared[at]) shared++;
            if (at >= 0) isShared[at] = true;
            else hasMore = true;
            if (hasMore && stopsAtMore) break;
        }
        return isShared;
    }

    // The copy keeps the size and the gaps of the original, unless that is mostly empty.
    void CopyFrom(HashSet<T> peer)
    {
        if (peer.Count == 0) return;
        table = peer.table;
        if (Capacity <= Primes.AtLeast(2 * (Count + 1))) table.Unshare();
        else table.Resize(Count);
    }

    bool ICollection<T>.IsReadOnly => false;
    void ICollection<T>.Add(T item) => Add(item);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => Boxed();
    IEnumerator IEnumerable.GetEnumerator() => Boxed();
    IEnumerator<T> Boxed() => Count == 0 ? EmptyEnumerator<T>.Instance : GetEnumerator();

    public struct Enumerator : IEnumerator<T>
    {
        readonly HashSet<T> set;
        readonly int version;
        int next; // -1 after the last item.
        T current;

        internal Enumerator(HashSet<T> set)
        {
            this.set = set;
            version = set.table.Version;
        }

        public T Current => current;
        public void Dispose() { }

        public bool MoveNext()
        {
            Require.Unmodified(set.table.Version, version);
            int at = next < 0 ? -1 : set.table.Next(next);
            next = at < 0 ? -1 : at + 1;
            current = at < 0 ? default(T) : set.ItemAt(at);
            return at >= 0;
        }

        object IEnumerator.Current => Untyped.Current(current, next > 0);

        void IEnumerator.Reset()
        {
            Require.Unmodified(set.table.Version, version);
            this = new Enumerator(set);
        }
    }
}
