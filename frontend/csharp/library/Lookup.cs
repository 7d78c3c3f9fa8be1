// Groups of elements by key. The objects and their arrays have the sizes of .NET's.
using System.Collections.Generic;

namespace System.Linq;

public class ILookup<TKey, TElement>
{
    class Group(TKey key, int hash, Group sameBucket)
    {
        public readonly TKey Key = key;
        public readonly int Hash = hash;
        public Group SameBucket = sameBucket, Earlier;
        TElement[] elements = new TElement[1];
        int count;

        public void Add(TElement element)
        {
            if (count == elements.Length) elements = Array.Resized(elements, 2 * count);
            elements[count++] = element;
        }
    }

    readonly EqualityComparer<TKey> comparer = EqualityComparer<TKey>.Default;
    Group[] buckets = new Group[7];
    Group latest;
    int count;

    internal ILookup() { }

    public int Count => count;
    public bool Contains(TKey key) => Find(key, comparer.GetHashCode(key)) != null;
    public override string ToString() => GetType().ToString();

    // In .NET this is an interface, and the class behind it depends on the source.
    public Type GetType()
    {
        Intrinsics.Refuse("the class of a lookup is");
        return null;
    }

    internal void Add(TKey key, TElement element)
    {
        int hash = comparer.GetHashCode(key);
        (Find(key, hash) ?? AddGroup(key, hash)).Add(element);
    }

    Group Find(TKey key, int hash)
    {
        Group group = buckets[BucketOf(hash)];
        while (group != null && (group.Hash != hash || !comparer.Equals(group.Key, key))) group = group.SameBucket;
        return group;
    }

    Group AddGroup(TKey key, int hash)
    {
        if (count++ == buckets.Length)
        {
            buckets = new Group[2 * buckets.Length + 1];
            for (Group group = latest; group != null; group = group.Earlier)
            {
                group.SameBucket = buckets[BucketOf(group.Hash)];
                buckets[BucketOf(group.Hash)] = group;
            }
        }
        return buckets[BucketOf(hash)] = latest = new Group(key, hash, buckets[BucketOf(hash)]) { Earlier = latest };
    }

    int BucketOf(int hash) => (hash & int.MaxValue) % buckets.Length;
}

public static class LookupExtensions
{
    public static ILookup<TKey, TSource> ToLookup<TSource, TKey>(this TSource[] source, Func<TSource, TKey> keySelector)
    {
        var lookup = new ILookup<TKey, TSource>();
        for (var items = new ArrayEnumerator<TSource>(source); items.MoveNext();)
            lookup.Add(keySelector(items.Current), items.Current);
        return lookup;
    }

    public static ILookup<TKey, TSource> ToLookup<TSource, TKey>(
        this List<TSource> source, Func<TSource, TKey> keySelector)
    {
        var lookup = new ILookup<TKey, TSource>();
        for (var items = new ListEnumerator<TSource>(source); items.MoveNext();)
            lookup.Add(keySelector(items.Current), items.Current);
        return lookup;
    }
}
