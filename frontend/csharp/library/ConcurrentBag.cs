// Items in no promised order. As on .NET, the thread that added them takes the newest, and any other the oldest.
using System.Collections.Generic;
using System.Threading;

namespace System.Collections.Concurrent;

public class ConcurrentBag<T> : IReadOnlyCollection<T>
{
    // It grows while one slot is still free.
    sealed class Ring
    {
        T[] slots = new T[32];
        int first;
        public int Count, Adder;
        readonly decimal unused1, unused2, unused3, unused4, unused5;

        public ref T At(int index) => ref slots[(first + index) & (slots.Length - 1)];

        public void Add(T item)
        {
            if (Count == slots.Length - 1)
            {
                var larger = new T[2 * slots.Length];
                for (int i = 0; i < Count; i++) larger[i] = At(i);
                (slots, first) = (larger, 0);
            }
            At(Count++) = item;
            Adder = Scheduler.Depth;
        }

        public ref T Next => ref At(Adder == Scheduler.Depth ? Count - 1 : 0);

        public void DropNext()
        {
            Next = default;
            if (Adder != Scheduler.Depth) first = (first + 1) & (slots.Length - 1);
            Count--;
        }
    }

    Ring ring;
    // These give the size of .NET's bag and its thread-local storage together.
    readonly decimal unused1, unused2, unused3, unused4, unused5, unused6;
    readonly long unused7;

    public ConcurrentBag() { }

    public ConcurrentBag(IEnumerable<T> collection)
    {
        ring = new Ring();
        foreach (T item in Require.NotNull(collection, "collection")) Add(item);
    }

    public int Count => ring == null ? 0 : ring.Count;
    public bool IsEmpty => Count == 0;

    public void Add(T item) => (ring ??= new Ring()).Add(item);

    public bool TryPeek(out T result)
    {
        result = IsEmpty ? default : ring.Next;
        return !IsEmpty;
    }

    public bool TryTake(out T result)
    {
        if (!TryPeek(out result)) return false;
        ring.DropNext();
        return true;
    }

    public void Clear()
    {
        while (TryTake(out _)) { }
    }

    public void CopyTo(T[] array, int index)
    {
        Require.Room(array, index, Count);
        for (int i = Count - 1; i >= 0; i--) array[index++] = ring.At(i);
    }

    public T[] ToArray()
    {
        T[] items = IsEmpty ? Array.Empty<T>() : new T[Count];
        CopyTo(items, 0);
        return items;
    }

    public IEnumerator<T> GetEnumerator() => new Enumerator(ToArray());
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    sealed class Enumerator(T[] items) : IEnumerator<T>
    {
        int next;

        public T Current { get; private set; }
        object IEnumerator.Current => Current;

        public bool MoveNext()
        {
            if (next == items.Length) return false;
            Current = items[next++];
            return true;
        }

        public void Reset() => next = 0;
        public void Dispose() { }
    }
}
