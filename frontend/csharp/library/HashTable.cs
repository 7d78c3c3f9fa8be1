// The chained hash table inside a dictionary or a set. Its arrays have the sizes of .NET's, and its entries their
// order: the order of insertion, except that a new entry fills the gap that was made last.
namespace System.Collections.Generic;

internal interface IKeyed<TKey> { TKey Key { get; } }

// An item of a set.
internal struct Member<T> : IKeyed<T>
{
    public T Key { get; set; }
}

internal struct HashEntry<TItem>
{
    // `Next` is the next entry of the bucket, or -1. In a gap it is below that: see `HashTable.FlipGap`.
    public int Hash, Next;
    public TItem Item;
}

// A struct, so that its owner is one object. It calls a key's GetHashCode and Equals as often as .NET does, and
// changes nothing until they have returned.
internal struct HashTable<TKey, TItem> where TItem : struct, IKeyed<TKey>
{
    int[] buckets; // One more than the first entry of each.
    public HashEntry<TItem>[] Entries;
    public IEqualityComparer<TKey> Comparer; // Null for the default.
    long size;
    int used, lastGap;
    public int Count, Version;

    public HashTable(int capacity, IEqualityComparer<TKey> comparer)
    {
        if (capacity < 0)
            Intrinsics.Raise("ArgumentOutOfRangeException",
                             "Specified argument was out of the range of valid values. (Parameter 'capacity')");
        this = default;
        Comparer = comparer is GenericEqualityComparer<TKey> ? null : comparer;
        lastGap = -1;
        if (capacity > 0) Resize(capacity);
    }

    public int Capacity => (int)size;

    // The first entry from `index` on, or -1.
    public int Next(int index)
    {
        for (; index < used; index++)
            if (Entries[index].Next >= -1) return index;
        return -1;
    }

    public int Find(TKey key) => size == 0 ? -1 : Find(key, HashOf(key));

    // Gives the entry that has the item's key already, or the complement of the one that it adds.
    public int Add(TItem item)
    {
        int hash = HashOf(item.Key), at = size == 0 ? -1 : Find(item.Key, hash);
        if (at >= 0) return at;
        if (Count == size) Resize(2 * Count);
        at = lastGap >= 0 ? lastGap : used++;
        if (lastGap >= 0) lastGap = FlipGap(Entries[at].Next);
        Entries[at].Hash = hash;
        Entries[at].Item = item;
        Link(at);
        Count++;
        Version++;
        return ~at;
    }

    // As in .NET, removing does not disturb a `foreach`.
    public void RemoveAt(int index)
    {
        int bucket = BucketOf(Entries[index].Hash), at = buckets[bucket] - 1, next = Entries[index].Next;
        if (at == index) buckets[bucket] = next + 1;
        else
        {
            while (Entries[at].Next != index) at = Entries[at].Next;
            Entries[at].Next = next;
        }
        Entries[index].Item = default(TItem);
        Entries[index].Next = FlipGap(lastGap);
        lastGap = index;
        Count--;
    }

    public void Clear()
    {
        if (used == 0) return;
        Array.Erase(buckets, 0, buckets.Length);
        Array.Erase(Entries, 0, used);
        used = Count = 0;
        lastGap = -1;
    }

    // Gives a copy of another table arrays of its own.
    public void Unshare()
    {
        buckets = Array.Resized(buckets, Capacity);
        Entries = Array.Resized(Entries, Capacity);
    }

    public int EnsureCapacity(int capacity)
    {
        Require.InRange(capacity >= 0, "capacity", null);
        if (capacity > size) Resize(capacity);
        return Capacity;
    }

    public void Trim()
    {
        if (Primes.AtLeast(Count) >= size) return;
        Resize(Count);
        Version++;
    }

    // Closes the gaps.
    public void Resize(int capacity)
    {
        HashEntry<TItem>[] old = Entries;
        int length = Primes.AtLeast(capacity), end = used;
        buckets = new int[length];
        Entries = new HashEntry<TItem>[length];
        size = length;
        used = 0;
        lastGap = -1;
        for (int i = 0; i < end; i++)
        {
            if (old[i].Next < -1) continue;
            Entries[used] = old[i];
            Link(used++);
        }
    }

    int Find(TKey key, int hash)
    {
        int at = buckets[BucketOf(hash)] - 1;
        while (at >= 0 && (Entries[at].Hash != hash || !AreEqual(Entries[at].Item.Key, key))) at = Entries[at].Next;
        return at;
    }

    // Turns the index of the gap before, or -1, into a number below -1, and back.
    static int FlipGap(int link) => -3 - link;

    int HashOf(TKey key) =>
        Comparer == null || Intrinsics.IsNull(key) ? Intrinsics.Hash(key) : Comparer.GetHashCode(key);

    bool AreEqual(TKey a, TKey b) => Comparer == null ? Intrinsics.Equal(a, b) : Comparer.Equals(a, b);
    int BucketOf(int hash) => (hash & int.MaxValue) % (int)size;

    void Link(int index)
    {
        int bucket = BucketOf(Entries[index].Hash);
        Entries[index].Next = buckets[bucket] - 1;
        buckets[bucket] = index + 1;
    }
}

internal static class Primes
{
    // The lengths that .NET gives its tables, as text so that no array is allocated for them.
    const string Lengths =
        "3 7 11 17 23 29 37 47 59 71 89 107 131 163 197 239 293 353 431 521 631 761 919 1103 1327 1597 1931 2333 " +
        "2801 3371 4049 4861 5839 7013 8419 10103 12143 14591 17519 21023 25229 30293 36353 43627 52361 62851 75431 " +
        "90523 108631 130363 156437 187751 225307 270371 324449 389357 467237 560689 672827 807403 968897 1162687 " +
        "1395263 1674319 2009191 2411033 2893249 3471899 4166287 4999559 5999471 7199369 ";

    public static int AtLeast(int minimum)
    {
        int length = 0;
        foreach (char c in Lengths)
        {
            if (c == ' ' && length >= minimum) return length;
            length = c == ' ' ? 0 : length * 10 + c - '0';
        }
        length = minimum | 1;
        while (!IsOddPrime(length) || length % 101 == 1) length += 2;
        return length;
    }

    static bool IsOddPrime(int number)
    {
        for (long divisor = 3; divisor * divisor <= number; divisor += 2)
            if (number % divisor == 0) return false;
        return true;
    }
}
