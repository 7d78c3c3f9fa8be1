// Groups of elements by key, in the order in which the keys first came.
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

public class Lookup<TKey, TElement> : ILookup<TKey, TElement>
{
    readonly IEqualityComparer<TKey> comparer; // Null for the default.
    Grouping<TKey, TElement>[] buckets = new Grouping<TKey, TElement>[7];
    int count;

    // The groups form a ring, so the last leads to the first.
    internal Grouping<TKey, TElement> LastGroup;

    internal Lookup(IEqualityComparer<TKey> comparer) => this.comparer = comparer;

    public int Count => count;
    public IEnumerable<TElement> this[TKey key] => (IEnumerable<TElement>)Find(key) ?? Array.Empty<TElement>();
    public bool Contains(TKey key) => Find(key) != null;
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public IEnumerator<IGrouping<TKey, TElement>> GetEnumerator()
    {
        for (var group = After(null); group != null; group = After(group)) yield return group;
    }

    public IEnumerable<TResult> ApplyResultSelector<TResult>(Func<TKey, IEnumerable<TElement>, TResult> resultSelector)
    {
        for (var group = After(null); group != null; group = After(group))
            yield return resultSelector(group.Key, group.Trimmed());
    }

    // Null comes before the first group and after the last.
    internal Grouping<TKey, TElement> After(Grouping<TKey, TElement> group) =>
        group == LastGroup ? null : (group ?? LastGroup).Later;

    internal Grouping<TKey, TElement> Find(TKey key) => Find(key, HashOf(key));

    internal Lookup<TKey, TElement> AddAll<S, TStage>(IEnumerable<S> source, Func<S, TKey> keySelector, TStage elements)
        where TStage : struct, IStage<S, TElement>
    {
        foreach (S item in source) GroupFor(keySelector(item)).Append(elements.Map(item));
        return this;
    }

    internal Grouping<TKey, TElement> GroupFor(TKey key)
    {
        int hash = HashOf(key);
        Grouping<TKey, TElement> group = Find(key, hash);
        if (group != null) return group;
        if (count++ == buckets.Length)
        {
            buckets = new Grouping<TKey, TElement>[2 * buckets.Length + 1];
            for (group = After(null); group != null; group = After(group)) Link(group);
        }
        Link(group = new Grouping<TKey, TElement>(key, hash));
        group.Later = LastGroup == null ? group : LastGroup.Later;
        if (LastGroup != null) LastGroup.Later = group;
        return LastGroup = group;
    }

    int HashOf(TKey key) =>
        (comparer == null || Intrinsics.IsNull(key) ? Intrinsics.Hash(key) : comparer.GetHashCode(key)) & int.MaxValue;

    Grouping<TKey, TElement> Find(TKey key, int hash)
    {
        Grouping<TKey, TElement> group = buckets[hash % buckets.Length];
        while (group != null && (group.Hash != hash || !Sequence.AreEqual(comparer, group.Key, key)))
            group = group.SameBucket;
        return group;
    }

    void Link(Grouping<TKey, TElement> group)
    {
        group.SameBucket = buckets[group.Hash % buckets.Length];
        buckets[group.Hash % buckets.Length] = group;
    }
}

// What `ToLookup` gives, which is also a collection of its groups.
internal sealed class CollectionLookup<TKey, TElement>(IEqualityComparer<TKey> comparer)
    : Lookup<TKey, TElement>(comparer), ICollection<IGrouping<TKey, TElement>>,
      IReadOnlyCollection<IGrouping<TKey, TElement>>
{
    public bool IsReadOnly => true;
    public void Add(IGrouping<TKey, TElement> item) => throw new NotSupportedException();
    public void Clear() => throw new NotSupportedException();
    public bool Remove(IGrouping<TKey, TElement> item) => throw new NotSupportedException();
    public bool Contains(IGrouping<TKey, TElement> item) => Find(Require.NotNull(item, "item").Key) == item;

    public void CopyTo(IGrouping<TKey, TElement>[] array, int arrayIndex)
    {
        Require.Room(array, arrayIndex, Count);
        for (var group = After(null); group != null; group = After(group)) array[arrayIndex++] = group;
    }
}

// The one lookup that all empty arrays share.
internal sealed class EmptyLookup<TKey, TElement>
    : FixedCollection<IGrouping<TKey, TElement>>, ILookup<TKey, TElement>,
      IReadOnlyCollection<IGrouping<TKey, TElement>>
{
    static EmptyLookup<TKey, TElement> instance;

    public static ILookup<TKey, TElement> Instance => instance ??= new EmptyLookup<TKey, TElement>();

    public override int Count => 0;
    public IEnumerable<TElement> this[TKey key] => Array.Empty<TElement>();
    public bool Contains(TKey key) => false;
    public override void CopyTo(IGrouping<TKey, TElement>[] array, int arrayIndex) { }

    public override IEnumerator<IGrouping<TKey, TElement>> GetEnumerator() =>
        EmptyEnumerator<IGrouping<TKey, TElement>>.Instance;
}

internal sealed class Grouping<TKey, TElement>(TKey key, int hash)
    : FixedCollection<TElement>, IGrouping<TKey, TElement>, IList<TElement>
{
    public readonly int Hash = hash;
    public Grouping<TKey, TElement> SameBucket, Later;
    public TElement[] Elements = new TElement[1];
    int count;

    public TKey Key { get; } = key;
    public override int Count => count;
    public override IEnumerator<TElement> GetEnumerator() => new Enumerator(Elements, count);
    public override void CopyTo(TElement[] array, int arrayIndex) => Array.Copy(Elements, 0, array, arrayIndex, count);
    bool ICollection<TElement>.Contains(TElement item) => IndexOf(item) >= 0;
    public int IndexOf(TElement item) => Array.IndexBetween(Elements, item, 0, count);
    public void Insert(int index, TElement item) => Fail.NotSupported();
    public void RemoveAt(int index) => Fail.NotSupported();

    public TElement this[int index]
    {
        get
        {
            if (index < 0 || index >= count) Fail.BadIndex();
            return Elements[index];
        }
        set => Fail.NotSupported();
    }

    public void Append(TElement element)
    {
        if (count == Elements.Length) Elements = Array.Resized(Elements, 2 * count);
        Elements[count++] = element;
    }

    // A result selector is given the elements as an array.
    public TElement[] Trimmed() => count == Elements.Length ? Elements : Elements = Array.Resized(Elements, count);

    sealed class Enumerator(TElement[] elements, int count) : IEnumerator<TElement>
    {
        int at = -1;

        public TElement Current => elements[at];
        object IEnumerator.Current => Current;
        public bool MoveNext() => at + 1 < count && ++at >= 0;
        public void Reset() => at = -1;
        public void Dispose() { }
    }
}
