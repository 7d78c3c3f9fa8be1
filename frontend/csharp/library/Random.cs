// Pseudo-random numbers. A seed gives .NET's. Generators with no seed all differ, but are the same on every run, since
// strategies are compared by their output.
namespace System;

public class Random
{
    static Random shared;
    readonly object generator;

    public static Random Shared => shared ??= new Random();

    public Random() => generator = new SplitMix();
    public Random(int Seed) => generator = new Subtractive(Seed);

    public virtual int Next() => generator is Subtractive seeded ? seeded.Next() : Between(0, int.MaxValue);
    public virtual double NextDouble() => Sample(0);

    public virtual int Next(int maxValue)
    {
        Require.NotNegative(maxValue, "maxValue");
        return Between(0, maxValue);
    }

    public virtual int Next(int minValue, int maxValue)
    {
        Require.InRange(minValue <= maxValue, "minValue", "'minValue' cannot be greater than maxValue.");
        return Between(minValue, maxValue);
    }

    public virtual void NextBytes(byte[] buffer)
    {
        for (int i = 0; i < Require.NotNull(buffer, "buffer").Length; i++) buffer[i] = (byte)Next();
    }

    public void Shuffle<T>(T[] values) => Shuffle(Require.NotNull(values, "values").AsSpan());

    public void Shuffle<T>(Span<T> values)
    {
        for (int i = 0; i < values.Length - 1; i++)
            Sorter.Swap(values.Items, values.Start + i, values.Start + Next(i, values.Length));
    }

    int Between(int minValue, int maxValue)
    {
        long range = (long)maxValue - minValue;
        return (int)((long)(Sample(range) * range) + minValue);
    }

    // From 0 up to 1, in steps that are fine enough for `range` values.
    double Sample(long range) =>
        generator is Subtractive seeded ? seeded.Sample(range) : ((SplitMix)generator).Sample();
}

// Steele, Lea and Flood's generator.
internal class SplitMix
{
    const long GoldenGamma = -0x61C8864680B583EB;
    static long generators;

    // .NET's generator has four words of state.
    (long Counter, long, long, long) state = (Mix(++generators), 0, 0, 0);

    public double Sample() => (Mix(state.Counter += GoldenGamma) >>> 11) * (1.0 / (1L << 53));

    static long Mix(long bits)
    {
        bits = (bits ^ (bits >>> 30)) * -0x40A7B892E31B1A47;
        bits = (bits ^ (bits >>> 27)) * -0x6B2FB644ECCEEE15;
        return bits ^ (bits >>> 31);
    }
}

// Knuth's subtractive generator.
internal class Subtractive
{
    const int Lag = 55, Modulus = int.MaxValue;
    readonly int[] state = new int[Lag + 1];
    int near, far = 21;

    public Subtractive(int seed)
    {
        int older = 161803398 - (seed == int.MinValue ? Modulus : Math.Abs(seed)), newer = 1;
        state[Lag] = older;
        for (int i = 1; i < Lag; i++)
        {
            state[21 * i % Lag] = newer;
            (older, newer) = (newer, Subtract(older, newer));
        }
        for (int round = 0; round < 4; round++)
            for (int i = 1; i <= Lag; i++) state[i] = Subtract(state[i], state[1 + (i + 30) % Lag]);
    }

    public int Next()
    {
        near = near % Lag + 1;
        far = far % Lag + 1;
        int difference = state[near] - state[far];
        return state[near] = Subtract(difference, difference == Modulus ? 1 : 0);
    }

    public double Sample(long range)
    {
        if (range <= Modulus) return Next() * (1.0 / Modulus);
        double magnitude = Next();
        return ((Next() % 2 == 0 ? -magnitude : magnitude) + (Modulus - 1)) / (2.0 * Modulus - 1);
    }

    static int Subtract(int a, int b) => a - b < 0 ? a - b + Modulus : a - b;
}
