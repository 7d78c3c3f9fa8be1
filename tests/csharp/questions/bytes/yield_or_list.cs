// Should a method that gives a few items use yield return, a list, or a struct enumerator?
Measure("yield", () => { int n = 0; foreach (var (x, y) in Grid.Yielded(0, 3)) n += x + y; return n; });
Measure("list", () => { int n = 0; foreach (var (x, y) in Grid.Listed(0, 3)) n += x + y; return n; });
Measure("struct", () => { int n = 0; foreach (var (x, y) in new Neighbours(0, 3)) n += x + y; return n; });
Measure("yield break", () => Grid.None().Count());
Measure("Empty", () => Enumerable.Empty<int>().Count());
Measure("never enumerated", () => Grid.Yielded(1, 1) is null ? 0 : 1);
var kept = Grid.Yielded(1, 1);
Measure("enumerated again", () => kept.Count());
Measure("nested", () => kept.Sum(a => kept.Count()));

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}

static class Grid
{
    public static readonly (int X, int Y)[] Steps = { (0, 1), (1, 0), (0, -1), (-1, 0) };

    public static IEnumerable<(int X, int Y)> Yielded(int x, int y)
    {
        foreach (var (dx, dy) in Steps)
            if (x + dx >= 0 && y + dy >= 0) yield return (x + dx, y + dy);
    }

    public static List<(int X, int Y)> Listed(int x, int y)
    {
        var found = new List<(int, int)>(4);
        foreach (var (dx, dy) in Steps)
            if (x + dx >= 0 && y + dy >= 0) found.Add((x + dx, y + dy));
        return found;
    }

    public static IEnumerable<int> None() { yield break; }
}

struct Neighbours(int x, int y)
{
    int index = -1;
    public Neighbours GetEnumerator() => this;
    public (int X, int Y) Current => (x + Grid.Steps[index].X, y + Grid.Steps[index].Y);

    public bool MoveNext()
    {
        while (++index < 4) if (Current is ( >= 0, >= 0)) return true;
        return false;
    }
}
