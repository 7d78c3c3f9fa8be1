// Atomic operations. No other thread runs until this one blocks, so plain reads and writes do.
namespace System.Threading;

public static class Interlocked
{
    public static int Increment(ref int location) => ++location;
    public static uint Increment(ref uint location) => ++location;
    public static long Increment(ref long location) => ++location;
    public static ulong Increment(ref ulong location) => ++location;
    public static int Decrement(ref int location) => --location;
    public static uint Decrement(ref uint location) => --location;
    public static long Decrement(ref long location) => --location;
    public static ulong Decrement(ref ulong location) => --location;
    public static int Add(ref int location1, int value) => location1 += value;
    public static uint Add(ref uint location1, uint value) => location1 += value;
    public static long Add(ref long location1, long value) => location1 += value;
    public static ulong Add(ref ulong location1, ulong value) => location1 += value;
    public static int And(ref int location1, int value) => Exchange(ref location1, location1 & value);
    public static long And(ref long location1, long value) => Exchange(ref location1, location1 & value);
    public static int Or(ref int location1, int value) => Exchange(ref location1, location1 | value);
    public static long Or(ref long location1, long value) => Exchange(ref location1, location1 | value);
    public static long Read(ref long location) => location;
    public static ulong Read(ref ulong location) => location;
    public static void MemoryBarrier() { }

    public static T Exchange<T>(ref T location1, T value)
    {
        T old = location1;
        location1 = value;
        return old;
    }

    public static T CompareExchange<T>(ref T location1, T value, T comparand)
    {
        T old = location1;
        if (HaveSameBits(old, comparand)) location1 = value;
        return old;
    }

    static bool HaveSameBits<T>(T a, T b) =>
        Intrinsics.IsReference<T>() ? Intrinsics.Same(a, b)
        : a is double x && b is double y ? Intrinsics.BitsOf(x) == Intrinsics.BitsOf(y)
        : a is float p && b is float q ? Intrinsics.BitsOf(p) == Intrinsics.BitsOf(q)
        : Intrinsics.Equal(a, b);
}

public static class Volatile
{
    public static T Read<T>(ref T location) => location;
    public static void Write<T>(ref T location, T value) => location = value;
}
