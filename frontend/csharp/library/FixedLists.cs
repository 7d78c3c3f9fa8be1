// What a collection expression makes for an interface that cannot change it.
using System.Collections;
using System.Collections.Generic;

namespace System;

internal abstract class FixedList<T> : IList<T>, IReadOnlyList<T>
{
    public abstract int Count { get; }
    public abstract IEnumerator<T> GetEnumerator();
    protected abstract T At(int index);

    public T this[int index]
    {
        get => At(index);
        set => throw new NotSupportedException();
    }

    public bool IsReadOnly => true;
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    public bool Contains(T item) => IndexOf(item) >= 0;
    public void Add(T item) => throw new NotSupportedException();
    public void Clear() => throw new NotSupportedException();
    public bool Remove(T item) => throw new NotSupportedException();
    public void Insert(int index, T item) => throw new NotSupportedException();
    public void RemoveAt(int index) => throw new NotSupportedException();

    public int IndexOf(T item)
    {
        for (int i = 0; i < Count; i++)
            if (Intrinsics.Equal(At(i), item)) return i;
        return -1;
    }

    public void CopyTo(T[] array, int arrayIndex)
    {
        for (int i = 0; i < Count; i++) array[arrayIndex + i] = At(i);
    }
}

internal sealed class ListOverArray<T>(T[] items) : FixedList<T>
{
    public override int Count => items.Length;
    public override IEnumerator<T> GetEnumerator() => VectorEnumerator<T>.Over(items);
    protected override T At(int index) => items[index];
}

internal sealed class ListOfOne<T>(T item) : FixedList<T>
{
    public override int Count => 1;
    public override IEnumerator<T> GetEnumerator() => new Enumerator(item);
    protected override T At(int index) => index == 0 ? item : throw new IndexOutOfRangeException();

    sealed class Enumerator(T item) : IEnumerator<T>
    {
        bool hasMoved;

        public T Current => item;
        object IEnumerator.Current => item;
        public bool MoveNext() => !hasMoved && (hasMoved = true);
        public void Reset() => hasMoved = false;
        public void Dispose() { }
    }
}
