// Conversions between the built-in types that round, and that fail where a value does not fit.
namespace System;

public static class Convert
{
    public static long ToInt64(bool value) => value ? 1 : 0;
    public static long ToInt64(byte value) => value;
    public static long ToInt64(char value) => value;
    public static long ToInt64(int value) => value;
    public static long ToInt64(long value) => value;
    public static long ToInt64(string value) => value == null ? 0 : long.Parse(value);
    public static long ToInt64(double value) =>
        value >= long.MinValue && value < long.MaxValue ? (long)Math.Round(value) : throw new OverflowException();

    public static long ToInt64(object value) => value switch
    {
        null => 0,
        bool flag => ToInt64(flag),
        double number => ToInt64(number),
        string text => ToInt64(text),
        _ => Compiler.IntegerIn(value),
    };

    public static int ToInt32(bool value) => value ? 1 : 0;
    public static int ToInt32(byte value) => value;
    public static int ToInt32(char value) => value;
    public static int ToInt32(int value) => value;
    public static int ToInt32(long value) => value == (int)value ? (int)value : throw new OverflowException();
    public static int ToInt32(double value) => ToInt32(ToInt64(value));
    public static int ToInt32(string value) => value == null ? 0 : int.Parse(value);
    public static int ToInt32(object value) => ToInt32(ToInt64(value));

    public static byte ToByte(bool value) => ToByte(ToInt64(value));
    public static byte ToByte(byte value) => value;
    public static byte ToByte(char value) => ToByte(ToInt64(value));
    public static byte ToByte(int value) => ToByte(ToInt64(value));
    public static byte ToByte(long value) => value == (byte)value ? (byte)value : throw new OverflowException();
    public static byte ToByte(double value) => ToByte(ToInt64(value));
    public static byte ToByte(string value) => ToByte(ToInt64(value));
    public static byte ToByte(object value) => ToByte(ToInt64(value));

    public static char ToChar(byte value) => (char)value;
    public static char ToChar(char value) => value;
    public static char ToChar(int value) => ToChar(ToInt64(value));
    public static char ToChar(long value) => value == (char)value ? (char)value : throw new OverflowException();

    public static bool ToBoolean(bool value) => value;
    public static bool ToBoolean(byte value) => value != 0;
    public static bool ToBoolean(int value) => value != 0;
    public static bool ToBoolean(long value) => value != 0;
    public static bool ToBoolean(double value) => value != 0;
    public static bool ToBoolean(string value) => value != null && bool.Parse(value);

    public static double ToDouble(bool value) => value ? 1 : 0;
    public static double ToDouble(byte value) => value;
    public static double ToDouble(int value) => value;
    public static double ToDouble(long value) => value;
    public static double ToDouble(double value) => value;
    public static double ToDouble(string value) => value == null ? 0 : double.Parse(value);

    public static double ToDouble(object value) => value switch
    {
        double number => number,
        string text => ToDouble(text),
        char => throw new InvalidCastException("Invalid cast from 'Char' to 'Double'."),
        _ => ToInt64(value),
    };

    public static string ToString(bool value) => value.ToString();
    public static string ToString(byte value) => value.ToString();
    public static string ToString(char value) => value.ToString();
    public static string ToString(int value) => value.ToString();
    public static string ToString(long value) => value.ToString();
    public static string ToString(double value) => value.ToString();
    public static string ToString(string value) => value;
    public static string ToString(object value) => value == null ? "" : Intrinsics.Show(value);
}
