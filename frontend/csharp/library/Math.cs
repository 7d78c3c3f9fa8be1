// Arithmetic.
namespace System;

public enum MidpointRounding { ToEven, AwayFromZero, ToZero, ToNegativeInfinity, ToPositiveInfinity }

public static class Math
{
    public const double PI = 3.141592653589793, Tau = 2 * PI, E = 2.718281828459045;

    public static int Abs(int value) => (int)Magnitude(value, int.MinValue);
    public static long Abs(long value) => Magnitude(value, long.MinValue);
    public static sbyte Abs(sbyte value) => (sbyte)Magnitude(value, sbyte.MinValue);
    public static short Abs(short value) => (short)Magnitude(value, short.MinValue);
    public static float Abs(float value) => Intrinsics.SingleOf(Intrinsics.BitsOf(value) & int.MaxValue);
    public static double Abs(double value) => Intrinsics.DoubleOf(Intrinsics.BitsOf(value) & long.MaxValue);
    public static decimal Abs(decimal value) => decimal.Abs(value);
    public static int Sign(sbyte value) => Sign((int)value);
    public static int Sign(short value) => Sign((int)value);
    public static int Sign(float value) => Sign((double)value);
    public static int Sign(decimal value) => value.CompareTo(0m);
    public static int Sign(int value) => value.CompareTo(0);
    public static int Sign(long value) => value.CompareTo(0L);

    public static int Sign(double value)
    {
        if (double.IsNaN(value))
            Intrinsics.Raise("ArithmeticException", "Function does not accept floating point Not-a-Number values.");
        return value.CompareTo(0.0);
    }

    public static sbyte Min(sbyte val1, sbyte val2) => val1 < val2 ? val1 : val2;
    public static sbyte Max(sbyte val1, sbyte val2) => val1 >= val2 ? val1 : val2;
    public static byte Min(byte val1, byte val2) => val1 < val2 ? val1 : val2;
    public static byte Max(byte val1, byte val2) => val1 >= val2 ? val1 : val2;
    public static short Min(short val1, short val2) => val1 < val2 ? val1 : val2;
    public static short Max(short val1, short val2) => val1 >= val2 ? val1 : val2;
    public static ushort Min(ushort val1, ushort val2) => val1 < val2 ? val1 : val2;
    public static ushort Max(ushort val1, ushort val2) => val1 >= val2 ? val1 : val2;
    public static int Min(int val1, int val2) => val1 < val2 ? val1 : val2;
    public static int Max(int val1, int val2) => val1 >= val2 ? val1 : val2;
    public static uint Min(uint val1, uint val2) => val1 < val2 ? val1 : val2;
    public static uint Max(uint val1, uint val2) => val1 >= val2 ? val1 : val2;
    public static long Min(long val1, long val2) => val1 < val2 ? val1 : val2;
    public static long Max(long val1, long val2) => val1 >= val2 ? val1 : val2;
    public static ulong Min(ulong val1, ulong val2) => val1 < val2 ? val1 : val2;
    public static ulong Max(ulong val1, ulong val2) => val1 >= val2 ? val1 : val2;
    public static decimal Min(decimal val1, decimal val2) => val1 < val2 ? val1 : val2;
    public static decimal Max(decimal val1, decimal val2) => val1 >= val2 ? val1 : val2;

    // NaN wins, and -0 is less than 0.
    public static double Min(double val1, double val2) =>
        val1 < val2 || double.IsNaN(val1) || (val1 == val2 && double.IsNegative(val1)) ? val1 : val2;

    public static double Max(double val1, double val2) => -Min(-val1, -val2);
    public static float Min(float val1, float val2) => (float)Min((double)val1, (double)val2);
    public static float Max(float val1, float val2) => (float)Max((double)val1, (double)val2);

    public static sbyte Clamp(sbyte value, sbyte min, sbyte max) =>
        min > max ? throw EmptyRange(min, max) : value < min ? min : value > max ? max : value;
    public static byte Clamp(byte value, byte min, byte max) =>
        min > max ? throw EmptyRange(min, max) : value < min ? min : value > max ? max : value;
    public static short Clamp(short value, short min, short max) =>
        min > max ? throw EmptyRange(min, max) : value < min ? min : value > max ? max : value;
    public static ushort Clamp(ushort value, ushort min, ushort max) =>
        min > max ? throw EmptyRange(min, max) : value < min ? min : value > max ? max : value;
    public static int Clamp(int value, int min, int max) =>
        min > max ? throw EmptyRange(min, max) : value < min ? min : value > max ? max : value;
    public static uint Clamp(uint value, uint min, uint max) =>
        min > max ? throw EmptyRange(min, max) : value < min ? min : value > max ? max : value;
    public static long Clamp(long value, long min, long max) =>
        min > max ? throw EmptyRange(min, max) : value < min ? min : value > max ? max : value;
    public static ulong Clamp(ulong value, ulong min, ulong max) =>
        min > max ? throw EmptyRange(min, max) : value < min ? min : value > max ? max : value;
    public static float Clamp(float value, float min, float max) =>
        min > max ? throw EmptyRange(min, max) : value < min ? min : value > max ? max : value;
    public static double Clamp(double value, double min, double max) =>
        min > max ? throw EmptyRange(min, max) : value < min ? min : value > max ? max : value;
    public static decimal Clamp(decimal value, decimal min, decimal max) =>
        min > max ? throw EmptyRange(min, max) : value < min ? min : value > max ? max : value;

    public static long BigMul(int a, int b) => (long)a * b;
    public static (int Quotient, int Remainder) DivRem(int left, int right) => (left / right, left % right);

    public static int DivRem(int a, int b, out int result)
    {
        result = a % b;
        return a / b;
    }

    public static decimal Floor(decimal d) => decimal.Floor(d);
    public static decimal Ceiling(decimal d) => decimal.Ceiling(d);
    public static decimal Truncate(decimal d) => decimal.Truncate(d);
    public static decimal Round(decimal d) => decimal.Round(d);
    public static decimal Round(decimal d, int decimals) => decimal.Round(d, decimals);
    public static decimal Round(decimal d, MidpointRounding mode) => decimal.Round(d, mode);
    public static decimal Round(decimal d, int decimals, MidpointRounding mode) => decimal.Round(d, decimals, mode);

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

    public static double CopySign(double x, double y) => double.IsNegative(y) ? -Abs(x) : Abs(x);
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

    static Exception EmptyRange<T>(T min, T max) => new ArgumentException($"'{min}' cannot be greater than {max}.");
}

// Each function is computed as a double and then rounded.
public static class MathF
{
    public const float PI = 3.1415927f, Tau = 6.2831855f, E = 2.7182817f;

    public static float Abs(float x) => Math.Abs(x);
    public static int Sign(float x) => Math.Sign(x);
    public static float Min(float x, float y) => Math.Min(x, y);
    public static float Max(float x, float y) => Math.Max(x, y);
    public static float Round(float x, MidpointRounding mode) => (float)Math.Round((double)x, mode);
    public static float Round(float x, int digits) => Round(x, digits, MidpointRounding.ToEven);

    public static float Round(float x, int digits, MidpointRounding mode)
    {
        Require.InRange(digits >= 0 && digits <= 6, "digits", "Rounding digits must be between 0 and 6, inclusive.");
        float scale = Pow(10, digits);
        return Abs(x) < 1e8f ? Round(x * scale, mode) / scale : x;
    }

    public static float Floor(float x) => (float)Math.Floor((double)x);
    public static float Ceiling(float x) => (float)Math.Ceiling((double)x);
    public static float Truncate(float x) => (float)Math.Truncate((double)x);
    public static float Round(float x) => (float)Math.Round((double)x);
    public static float Sqrt(float x) => (float)Math.Sqrt((double)x);
    public static float Exp(float x) => (float)Math.Exp((double)x);
    public static float Log(float x) => (float)Math.Log((double)x);
    public static float Log2(float x) => (float)Math.Log2((double)x);
    public static float Log10(float x) => (float)Math.Log10((double)x);
    public static float Sin(float x) => (float)Math.Sin((double)x);
    public static float Cos(float x) => (float)Math.Cos((double)x);
    public static float Tan(float x) => (float)Math.Tan((double)x);
    public static float Asin(float x) => (float)Math.Asin((double)x);
    public static float Acos(float x) => (float)Math.Acos((double)x);
    public static float Atan(float x) => (float)Math.Atan((double)x);
    public static float Pow(float x, float y) => (float)Math.Pow(x, y);
    public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
    public static float CopySign(float x, float y) => (float)Math.CopySign(x, y);
}
