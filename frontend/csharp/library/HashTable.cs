// The chained hash table inside a dictionary or a set. Its arrays have the sizes of .NET's, and its entries their
// order: the order of insertion, except that a new entry fills the gap that was made last.
namespace System.Collections.Generic;

internal readonly struct HashEntry<TKey, TValue>
{
    // `Next` is the next entry of the bucket, or -1. In a gap it is below that: see `HashTable.FlipGap`.
    public readonly int Hash, Next;
    public readonly TKey Key;
    public readonly TValue Value;

    public HashEntry(int hash, int next, TKey key, TValue value)
    {
        Hash = hash;
        Next = next;
        Key = key;
        Value = value;
    }

    public HashEntry<TKey, TValue> Before(int next) => new HashEntry<TKey, TValue>(Hash, next, Key, Value);
}

// A value, so that its owner is one object. A change gives a new table that shares the arrays.
internal readonly struct HashTable<TKey, TValue>
{
    readonly int[] buckets; // One more than the first entry of each.
    readonly HashEntry<TKey, TValue>[] entries;
    readonly StringComparer comparer;
    readonly long size;
    readonly int used, lastGap;
    public readonly int Count, Version;

    HashTable(int[] buckets, HashEntry<TKey, TValue>[] entries, StringComparer comparer, int used, int lastGap,
              int count, int version)
    {
        this.buckets = buckets;
        this.entries = entries;
        this.comparer = comparer;
        this.used = used;
        this.lastGap = lastGap;
        size = buckets == null ? 0 : buckets.Length;
        Count = count;
        Version = version;
    }

    public static HashTable<TKey, TValue> Create(int capacity, StringComparer comparer)
    {
        Require.NotNegative(capacity);
        var empty = new HashTable<TKey, TValue>(null, null, comparer, 0, -1, 0, 0);
        return capacity == 0 ? empty : empty.Resized(capacity);
    }

    public int Capacity => (int)size;

    // A set that was made from a collection with many repeats shrinks.
    public HashTable<TKey, TValue> Trimmed() => Count > 0 && size / Count > 3 ? Resized(Count) : this;

    public TKey KeyAt(int index) => entries[index].Key;
    public TValue ValueAt(int index) => entries[index].Value;

    public void SetValueAt(int index, TValue value) =>
        entries[index] = new HashEntry<TKey, TValue>(entries[index].Hash, entries[index].Next, KeyAt(index), value);

    public int Next(int cursor, int version)
    {
        Require.Unmodified(Version, version);
        for (int i = cursor + 1; i < used; i++)
            if (entries[i].Next >= -1) return i;
        return -1;
    }

    public int Find(TKey key)
    {
        if (Count == 0) return -1;
        int hash = HashOf(key), at = buckets[BucketOf(hash)] - 1;
        while (at >= 0 && (entries[at].Hash != hash || !AreEqual(KeyAt(at), key))) at = entries[at].Next;
        return at;
    }

    // The key must be absent.
    public HashTable<TKey, TValue> Added(TKey key, TValue value)
    {
        if (Count == size) return Resized(2 * Count).Added(key, value);
        bool fillsGap = lastGap >= 0;
        int at = fillsGap ? lastGap : used, nextGap = fillsGap ? FlipGap(entries[at].Next) : -1;
        Link(at, new HashEntry<TKey, TValue>(HashOf(key), -1, key, value));
        return With(fillsGap ? used : used + 1, nextGap, Count + 1, Version + 1);
    }

    // As in .NET, removing does not disturb a `foreach`.
    public HashTable<TKey, TValue> RemovedAt(int index)
    {
        int bucket = BucketOf(entries[index].Hash), at = buckets[bucket] - 1, next = entries[index].Next;
        if (at == index) buckets[bucket] = next + 1;
        else
        {
            while (entries[at].Next != index) at = entries[at].Next;
            entries[at] = entries[at].Before(next);
        }
        entries[index] = new HashEntry<TKey, TValue>(0, FlipGap(lastGap), default(TKey), default(TValue));
        return With(used, index, Count - 1, Version);
    }

    public HashTable<TKey, TValue> Cleared()
    {
        if (used > 0)
        {
            Array.Clear(buckets);
            Array.Clear(entries, 0, used);
        }
        return With(0, -1, 0, Version);
    }

    // Turns the index of the gap before, or -1, into a number below -1, and back.
    static int FlipGap(int link) => -3 - link;

    HashTable<TKey, TValue> With(int used, int lastGap, int count, int version) =>
        new HashTable<TKey, TValue>(buckets, entries, comparer, used, lastGap, count, version);

    int HashOf(TKey key) =>
        comparer == null || Intrinsics.IsNull(key) ? Intrinsics.Hash(key) : comparer.GetHashCode(Intrinsics.Show(key));

    bool AreEqual(TKey a, TKey b) =>
        comparer == null ? Intrinsics.Equal(a, b) : comparer.Equals(Intrinsics.Show(a), Intrinsics.Show(b));

    int BucketOf(int hash) => (hash & int.MaxValue) % (int)size;

    void Link(int index, HashEntry<TKey, TValue> entry)
    {
        int bucket = BucketOf(entry.Hash);
        entries[index] = entry.Before(buckets[bucket] - 1);
        buckets[bucket] = index + 1;
    }

    // There are no gaps when a table grows.
    HashTable<TKey, TValue> Resized(int capacity)
    {
        int length = Primes.AtLeast(capacity);
        var larger = new HashTable<TKey, TValue>(new int[length], new HashEntry<TKey, TValue>[length], comparer, used,
                                                 -1, Count, Version);
        for (int i = 0; i < used; i++) larger.Link(i, entries[i]);
        return larger;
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
