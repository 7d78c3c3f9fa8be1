// Numbers as their bits, and as their bytes with the lowest first.
namespace System;

public static class BitConverter
{
    public static bool IsLittleEndian => true;

    public static long DoubleToInt64Bits(double value) => Intrinsics.BitsOf(value);
    public static ulong DoubleToUInt64Bits(double value) => (ulong)Intrinsics.BitsOf(value);
    public static int SingleToInt32Bits(float value) => Intrinsics.BitsOf(value);
    public static uint SingleToUInt32Bits(float value) => (uint)Intrinsics.BitsOf(value);
    public static double Int64BitsToDouble(long value) => Intrinsics.DoubleOf(value);
    public static double UInt64BitsToDouble(ulong value) => Intrinsics.DoubleOf((long)value);
    public static float Int32BitsToSingle(int value) => Intrinsics.SingleOf(value);
    public static float UInt32BitsToSingle(uint value) => Intrinsics.SingleOf((int)value);

    public static byte[] GetBytes(int value) => BytesOf(value, 4);
    public static byte[] GetBytes(long value) => BytesOf(value, 8);
    public static int ToInt32(byte[] value, int startIndex) => (int)NumberIn(value, startIndex, 4);
    public static long ToInt64(byte[] value, int startIndex) => NumberIn(value, startIndex, 8);

    static byte[] BytesOf(long number, int count)
    {
        var bytes = new byte[count];
        for (int i = 0; i < count; i++) bytes[i] = (byte)(number >> (8 * i));
        return bytes;
    }

    static long NumberIn(byte[] value, int startIndex, int count)
    {
        Require.InRange((uint)startIndex < (uint)Require.NotNull(value, "value").Length, "startIndex",
                        "Index was out of range. Must be non-negative and less than the size of the collection.");
        if (startIndex > value.Length - count)
            throw new ArgumentException(
                "The array starting from the specified index is not long enough to read a value of the specified type.",
                "value");
        long number = 0;
        for (int i = 0; i < count; i++) number |= (long)value[startIndex + i] << (8 * i);
        return number;
    }
}
