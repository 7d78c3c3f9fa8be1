// Arithmetic and conversions inside `checked`.
namespace System;

internal static class Checked
{
    static void Require(bool fits)
    {
        if (!fits) Intrinsics.Raise("OverflowException", "Arithmetic operation resulted in an overflow.");
    }

    static int ToInt(long exact)
    {
        Require(exact == (int)exact);
        return (int)exact;
    }

    static uint ToUInt(ulong exact)
    {
        Require(exact == (uint)exact);
        return (uint)exact;
    }

    public static int Add(int a, int b) => ToInt((long)a + b);
    public static int Subtract(int a, int b) => ToInt((long)a - b);
    public static int Multiply(int a, int b) => ToInt((long)a * b);
    public static uint Add(uint a, uint b) => ToUInt((ulong)a + b);
    public static uint Subtract(uint a, uint b) => ToUInt((ulong)a - b);
    public static uint Multiply(uint a, uint b) => ToUInt((ulong)a * b);

    public static long Add(long a, long b)
    {
        Require(b < 0 ? a >= long.MinValue - b : a <= long.MaxValue - b);
        return a + b;
    }

    public static long Subtract(long a, long b)
    {
        Require(b < 0 ? a <= long.MaxValue + b : a >= long.MinValue + b);
        return a - b;
    }

    public static long Multiply(long a, long b)
    {
        bool areSmall = a == (int)a && b == (int)b;
        Require(areSmall || a == 0 || (a == -1 ? b != long.MinValue : a * b / a == b));
        return a * b;
    }

    public static ulong Add(ulong a, ulong b)
    {
        Require(a <= ulong.MaxValue - b);
        return a + b;
    }

    public static ulong Subtract(ulong a, ulong b)
    {
        Require(a >= b);
        return a - b;
    }

    public static ulong Multiply(ulong a, ulong b)
    {
        Require((a | b) <= uint.MaxValue || a == 0 || a * b / a == b);
        return a * b;
    }

    public static void RequireWithin(long value, long lowest, ulong highest) =>
        Require(value >= lowest && (value < 0 || (ulong)value <= highest));

    public static void RequireWithin(ulong value, long lowest, ulong highest) => Require(value <= highest);

    // The fraction is dropped first. One more than the highest value is a power of two, so a double holds it exactly.
    public static void RequireWithin(double value, long lowest, ulong highest) =>
        Require(Intrinsics.Ceil(value) >= lowest && value < 2.0 * (highest / 2 + 1));
}
