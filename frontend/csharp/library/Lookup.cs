// Groups of elements by key. The objects and their arrays have the sizes of .NET's.
using System.Collections;
using System.Collections.Generic;

namespace System.Linq;

public interface IGrouping<out TKey, out TElement> : IEnumerable<TElement> { TKey Key { get; } }

public interface ILookup<TKey, TElement> : IEnumerable<IGrouping<TKey, TElement>>
{
    int Count { get; }
    IEnumerable<TElement> this[TKey key] { get; }
    bool Contains(TKey key);
}

public static class LookupExtensions
{
    public static ILookup<TKey, TSource> ToLookup<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector)
    {
        var lookup = new CollectionLookup<TKey, TSource>();
        foreach (TSource item in source) lookup.GroupFor(keySelector(item)).Append(item);
        return lookup;
    }

    public static ILookup<TKey, TElement> ToLookup<TSource, TKey, TElement>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector)
    {
        var lookup = new CollectionLookup<TKey, TElement>();
        foreach (TSource item in source) lookup.GroupFor(keySelector(item)).Append(elementSelector(item));
        return lookup;
    }
}

internal sealed class Grouping<TKey, TElement>(TKey key, int hash)
    : FixedCollection<TElement>, IGrouping<TKey, TElement>, IList<TElement>
{
    public readonly int Hash = hash;
    public Grouping<TKey, TElement> SameBucket, Later;
    TElement[] elements = new TElement[1];
    int count;

    public TKey Key { get; } = key;
    public override int Count => count;
    public override IEnumerator<TElement> GetEnumerator() => new Enumerator(this);
    public override void CopyTo(TElement[] array, int arrayIndex) => Array.Copy(elements, 0, array, arrayIndex, count);
    public int IndexOf(TElement item) => Array.IndexBetween(elements, item, 0, count);
    public void Insert(int index, TElement item) => throw new NotSupportedException();
    public void RemoveAt(int index) => throw new NotSupportedException();

    public TElement this[int index]
    {
        get => index >= 0 && index < count ? elements[index] : throw new ArgumentOutOfRangeException("index");
        set => throw new NotSupportedException();
    }

    public void Append(TElement element)
    {
        if (count == elements.Length) elements = Array.Resized(elements, 2 * count);
        elements[count++] = element;
    }

    sealed class Enumerator(Grouping<TKey, TElement> group) : IEnumerator<TElement>
    {
        int at = -1;

        public TElement Current => group.elements[at];
        object IEnumerator.Current => Current;
        public bool MoveNext() => at + 1 < group.count && ++at >= 0;
        public void Reset() => at = -1;
        public void Dispose() { }
    }
}

internal sealed class CollectionLookup<TKey, TElement>
    : FixedCollection<IGrouping<TKey, TElement>>, ILookup<TKey, TElement>,
      IReadOnlyCollection<IGrouping<TKey, TElement>>
{
    Grouping<TKey, TElement>[] buckets = new Grouping<TKey, TElement>[7];
    Grouping<TKey, TElement> first, last;
    int count;

    public override int Count => count;
    public bool Contains(TKey key) => Find(key, HashOf(key)) != null;
    public override IEnumerator<IGrouping<TKey, TElement>> GetEnumerator() => new Enumerator { Next = first };

    public IEnumerable<TElement> this[TKey key] =>
        (IEnumerable<TElement>)Find(key, HashOf(key)) ?? Array.Empty<TElement>();

    public override void CopyTo(IGrouping<TKey, TElement>[] array, int arrayIndex)
    {
        Require.Room(array, arrayIndex, count);
        for (var group = first; group != null; group = group.Later) array[arrayIndex++] = group;
    }

    public Grouping<TKey, TElement> GroupFor(TKey key)
    {
        int hash = HashOf(key);
        Grouping<TKey, TElement> found = Find(key, hash);
        if (found != null) return found;
        if (count++ == buckets.Length)
        {
            buckets = new Grouping<TKey, TElement>[2 * buckets.Length + 1];
            for (var group = first; group != null; group = group.Later) Link(group);
        }
        var added = new Grouping<TKey, TElement>(key, hash);
        Link(added);
        if (last == null) first = added;
        else last.Later = added;
        return last = added;
    }

    static int HashOf(TKey key) => Intrinsics.Hash(key) & int.MaxValue;

    Grouping<TKey, TElement> Find(TKey key, int hash)
    {
        Grouping<TKey, TElement> group = buckets[hash % buckets.Length];
        while (group != null && (group.Hash != hash || !Intrinsics.Equal(group.Key, key))) group = group.SameBucket;
        return group;
    }

    void Link(Grouping<TKey, TElement> group)
    {
        group.SameBucket = buckets[group.Hash % buckets.Length];
        buckets[group.Hash % buckets.Length] = group;
    }

    sealed class Enumerator : IEnumerator<IGrouping<TKey, TElement>>
    {
        public Grouping<TKey, TElement> Next;
        Grouping<TKey, TElement> current;
        readonly long unused1, unused2; // Gives the object the size of .NET's iterator.

        public IGrouping<TKey, TElement> Current => current;
        object IEnumerator.Current => current;
        public void Reset() => throw new NotSupportedException();
        public void Dispose() { }

        public bool MoveNext()
        {
            if (Next == null) return false;
            current = Next;
            Next = current.Later;
            return true;
        }
    }
}
