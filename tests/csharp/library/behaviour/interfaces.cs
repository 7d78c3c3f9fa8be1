// The collections, seen through their interfaces and driven by a program's own comparers and sequences.
using System.Collections;

var list = new List<int>(new Countdown(5));
var map = new Dictionary<string, int>(new ByLength()) { ["a"] = 1, ["b"] = 2, ["cc"] = 3 };
object[] all =
{
    list, map, map.Keys, map.Values, new HashSet<int>(list), new Queue<int>(list), new Stack<int>(list), "ab",
    list.AsReadOnly(), new LinkedList<int>(list), new SortedList<int, int> { [2] = 1, [1] = 2 },
    new SortedDictionary<int, int> { [2] = 1, [1] = 2 }, new ArrayList { 1, "a" },
};
foreach (object each in all)
{
    Console.Write($"{each.GetType().Name} {each is ICollection} {each is IList} {each is IDictionary} {each is ICollection<int>} " +
                  $"{each is IReadOnlyCollection<int>} {each is IReadOnlyList<int>} {each is ISet<int>}:");
    foreach (object item in (IEnumerable)each) Console.Write(" " + item);
    Console.WriteLine();
}

foreach (DictionaryEntry entry in (IDictionary)map) Console.WriteLine(entry.Key + "=" + entry.Value);
Console.WriteLine($"{map.GetValueOrDefault("zz")} {map.GetValueOrDefault("zzz", -1)} {((IDictionary)map)[5] == null}");
var table = new Hashtable { ["a"] = 1, [2] = "b" };
Console.WriteLine($"{table["a"]} {table[2]} {table[3] == null} {table.Count}");

list.Sort(new Descending());
list.InsertRange(1, new Countdown(2));
list.AddRange(list);
Console.WriteLine(string.Join(",", list) + " " + string.Concat(new Countdown(3)));
Console.WriteLine(new List<int> { 9, 5, 1 }.BinarySearch(4, new Descending()));

IEnumerator<int> cursor = list.GetEnumerator();
cursor.MoveNext();
cursor.MoveNext();
cursor.Reset();
Console.WriteLine(cursor.MoveNext() + " " + cursor.Current);

foreach (IEnumerable<int> other in new IEnumerable<int>[] { new Countdown(2), new[] { 3, 3, 1, 2 }, new HashSet<int> { 1, 2, 3, 4 }, new List<int> { 7, 7, 1, 1 }, new int[0] })
{
    HashSet<int> set = new() { 1, 2, 3 }, both = new(set), either = new(set);
    both.IntersectWith(other);
    either.SymmetricExceptWith(other);
    Console.WriteLine($"{set.IsSubsetOf(other)} {set.IsProperSubsetOf(other)} {set.IsSupersetOf(other)} {set.IsProperSupersetOf(other)} " +
                      $"{set.SetEquals(other)} {set.Overlaps(other)} [{string.Join(",", both)}] [{string.Join(",", either)}]");
}

var traced = new Dictionary<Key, int> { [new Key(1)] = 1 };
traced[new Key(1)]++;
traced.Remove(new Key(1));
Console.WriteLine();

ILookup<int, string> byLength = new[] { "a", "bb", "c" }.ToLookup(word => word.Length);
foreach (IGrouping<int, string> group in byLength) Console.WriteLine(group.Key + ": " + string.Join(" ", group));
Console.WriteLine(string.Join(" ", byLength[1]) + string.Join(" ", byLength[9]));

var chain = new LinkedList<string>();
LinkedListNode<string> middle = chain.AddFirst("m");
chain.AddBefore(middle, "a");
chain.AddAfter(middle, "z");
chain.Remove(middle);
chain.AddFirst(middle);
chain.RemoveLast();
Console.WriteLine($"{string.Join("", chain)} {middle.Previous == null} {chain.Last.Value} {chain.Find("z") == null}");

var tree = new SortedDictionary<int, int>(new Descending());
var sorted = new SortedList<int, int>();
var random = new Random(3);
for (int i = 0; i < 600; i++)
{
    int key = random.Next(40);
    if (random.Next(2) == 0) tree[key] = sorted[key] = i;
    else if (tree.Remove(key) != sorted.Remove(key)) Console.WriteLine("they differ");
}
Console.WriteLine(string.Join(" ", tree.Keys) + "\n" + string.Join(" ", sorted.Values) + " " + sorted.Keys[2]);

class Countdown(int from) : IEnumerable<int>
{
    public IEnumerator<int> GetEnumerator() => new Cursor { Current = from + 1 };
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    class Cursor : IEnumerator<int>
    {
        public int Current { get; set; }
        object IEnumerator.Current => Current;
        public bool MoveNext() => --Current > 0;
        public void Reset() { }
        public void Dispose() => Console.Write("(disposed)");
    }
}

class ByLength : EqualityComparer<string>
{
    public override bool Equals(string x, string y) => x.Length == y.Length;
    public override int GetHashCode(string text) => text.Length;
}

class Descending : IComparer<int>
{
    public int Compare(int x, int y) => y - x;
}

class Key(int id)
{
    public override bool Equals(object other) { Console.Write("E"); return true; }
    public override int GetHashCode() { Console.Write("H"); return id; }
}
