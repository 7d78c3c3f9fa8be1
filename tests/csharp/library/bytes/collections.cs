// What the collections allocate as they grow.

static class Program
{
    static object kept;

    static void Measure(string label, Func<object> make)
    {
        make();
        long before = GC.GetAllocatedBytesForCurrentThread();
        kept = make();
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        Console.WriteLine("{0}: {1}", label, bytes);
    }

    static Dictionary<K, V> Fill<K, V>(Dictionary<K, V> map, int count, Func<int, K> key)
    {
        for (int i = 0; i < count; i++) map[key(i)] = default;
        return map;
    }

    static void Main()
    {
        int[] numbers = { 5, 4, 3, 2, 1 };
        var list = new List<int>(numbers);
        var words = new List<string> { "b", "a" };

        foreach (int count in new[] { 0, 1, 4, 8, 18, 20_000 })
            Measure("int to int, " + count, () => Fill(new Dictionary<int, int>(), count, i => i));
        Measure("string to int", () => Fill(new Dictionary<string, int>(), 4, i => i.ToString()));
        Measure("long to byte", () => Fill(new Dictionary<long, byte>(), 4, i => i));
        Measure("char to bool", () => Fill(new Dictionary<char, bool>(), 4, i => (char)i));
        Measure("int to delegate, with room", () => Fill(new Dictionary<int, Action>(100), 100, i => i));
        Measure("tuple to long", () => Fill(new Dictionary<(int, int), long>(), 4, i => (i, i)));
        Measure("keys", () => new Dictionary<int, int>().Keys);
        Measure("set", () => new HashSet<int> { 1, 2, 3, 4 });
        Measure("set of an array", () => new HashSet<int>(numbers));
        Measure("set of a list", () => new HashSet<int>(list));
        Measure("queue", () => { var queue = new Queue<long>(); for (int i = 0; i < 9; i++) queue.Enqueue(i); return queue; });
        Measure("stack", () => { var stack = new Stack<int>(list); stack.Push(0); return stack; });
        Measure("FindAll", () => Array.FindAll(numbers, x => x > 0));
        Measure("ConvertAll", () => list.ConvertAll(x => (long)x));
        Measure("AddRange", () => { var longer = new List<int> { 1 }; longer.AddRange(list); return longer; });
        Measure("empty ToArray", () => new List<string>().ToArray());
        Measure("collection expression", () => (List<int>)[1, 2, 3, 4, 5]);
        Measure("Sort", () => { list.Sort(); return list; });
        Measure("Sort with a comparer", () => { words.Sort(StringComparer.Ordinal); return words; });
        Measure("Lazy", () => new Lazy<int>(() => 1));
        Measure("Tuple", () => Tuple.Create(1, "a", 2L));
    }
}
