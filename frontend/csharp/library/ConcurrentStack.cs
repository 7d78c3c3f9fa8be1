// A stack of linked nodes, which never change. So enumerating it gives the items that it had at the start.
using System.Collections.Generic;

namespace System.Collections.Concurrent;

public class ConcurrentStack<T> : IReadOnlyCollection<T>
{
    sealed class Node(T item, Node below)
    {
        public T Item => item;
        public Node Below => below;
    }

    Node top;

    public ConcurrentStack() { }

    public ConcurrentStack(IEnumerable<T> collection)
    {
        foreach (T item in Require.NotNull(collection, "collection")) Push(item);
    }

    public bool IsEmpty => top == null;

    public int Count
    {
        get
        {
            int count = 0;
            for (Node node = top; node != null; node = node.Below) count++;
            return count;
        }
    }

    public void Clear() => top = null;
    public void Push(T item) => top = new Node(item, top);

    public void PushRange(T[] items) => PushRange(items, 0, Require.NotNull(items, "items").Length);

    public void PushRange(T[] items, int startIndex, int count)
    {
        RequireRange(items, startIndex, count);
        for (int i = 0; i < count; i++) Push(items[startIndex + i]);
    }

    public bool TryPeek(out T result)
    {
        result = top == null ? default : top.Item;
        return top != null;
    }

    public bool TryPop(out T result)
    {
        if (!TryPeek(out result)) return false;
        top = top.Below;
        return true;
    }

    public int TryPopRange(T[] items) => TryPopRange(items, 0, Require.NotNull(items, "items").Length);

    public int TryPopRange(T[] items, int startIndex, int count)
    {
        RequireRange(items, startIndex, count);
        int popped = 0;
        while (popped < count && TryPop(out T item)) items[startIndex + popped++] = item;
        return popped;
    }

    public T[] ToArray() => IsEmpty ? Array.Empty<T>() : Listed().ToArray();
    public void CopyTo(T[] array, int index) => Listed().CopyTo(Require.NotNull(array, "array"), index);
    public IEnumerator<T> GetEnumerator() => new Enumerator(top);
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    static void RequireRange(T[] items, int startIndex, int count)
    {
        Require.NotNull(items, "items");
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        ArgumentOutOfRangeException.ThrowIfNegative(startIndex);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(startIndex, items.Length);
        if (items.Length - count < startIndex)
            throw new ArgumentException(
                "The sum of the startIndex and count arguments must be less than or equal to the collection's Count.");
    }

    List<T> Listed()
    {
        var list = new List<T>();
        for (Node node = top; node != null; node = node.Below) list.Add(node.Item);
        return list;
    }

    sealed class Enumerator(Node next) : IEnumerator<T>
    {
        readonly long unused1;
        readonly int unused2;

        public T Current { get; private set; }
        object IEnumerator.Current => Current;

        public bool MoveNext()
        {
            if (next == null) return false;
            (Current, next) = (next.Item, next.Below);
            return true;
        }

        public void Reset() => throw new NotSupportedException();
        public void Dispose() { }
    }
}
