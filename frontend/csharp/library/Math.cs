// Arithmetic.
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

    public static int Sign(double value)
    {
        if (double.IsNaN(value))
            Intrinsics.Raise("ArithmeticException", "Function does not accept floating point Not-a-Number values.");
        return value.CompareTo(0.0);
    }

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

    public static byte Clamp(byte value, byte min, byte max) => (byte)Clamp((int)value, min, max);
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
    public static double Log(double a, double newBase) =>
        newBase == 1 || (a != 1 && (newBase == 0 || newBase == double.PositiveInfinity)) ? double.NaN
                                                                                         : Log(a) / Log(newBase);
    public static double Log10(double d) => Intrinsics.Log10(d);
    public static double Log2(double x) => Intrinsics.Log2(x);
    public static double Sin(double a) => Intrinsics.Sin(a);
    public static double Cos(double d) => Intrinsics.Cos(d);
    public static double Tan(double a) => Intrinsics.Tan(a);
    public static double Atan2(double y, double x) => Intrinsics.Atan2(y, x);
    public static double Atan(double d) => Intrinsics.Atan(d);
    public static double Asin(double d) => Intrinsics.Asin(d);
    public static double Acos(double d) => Intrinsics.Acos(d);

    static long Magnitude(long value, long least)
    {
        if (value == least)
            Intrinsics.Raise("OverflowException", "Negating the minimum value of a twos complement number is invalid.");
        return value < 0 ? -value : value;
    }

    static ArgumentException EmptyRange() => new ArgumentException("The minimum cannot be greater than the maximum.");
}
