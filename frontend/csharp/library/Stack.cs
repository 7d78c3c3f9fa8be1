// Last in, first out.
namespace System.Collections.Generic;

public class Stack<T> : IEnumerable<T>, ICollection, IReadOnlyCollection<T>
{
    T[] items;
    int count, version;

    public Stack() => items = Array.Empty<T>();
    public Stack(IEnumerable<T> collection) => items = Sequence.Gather(collection, out count);

    public Stack(int capacity)
    {
        Require.NotNegative(capacity, "capacity");
        items = new T[capacity];
    }

    public int Count => count;
    public int Capacity => items.Length;

    public void Push(T item)
    {
        if (count == items.Length) items = Array.Resized(items, count == 0 ? 4 : 2 * count);
        items[count++] = item;
        version++;
    }

    public T Peek()
    {
        if (count == 0) Intrinsics.Raise("InvalidOperationException", "Stack empty.");
        return At(0);
    }

    public T Pop()
    {
        T item = Peek();
        items[--count] = default(T);
        version++;
        return item;
    }

    public bool TryPeek(out T result)
    {
        result = Array.ItemOrDefault(items, count - 1);
        return count > 0;
    }

    public bool TryPop(out T result)
    {
        if (!TryPeek(out result)) return false;
        Pop();
        return true;
    }

    public bool Contains(T item) => Array.LastIndexBefore(items, item, count) >= 0;

    public void Clear()
    {
        Array.Erase(items, 0, count);
        count = 0;
        version++;
    }

    public int EnsureCapacity(int capacity)
    {
        Require.NotNegative(capacity, "capacity");
        if (capacity > items.Length) items = Array.Resized(items, Math.Max(capacity, Math.Max(4, 2 * items.Length)));
        return items.Length;
    }

    public void TrimExcess()
    {
        if (count < (int)(items.Length * 0.9)) items = Array.Resized(items, count);
    }

    public T[] ToArray() => count == 0 ? Array.Empty<T>() : CopyOut(new T[count], 0);
    public Enumerator GetEnumerator() => new Enumerator(this);

    public void CopyTo(T[] array, int arrayIndex)
    {
        if (arrayIndex < 0 || arrayIndex > Require.NotNull(array, "array").Length)
            throw new ArgumentOutOfRangeException("arrayIndex", arrayIndex, Require.BadPosition);
        Require.Range(arrayIndex, count, array.Length, "count");
        CopyOut(array, arrayIndex);
    }

    T At(int depth) => items[count - 1 - depth];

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
        readonly Stack<T> stack;
        readonly int version;
        int next;
        T current;

        internal Enumerator(Stack<T> stack)
        {
            this.stack = stack;
            version = stack.version;
        }

        public T Current => current;
        public void Dispose() { }

        public bool MoveNext()
        {
            Require.Unmodified(stack.version, version);
            bool hasMore = next < stack.count;
            current = hasMore ? stack.At(next++) : default(T);
            return hasMore;
        }

        object IEnumerator.Current => current;

        void IEnumerator.Reset()
        {
            Require.Unmodified(stack.version, version);
            this = new Enumerator(stack);
        }
    }
}
