// A part of an array that, unlike a span, may be stored in an object or captured.
using System.Collections;
using System.Collections.Generic;

namespace System;

public readonly struct ArraySegment<T> : IList<T>, IReadOnlyList<T>
{
    public ArraySegment(T[] array) : this(array, 0, Require.NotNull(array, "array").Length) { }

    public ArraySegment(T[] array, int offset, int count)
    {
        Require.NotNull(array, "array");
        Require.InRange(offset >= 0, "offset", Require.NonNegative);
        Require.Range(offset, count, array.Length, "count");
        Array = array;
        Offset = offset;
        Count = count;
    }

    public T[] Array { get; }
    public int Offset { get; }
    public int Count { get; }

    public T this[int index]
    {
        get => Array[Position(index)];
        set => Array[Position(index)] = value;
    }

    public static implicit operator ArraySegment<T>(T[] array) => array == null ? default : new ArraySegment<T>(array);
    public static bool operator ==(ArraySegment<T> a, ArraySegment<T> b) => a.Equals(b);
    public static bool operator !=(ArraySegment<T> a, ArraySegment<T> b) => !a.Equals(b);

    public bool Equals(ArraySegment<T> obj) => Array == obj.Array && Offset == obj.Offset && Count == obj.Count;
    public override bool Equals(object obj) => obj is ArraySegment<T> other && Equals(other);
    public override int GetHashCode() => Array == null ? 0 : HashCode.Combine(Offset, Count, Array);

    public T[] ToArray() => System.Array.Slice(Items, Offset, Count);
    public void CopyTo(T[] destination) => CopyTo(destination, 0);
    public ArraySegment<T> Slice(int index) => Slice(index, Count - index);
    public Enumerator GetEnumerator() => new Enumerator(Items, Offset, Count);

    public void CopyTo(T[] destination, int destinationIndex) =>
        System.Array.Copy(Items, Offset, destination, destinationIndex, Count);

    public ArraySegment<T> Slice(int index, int count)
    {
        T[] items = Items;
        Require.InRange(index >= 0 && count >= 0 && count <= Count - index, "index", Require.BadPosition);
        return new ArraySegment<T>(items, Offset + index, count);
    }

    T[] Items => Array ?? throw new InvalidOperationException("The underlying array is null.");

    int Position(int index)
    {
        Require.Index(index, Count);
        return Offset + index;
    }

    int Find(T item) => Math.Max(System.Array.IndexBetween(Items, item, Offset, Offset + Count) - Offset, -1);

    IEnumerator<T> Boxed() => Items != null && Count == 0 ? EmptyEnumerator<T>.Instance : GetEnumerator();
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => Boxed();
    IEnumerator IEnumerable.GetEnumerator() => Boxed();
    bool ICollection<T>.IsReadOnly => true;
    bool ICollection<T>.Contains(T item) => Find(item) >= 0;
    int IList<T>.IndexOf(T item) => Find(item);
    void ICollection<T>.Add(T item) => throw new NotSupportedException();
    void ICollection<T>.Clear() => throw new NotSupportedException();
    bool ICollection<T>.Remove(T item) => throw new NotSupportedException();
    void IList<T>.Insert(int index, T item) => throw new NotSupportedException();
    void IList<T>.RemoveAt(int index) => throw new NotSupportedException();

    public struct Enumerator : IEnumerator<T>
    {
        readonly T[] items;
        readonly int start, end;
        int at;

        internal Enumerator(T[] items, int offset, int count)
        {
            this.items = items;
            start = offset;
            end = offset + count;
            at = offset - 1;
        }

        public T Current
        {
            get
            {
                Require.Current(at >= start, at >= end);
                return items[at];
            }
        }

        object IEnumerator.Current => Current;
        public bool MoveNext() => at < end && ++at < end;
        void IEnumerator.Reset() => at = start - 1;
        public void Dispose() { }
    }
}
