// Decimal floating point: a sign, an integer of 96 bits, and a power of ten up to 28 that divides it.
namespace System;

public readonly partial struct Decimal : IComparable, IComparable<decimal>, IEquatable<decimal>, IFormattable
{
    public const decimal Zero = 0m, One = 1m, MinusOne = -1m;
    public const decimal MaxValue = 79228162514264337593543950335m, MinValue = -79228162514264337593543950335m;
    const int MaxScale = 28;
    const string TooLarge = "Value was either too large or too small for a Decimal.";

    readonly int flags; // The sign in bit 31, and the scale from bit 16.
    readonly uint hi;
    readonly ulong lo;

    public Decimal(int lo, int mid, int hi, bool isNegative, byte scale)
    {
        if (scale > MaxScale)
            Intrinsics.Raise("ArgumentOutOfRangeException",
                             "scale must be less than or equal to '28'. (Parameter 'scale')");
        flags = (isNegative ? int.MinValue : 0) | (scale << 16);
        this.hi = (uint)hi;
        this.lo = ((ulong)(uint)mid << 32) | (uint)lo;
    }

    Decimal(Wide magnitude, int scale, bool isNegative)
    {
        flags = (isNegative ? int.MinValue : 0) | (scale << 16);
        hi = (uint)magnitude.Middle;
        lo = magnitude.Low;
    }

    public byte Scale => (byte)(flags >> 16);
    bool HasSign => flags < 0;
    bool IsZero => hi == 0 && lo == 0;
    Wide Magnitude => new Wide(lo, hi);

    public static int[] GetBits(decimal d) => new[] { (int)d.lo, (int)(d.lo >> 32), (int)d.hi, d.flags };

    Wide MagnitudeAt(int scale)
    {
        Wide magnitude = Magnitude;
        for (int i = Scale; i < scale; i++) magnitude.MultiplyAdd(10, 0);
        return magnitude;
    }

    // ---- Rounding ----

    // Drops digits until the number fits, and rounds a half to even. `hasMore` says that it was cut short already.
    static bool TryFit(Wide magnitude, int scale, bool isNegative, bool hasMore, out decimal result)
    {
        while (scale > MaxScale || !magnitude.Fits96Bits)
        {
            ulong dropped = 0;
            for (; scale > MaxScale || !magnitude.Fits96Bits; scale--)
            {
                hasMore |= dropped != 0;
                dropped = magnitude.Divide(10);
            }
            if (dropped > 5 || (dropped == 5 && (hasMore || magnitude.IsOdd))) magnitude.MultiplyAdd(1, 1);
        }
        result = scale >= 0 ? new decimal(magnitude, scale, isNegative) : default(decimal);
        return scale >= 0;
    }

    static decimal Fit(Wide magnitude, int scale, bool isNegative, bool hasMore)
    {
        if (!TryFit(magnitude, scale, isNegative, hasMore, out decimal result))
            Intrinsics.Raise("OverflowException", TooLarge);
        return result;
    }

    decimal WithoutTrailingZeros(int most = MaxScale)
    {
        Wide magnitude = Magnitude, shorter = magnitude;
        int scale = Scale;
        for (; scale > 0 && Scale - scale < most && shorter.Divide(10) == 0; scale--) magnitude = shorter;
        return new decimal(magnitude, scale, HasSign);
    }

    public static decimal Truncate(decimal d) => d.Rounded(0, MidpointRounding.ToZero);
    public static decimal Floor(decimal d) => d.Rounded(0, MidpointRounding.ToNegativeInfinity);
    public static decimal Ceiling(decimal d) => d.Rounded(0, MidpointRounding.ToPositiveInfinity);
    public static decimal Round(decimal d) => d.Rounded(0, MidpointRounding.ToEven);
    public static decimal Round(decimal d, MidpointRounding mode) => d.Rounded(0, mode);
    public static decimal Round(decimal d, int decimals) => Round(d, decimals, MidpointRounding.ToEven);

    public static decimal Round(decimal d, int decimals, MidpointRounding mode)
    {
        if (decimals < 0 || decimals > MaxScale)
            Intrinsics.Raise("ArgumentOutOfRangeException",
                             "Decimal can only round to between 0 and 28 digits of precision. (Parameter 'decimals')");
        return d.Rounded(decimals, mode);
    }

    decimal Rounded(int decimals, MidpointRounding mode)
    {
        if (Scale <= decimals) return this;
        Wide magnitude = Magnitude;
        ulong dropped = 0;
        bool hasMore = false;
        for (int scale = Scale; scale > decimals; scale--)
        {
            hasMore |= dropped != 0;
            dropped = magnitude.Divide(10);
        }
        bool grows = mode switch
        {
            MidpointRounding.AwayFromZero => dropped >= 5,
            MidpointRounding.ToZero => false,
            MidpointRounding.ToNegativeInfinity => HasSign && (hasMore || dropped != 0),
            MidpointRounding.ToPositiveInfinity => !HasSign && (hasMore || dropped != 0),
            _ => dropped > 5 || (dropped == 5 && (hasMore || magnitude.IsOdd)),
        };
        if (grows) magnitude.MultiplyAdd(1, 1);
        return new decimal(magnitude, decimals, HasSign);
    }

    // ---- Arithmetic ----

    public static decimal Abs(decimal value) => new decimal(value.Magnitude, value.Scale, false);
    public static decimal Negate(decimal d) => new decimal(d.Magnitude, d.Scale, !d.HasSign);
    public static decimal Subtract(decimal d1, decimal d2) => Add(d1, Negate(d2));

    public static decimal Add(decimal d1, decimal d2)
    {
        int scale = Math.Max(d1.Scale, d2.Scale);
        Wide first = d1.MagnitudeAt(scale), second = d2.MagnitudeAt(scale);
        if (d1.HasSign == d2.HasSign) first.Add(second);
        else if (first.CompareTo(second) >= 0) first.Subtract(second);
        else
        {
            second.Subtract(first);
            return Fit(second, scale, d2.HasSign, false);
        }
        return Fit(first, scale, d1.HasSign, false);
    }

    public static decimal Multiply(decimal d1, decimal d2)
    {
        Wide product = d1.Magnitude;
        product.Multiply(d2.Magnitude);
        int scale = d1.Scale + d2.Scale;
        // .NET gives a plain 0 for a zero of large factors, and for small factors whose 19 digits all round away.
        bool areSmall = (d1.hi | d2.hi | ((d1.lo | d2.lo) >> 32)) == 0;
        if (areSmall ? scale > MaxScale + 19 : product.IsZero) return default(decimal);
        return Fit(product, scale, d1.HasSign != d2.HasSign, false);
    }

    public static decimal Divide(decimal d1, decimal d2)
    {
        Wide divisor = AsDivisor(d2, 0), quotient = d1.MagnitudeAt(d2.Scale), rest = quotient.Divide(divisor);
        int scale = Math.Max(d1.Scale - d2.Scale, 0);
        bool isNegative = d1.HasSign != d2.HasSign;
        if (rest.IsZero) return Fit(quotient, scale, isNegative, false);
        // One digit more than fits decides the rounding.
        for (; !rest.IsZero && scale <= MaxScale && quotient.Fits96Bits; scale++)
        {
            rest.MultiplyAdd(10, 0);
            quotient.MultiplyAdd(10, 0);
            for (; rest.CompareTo(divisor) >= 0; quotient.Add(new Wide(1, 0))) rest.Subtract(divisor);
        }
        return Fit(quotient, scale, isNegative, !rest.IsZero).WithoutTrailingZeros();
    }

    public static decimal Remainder(decimal d1, decimal d2)
    {
        int scale = Math.Max(d1.Scale, d2.Scale);
        Wide divisor = AsDivisor(d2, scale), dividend = d1.MagnitudeAt(scale);
        return dividend.CompareTo(divisor) < 0 ? d1 : new decimal(dividend.Divide(divisor), scale, d1.HasSign);
    }

    static Wide AsDivisor(decimal d, int scale)
    {
        if (d.IsZero) Intrinsics.Raise("DivideByZeroException", "Attempted to divide by zero.");
        return d.MagnitudeAt(scale);
    }

    public static decimal operator +(decimal d) => d;
    public static decimal operator -(decimal d) => Negate(d);
    public static decimal operator ++(decimal d) => Add(d, One);
    public static decimal operator --(decimal d) => Add(d, MinusOne);
    public static decimal operator +(decimal d1, decimal d2) => Add(d1, d2);
    public static decimal operator -(decimal d1, decimal d2) => Subtract(d1, d2);
    public static decimal operator *(decimal d1, decimal d2) => Multiply(d1, d2);
    public static decimal operator /(decimal d1, decimal d2) => Divide(d1, d2);
    public static decimal operator %(decimal d1, decimal d2) => Remainder(d1, d2);

    // ---- Comparing ----

    public static int Compare(decimal d1, decimal d2)
    {
        if (d1.IsZero && d2.IsZero) return 0;
        if (d1.HasSign != d2.HasSign) return d1.HasSign ? -1 : 1;
        int order = d1.MagnitudeAt(d2.Scale).CompareTo(d2.MagnitudeAt(d1.Scale));
        return d1.HasSign ? -order : order;
    }

    public static bool operator ==(decimal d1, decimal d2) => Compare(d1, d2) == 0;
    public static bool operator !=(decimal d1, decimal d2) => Compare(d1, d2) != 0;
    public static bool operator <(decimal d1, decimal d2) => Compare(d1, d2) < 0;
    public static bool operator <=(decimal d1, decimal d2) => Compare(d1, d2) <= 0;
    public static bool operator >(decimal d1, decimal d2) => Compare(d1, d2) > 0;
    public static bool operator >=(decimal d1, decimal d2) => Compare(d1, d2) >= 0;
    public static bool Equals(decimal d1, decimal d2) => Compare(d1, d2) == 0;

    public int CompareTo(decimal value) => Compare(this, value);
    public int CompareTo(object value) => value == null ? 1 : Compare(this, Require.Comparable<decimal>(value));
    public bool Equals(decimal value) => Compare(this, value) == 0;
    public override bool Equals(object value) => value is decimal other && Compare(this, other) == 0;

    public override int GetHashCode()
    {
        decimal shortest = WithoutTrailingZeros();
        return IsZero ? 0 : shortest.flags ^ (int)shortest.hi ^ shortest.lo.GetHashCode();
    }
}
