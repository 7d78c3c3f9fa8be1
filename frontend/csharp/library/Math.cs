// Arithmetic, and pseudo-random numbers.
namespace System;

public enum MidpointRounding { ToEven, AwayFromZero, ToZero, ToNegativeInfinity, ToPositiveInfinity }

public static class Math
{
    public const double PI = 3.141592653589793, Tau = 2 * PI, E = 2.718281828459045;

    public static int Abs(int value) => (int)Magnitude(value, int.MinValue);
    public static long Abs(long value) => Magnitude(value, long.MinValue);
    public static double Abs(double value) => value <= 0 ? 0 - value : value;
    public static int Sign(int value) => value.CompareTo(0);
    public static int Sign(long value) => value.CompareTo(0L);
    public static int Sign(double value) => value.CompareTo(0.0);

    public static byte Min(byte val1, byte val2) => val1 < val2 ? val1 : val2;
    public static byte Max(byte val1, byte val2) => val1 > val2 ? val1 : val2;
    public static int Min(int val1, int val2) => val1 < val2 ? val1 : val2;
    public static int Max(int val1, int val2) => val1 > val2 ? val1 : val2;
    public static long Min(long val1, long val2) => val1 < val2 ? val1 : val2;
    public static long Max(long val1, long val2) => val1 > val2 ? val1 : val2;

    // NaN wins, and -0 is less than 0.
    public static double Min(double val1, double val2) =>
        val1 < val2 || double.IsNaN(val1) || (val1 == val2 && double.IsNegative(val1)) ? val1 : val2;

    public static double Max(double val1, double val2) => -Min(-val1, -val2);

    public static int Clamp(int value, int min, int max) => min > max ? throw EmptyRange() : Max(min, Min(value, max));
    public static long Clamp(long value, long min, long max) =>
        min > max ? throw EmptyRange() : Max(min, Min(value, max));

    public static double Clamp(double value, double min, double max) =>
        min > max ? throw EmptyRange() : Max(min, Min(value, max));

    public static long BigMul(int a, int b) => (long)a * b;
    public static (int Quotient, int Remainder) DivRem(int left, int right) => (left / right, left % right);

    public static int DivRem(int a, int b, out int result)
    {
        result = a % b;
        return a / b;
    }

    public static double Floor(double d) => Intrinsics.Floor(d);
    public static double Ceiling(double a) => Intrinsics.Ceil(a);
    public static double Truncate(double d) => d < 0 ? Ceiling(d) : Floor(d);
    public static double Round(double a) => Intrinsics.Round(a);
    public static double Round(double value, int digits) => Round(value, digits, MidpointRounding.ToEven);

    public static double Round(double value, MidpointRounding mode) => mode switch
    {
        MidpointRounding.AwayFromZero => Truncate(value + (value < 0 ? -0.49999999999999994 : 0.49999999999999994)),
        MidpointRounding.ToZero => Truncate(value),
        MidpointRounding.ToNegativeInfinity => Floor(value),
        MidpointRounding.ToPositiveInfinity => Ceiling(value),
        _ => Round(value),
    };

    public static double Round(double value, int digits, MidpointRounding mode)
    {
        if (digits < 0 || digits > 15)
            throw new ArgumentOutOfRangeException("digits", "Rounding digits must be between 0 and 15, inclusive.");
        double scale = Pow(10, digits);
        return Abs(value) < 1e16 ? Round(value * scale, mode) / scale : value;
    }

    public static double Sqrt(double d) => Intrinsics.Sqrt(d);
    public static double Pow(double x, double y) => Intrinsics.Pow(x, y);
    public static double Exp(double d) => Intrinsics.Exp(d);
    public static double Log(double d) => Intrinsics.Log(d);
    public static double Log(double a, double newBase) => Log(a) / Log(newBase);
    public static double Log10(double d) => LogExactAtPowers(d, 10);
    public static double Log2(double x) => LogExactAtPowers(x, 2);
    public static double Sin(double a) => Intrinsics.Sin(a);
    public static double Cos(double d) => Intrinsics.Cos(d);
    public static double Tan(double a) => Intrinsics.Tan(a);
    public static double Atan2(double y, double x) => Intrinsics.Atan2(y, x);
    public static double Atan(double d) => Atan2(d, 1);
    public static double Asin(double d) => Atan2(d, Sqrt((1 - d) * (1 + d)));
    public static double Acos(double d) => Atan2(Sqrt((1 - d) * (1 + d)), d);

    static double LogExactAtPowers(double x, double radix)
    {
        double estimate = Log(x, radix);
        return Pow(radix, Round(estimate)) == x ? Round(estimate) : estimate;
    }

    static long Magnitude(long value, long least)
    {
        if (value == least)
            Intrinsics.Raise("OverflowException", "Negating the minimum value of a twos complement number is invalid.");
        return value < 0 ? -value : value;
    }

    static ArgumentException EmptyRange() => new ArgumentException("The minimum cannot be greater than the maximum.");
}

// Knuth's subtractive generator, which gives .NET's numbers for a seed. Without a seed it takes 0, since strategies
// are compared by their output.
public class Random
{
    const int Lag = 55, Modulus = int.MaxValue;
    static Random shared;

    readonly int[] state = new int[Lag + 1];
    int near, far = 21;

    public static Random Shared => shared ??= new Random();

    public Random(int Seed = 0)
    {
        int older = 161803398 - (Seed == int.MinValue ? Modulus : Math.Abs(Seed)), newer = 1;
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

    public double NextDouble() => Next() * (1.0 / Modulus);
    public int Next(int maxValue) => Next(0, maxValue);

    public int Next(int minValue, int maxValue)
    {
        if (minValue > maxValue) throw new ArgumentOutOfRangeException("minValue");
        long range = (long)maxValue - minValue;
        return (int)((long)((range <= Modulus ? NextDouble() : NextWideDouble()) * range) + minValue);
    }

    double NextWideDouble()
    {
        double magnitude = Next();
        return ((Next() % 2 == 0 ? -magnitude : magnitude) + (Modulus - 1)) / (2.0 * Modulus - 1);
    }

    static int Subtract(int a, int b) => a - b < 0 ? a - b + Modulus : a - b;
}
