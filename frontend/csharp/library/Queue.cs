// First in, first out.
namespace System.Collections.Generic;

public class Queue<T> : IEnumerable<T>, ICollection, IReadOnlyCollection<T>
{
    T[] ring;
    int head, tail, count, version;

    public Queue() => ring = Array.Empty<T>();

    public Queue(int capacity)
    {
        Require.NotNegative(capacity, "capacity");
        ring = new T[capacity];
    }

    public Queue(IEnumerable<T> collection)
    {
        ring = Sequence.Gather(collection, out count);
        tail = Wrap(count);
    }

    public int Count => count;
    public int Capacity => ring.Length;

    public void Enqueue(T item)
    {
        Grow(count + 1);
        ring[tail] = item;
        tail = Wrap(tail + 1);
        count++;
        version++;
    }

    public int EnsureCapacity(int capacity)
    {
        Require.NotNegative(capacity, "capacity");
        Grow(capacity);
        return ring.Length;
    }

    public void TrimExcess()
    {
        if (count < (int)(ring.Length * 0.9)) Resize(count);
    }

    void Grow(int capacity)
    {
        if (capacity > ring.Length) Resize(Math.Max(capacity, Math.Max(2 * ring.Length, ring.Length + 4)));
    }

    void Resize(int capacity)
    {
        ring = CopyOut(new T[capacity], 0);
        head = 0;
        tail = Wrap(count);
        version++;
    }

    public T Peek()
    {
        if (count == 0) Intrinsics.Raise("InvalidOperationException", "Queue empty.");
        return ring[head];
    }

    public T Dequeue()
    {
        T item = Peek();
        ring[head] = default(T);
        head = Wrap(head + 1);
        count--;
        version++;
        return item;
    }

    public bool TryPeek(out T result)
    {
        result = count > 0 ? Peek() : default(T);
        return count > 0;
    }

    public bool TryDequeue(out T result)
    {
        if (!TryPeek(out result)) return false;
        Dequeue();
        return true;
    }

    public bool Contains(T item)
    {
        for (int i = 0; i < count; i++)
            if (Intrinsics.Equal(At(i), item)) return true;
        return false;
    }

    public void Clear()
    {
        while (count > 0) Dequeue();
        version++;
    }

    public T[] ToArray() => count == 0 ? Array.Empty<T>() : CopyOut(new T[count], 0);
    public Enumerator GetEnumerator() => new Enumerator(this);

    public void CopyTo(T[] array, int arrayIndex)
    {
        Require.Position(arrayIndex, Require.NotNull(array, "array").Length, "arrayIndex");
        Require.Range(arrayIndex, count, array.Length, "count");
        CopyOut(array, arrayIndex);
    }

    T At(int position) => ring[Wrap(head + position)];
    int Wrap(int index) => index < ring.Length ? index : index - ring.Length;

    T[] CopyOut(T[] target, int start)
    {
        for (int i = 0; i < count; i++) target[start + i] = At(i);
        return target;
    }

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => Boxed();
    IEnumerator IEnumerable.GetEnumerator() => Boxed();
    IEnumerator<T> Boxed() => count == 0 ? EmptyEnumerator<T>.Instance : GetEnumerator();
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;
    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<T>(this, array, index);

    public struct Enumerator : IEnumerator<T>
    {
        readonly Queue<T> queue;
        readonly int version;
        int next;
        T current;

        internal Enumerator(Queue<T> queue)
        {
            this.queue = queue;
            version = queue.version;
        }

        public T Current => current;
        public void Dispose() { }

        public bool MoveNext()
        {
            Require.Unmodified(queue.version, version);
            bool hasMore = next < queue.count;
            current = hasMore ? queue.At(next++) : default(T);
            return hasMore;
        }

        object IEnumerator.Current => current;

        void IEnumerator.Reset()
        {
            Require.Unmodified(queue.version, version);
            this = new Enumerator(queue);
        }
    }
}
