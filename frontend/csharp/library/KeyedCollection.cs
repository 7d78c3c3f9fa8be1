// A list whose items can also be found by a key that each contains. A dictionary is made once the list is long enough.
using System.Collections.Generic;

namespace System.Collections.ObjectModel;

public abstract class KeyedCollection<TKey, TItem> : Collection<TItem>
{
    readonly int threshold;
    Dictionary<TKey, TItem> index;
    int keyCount;

    protected KeyedCollection() : this(null, 0) { }
    protected KeyedCollection(IEqualityComparer<TKey> comparer) : this(comparer, 0) { }

    protected KeyedCollection(IEqualityComparer<TKey> comparer, int dictionaryCreationThreshold)
    {
        Require.InRange(dictionaryCreationThreshold >= -1, "dictionaryCreationThreshold",
                        "The specified threshold for creating dictionary is out of range.");
        Comparer = comparer ?? EqualityComparer<TKey>.Default;
        threshold = dictionaryCreationThreshold < 0 ? int.MaxValue : dictionaryCreationThreshold;
    }

    public IEqualityComparer<TKey> Comparer { get; }
    protected IDictionary<TKey, TItem> Dictionary => index;
    List<TItem> List => (List<TItem>)Items;

    public TItem this[TKey key] =>
        TryGetValue(key, out TItem item)
            ? item
            : throw new KeyNotFoundException($"The given key '{key}' was not present in the dictionary.");

    protected abstract TKey GetKeyForItem(TItem item);

    public bool Contains(TKey key) => TryGetValue(key, out _);
    public bool Remove(TKey key) => TryGetValue(key, out TItem item) && Remove(item);

    public bool TryGetValue(TKey key, out TItem item)
    {
        Require.Key(key);
        if (index != null) return index.TryGetValue(key, out item);
        foreach (TItem candidate in List)
            if (GetKeyForItem(item = candidate) is TKey own && Comparer.Equals(key, own)) return true;
        item = default;
        return false;
    }

    protected override void InsertItem(int index, TItem item)
    {
        Remember(GetKeyForItem(item), item);
        base.InsertItem(index, item);
    }

    protected override void RemoveItem(int index)
    {
        Forget(GetKeyForItem(Items[index]));
        base.RemoveItem(index);
    }

    protected override void SetItem(int index, TItem item)
    {
        TKey key = GetKeyForItem(item), oldKey = GetKeyForItem(Items[index]);
        if (!Comparer.Equals(oldKey, key))
        {
            Remember(key, item);
            Forget(oldKey);
        }
        else if (this.index != null && !Intrinsics.IsNull(key)) this.index[key] = item;
        base.SetItem(index, item);
    }

    protected override void ClearItems()
    {
        base.ClearItems();
        index?.Clear();
        keyCount = 0;
    }

    void Remember(TKey key, TItem item)
    {
        if (Intrinsics.IsNull(key)) return;
        if (index == null && keyCount == threshold)
        {
            index = new Dictionary<TKey, TItem>(Comparer);
            foreach (TItem earlier in Items)
                if (GetKeyForItem(earlier) is TKey own) index.Add(own, earlier);
        }
        if (index != null) index.Add(key, item);
        else if (Contains(key))
            throw new ArgumentException($"An item with the same key has already been added. Key: {key}", "key");
        else keyCount++;
    }

    void Forget(TKey key)
    {
        if (Intrinsics.IsNull(key)) return;
        if (index != null) index.Remove(key);
        else keyCount--;
    }
}
