// Conversions between the built-in types that round, and that fail where a value does not fit.
namespace System;

public static class Convert
{
    public static sbyte ToSByte(bool value) => (sbyte)(value ? 1 : 0);
    public static sbyte ToSByte(sbyte value) => value;
    public static sbyte ToSByte(byte value) => ToSByte((long)value);
    public static sbyte ToSByte(short value) => ToSByte((long)value);
    public static sbyte ToSByte(ushort value) => ToSByte((long)value);
    public static sbyte ToSByte(int value) => ToSByte((long)value);
    public static sbyte ToSByte(uint value) => ToSByte((long)value);
    public static sbyte ToSByte(long value) => (sbyte)Within(value, sbyte.MinValue, sbyte.MaxValue, sbyte.TooLarge);
    public static sbyte ToSByte(ulong value) => (sbyte)Within(value, sbyte.MaxValue, sbyte.TooLarge);
    public static sbyte ToSByte(char value) => ToSByte((long)value);
    public static sbyte ToSByte(float value) => ToSByte((double)value);
    public static sbyte ToSByte(double value) => ToSByte(ToInt32(value));
    public static sbyte ToSByte(decimal value) => (sbyte)decimal.Round(value);
    public static sbyte ToSByte(string value) => value == null ? (sbyte)0 : sbyte.Parse(value);

    public static byte ToByte(bool value) => (byte)(value ? 1 : 0);
    public static byte ToByte(sbyte value) => ToByte((long)value);
    public static byte ToByte(byte value) => value;
    public static byte ToByte(short value) => ToByte((long)value);
    public static byte ToByte(ushort value) => ToByte((long)value);
    public static byte ToByte(int value) => ToByte((long)value);
    public static byte ToByte(uint value) => ToByte((long)value);
    public static byte ToByte(long value) => (byte)Within(value, byte.MinValue, byte.MaxValue, byte.TooLarge);
    public static byte ToByte(ulong value) => (byte)Within(value, byte.MaxValue, byte.TooLarge);
    public static byte ToByte(char value) => ToByte((long)value);
    public static byte ToByte(float value) => ToByte((double)value);
    public static byte ToByte(double value) => ToByte(ToInt32(value));
    public static byte ToByte(decimal value) => (byte)decimal.Round(value);
    public static byte ToByte(string value) => value == null ? (byte)0 : byte.Parse(value);

    public static short ToInt16(bool value) => (short)(value ? 1 : 0);
    public static short ToInt16(sbyte value) => value;
    public static short ToInt16(byte value) => value;
    public static short ToInt16(short value) => value;
    public static short ToInt16(ushort value) => ToInt16((long)value);
    public static short ToInt16(int value) => ToInt16((long)value);
    public static short ToInt16(uint value) => ToInt16((long)value);
    public static short ToInt16(long value) => (short)Within(value, short.MinValue, short.MaxValue, short.TooLarge);
    public static short ToInt16(ulong value) => (short)Within(value, short.MaxValue, short.TooLarge);
    public static short ToInt16(char value) => ToInt16((long)value);
    public static short ToInt16(float value) => ToInt16((double)value);
    public static short ToInt16(double value) => ToInt16(ToInt32(value));
    public static short ToInt16(decimal value) => (short)decimal.Round(value);
    public static short ToInt16(string value) => value == null ? (short)0 : short.Parse(value);

    public static ushort ToUInt16(bool value) => (ushort)(value ? 1 : 0);
    public static ushort ToUInt16(sbyte value) => ToUInt16((long)value);
    public static ushort ToUInt16(byte value) => value;
    public static ushort ToUInt16(short value) => ToUInt16((long)value);
    public static ushort ToUInt16(ushort value) => value;
    public static ushort ToUInt16(int value) => ToUInt16((long)value);
    public static ushort ToUInt16(uint value) => ToUInt16((long)value);
    public static ushort ToUInt16(long value) =>
        (ushort)Within(value, ushort.MinValue, ushort.MaxValue, ushort.TooLarge);
    public static ushort ToUInt16(ulong value) => (ushort)Within(value, ushort.MaxValue, ushort.TooLarge);
    public static ushort ToUInt16(char value) => value;
    public static ushort ToUInt16(float value) => ToUInt16((double)value);
    public static ushort ToUInt16(double value) => ToUInt16(ToInt32(value));
    public static ushort ToUInt16(decimal value) => (ushort)decimal.Round(value);
    public static ushort ToUInt16(string value) => value == null ? (ushort)0 : ushort.Parse(value);

    public static int ToInt32(bool value) => value ? 1 : 0;
    public static int ToInt32(sbyte value) => value;
    public static int ToInt32(byte value) => value;
    public static int ToInt32(short value) => value;
    public static int ToInt32(ushort value) => value;
    public static int ToInt32(int value) => value;
    public static int ToInt32(uint value) => ToInt32((long)value);
    public static int ToInt32(long value) => (int)Within(value, int.MinValue, int.MaxValue, int.TooLarge);
    public static int ToInt32(ulong value) => (int)Within(value, int.MaxValue, int.TooLarge);
    public static int ToInt32(char value) => value;
    public static int ToInt32(float value) => ToInt32((double)value);
    public static int ToInt32(double value) => (int)Rounded(value, int.MinValue, int.MaxValue, int.TooLarge);
    public static int ToInt32(decimal value) => (int)decimal.Round(value);
    public static int ToInt32(string value) => value == null ? 0 : int.Parse(value);

    public static uint ToUInt32(bool value) => (uint)(value ? 1 : 0);
    public static uint ToUInt32(sbyte value) => ToUInt32((long)value);
    public static uint ToUInt32(byte value) => value;
    public static uint ToUInt32(short value) => ToUInt32((long)value);
    public static uint ToUInt32(ushort value) => value;
    public static uint ToUInt32(int value) => ToUInt32((long)value);
    public static uint ToUInt32(uint value) => value;
    public static uint ToUInt32(long value) => (uint)Within(value, uint.MinValue, uint.MaxValue, uint.TooLarge);
    public static uint ToUInt32(ulong value) => (uint)Within(value, uint.MaxValue, uint.TooLarge);
    public static uint ToUInt32(char value) => value;
    public static uint ToUInt32(float value) => ToUInt32((double)value);
    public static uint ToUInt32(double value) => (uint)Rounded(value, 0, uint.MaxValue, uint.TooLarge);
    public static uint ToUInt32(decimal value) => (uint)decimal.Round(value);
    public static uint ToUInt32(string value) => value == null ? 0 : uint.Parse(value);

    public static long ToInt64(bool value) => value ? 1 : 0;
    public static long ToInt64(sbyte value) => value;
    public static long ToInt64(byte value) => value;
    public static long ToInt64(short value) => value;
    public static long ToInt64(ushort value) => value;
    public static long ToInt64(int value) => value;
    public static long ToInt64(uint value) => value;
    public static long ToInt64(long value) => value;
    public static long ToInt64(ulong value) => (long)Within(value, long.MaxValue, long.TooLarge);
    public static long ToInt64(char value) => value;
    public static long ToInt64(float value) => ToInt64((double)value);
    public static long ToInt64(double value) => checked((long)Math.Round(value));
    public static long ToInt64(decimal value) => (long)decimal.Round(value);
    public static long ToInt64(string value) => value == null ? 0 : long.Parse(value);

    public static ulong ToUInt64(bool value) => (ulong)(value ? 1 : 0);
    public static ulong ToUInt64(sbyte value) => ToUInt64((long)value);
    public static ulong ToUInt64(byte value) => value;
    public static ulong ToUInt64(short value) => ToUInt64((long)value);
    public static ulong ToUInt64(ushort value) => value;
    public static ulong ToUInt64(int value) => ToUInt64((long)value);
    public static ulong ToUInt64(uint value) => value;
    public static ulong ToUInt64(long value) => (ulong)Within(value, 0, long.MaxValue, ulong.TooLarge);
    public static ulong ToUInt64(ulong value) => value;
    public static ulong ToUInt64(char value) => value;
    public static ulong ToUInt64(float value) => ToUInt64((double)value);
    public static ulong ToUInt64(double value) => checked((ulong)Math.Round(value));
    public static ulong ToUInt64(decimal value) => (ulong)decimal.Round(value);
    public static ulong ToUInt64(string value) => value == null ? 0 : ulong.Parse(value);

    public static char ToChar(sbyte value) => ToChar((long)value);
    public static char ToChar(byte value) => (char)value;
    public static char ToChar(short value) => ToChar((long)value);
    public static char ToChar(ushort value) => (char)value;
    public static char ToChar(int value) => ToChar((long)value);
    public static char ToChar(uint value) => ToChar((long)value);
    public static char ToChar(long value) => (char)Within(value, char.MinValue, char.MaxValue, char.TooLarge);
    public static char ToChar(ulong value) => (char)Within(value, char.MaxValue, char.TooLarge);
    public static char ToChar(char value) => value;
    public static char ToChar(string value) => char.Parse(value ?? throw new ArgumentNullException("value"));

    public static float ToSingle(bool value) => value ? 1 : 0;
    public static float ToSingle(sbyte value) => value;
    public static float ToSingle(byte value) => value;
    public static float ToSingle(short value) => value;
    public static float ToSingle(ushort value) => value;
    public static float ToSingle(int value) => value;
    public static float ToSingle(uint value) => value;
    public static float ToSingle(long value) => value;
    public static float ToSingle(ulong value) => value;
    public static float ToSingle(float value) => value;
    public static float ToSingle(double value) => (float)value;
    public static float ToSingle(decimal value) => (float)value;
    public static float ToSingle(string value) => value == null ? 0 : float.Parse(value);

    public static double ToDouble(bool value) => value ? 1 : 0;
    public static double ToDouble(sbyte value) => value;
    public static double ToDouble(byte value) => value;
    public static double ToDouble(short value) => value;
    public static double ToDouble(ushort value) => value;
    public static double ToDouble(int value) => value;
    public static double ToDouble(uint value) => value;
    public static double ToDouble(long value) => value;
    public static double ToDouble(ulong value) => value;
    public static double ToDouble(float value) => value;
    public static double ToDouble(double value) => value;
    public static double ToDouble(decimal value) => (double)value;
    public static double ToDouble(string value) => value == null ? 0 : double.Parse(value);

    public static decimal ToDecimal(bool value) => value ? 1 : 0;
    public static decimal ToDecimal(sbyte value) => value;
    public static decimal ToDecimal(byte value) => value;
    public static decimal ToDecimal(short value) => value;
    public static decimal ToDecimal(ushort value) => value;
    public static decimal ToDecimal(int value) => value;
    public static decimal ToDecimal(uint value) => value;
    public static decimal ToDecimal(long value) => value;
    public static decimal ToDecimal(ulong value) => value;
    public static decimal ToDecimal(float value) => (decimal)value;
    public static decimal ToDecimal(double value) => (decimal)value;
    public static decimal ToDecimal(decimal value) => value;
    public static decimal ToDecimal(string value) => value == null ? 0 : decimal.Parse(value);

    public static bool ToBoolean(bool value) => value;
    public static bool ToBoolean(sbyte value) => value != 0;
    public static bool ToBoolean(byte value) => value != 0;
    public static bool ToBoolean(short value) => value != 0;
    public static bool ToBoolean(ushort value) => value != 0;
    public static bool ToBoolean(int value) => value != 0;
    public static bool ToBoolean(uint value) => value != 0;
    public static bool ToBoolean(long value) => value != 0;
    public static bool ToBoolean(ulong value) => value != 0;
    public static bool ToBoolean(float value) => value != 0;
    public static bool ToBoolean(double value) => value != 0;
    public static bool ToBoolean(decimal value) => value != 0;
    public static bool ToBoolean(string value) => value != null && bool.Parse(value);

    public static string ToString(bool value) => value.ToString();
    public static string ToString(char value) => value.ToString();
    public static string ToString(sbyte value) => value.ToString();
    public static string ToString(byte value) => value.ToString();
    public static string ToString(short value) => value.ToString();
    public static string ToString(ushort value) => value.ToString();
    public static string ToString(int value) => value.ToString();
    public static string ToString(uint value) => value.ToString();
    public static string ToString(long value) => value.ToString();
    public static string ToString(ulong value) => value.ToString();
    public static string ToString(float value) => value.ToString();
    public static string ToString(double value) => value.ToString();
    public static string ToString(decimal value) => value.ToString();
    public static string ToString(string value) => value;
    public static string ToString(object value) => value == null ? "" : Intrinsics.Show(value);
    public static string ToString(int value, int toBase) => toBase == 10 ? $"{value}" : ToString((uint)value, toBase);

    public static string ToString(long value, int toBase)
    {
        int mark = Runtime.Begin();
        if (toBase == 10) NumberFormatter.AppendDecimal(value, 1);
        else if (toBase == 2 || toBase == 8 || toBase == 16) AppendInBase((ulong)value, (ulong)toBase);
        else throw new ArgumentException("Invalid Base.");
        return Runtime.End(mark);
    }

    static void AppendInBase(ulong value, ulong radix)
    {
        if (value >= radix) AppendInBase(value / radix, radix);
        Scratch.Add("0123456789abcdef"[(int)(value % radix)]);
    }

    // ---- From a box ----

    public static byte ToByte(object value) => value switch
    {
        float number => ToByte(number),
        double number => ToByte(number),
        decimal number => ToByte(number),
        ulong number => ToByte(number),
        string text => ToByte(text),
        _ => ToByte(IntegerIn(value)),
    };

    public static short ToInt16(object value) => value switch
    {
        float number => ToInt16(number),
        double number => ToInt16(number),
        decimal number => ToInt16(number),
        ulong number => ToInt16(number),
        string text => ToInt16(text),
        _ => ToInt16(IntegerIn(value)),
    };

    public static int ToInt32(object value) => value switch
    {
        float number => ToInt32(number),
        double number => ToInt32(number),
        decimal number => ToInt32(number),
        ulong number => ToInt32(number),
        string text => ToInt32(text),
        _ => ToInt32(IntegerIn(value)),
    };

    public static long ToInt64(object value) => value switch
    {
        float number => ToInt64(number),
        double number => ToInt64(number),
        decimal number => ToInt64(number),
        ulong number => ToInt64(number),
        string text => ToInt64(text),
        _ => ToInt64(IntegerIn(value)),
    };

    public static bool ToBoolean(object value) =>
        value is string text ? ToBoolean(text) : NumberIn(value, "Boolean") != 0;

    public static float ToSingle(object value) =>
        value is string text ? ToSingle(text) : (float)NumberIn(value, "Single");

    public static double ToDouble(object value) => value is string text ? ToDouble(text) : NumberIn(value, "Double");

    public static decimal ToDecimal(object value) => value switch
    {
        float number => (decimal)number,
        double number => (decimal)number,
        decimal number => number,
        ulong number => number,
        string text => ToDecimal(text),
        char => throw CharIsNo("Decimal"),
        _ => IntegerIn(value),
    };

    static double NumberIn(object value, string target) => value switch
    {
        float number => number,
        double number => number,
        decimal number => (double)number,
        ulong number => number,
        char => throw CharIsNo(target),
        _ => (double)IntegerIn(value),
    };

    static long IntegerIn(object value) =>
        value == null ? 0 : value is bool flag ? ToInt64(flag) : Compiler.IntegerIn(value);

    static Exception CharIsNo(string target) => new InvalidCastException($"Invalid cast from 'Char' to '{target}'.");

    // ---- Range checks ----

    static long Within(long value, long min, long max, string tooLarge) =>
        value >= min && value <= max ? value : throw new OverflowException(tooLarge);

    static long Within(ulong value, long max, string tooLarge) =>
        value <= (ulong)max ? (long)value : throw new OverflowException(tooLarge);

    static long Rounded(double value, long min, long max, string tooLarge) =>
        value >= min - 0.5 && value < max + 0.5 ? (long)Math.Round(value) : throw new OverflowException(tooLarge);
}
