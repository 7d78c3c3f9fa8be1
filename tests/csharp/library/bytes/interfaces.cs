// What the collections allocate when they are seen through an interface, and the sizes of the newer types.
using System.Collections;
using System.Text;

int[] array = { 1000, 2000, 3000 };
List<int> list = new(array), empty = new();
HashSet<int> set = new(array), twin = new(array);
Queue<int> queue = new(array);
Stack<int> stack = new(array);
LinkedList<int> chain = new(array);
Dictionary<int, int> map = new() { [1] = 1, [2] = 2 };
SortedDictionary<int, int> tree = new(map);
SortedList<int, int> sorted = new() { [1] = 1, [2] = 2 };
ILookup<int, int> lookup = array.ToLookup(x => x);
ArrayList untyped = new() { "a" };
IComparer<int> comparer = Comparer<int>.Create((x, y) => y - x);
Tuple<int, string> tuple = Tuple.Create(1, "a"), same = Tuple.Create(1, "a");
decimal price = 19.99m;
object kept = null;

Warm("foreach, directly", () =>
{
    foreach (int x in list) { }
    foreach (int x in set) { }
    foreach (int x in queue) { }
    foreach (int x in stack) { }
    foreach (int x in chain) { }
    foreach (int x in map.Keys) { }
    foreach (var x in map) { }
});
Walk("list", list);
Walk("empty list", empty);
Walk("set", set);
Walk("queue", queue);
Walk("stack", stack);
Walk("linked list", chain);
Walk("dictionary", map);
Walk("values", map.Values);
Walk("sorted dictionary", tree);
Walk("its keys", tree.Keys);
Walk("sorted list", sorted);
Walk("its keys", sorted.Keys);
Walk("string", "abc");
Walk("lookup", lookup);
Walk("group", lookup[1000]);
Warm("untyped items", () => { foreach (object x in (IEnumerable)list) kept = x; });
Warm("ArrayList items", () => { foreach (object x in untyped) kept = x; });

Warm("list of a set", () => kept = new List<int>(set));
Warm("list of a queue", () => kept = new List<int>(queue));
Warm("set of a set", () => kept = new HashSet<int>(set));
Warm("set of a stack", () => kept = new HashSet<int>(stack));
Warm("copy of a dictionary", () => kept = new Dictionary<int, int>(map));
Warm("queue of a stack", () => kept = new Queue<int>(stack));
Warm("two sets", () => { set.IntersectWith(twin); set.IsSubsetOf(twin); set.SetEquals(twin); });
Warm("set and list", () => { set.IntersectWith(list); set.IsSubsetOf(list); set.UnionWith(list); });
Warm("Sort with a comparer", () => list.Sort(comparer));
Warm("Sort with the default", () => list.Sort(Comparer<int>.Default));
Warm("Join of a set", () => kept = string.Join(",", set));
Warm("AppendJoin", () => kept = new StringBuilder().AppendJoin(",", list));
Warm("linked list", () => kept = new LinkedList<int>(array));
Warm("sorted dictionary", () => kept = new SortedDictionary<int, int> { [1] = 1, [2] = 2 });
Warm("sorted list", () => kept = new SortedList<int, int> { [1] = 1, [2] = 2 });
Warm("ArrayList", () => kept = new ArrayList { "a" });
Warm("lookup", () => kept = list.ToLookup(x => x));
Warm("AsReadOnly", () => kept = list.AsReadOnly());
Warm("Tuple.Equals", () => tuple.Equals(same));
Warm("Tuple.GetHashCode", () => tuple.GetHashCode());

Warm("Exception", () => kept = new InvalidOperationException("m"));
Warm("ArgumentException", () => kept = new ArgumentNullException("p"));
Warm("ArgumentOutOfRangeException", () => kept = new ArgumentOutOfRangeException("p", "m"));
Warm("Lazy with no lock", () => kept = new Lazy<int>(() => 1, false));
Warm("decimal arithmetic", () => price = Math.Round(price * 3 / 7 + 1, 2));
Warm("decimal box", () => kept = price);
Warm("numbers as text", () => kept = $"{price:F2} {1.5f * array[0]} {(ulong)array[1]:X}");
Warm("date as text", () => kept = $"{new DateTime(2020, 1, array.Length):D} {TimeSpan.FromSeconds(array[0])}");
Warm("spans", () => array.AsSpan(1)[0] = int.Parse("a2000".AsSpan(1)));

static void Walk<T>(string label, IEnumerable<T> items) => Warm(label, () => { foreach (T item in items) { } });

static void Warm(string label, Action work)
{
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine("{0}: {1}", label, bytes);
}
