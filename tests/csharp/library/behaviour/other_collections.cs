// The heap, the sorted set, the collections with hooks, and those from before generics.
using System.Collections;
using System.Collections.ObjectModel;

var heap = new PriorityQueue<char, int>();
foreach (char c in "priority queue") heap.Enqueue(c, c % 3);
heap.Remove('q', out _, out _);
while (heap.Count > 0) Console.Write(heap.Dequeue());
Console.WriteLine();

var set = new SortedSet<int> { 5, 1, 9, 5, 7 };
set.SymmetricExceptWith(new[] { 9, 2, 2 });
Console.WriteLine($"{string.Join(" ", set.Reverse())} {set.Min} {set.IsProperSupersetOf(new[] { 1, 7 })}");

var table = new Hashtable();
for (int i = 0; i < 12; i++) table[i * 17] = i;
table.Remove(34);
table[3] = "new";
foreach (DictionaryEntry entry in table) Console.Write($"{entry.Key}={entry.Value} ");
Console.WriteLine();

var queue = new Queue(2);
for (int i = 0; i < 4; i++) queue.Enqueue(i % 2 == 0 ? i : queue.Dequeue());
Console.WriteLine(string.Join(" ", new Stack(queue).ToArray()));

var bits = new BitArray(new[] { true, false, true }) { Length = 35 };
foreach (bool bit in bits.LeftShift(31).Not()) Console.Write(bit ? 1 : 0);
Console.WriteLine();

var observed = new ObservableCollection<string> { "a" };
observed.CollectionChanged += (_, e) => Console.WriteLine($"{e.Action} {e.OldItems?[0]} {e.NewStartingIndex}");
observed.Add("b");
observed[0] = "c";
observed.Move(0, 1);
observed.Clear();

var byInitial = new ByInitial { "pear", "fig" };
byInitial.Remove('p');
Console.WriteLine($"{byInitial['f']} {byInitial.Contains('p')} {new ArraySegment<int>(new[] { 1, 2, 3 }, 1, 2)[1]}");

class ByInitial : KeyedCollection<char, string>
{
    protected override char GetKeyForItem(string item) => item[0];
}
