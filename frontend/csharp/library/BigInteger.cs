// Integers of any size: their form, their conversions and their order.
namespace System.Numerics;

public readonly partial struct BigInteger : IComparable, IComparable<BigInteger>, IEquatable<BigInteger>, IFormattable
{
    const uint TopBit = 0x80000000;

    static uint[] magnitudeOfIntMin;

    // A value whose magnitude fits an `int` has no limbs, and is `small` itself. For any other that is the sign.
    readonly int small;
    readonly uint[] limbs;

    BigInteger(int small, uint[] limbs) => (this.small, this.limbs) = (small, limbs);

    public BigInteger(int value) => this = value;
    public BigInteger(uint value) => this = value;
    public BigInteger(long value) => this = value;
    public BigInteger(ulong value) => this = value;
    public BigInteger(float value) => this = (BigInteger)value;
    public BigInteger(double value) => this = (BigInteger)value;
    public BigInteger(decimal value) => this = (BigInteger)value;

    // Two's complement, with the least significant byte first.
    public BigInteger(byte[] value)
    {
        bool isNegative = Require.NotNull(value, "value").Length > 0 && value[value.Length - 1] >= 0x80;
        Natural bits = Natural.Register(0).Set(0);
        bits.Resize(value.Length / 4 + 1);
        for (int i = 0; i < 4 * bits.Count; i++)
        {
            uint next = i < value.Length ? value[i] : isNegative ? 0xFFU : 0;
            bits.SetLimb(i / 4, bits[i / 4] | next << (i % 4 * 8));
        }
        this = FromComplement(bits);
    }

    public static BigInteger Zero => default;
    public static BigInteger One => new BigInteger(1, null);
    public static BigInteger MinusOne => new BigInteger(-1, null);

    public int Sign => Math.Sign(small);
    public bool IsZero => small == 0;
    public bool IsOne => limbs == null && small == 1;
    public bool IsEven => ((limbs == null ? (uint)small : limbs[0]) & 1) == 0;
    public bool IsPowerOfTwo => small > 0 && Load(0).Subtract(One.Load(1)).BitLength < Load(1).BitLength;

    // Without the sign bit.
    public long GetBitLength() => (small < 0 ? Load(0).Subtract(One.Load(1)) : Load(0)).BitLength;

    public int GetByteCount() => (int)(GetBitLength() / 8 + 1);

    public byte[] ToByteArray()
    {
        var bytes = new byte[GetByteCount()];
        Natural bits = LoadComplement(0, Width);
        for (int i = 0; i < bytes.Length; i++) bytes[i] = (byte)(bits[i / 4] >> (i % 4 * 8));
        return bytes;
    }

    // ---- To and from the registers ----

    // The limbs that its two's complement is sure to fit.
    int Width => (limbs == null ? 1 : limbs.Length) + 1;

    Natural Load(int register) =>
        limbs == null ? Natural.Register(register).Set((ulong)Math.Abs(small))
                      : Natural.Register(register).Set(limbs, limbs.Length);

    Natural LoadComplement(int register, int width)
    {
        Natural bits = Load(register);
        bits.Resize(width);
        if (small < 0) bits.Negate();
        return bits;
    }

    static BigInteger From(Natural magnitude, bool isNegative)
    {
        int sign = isNegative ? -1 : 1;
        if (magnitude.Count <= 1 && magnitude[0] < TopBit) return new BigInteger(sign * (int)magnitude[0], null);
        if (magnitude.Count > 1 || magnitude[0] > TopBit || !isNegative) return new BigInteger(sign, magnitude.ToArray());
        magnitudeOfIntMin ??= Runtime.NewUncountedArray<uint>(1);
        magnitudeOfIntMin[0] = TopBit;
        return new BigInteger(sign, magnitudeOfIntMin);
    }

    static BigInteger FromComplement(Natural bits)
    {
        bool isNegative = bits[bits.Count - 1] >= TopBit;
        if (isNegative) bits.Negate();
        return From(bits.Trim(), isNegative);
    }

    static ulong MagnitudeOf(long value) => value < 0 ? (ulong)-value : (ulong)value;

    // ---- Conversions ----

    public static implicit operator BigInteger(char value) => (long)value;
    public static implicit operator BigInteger(byte value) => (long)value;
    public static implicit operator BigInteger(sbyte value) => (long)value;
    public static implicit operator BigInteger(short value) => (long)value;
    public static implicit operator BigInteger(ushort value) => (long)value;
    public static implicit operator BigInteger(int value) => (long)value;
    public static implicit operator BigInteger(uint value) => (long)value;
    public static implicit operator BigInteger(ulong value) => From(Natural.Register(0).Set(value), false);

    public static implicit operator BigInteger(long value) =>
        value > int.MinValue && value <= int.MaxValue ? new BigInteger((int)value, null)
                                                      : From(Natural.Register(0).Set(MagnitudeOf(value)), value < 0);

    public static explicit operator BigInteger(float value) => (BigInteger)(double)value;

    public static explicit operator BigInteger(double value)
    {
        if (double.IsNaN(value)) throw new OverflowException("The value is not a number.");
        if (double.IsInfinity(value)) throw new OverflowException("BigInteger cannot represent infinity.");
        long bits = Intrinsics.BitsOf(value), shift = (bits >> 52 & 0x7FF) - 1075;
        Natural mantissa = Natural.Register(0).Set((ulong)(bits & ((1L << 52) - 1) | 1L << 52));
        return From(shift < 0 ? mantissa.ShiftRight(-shift) : mantissa.ShiftLeft(shift), value < 0);
    }

    public static explicit operator BigInteger(decimal value)
    {
        const decimal Limb = 1L << 32;
        decimal whole = Math.Truncate(Math.Abs(value)), low = whole % Limb;
        Natural magnitude = Natural.Register(0).Set((ulong)((whole - low) / Limb)).ShiftLeft(32);
        return From(magnitude.MultiplyAndAdd(1, (uint)low), value < 0);
    }

    public static explicit operator char(BigInteger value) => checked((char)(int)value);
    public static explicit operator byte(BigInteger value) => checked((byte)(int)value);
    public static explicit operator sbyte(BigInteger value) => checked((sbyte)(int)value);
    public static explicit operator short(BigInteger value) => checked((short)(int)value);
    public static explicit operator ushort(BigInteger value) => checked((ushort)(int)value);
    public static explicit operator float(BigInteger value) => (float)(double)value;

    public static explicit operator int(BigInteger value)
    {
        long wide = (long)value.Within(TopBit, uint.MaxValue, "an Int32");
        return checked((int)wide);
    }

    public static explicit operator uint(BigInteger value) =>
        value.limbs == null ? checked((uint)value.small) : (uint)value.Within(0, uint.MaxValue, "a UInt32");

    public static explicit operator long(BigInteger value) => (long)value.Within(1UL << 63, long.MaxValue, "an Int64");

    public static explicit operator ulong(BigInteger value) =>
        value.limbs == null ? checked((ulong)value.small) : value.Within(0, ulong.MaxValue, "a UInt64");

    // .NET drops the bits that do not fit, and does not round.
    public static explicit operator double(BigInteger value)
    {
        Natural magnitude = value.Load(0);
        long dropped = Math.Max(magnitude.BitLength - 53, 0);
        return value.Sign * (double)magnitude.ShiftRight(dropped).Low * Math.Pow(2, dropped);
    }

    public static explicit operator decimal(BigInteger value)
    {
        Natural magnitude = value.Load(0);
        if (magnitude.Count > 3) throw TooLargeFor("a Decimal");
        return new decimal((int)magnitude[0], (int)magnitude[1], (int)magnitude[2], value.small < 0, 0);
    }

    // The low bits, of a value that is no further below and above zero than this.
    ulong Within(ulong below, ulong above, string type)
    {
        if (limbs == null) return (ulong)small;
        ulong low = Load(0).Low;
        if (limbs.Length > 2 || low > (small < 0 ? below : above)) throw TooLargeFor(type);
        return small < 0 ? (ulong)-(long)low : low;
    }

    static Exception TooLargeFor(string type) =>
        new OverflowException("Value was either too large or too small for " + type + ".");

    // ---- Comparing ----

    public int CompareTo(BigInteger other) =>
        limbs == null && other.limbs == null ? small.CompareTo(other.small) : CompareTo(other.Load(1), other.Sign);

    public int CompareTo(long other) =>
        limbs == null ? ((long)small).CompareTo(other)
                      : CompareTo(Natural.Register(1).Set(MagnitudeOf(other)), Math.Sign(other));

    public int CompareTo(ulong other) => CompareTo(Natural.Register(1).Set(other), other == 0 ? 0 : 1);

    public int CompareTo(object obj) =>
        obj == null ? 1
        : obj is BigInteger other ? CompareTo(other)
        : throw new ArgumentException("The parameter must be a BigInteger.", "obj");

    int CompareTo(Natural magnitude, int sign) => Sign != sign ? Sign.CompareTo(sign) : sign * Load(0).CompareTo(magnitude);

    public static int Compare(BigInteger left, BigInteger right) => left.CompareTo(right);
    public static BigInteger Min(BigInteger left, BigInteger right) => left <= right ? left : right;
    public static BigInteger Max(BigInteger left, BigInteger right) => left < right ? right : left;

    public bool Equals(BigInteger other) => CompareTo(other) == 0;
    public bool Equals(long other) => CompareTo(other) == 0;
    public bool Equals(ulong other) => CompareTo(other) == 0;
    public override bool Equals(object obj) => obj is BigInteger other && Equals(other);

    public override int GetHashCode()
    {
        int hash = small;
        for (int i = 0; i < limbs?.Length; i++) hash = hash * 31 + (int)limbs[i];
        return hash;
    }

    public static bool operator ==(BigInteger left, BigInteger right) => left.CompareTo(right) == 0;
    public static bool operator !=(BigInteger left, BigInteger right) => left.CompareTo(right) != 0;
    public static bool operator <(BigInteger left, BigInteger right) => left.CompareTo(right) < 0;
    public static bool operator <=(BigInteger left, BigInteger right) => left.CompareTo(right) <= 0;
    public static bool operator >(BigInteger left, BigInteger right) => left.CompareTo(right) > 0;
    public static bool operator >=(BigInteger left, BigInteger right) => left.CompareTo(right) >= 0;
    public static bool operator ==(BigInteger left, long right) => left.CompareTo(right) == 0;
    public static bool operator !=(BigInteger left, long right) => left.CompareTo(right) != 0;
    public static bool operator <(BigInteger left, long right) => left.CompareTo(right) < 0;
    public static bool operator <=(BigInteger left, long right) => left.CompareTo(right) <= 0;
    public static bool operator >(BigInteger left, long right) => left.CompareTo(right) > 0;
    public static bool operator >=(BigInteger left, long right) => left.CompareTo(right) >= 0;
    public static bool operator ==(long left, BigInteger right) => 0 == right.CompareTo(left);
    public static bool operator !=(long left, BigInteger right) => 0 != right.CompareTo(left);
    public static bool operator <(long left, BigInteger right) => 0 < right.CompareTo(left);
    public static bool operator <=(long left, BigInteger right) => 0 <= right.CompareTo(left);
    public static bool operator >(long left, BigInteger right) => 0 > right.CompareTo(left);
    public static bool operator >=(long left, BigInteger right) => 0 >= right.CompareTo(left);
}
