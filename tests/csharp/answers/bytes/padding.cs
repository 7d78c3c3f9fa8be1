// .NET reorders and rounds up a tuple, but keeps a nullable or a pair as it is declared.
for (int round = 0; round < 2; round++)
{
    Sizes.isWarm = round == 1;
    Sizes.Of<(int, int, int)>();
    Sizes.Of<(byte, char)>();
    Sizes.Of<(bool, (int, int))>();
    Sizes.Of<(int?, int?, int?)>();
    Sizes.Of<((char, int?), int)>();
    Sizes.Of<(int, int)?>();
    Sizes.Of<KeyValuePair<int, int?>>();
    Sizes.Of<KeyValuePair<(bool, bool), char?>>();
    Sizes.Of<KeyValuePair<byte, (string, int)>>();
    Sizes.Of<(byte, long, byte, byte, byte, byte, byte, byte, long)>();
}

class Holder<T>
{
    public bool Flag;
    public T First, Second;
}

static class Sizes
{
    public static bool isWarm;
    static object kept;

    public static void Of<T>()
    {
        long start = GC.GetAllocatedBytesForCurrentThread();
        kept = new T[8];
        long between = GC.GetAllocatedBytesForCurrentThread();
        kept = new Holder<T>();
        long end = GC.GetAllocatedBytesForCurrentThread();
        if (isWarm) Console.WriteLine($"{between - start} {end - between}");
    }
}
