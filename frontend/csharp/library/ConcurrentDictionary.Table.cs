// The chained hash table inside a concurrent dictionary. Its buckets decide the order of enumeration.
//
// .NET divides the buckets among locks, and grows the table when one lock guards more than its share of entries. It
// starts with a lock for each processor, so the sizes here are those of a machine with two.
using System.Collections.Generic;

namespace System.Collections.Concurrent;

internal sealed class ChainLink<TKey, TValue>(TKey key, TValue value, int hash)
{
    public readonly TKey Key = key;
    public readonly int Hash = hash;
    public TValue Value = value;
    public ChainLink<TKey, TValue> Next;
}

internal sealed class StripedTable<TKey, TValue>
{
    const int MostLocks = 1024;

    public readonly ChainLink<TKey, TValue>[] Buckets;
    readonly object[] locks; // They are never taken, and only have their size.
    readonly int[] entriesByLock;
    int share;
    public int Count;
    readonly long unused;

    public StripedTable(int capacity, int lockCount) : this(capacity, WithLocks(null, lockCount)) { }

    StripedTable(int capacity, object[] locks)
    {
        Buckets = new ChainLink<TKey, TValue>[Primes.AtLeast(capacity)];
        this.locks = locks;
        entriesByLock = new int[locks.Length];
        share = Math.Max(1, Buckets.Length / locks.Length);
    }

    public StripedTable<TKey, TValue> Emptied(int capacity) => new StripedTable<TKey, TValue>(capacity, locks);
    public int BucketOf(int hash) => (int)((uint)hash % (uint)Buckets.Length);

    // Gives whether the table is now crowded.
    public bool Add(ChainLink<TKey, TValue> link)
    {
        int bucket = BucketOf(link.Hash);
        link.Next = Buckets[bucket];
        Buckets[bucket] = link;
        Count++;
        return ++entriesByLock[bucket % locks.Length] > share;
    }

    // The link keeps its `Next`, for an enumerator that stands on it.
    public void Remove(ChainLink<TKey, TValue> link)
    {
        Replace(link, link.Next);
        Count--;
        entriesByLock[BucketOf(link.Hash) % locks.Length]--;
    }

    public void Replace(ChainLink<TKey, TValue> link, ChainLink<TKey, TValue> replacement)
    {
        ref ChainLink<TKey, TValue> slot = ref Buckets[BucketOf(link.Hash)];
        while (slot != link) slot = ref slot.Next;
        slot = replacement;
    }

    // A table that is crowded but mostly empty has uneven hashes, and more buckets would not help.
    public StripedTable<TKey, TValue> Relieved(bool addsLocks)
    {
        if (Count < Buckets.Length / 4)
        {
            share *= 2;
            return this;
        }
        var larger = new StripedTable<TKey, TValue>(
            2 * Buckets.Length, addsLocks && locks.Length < MostLocks ? WithLocks(locks, 2 * locks.Length) : locks);
        foreach (ChainLink<TKey, TValue> head in Buckets)
            for (var link = head; link != null; link = link.Next)
                larger.Add(new ChainLink<TKey, TValue>(link.Key, link.Value, link.Hash));
        return larger;
    }

    static object[] WithLocks(object[] old, int count)
    {
        var locks = new object[count];
        for (int i = 1; i < count; i++) locks[i] = i < old?.Length ? old[i] : new object();
        return locks;
    }
}

// Unlike `GetHashCode`, the hash that .NET's tables give a string is the same on every run. Pairs of characters go
// into two lanes by turns, and a last pair with no partner into the second.
internal static class RepeatableTextHash
{
    public static int Of(string text, bool ignoresCase)
    {
        uint first = 0x15051505, second = first;
        for (int at = 0; at < text.Length; at += 2)
        {
            uint pair = UnitAt(text, at, ignoresCase) | UnitAt(text, at + 1, ignoresCase) << 16;
            if (at % 4 == 0 && at + 2 < text.Length) first = Mixed(first, pair);
            else second = Mixed(second, pair);
        }
        return (int)(first + second * 1566083941);
    }

    static uint Mixed(uint lane, uint pair) => ((lane << 5 | lane >> 27) + lane) ^ pair;

    static uint UnitAt(string text, int at, bool ignoresCase)
    {
        char unit = at < text.Length ? text[at] : '\0';
        return ignoresCase ? (uint)char.ToUpperInvariant(unit) | 0x20 : unit;
    }
}
