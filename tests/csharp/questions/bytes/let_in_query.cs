// My query got slower when I added `let`. What does it cost?
string[] words = "the quick brown fox jumps over the lazy dog".Split(' ');
Measure("no let", () => (from w in words where w.Length > 3 select w.Length * w.Length).Sum());
Measure("one let", () => (from w in words let n = w.Length where n > 3 select n * n).Sum());
Measure("two lets", () => (from w in words let n = w.Length let square = n * n where n > 3 select square).Sum());
Measure("tuple", () => words.Select(w => (w, n: w.Length)).Where(t => t.n > 3).Sum(t => t.n * t.n));
Measure("anonymous", () => words.Select(w => new { w, n = w.Length }).Where(t => t.n > 3).Sum(t => t.n * t.n));
Measure("into", () => (from w in words select w.Length into n where n > 3 select n * n).Sum());

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}
