// Queues and stacks.
namespace System.Collections.Generic;

public class Queue<T>
{
    T[] ring;
    int head, tail, count, version;

    public Queue() => ring = Array.Empty<T>();
    public Queue(int capacity) => ring = new T[capacity];

    public Queue(T[] collection) : this(collection.Length)
    {
        foreach (T item in collection) Enqueue(item);
    }

    public Queue(List<T> collection) : this(collection.Count)
    {
        foreach (T item in collection) Enqueue(item);
    }

    public int Count => count;

    public void Enqueue(T item)
    {
        if (count == ring.Length)
        {
            ring = CopyOut(Math.Max(2 * count, count + 4));
            head = 0;
            tail = count;
        }
        ring[tail] = item;
        tail = Wrap(tail + 1);
        count++;
        version++;
    }

    public T Peek() => count > 0 ? ring[head] : throw new InvalidOperationException("Queue empty.");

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
        foreach (T held in this)
            if (Intrinsics.Equal(held, item)) return true;
        return false;
    }

    public void Clear()
    {
        while (count > 0) Dequeue();
    }

    public T[] ToArray() => count == 0 ? Array.Empty<T>() : CopyOut(count);
    public static implicit operator Snapshot<T>(Queue<T> source) => new Snapshot<T>(source.ToArray());

    internal int Version() => version;
    internal T At(int cursor) => ring[Wrap(head + cursor)];

    internal int Next(int cursor, int expected)
    {
        Require.Unmodified(version, expected);
        return cursor + 1 < count ? cursor + 1 : -1;
    }

    int Wrap(int index) => index < ring.Length ? index : index - ring.Length;

    T[] CopyOut(int length)
    {
        var items = new T[length];
        for (int i = 0; i < count; i++) items[i] = At(i);
        return items;
    }
}

public class Stack<T>
{
    T[] items;
    int count, version;

    public Stack() => items = Array.Empty<T>();
    public Stack(int capacity) => items = new T[capacity];

    public Stack(T[] collection) : this(collection.Length)
    {
        foreach (T item in collection) Push(item);
    }

    public Stack(List<T> collection) : this(collection.Count)
    {
        foreach (T item in collection) Push(item);
    }

    public int Count => count;

    public void Push(T item)
    {
        if (count == items.Length) items = Array.Resized(items, count == 0 ? 4 : 2 * count);
        items[count++] = item;
        version++;
    }

    public T Peek() => count > 0 ? At(0) : throw new InvalidOperationException("Stack empty.");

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
        while (count > 0) Pop();
    }

    public T[] ToArray()
    {
        T[] result = Array.Slice(items, 0, count);
        Array.Reverse(result);
        return result;
    }

    public static implicit operator Snapshot<T>(Stack<T> source) => new Snapshot<T>(source.ToArray());

    internal int Version() => version;
    internal T At(int cursor) => items[count - 1 - cursor];

    internal int Next(int cursor, int expected)
    {
        Require.Unmodified(version, expected);
        return cursor + 1 < count ? cursor + 1 : -1;
    }
}
