// The bases of queries that know their length and can make any item by its index.
using System.Collections.Generic;

namespace System.Linq;

internal abstract class IndexedQuery<T> : Query<T>
{
    protected abstract int Length { get; }
    protected abstract T At(int index);

    public override int KnownCount() => Length;
    public override Maybe<T> FindFirst() => FindAt(0);
    public override Maybe<T> FindAt(int index) => (uint)index < (uint)Length ? new Maybe<T>(At(index)) : default;
    public override bool Has(T value) => Search(value) >= 0;

    public override Maybe<T> FindLast()
    {
        int length = Length;
        return length > 0 ? new Maybe<T>(At(length - 1)) : default;
    }

    public override int CountAll()
    {
        int length = Length;
        for (int i = 0; i < length; i++) At(i);
        return length;
    }

    public override T[] MakeArray()
    {
        T[] items = Sequence.NewArray<T>(Length);
        for (int i = 0; i < items.Length; i++) items[i] = At(i);
        return items;
    }

    protected virtual int Search(T value)
    {
        for (int i = 0, length = Length; i < length; i++)
            if (Intrinsics.Equal(At(i), value)) return i;
        return -1;
    }
}

// One that calls no selector, and so can pass for a read-only list.
internal abstract class ListQuery<T> : IndexedQuery<T>, IList<T>, IReadOnlyList<T>
{
    public int Count => Length;
    public bool IsReadOnly => true;

    public T this[int index]
    {
        get
        {
            if ((uint)index >= (uint)Length) Fail.BadIndex();
            return At(index);
        }
        set => Fail.NotSupported();
    }

    public override int CountAll() => Length;
    public bool Contains(T item) => Search(item) >= 0;
    public int IndexOf(T item) => Search(item);

    public virtual void CopyTo(T[] array, int arrayIndex)
    {
        int length = Length;
        Require.Slice(arrayIndex, length, array == null ? 0 : array.Length);
        for (int i = 0; i < length; i++) array[arrayIndex + i] = At(i);
    }

    public void Add(T item) => Fail.NotSupported();
    public void Clear() => Fail.NotSupported();
    public void Insert(int index, T item) => Fail.NotSupported();
    public void RemoveAt(int index) => Fail.NotSupported();

    public bool Remove(T item)
    {
        Fail.NotSupported();
        return false;
    }
}
