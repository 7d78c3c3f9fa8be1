// A view of a list that cannot change it.
using System.Collections.Generic;

namespace System.Collections.ObjectModel;

public class ReadOnlyCollection<T> : IList<T>, IList, IReadOnlyList<T>
{
    static ReadOnlyCollection<T> empty;

    readonly IList<T> list;

    public ReadOnlyCollection(IList<T> list) => this.list = Require.NotNull(list, "list");

    public static ReadOnlyCollection<T> Empty => empty ??= new ReadOnlyCollection<T>(Array.Empty<T>());
    public int Count => list.Count;
    public T this[int index] => list[index];
    protected IList<T> Items => list;

    public bool Contains(T value) => list.Contains(value);
    public int IndexOf(T value) => list.IndexOf(value);
    public void CopyTo(T[] array, int index) => list.CopyTo(array, index);
    public IEnumerator<T> GetEnumerator() => list.Count == 0 ? EmptyEnumerator<T>.Instance : list.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    bool ICollection<T>.IsReadOnly => true;
    void ICollection<T>.Add(T value) => throw Untyped.ReadOnly();
    bool ICollection<T>.Remove(T value) => throw Untyped.ReadOnly();
    void ICollection<T>.Clear() => throw Untyped.ReadOnly();
    T IList<T>.this[int index] { get => list[index]; set => throw Untyped.ReadOnly(); }
    void IList<T>.Insert(int index, T value) => throw Untyped.ReadOnly();
    void IList<T>.RemoveAt(int index) => throw Untyped.ReadOnly();
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => list is ICollection untyped ? untyped.SyncRoot : this;
    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<T>(this, array, index);
    bool IList.IsFixedSize => true;
    bool IList.IsReadOnly => true;
    object IList.this[int index] { get => list[index]; set => throw Untyped.ReadOnly(); }
    bool IList.Contains(object value) => Untyped.Is<T>(value) && Contains((T)value);
    int IList.IndexOf(object value) => Untyped.Is<T>(value) ? IndexOf((T)value) : -1;
    int IList.Add(object value) => throw Untyped.ReadOnly();
    void IList.Insert(int index, object value) => throw Untyped.ReadOnly();
    void IList.Remove(object value) => throw Untyped.ReadOnly();
    void IList.RemoveAt(int index) => throw Untyped.ReadOnly();
    void IList.Clear() => throw Untyped.ReadOnly();
}
