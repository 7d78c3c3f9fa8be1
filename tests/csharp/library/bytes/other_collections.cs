// The sizes and growth of the less common collections.
using System.Collections;
using System.Collections.ObjectModel;

Measure("PriorityQueue", () => Fill(new PriorityQueue<string, int>(), (heap, i) => heap.Enqueue("", i)));
Measure("SortedSet", () => Fill(new SortedSet<int>(), (set, i) => set.Add(i % 9)));
Measure("Hashtable", () => Fill(new Hashtable(), (table, i) => table[i] = null));
Measure("Stack", () => Fill(new Stack(), (stack, i) => stack.Push(null)));
Measure("Queue", () => Fill(new Queue(), (queue, i) => queue.Enqueue(null)));
Measure("ObservableCollection", () => Fill(new ObservableCollection<int>(), (list, i) => list.Add(i)));
Measure("ReadOnlyDictionary", () => new Dictionary<int, int>().AsReadOnly().Keys);
Measure("BitArray", () => new BitArray(100));

static T Fill<T>(T collection, Action<T, int> add)
{
    for (int i = 0; i < 40; i++) add(collection, i);
    return collection;
}

static void Measure(string name, Func<object> query)
{
    query();
    long before = GC.GetAllocatedBytesForCurrentThread();
    GC.KeepAlive(query());
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine(name + ": " + bytes);
}
