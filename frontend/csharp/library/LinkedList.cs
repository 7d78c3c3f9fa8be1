// A ring of nodes that link both ways.
namespace System.Collections.Generic;

public sealed class LinkedListNode<T>
{
    internal LinkedList<T> Owner;
    internal LinkedListNode<T> After, Before;

    public LinkedListNode(T value) => Value = value;

    public T Value { get; set; }
    public LinkedList<T> List => Owner;
    public LinkedListNode<T> Next => Owner == null || After == Owner.First ? null : After;
    public LinkedListNode<T> Previous => Owner == null || this == Owner.First ? null : Before;
}

public class LinkedList<T> : ICollection<T>, ICollection, IReadOnlyCollection<T>
{
    LinkedListNode<T> first;
    int count, version;
    readonly long unused; // Gives the object .NET's size.

    public LinkedList() { }

    public LinkedList(IEnumerable<T> collection)
    {
        Require.Collection(collection);
        foreach (T item in collection) AddLast(item);
    }

    public int Count => count;
    public LinkedListNode<T> First => first;
    public LinkedListNode<T> Last => first?.Before;

    public LinkedListNode<T> AddFirst(T value) => first = AddLast(value);
    public LinkedListNode<T> AddLast(T value) => Link(new LinkedListNode<T>(value), first);
    public LinkedListNode<T> AddAfter(LinkedListNode<T> node, T value) => Link(new(value), Own(node).After);
    public LinkedListNode<T> AddBefore(LinkedListNode<T> node, T value) => LinkBefore(Own(node), new(value));
    public void AddFirst(LinkedListNode<T> node) => first = Link(Free(node), first);
    public void AddLast(LinkedListNode<T> node) => Link(Free(node), first);
    public void AddAfter(LinkedListNode<T> node, LinkedListNode<T> newNode) => Link(Free(newNode), Own(node).After);
    public void AddBefore(LinkedListNode<T> node, LinkedListNode<T> newNode) => LinkBefore(Own(node), Free(newNode));

    public void Remove(LinkedListNode<T> node) => Unlink(Own(node));
    public void RemoveFirst() => Unlink(first ?? throw IsEmpty());
    public void RemoveLast() => Unlink(Last ?? throw IsEmpty());

    public bool Remove(T value)
    {
        LinkedListNode<T> node = Find(value);
        if (node != null) Unlink(node);
        return node != null;
    }

    public void Clear()
    {
        while (first != null) Unlink(first);
        version++;
    }

    public bool Contains(T value) => Find(value) != null;

    public LinkedListNode<T> Find(T value)
    {
        LinkedListNode<T> node = first;
        while (node != null && !Intrinsics.Equal(node.Value, value)) node = node.Next;
        return node;
    }

    public LinkedListNode<T> FindLast(T value)
    {
        LinkedListNode<T> node = Last;
        while (node != null && !Intrinsics.Equal(node.Value, value)) node = node.Previous;
        return node;
    }

    public void CopyTo(T[] array, int index)
    {
        Require.Room(array, index, count);
        foreach (T item in this) array[index++] = item;
    }

    public Enumerator GetEnumerator() => new Enumerator(this);

    LinkedListNode<T> LinkBefore(LinkedListNode<T> after, LinkedListNode<T> node) =>
        after == first ? first = Link(node, after) : Link(node, after);

    // `after` is null only in an empty list.
    LinkedListNode<T> Link(LinkedListNode<T> node, LinkedListNode<T> after)
    {
        node.Owner = this;
        node.After = after ?? node;
        node.Before = after == null ? node : after.Before;
        node.Before.After = node;
        node.After.Before = node;
        first ??= node;
        count++;
        version++;
        return node;
    }

    void Unlink(LinkedListNode<T> node)
    {
        if (node == first) first = node.Next;
        node.Before.After = node.After;
        node.After.Before = node.Before;
        node.Owner = null;
        node.After = node.Before = null;
        count--;
        version++;
    }

    LinkedListNode<T> Own(LinkedListNode<T> node) =>
        Require.NotNull(node, "node").Owner == this
            ? node
            : throw new InvalidOperationException("The LinkedList node does not belong to current LinkedList.");

    static LinkedListNode<T> Free(LinkedListNode<T> node) =>
        Require.NotNull(node, "node").Owner == null
            ? node
            : throw new InvalidOperationException("The LinkedList node already belongs to a LinkedList.");

    static Exception IsEmpty() => new InvalidOperationException("The LinkedList is empty.");

    bool ICollection<T>.IsReadOnly => false;
    void ICollection<T>.Add(T value) => AddLast(value);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => Boxed();
    IEnumerator IEnumerable.GetEnumerator() => Boxed();
    IEnumerator<T> Boxed() => count == 0 ? EmptyEnumerator<T>.Instance : GetEnumerator();
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;
    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<T>(this, array, index);

    public struct Enumerator : IEnumerator<T>
    {
        readonly LinkedList<T> list;
        LinkedListNode<T> next;
        readonly int version;
        bool isOnItem;
        T current;

        internal Enumerator(LinkedList<T> list)
        {
            this.list = list;
            next = list.first;
            version = list.version;
        }

        public T Current => current;
        public void Dispose() { }

        public bool MoveNext()
        {
            Require.UnmodifiedSinceStart(list.version, version);
            isOnItem = next != null;
            if (!isOnItem) return false;
            current = next.Value;
            next = next.Next;
            return true;
        }

        object IEnumerator.Current => Untyped.Current(current, isOnItem);

        void IEnumerator.Reset()
        {
            Require.UnmodifiedSinceStart(list.version, version);
            this = new Enumerator(list);
        }
    }
}
