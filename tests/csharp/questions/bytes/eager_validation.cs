// Checking an iterator's arguments eagerly with a local function: does capturing them cost more than passing them?
int[] data = { 1, 2, 3, 4, 5, 6, 7 };
Measure("lazy check", () => data.EveryLazy(2).Sum());
Measure("capturing", () => data.EveryCapturing(2).Sum());
Measure("static", () => data.EveryStatic(2).Sum());
var late = data.EveryLazy(0);
Console.WriteLine("no exception yet");
try { late.Sum(); } catch (ArgumentOutOfRangeException e) { Console.WriteLine(e.ParamName); }
try { data.EveryStatic(0); } catch (ArgumentOutOfRangeException e) { Console.WriteLine(e.Message); }

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}

static class Extensions
{
    public static IEnumerable<T> EveryLazy<T>(this IEnumerable<T> source, int step)
    {
        if (step <= 0) throw new ArgumentOutOfRangeException(nameof(step));
        int index = 0;
        foreach (T item in source) if (index++ % step == 0) yield return item;
    }

    public static IEnumerable<T> EveryCapturing<T>(this IEnumerable<T> source, int step)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate();

        IEnumerable<T> Iterate()
        {
            int index = 0;
            foreach (T item in source) if (index++ % step == 0) yield return item;
        }
    }

    public static IEnumerable<T> EveryStatic<T>(this IEnumerable<T> source, int step)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(step);
        return Iterate(source, step);

        static IEnumerable<T> Iterate(IEnumerable<T> source, int step)
        {
            using var cursor = source.GetEnumerator();
            for (int index = 0; cursor.MoveNext(); index++) if (index % step == 0) yield return cursor.Current;
        }
    }
}
