// What every array has, and the classes in which the members of `T[]`, `T[,]` and `T[,,]` are declared.
using System.Collections;
using System.Collections.Generic;

namespace System;

public abstract partial class Array : ICloneable, IList
{
    internal abstract int Count();
    internal abstract object At(int offset);
    internal abstract void SetAt(int offset, object value);
    internal abstract object Duplicate();
    internal virtual int Dimensions() => 1;
    internal virtual int Extent(int dimension) => dimension == 0 ? Count() : throw new IndexOutOfRangeException();

    public int Length => Count();
    public long LongLength => Count();
    public int Rank => Dimensions();
    public int GetLength(int dimension) => Extent(dimension);
    public long GetLongLength(int dimension) => Extent(dimension);
    public int GetUpperBound(int dimension) => Extent(dimension) - 1;
    public object Clone() => Duplicate();
    public IEnumerator GetEnumerator() => new ArrayEnumerator(this);
    public object GetValue(int index) => At(Single(index));
    public void SetValue(object value, int index) => SetAt(Single(index), value);

    public int GetLowerBound(int dimension)
    {
        Extent(dimension);
        return 0;
    }

    int Single(int index) =>
        Dimensions() == 1 ? index : throw new ArgumentException("Array was not a one-dimensional array.");

    public bool IsFixedSize => true;
    public bool IsReadOnly => false;
    public bool IsSynchronized => false;
    public object SyncRoot => this;
    int ICollection.Count => Count();

    object IList.this[int index]
    {
        get => GetValue(index);
        set => SetValue(value, index);
    }

    bool IList.Contains(object value) => ((IList)this).IndexOf(value) >= 0;
    int IList.Add(object value) => throw FixedSize();
    void IList.Insert(int index, object value) => throw FixedSize();
    void IList.Remove(object value) => throw FixedSize();
    void IList.RemoveAt(int index) => throw FixedSize();

    void IList.Clear()
    {
        for (int i = 0; i < Count(); i++) SetAt(i, null);
    }

    int IList.IndexOf(object value)
    {
        for (int i = 0; i < Count(); i++)
            if (Equals(GetValue(i), value)) return i;
        return -1;
    }

    public void CopyTo(Array array, int index)
    {
        for (int i = 0; i < Count(); i++) array.SetValue(GetValue(i), index + i);
    }

    internal static Exception FixedSize() => new NotSupportedException("Collection was of a fixed size.");

    internal static T[] CopyOf<T>(T[] items)
    {
        var copy = new T[items.Length];
        for (int i = 0; i < copy.Length; i++) copy[i] = items[i];
        return copy;
    }

    // .NET would also widen a number to fit.
    internal static T Element<T>(object value)
    {
        if (value is T element) return element;
        if (value is null) return default;
        if (!Intrinsics.IsReference<T>()) Intrinsics.Fail("storing a value of another type in an array is not supported");
        throw new InvalidCastException("Object cannot be stored in an array of this type.");
    }
}

internal sealed class ArrayEnumerator(Array array) : IEnumerator
{
    long index = -1;

    public object Current => array.At(ArrayPosition.Current(index, array.Count()));
    public bool MoveNext() => index < array.Count() && ++index < array.Count();
    public void Reset() => index = -1;
}

internal static class ArrayPosition
{
    public static int Current(long index, int length)
    {
        if (index < 0) Intrinsics.Raise("InvalidOperationException", "Enumeration has not started. Call MoveNext.");
        if (index >= length) Intrinsics.Raise("InvalidOperationException", "Enumeration already finished.");
        return (int)index;
    }
}

internal sealed class VectorEnumerator<T>(T[] items) : IEnumerator<T>
{
    static VectorEnumerator<T> empty;
    int index = -1;

    public static IEnumerator<T> Over(T[] items) =>
        items.Length == 0 ? empty ??= new VectorEnumerator<T>(items) : new VectorEnumerator<T>(items);

    public T Current => items[ArrayPosition.Current(index, items.Length)];
    object IEnumerator.Current => Current;
    public bool MoveNext() => index < items.Length && ++index < items.Length;
    public void Reset() => index = -1;
    public void Dispose() { }
}

// Here `this` is the array.
internal sealed class ArrayOfRank1<T> : Array, IList<T>, IReadOnlyList<T>
{
    internal override int Count() => this.Length;
    internal override object At(int offset) => this[offset];
    internal override void SetAt(int offset, object value) => this[offset] = Element<T>(value);
    internal override object Duplicate() => CopyOf(this);

    public void CopyTo(T[] array, int index) => Copy(this, 0, array, index, this.Length);

    int ICollection<T>.Count => this.Length;
    int IReadOnlyCollection<T>.Count => this.Length;
    bool ICollection<T>.IsReadOnly => true;
    T IReadOnlyList<T>.this[int index] => this[Within(index)];

    T IList<T>.this[int index]
    {
        get => this[Within(index)];
        set => this[Within(index)] = value;
    }

    int Within(int index) => (uint)index < (uint)this.Length ? index : throw new ArgumentOutOfRangeException(
        "index", "Index was out of range. Must be non-negative and less than the size of the collection.");

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => VectorEnumerator<T>.Over(this);
    bool ICollection<T>.Contains(T item) => IndexOf(this, item) >= 0;
    int IList<T>.IndexOf(T item) => IndexOf(this, item);
    void ICollection<T>.Add(T item) => throw FixedSize();
    bool ICollection<T>.Remove(T item) => throw FixedSize();
    void IList<T>.Insert(int index, T item) => throw FixedSize();
    void IList<T>.RemoveAt(int index) => throw FixedSize();
    void ICollection<T>.Clear() => throw new NotSupportedException("Collection is read-only.");
}
