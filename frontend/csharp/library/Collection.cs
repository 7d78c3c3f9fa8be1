// A list whose subclasses see each change.
using System.Collections.Generic;

namespace System.Collections.ObjectModel;

public class Collection<T> : IList<T>, IList, IReadOnlyList<T>
{
    readonly IList<T> items;

    public Collection() => items = new List<T>();
    public Collection(IList<T> list) => items = Require.NotNull(list, "list");

    public int Count => items.Count;
    protected IList<T> Items => items;

    public T this[int index]
    {
        get => items[index];
        set
        {
            Require.Index(index, CountForChange());
            SetItem(index, value);
        }
    }

    public bool Contains(T item) => items.Contains(item);
    public int IndexOf(T item) => items.IndexOf(item);
    public void CopyTo(T[] array, int index) => items.CopyTo(array, index);
    public IEnumerator<T> GetEnumerator() => items.GetEnumerator();
    public void Add(T item) => InsertItem(CountForChange(), item);

    public void Insert(int index, T item)
    {
        Require.Position(index, CountForChange(), "index");
        InsertItem(index, item);
    }

    public bool Remove(T item)
    {
        CountForChange();
        int index = items.IndexOf(item);
        if (index >= 0) RemoveItem(index);
        return index >= 0;
    }

    public void RemoveAt(int index)
    {
        Require.Index(index, CountForChange());
        RemoveItem(index);
    }

    public void Clear()
    {
        CountForChange();
        ClearItems();
    }

    protected virtual void InsertItem(int index, T item) => items.Insert(index, item);
    protected virtual void SetItem(int index, T item) => items[index] = item;
    protected virtual void RemoveItem(int index) => items.RemoveAt(index);
    protected virtual void ClearItems() => items.Clear();

    int CountForChange()
    {
        if (items.IsReadOnly) Intrinsics.Raise("NotSupportedException", "Collection is read-only.");
        return items.Count;
    }

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable)items).GetEnumerator();
    bool ICollection<T>.IsReadOnly => items.IsReadOnly;
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => items is ICollection untyped ? untyped.SyncRoot : this;
    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<T>(this, array, index);
    bool IList.IsFixedSize => items is IList untyped ? untyped.IsFixedSize : items.IsReadOnly;
    bool IList.IsReadOnly => items.IsReadOnly;
    object IList.this[int index] { get => items[index]; set => this[index] = AsItem(value); }
    bool IList.Contains(object value) => Untyped.Is<T>(value) && Contains((T)value);
    int IList.IndexOf(object value) => Untyped.Is<T>(value) ? IndexOf((T)value) : -1;
    void IList.Insert(int index, object value) => Insert(index, AsItem(value));

    int IList.Add(object value)
    {
        Add(AsItem(value));
        return Count - 1;
    }

    void IList.Remove(object value)
    {
        if (Untyped.Is<T>(value)) Remove((T)value);
    }

    static T AsItem(object value) => Untyped.As<T>(value, "value", "value");
}
