// More places where the C# compiler makes a temporary, which counts as a declaration for caching a lambda in a loop
// (see loop_cache.cs), and places that look like them and make none. 96 bytes means cached, and 216 means not.
var slot = new Slot();
Meter.Warm("operand of a pattern", () => Cases.Pattern(1));
Meter.Warm("operand of a type test", () => Cases.TypeTest(1));
Meter.Warm("beside a discard", () => Cases.Discard(1));
Meter.Warm("property assignment as a value", () => Cases.PropertyValue(slot, 1));
Meter.Warm("property assignment as a statement", () => Cases.PropertyStatement(slot, 1));
Meter.Warm("named arguments out of order", () => Cases.Named(1));

static class Cases
{
    static Func<long> kept;
    static int turn;

    static bool Again() => ++turn % 4 != 0;
    static object Keep(Func<long> f, int unused = 0) => (kept = f) == null ? null : "kept";
    static void Keep(out int result, Func<long> f) => (result, kept) = (0, f);

    public static void Pattern(long a) { while (Again()) if (Keep(() => a) is string { Length: 0 }) return; }
    public static void TypeTest(long a) { while (Again()) if (Keep(() => a) is int) return; }
    public static void Discard(long a) { while (Again()) Keep(out _, () => a); }
    public static void PropertyValue(Slot slot, long a) { while (Again()) kept = slot.Property = () => a; }
    public static void PropertyStatement(Slot slot, long a) { while (Again()) slot.Property = () => a; }
    public static void Named(long a) { while (Again()) Keep(unused: turn, f: () => a); }
}

class Slot
{
    public Func<long> Property { get; set; }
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
