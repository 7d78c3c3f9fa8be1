// Elements by priority, least first. The heap has four children to a node, as .NET's has: that decides ties.
namespace System.Collections.Generic;

public class PriorityQueue<TElement, TPriority>
{
    const int Arity = 4;

    (TElement Element, TPriority Priority)[] nodes;
    readonly IComparer<TPriority> comparer; // Null for the default.
    UnorderedItemsCollection unorderedItems;
    int count, version;

    public PriorityQueue() : this(comparer: null) { }
    public PriorityQueue(int initialCapacity) : this(initialCapacity, null) { }
    public PriorityQueue(IEnumerable<(TElement Element, TPriority Priority)> items) : this(items, null) { }

    public PriorityQueue(IComparer<TPriority> comparer)
    {
        nodes = Array.Empty<(TElement, TPriority)>();
        this.comparer = comparer;
    }

    public PriorityQueue(int initialCapacity, IComparer<TPriority> comparer)
    {
        Require.NotNegative(initialCapacity, "initialCapacity");
        nodes = new (TElement, TPriority)[initialCapacity];
        this.comparer = comparer;
    }

    public PriorityQueue(IEnumerable<(TElement Element, TPriority Priority)> items, IComparer<TPriority> comparer)
    {
        nodes = Sequence.Gather(Require.NotNull(items, "items"), out count);
        this.comparer = comparer;
        Heapify();
    }

    public int Count => count;
    public int Capacity => nodes.Length;
    public IComparer<TPriority> Comparer => comparer ?? Comparer<TPriority>.Default;
    public UnorderedItemsCollection UnorderedItems => unorderedItems ??= new UnorderedItemsCollection(this);

    // ---- Adding ----

    public void Enqueue(TElement element, TPriority priority)
    {
        Grow(count + 1);
        version++;
        SiftUp(count++, (element, priority));
    }

    // An empty queue takes the items as they come, and then orders them all at once.
    public void EnqueueRange(IEnumerable<(TElement Element, TPriority Priority)> items)
    {
        var collection = Require.NotNull(items, "items") as ICollection<(TElement, TPriority)>;
        int length = collection?.Count ?? 0;
        Grow(count + length);
        if (count > 0)
        {
            foreach (var item in items) Enqueue(item.Element, item.Priority);
            return;
        }
        if (collection == null)
            foreach (var item in items) Append(item);
        else
        {
            collection.CopyTo(nodes, 0);
            count = length;
        }
        Heapify();
    }

    public void EnqueueRange(IEnumerable<TElement> elements, TPriority priority)
    {
        if (Require.NotNull(elements, "elements") is ICollection<TElement> counted) Grow(count + counted.Count);
        bool wasEmpty = count == 0;
        foreach (TElement element in elements)
            if (wasEmpty) Append((element, priority));
            else Enqueue(element, priority);
    }

    // ---- Taking ----

    public TElement Peek()
    {
        if (count == 0) Intrinsics.Raise("InvalidOperationException", "Queue empty.");
        return nodes[0].Element;
    }

    public TElement Dequeue()
    {
        TElement element = Peek();
        RemoveAt(0);
        return element;
    }

    public bool TryPeek(out TElement element, out TPriority priority)
    {
        (element, priority) = count > 0 ? nodes[0] : default;
        return count > 0;
    }

    public bool TryDequeue(out TElement element, out TPriority priority)
    {
        if (!TryPeek(out element, out priority)) return false;
        RemoveAt(0);
        return true;
    }

    public TElement EnqueueDequeue(TElement element, TPriority priority)
    {
        if (count == 0 || Compare(priority, nodes[0].Priority) <= 0) return element;
        TElement least = nodes[0].Element;
        SiftDown(0, (element, priority));
        version++;
        return least;
    }

    public TElement DequeueEnqueue(TElement element, TPriority priority)
    {
        TElement least = Peek();
        if (Compare(priority, nodes[0].Priority) > 0) SiftDown(0, (element, priority));
        else nodes[0] = (element, priority);
        version++;
        return least;
    }

    public bool Remove(TElement element, out TElement removedElement, out TPriority priority,
                       IEqualityComparer<TElement> equalityComparer = null)
    {
        int at = 0;
        while (at < count && !Sequence.AreEqual(equalityComparer, element, nodes[at].Element)) at++;
        (removedElement, priority) = at < count ? nodes[at] : default;
        if (at == count) return false;
        if (at == 0 || at == count - 1 || Compare(nodes[count - 1].Priority, priority) >= 0) RemoveAt(at);
        else SiftUp(at, TakeLast());
        return true;
    }

    public void Clear()
    {
        Array.Erase(nodes, 0, count);
        count = 0;
        version++;
    }

    // ---- Room ----

    public int EnsureCapacity(int capacity)
    {
        Require.NotNegative(capacity, "capacity");
        Grow(capacity);
        return nodes.Length;
    }

    public void TrimExcess()
    {
        if (count < (int)(nodes.Length * 0.9)) nodes = Array.Resized(nodes, count);
    }

    void Grow(int capacity)
    {
        if (capacity > nodes.Length)
            nodes = Array.Resized(nodes, Math.Max(capacity, Math.Max(2 * nodes.Length, nodes.Length + 4)));
    }

    // ---- The heap ----

    int Compare(TPriority a, TPriority b) => Sequence.Compare(comparer, a, b);

    void Append((TElement, TPriority) node)
    {
        Grow(count + 1);
        nodes[count++] = node;
        version++;
    }

    (TElement, TPriority) TakeLast()
    {
        var last = nodes[--count];
        nodes[count] = default;
        version++;
        return last;
    }

    void RemoveAt(int index)
    {
        var last = TakeLast();
        if (index < count) SiftDown(index, last);
    }

    void Heapify()
    {
        version++;
        for (int at = count < 2 ? -1 : (count - 2) / Arity; at >= 0; at--) SiftDown(at, nodes[at]);
    }

    // These move a gap until `node` fits in it.

    void SiftUp(int gap, (TElement Element, TPriority Priority) node)
    {
        for (int parent; gap > 0 && Compare(node.Priority, nodes[parent = (gap - 1) / Arity].Priority) < 0; gap = parent)
            nodes[gap] = nodes[parent];
        nodes[gap] = node;
    }

    void SiftDown(int gap, (TElement Element, TPriority Priority) node)
    {
        while (gap * Arity + 1 < count)
        {
            int least = gap * Arity + 1;
            for (int child = least + 1, end = Math.Min(least + Arity, count); child < end; child++)
                if (Compare(nodes[child].Priority, nodes[least].Priority) < 0) least = child;
            if (Compare(node.Priority, nodes[least].Priority) <= 0) break;
            nodes[gap] = nodes[least];
            gap = least;
        }
        nodes[gap] = node;
    }

    public sealed class UnorderedItemsCollection
        : IReadOnlyCollection<(TElement Element, TPriority Priority)>, ICollection
    {
        readonly PriorityQueue<TElement, TPriority> queue;

        internal UnorderedItemsCollection(PriorityQueue<TElement, TPriority> queue) => this.queue = queue;

        public int Count => queue.count;
        public Enumerator GetEnumerator() => new Enumerator(queue);

        IEnumerator<(TElement Element, TPriority Priority)>
            IEnumerable<(TElement Element, TPriority Priority)>.GetEnumerator() => Boxed();

        IEnumerator IEnumerable.GetEnumerator() => Boxed();
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;
        void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<(TElement, TPriority)>(this, array, index);

        IEnumerator<(TElement, TPriority)> Boxed() =>
            Count == 0 ? EmptyEnumerator<(TElement, TPriority)>.Instance : GetEnumerator();

        public struct Enumerator : IEnumerator<(TElement Element, TPriority Priority)>
        {
            readonly PriorityQueue<TElement, TPriority> queue;
            readonly int version;
            int next;
            (TElement, TPriority) current;

            internal Enumerator(PriorityQueue<TElement, TPriority> queue)
            {
                this.queue = queue;
                version = queue.version;
            }

            public (TElement Element, TPriority Priority) Current => current;
            object IEnumerator.Current => current;
            public void Dispose() { }
            void IEnumerator.Reset() => this = new Enumerator(queue);

            public bool MoveNext()
            {
                Require.UnmodifiedSinceStart(queue.version, version);
                bool hasMore = next < queue.count;
                current = hasMore ? queue.nodes[next++] : default;
                return hasMore;
            }
        }
    }
}
