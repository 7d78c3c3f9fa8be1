// Counting words: GroupBy keeps every element just to count them. What are the alternatives?
string[] words =
    string.Concat(Enumerable.Repeat("a b c a b a d ", 10)).Split(' ', StringSplitOptions.RemoveEmptyEntries);
Measure("GroupBy", () => words.GroupBy(w => w).ToDictionary(g => g.Key, g => g.Count())["a"]);
Measure("query", () => (from w in words group w by w into g orderby g.Count() descending select g.Count()).First());
Measure("ToLookup", () => words.ToLookup(w => w)["a"].Count());
Measure("CountBy", () => words.CountBy(w => w).First().Value);
Measure("loop", () =>
{
    var counts = new Dictionary<string, int>();
    foreach (string w in words) counts[w] = counts.GetValueOrDefault(w) + 1;
    return counts["a"];
});

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}
