// What classes with bases, structs, boxes, enumerators, records and handlers allocate.
// strategies: roslyn
using System.Collections;

static class Program
{
    static object kept;
    static int total;

    static void Measure(string label, Action work)
    {
        work();
        long before = GC.GetAllocatedBytesForCurrentThread();
        work();
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        Console.WriteLine(label + ": " + bytes);
    }

    static void Apply<T>(T step) where T : IStep => total += step.Next();

    static void Guarded(int seed)
    {
        try { total += seed; }
        catch (Exception error) when (seed > 0) { kept = (Func<string>)(() => error.Message); }
        finally { total++; }
    }

    static void Main()
    {
        var list = new List<int> { 1, 2 };
        int[] array = { 1, 2 };
        var point = new Point(1, 2);
        Measure("derived", () => kept = new Derived());
        Measure("box", () => kept = new Step());
        Measure("empty box", () => kept = new Empty());
        Measure("generic struct", () => Apply(new Step()));
        Measure("interface", () => kept = (IStep)new Step());
        Measure("virtual group", () => kept = (Func<string>)new Derived().ToString);
        Measure("struct group", () => kept = (Func<int>)new Step().Next);
        Measure("list", () => { foreach (int n in list) total += n; });
        Measure("list as sequence", () => { foreach (int n in (IEnumerable<int>)(kept = list)) total += n; });
        Measure("array as sequence", () => { foreach (int n in (IEnumerable<int>)(kept = array)) total += n; });
        Measure("array, untyped", () => { foreach (object n in (IEnumerable)(kept = array)) kept = n; });
        Measure("with", () => kept = point with { X = 3 });
        Measure("record text", () => kept = point.ToString());
        Measure("grid", () => kept = new long[2, 3]);
        Measure("span", () => { Span<int> span = stackalloc int[4]; total += span.Length; });
        Measure("handlers", () => Guarded(1));
        Measure("fixed list", () => kept = (IEnumerable<int>)[total, 2]);
        Measure("list of one", () => kept = (IReadOnlyList<int>)[total]);
        Measure("invocation list", () => kept = ((Action)Main + Main).GetInvocationList());
    }
}

interface IStep { int Next(); }
struct Step : IStep { long a; byte b; public int Next() => ++b; }
struct Empty;
class Base { long a; byte b; }
class Derived : Base { int c; byte d; string e; }
record Point(int X, int Y);
