// Paging with Skip and Take: does it walk the skipped items, and what does a page cost?
var rows = Enumerable.Range(1, 200).ToList();
int visited = 0;
IEnumerable<int> Stream() { for (int i = 1; i <= 200; i++) { visited++; yield return i; } }
Measure("list", () => rows.Skip(150).Take(10).ToList()[0]);
Measure("range", () => rows.Take(150..160).ToList()[0]);
Measure("GetRange", () => rows.GetRange(150, 10)[0]);
Measure("Select first", () => rows.Select(n => n * 2).Skip(150).Take(10).ToArray()[0]);
Measure("stream", () => Stream().Skip(150).Take(10).ToList()[0]);
Measure("Chunk", () => rows.Chunk(10).ElementAt(15)[0]);
Measure("TakeLast", () => Stream().TakeLast(3).First());
Console.WriteLine($"visited {visited}");

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}
