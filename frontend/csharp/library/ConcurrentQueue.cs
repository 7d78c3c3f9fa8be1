// A queue in a chain of rings. Enumerating it gives the items that it had at the start.
using System.Collections.Generic;

namespace System.Collections.Concurrent;

public class ConcurrentQueue<T> : IReadOnlyCollection<T>
{
    const int SmallestRing = 32, LargestRing = 1 << 20;

    struct Slot
    {
        public T Item;
        readonly int unused;
    }

    struct CacheLine
    {
        readonly long unused1, unused2, unused3, unused4, unused5, unused6, unused7, unused8;
    }

    // Positions only grow. Once an item has been looked at, no slot is cleared or used again.
    sealed class Ring(int length)
    {
        readonly Slot[] slots = new Slot[length];
        public Ring Next;
        public long Head, Tail;
        long limit = length;
        bool isObserved;
        readonly CacheLine unused1, unused2;
        readonly long unused3, unused4, unused5, unused6, unused7;

        public bool IsFull => Tail == limit;
        public int NextLength => isObserved ? SmallestRing : Math.Min(2 * slots.Length, LargestRing);
        public ref T At(long position) => ref slots[(int)position & (slots.Length - 1)].Item;
        public void Observe() => isObserved = true;
        public void Close() => limit = Tail;

        public T Take()
        {
            T item = At(Head++);
            if (isObserved) return item;
            At(Head - 1) = default;
            limit++;
            return item;
        }
    }

    readonly object unusedLock = new object();
    Ring first, last;

    public ConcurrentQueue() => first = last = new Ring(SmallestRing);

    public ConcurrentQueue(IEnumerable<T> collection)
    {
        int length = SmallestRing, count = Require.NotNull(collection, "collection") is ICollection<T> all ? all.Count : 0;
        while (length < count && length < LargestRing) length *= 2;
        first = last = new Ring(length);
        foreach (T item in collection) Enqueue(item);
    }

    public bool IsEmpty => !FindFirst();

    public int Count
    {
        get
        {
            long count = 0;
            for (Ring ring = first; ring != null; ring = ring.Next) count += ring.Tail - ring.Head;
            return (int)count;
        }
    }

    public void Enqueue(T item)
    {
        if (last.IsFull) last = last.Next = new Ring(last.NextLength);
        last.At(last.Tail++) = item;
    }

    public bool TryDequeue(out T result)
    {
        bool hasItem = FindFirst();
        result = hasItem ? first.Take() : default;
        return hasItem;
    }

    public bool TryPeek(out T result)
    {
        bool hasItem = FindFirst();
        first.Observe();
        result = hasItem ? first.At(first.Head) : default;
        return hasItem;
    }

    public void Clear() => first = last = new Ring(SmallestRing);

    public void CopyTo(T[] array, int index)
    {
        Require.Room(array, index, Count);
        foreach (T item in this) array[index++] = item;
    }

    public T[] ToArray()
    {
        var items = new T[Count];
        CopyTo(items, 0);
        return items;
    }

    public IEnumerator<T> GetEnumerator()
    {
        for (Ring ring = first; ring != null; ring = ring.Next) ring.Observe();
        last.Close();
        return new Enumerator(first, Count);
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    // Drops the rings that are used up, and gives whether there is an item.
    bool FindFirst()
    {
        while (first.Head == first.Tail && first.Next != null) first = first.Next;
        return first.Head != first.Tail;
    }

    sealed class Enumerator(Ring ring, int remaining) : IEnumerator<T>
    {
        long position = ring.Head;
        readonly long unused1, unused2, unused3;
        readonly int unused4;

        public T Current { get; private set; }
        object IEnumerator.Current => Current;

        public bool MoveNext()
        {
            if (remaining == 0) return false;
            remaining--;
            // Nothing had been taken from a later ring at the start.
            while (position == ring.Tail) (ring, position) = (ring.Next, 0);
            Current = ring.At(position++);
            return true;
        }

        public void Reset() => throw new NotSupportedException();
        public void Dispose() { }
    }
}
