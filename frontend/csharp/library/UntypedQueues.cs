// The stack and the queue from before generics.
using System.Collections.Generic;

namespace System.Collections;

public class Stack : ICollection, ICloneable
{
    const int SmallestCapacity = 10;

    object[] items;
    int count, version;

    public Stack() : this(0) { }

    public Stack(int initialCapacity)
    {
        Require.NotNegative(initialCapacity, "initialCapacity");
        items = new object[Math.Max(initialCapacity, SmallestCapacity)];
    }

    public Stack(ICollection col) : this(Require.NotNull(col, "col").Count)
    {
        foreach (object item in col) Push(item);
    }

    public virtual int Count => count;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => this;

    public virtual void Push(object obj)
    {
        if (count == items.Length) items = Array.Resized(items, 2 * count);
        items[count++] = obj;
        version++;
    }

    public virtual object Peek()
    {
        if (count == 0) Intrinsics.Raise("InvalidOperationException", "Stack empty.");
        return items[count - 1];
    }

    public virtual object Pop()
    {
        object item = Peek();
        items[--count] = null;
        version++;
        return item;
    }

    public virtual void Clear()
    {
        Array.Erase(items, 0, count);
        count = 0;
        version++;
    }

    public virtual bool Contains(object obj) => Array.LastIndexBefore(items, obj, count) >= 0;
    public virtual IEnumerator GetEnumerator() => new Enumerator(this);

    public virtual object Clone()
    {
        var copy = new Stack(count) { count = count };
        Array.Move(items, 0, copy.items, 0, count);
        return copy;
    }

    public virtual void CopyTo(Array array, int index)
    {
        Untyped.RequireRoom(array, index, count);
        for (int i = 0; i < count; i++) array.SetValue(items[count - 1 - i], index + i);
    }

    public virtual object[] ToArray()
    {
        object[] array = Array.Slice(items, 0, count);
        Array.Flip(array, 0, count);
        return array;
    }

    sealed class Enumerator(Stack stack) : IndexEnumerator(stack.version)
    {
        protected override int Version => stack.version;
        protected override int Count => stack.count;
        protected override object At(int index) => stack.items[stack.count - 1 - index];
    }
}

public class Queue : ICollection, ICloneable
{
    object[] items;
    int head, count, version;
    readonly int unused1, unused2; // Give the object .NET's size.

    public Queue() : this(32) { }

    public Queue(int capacity)
    {
        Require.NotNegative(capacity, "capacity");
        items = new object[capacity];
    }

    public Queue(ICollection col) : this(Require.NotNull(col, "col").Count)
    {
        foreach (object item in col) Enqueue(item);
    }

    public virtual int Count => count;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => this;

    public virtual void Enqueue(object obj)
    {
        if (count == items.Length)
        {
            items = CopyInto(new object[Math.Max(2 * count, count + 4)]);
            head = 0;
        }
        items[(head + count++) % items.Length] = obj;
        version++;
    }

    public virtual object Peek()
    {
        if (count == 0) Intrinsics.Raise("InvalidOperationException", "Queue empty.");
        return items[head];
    }

    public virtual object Dequeue()
    {
        object item = Peek();
        items[head] = null;
        head = (head + 1) % items.Length;
        count--;
        version++;
        return item;
    }

    public virtual void Clear()
    {
        Array.Erase(items, 0, items.Length);
        head = count = 0;
        version++;
    }

    public virtual bool Contains(object obj)
    {
        for (int i = 0; i < count; i++)
            if (Equals(At(i), obj)) return true;
        return false;
    }

    public virtual IEnumerator GetEnumerator() => new Enumerator(this);
    public virtual object[] ToArray() => count == 0 ? Array.Empty<object>() : CopyInto(new object[count]);

    public virtual object Clone()
    {
        var copy = new Queue(count) { count = count };
        CopyInto(copy.items);
        return copy;
    }

    public virtual void CopyTo(Array array, int index)
    {
        Untyped.RequireRoom(array, index, count);
        for (int i = 0; i < count; i++) array.SetValue(At(i), index + i);
    }

    object At(int index) => items[(head + index) % items.Length];

    object[] CopyInto(object[] target)
    {
        for (int i = 0; i < count; i++) target[i] = At(i);
        return target;
    }

    sealed class Enumerator(Queue queue) : IndexEnumerator(queue.version)
    {
        protected override int Version => queue.version;
        protected override int Count => queue.count;
        protected override object At(int index) => queue.At(index);
    }
}

// The enumerator of a collection of objects that have positions.
internal abstract class IndexEnumerator(int expectedVersion) : IEnumerator
{
    const int Finished = -1;

    int next;
    object current;

    protected abstract int Version { get; }
    protected abstract int Count { get; }
    protected abstract object At(int index);

    public object Current
    {
        get
        {
            Require.Current(next != 0, next == Finished);
            return current;
        }
    }

    public bool MoveNext()
    {
        Require.UnmodifiedSinceStart(Version, expectedVersion);
        if (next == Finished || next >= Count) next = Finished;
        current = next == Finished ? null : At(next++);
        return next != Finished;
    }

    public void Reset()
    {
        Require.UnmodifiedSinceStart(Version, expectedVersion);
        next = 0;
    }
}
