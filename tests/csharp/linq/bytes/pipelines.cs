// What fusing operators and collecting their results allocates.
int[] array = Enumerable.Range(0, 40).ToArray();
var list = new List<int>(array);
IEnumerable<int> stored = array.Where(n => n > 3);

Measure("Select.Select", () => array.Select(n => n + 1).Select(n => n * 2));
Measure("empty array", () => Array.Empty<int>().Where(n => n > 3).Select(n => n));
Measure("pooled segments", () => list.Where(n => n > 3).ToList());
Measure("known count", () => list.Select(n => n + 1).ToArray());
Measure("an iterator's list", () => Lazily(array).ToList());
Measure("an iterator's array", () => Lazily(array).ToArray());
Measure("a page", () => list.Skip(10).Take(3).ToList());
Measure("a page of an iterator", () => Lazily(array).Skip(10).Take(3).Sum());
Measure("enumerated again", () => stored.Sum());
Measure("counted in place", () => stored.Count());
Measure("Concat", () => array.Concat(list).Concat(stored).ToList());
Measure("Append", () => list.Append(1).Prepend(2).Append(3).Sum());
Measure("SelectMany", () => array.Take(3).SelectMany(n => list).ToArray());
Measure("TakeLast", () => Lazily(array).TakeLast(5).Sum());
Measure("Chunk", () => list.Chunk(15).Count());
Measure("Distinct", () => list.Distinct().Sum());
Measure("a list's subclass", () => new Bag { 1 }.Sum());

static void Measure(string name, Func<object> query)
{
    query();
    long before = GC.GetAllocatedBytesForCurrentThread();
    GC.KeepAlive(query());
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine(name + ": " + bytes);
}

static IEnumerable<int> Lazily(int[] items)
{
    foreach (int item in items) yield return item;
}

class Bag : List<int> { }
