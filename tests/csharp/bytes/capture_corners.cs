// Captures and caches that depend on what the compiler sees, and not on what runs.
Meter.Warm("`out` variable merges with the body's", Cases.OutVariable);
Meter.Warm("unused generic local function", () => Cases.UnusedGeneric(1));
Meter.Warm("delegate that is only tested for null", () => Cases.OnlyTested(1));
Meter.Warm("padding inside a captured tuple", () => Cases.Padded((1, 2, 3), true));
Meter.Warm("method group in a static initialiser's lambda", Cases.FromInitializer);

static class Cases
{
    static Delegate kept;
    static int turn;

    public static readonly Action FromInitializer = () => kept = (Func<bool>)Again;

    static bool Again() => ++turn % 3 != 0;

    static bool TryNext(out int value)
    {
        value = turn;
        return Again();
    }

    public static void OutVariable()
    {
        while (TryNext(out int item))
        {
            int twice = 2 * item;
            kept = () => item + twice;
        }
    }

    public static void UnusedGeneric(int a)
    {
        void Never<T>() => kept = () => a;
    }

    public static void OnlyTested(int a)
    {
        Action unused = () => a++;
        if (unused == null) turn = 0;
    }

    public static void Padded((int, long, byte) tuple, bool flag) => kept = () => flag ? tuple.Item2 : 0;
}

static class Meter
{
    public static void Warm(string label, Action work)
    {
        work();
        long before = GC.GetAllocatedBytesForCurrentThread();
        work();
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        Console.WriteLine("{0}: {1}", label, bytes);
    }
}
