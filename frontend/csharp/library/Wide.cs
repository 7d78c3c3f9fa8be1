// An unsigned integer of 192 bits: room for the product of two decimals, or for one at the scale of another.
namespace System;

internal struct Wide
{
    const ulong Half = 0xFFFFFFFF;

    public ulong Low, Middle, High;

    public Wide(ulong low, ulong middle)
    {
        Low = low;
        Middle = middle;
        High = 0;
    }

    public bool IsZero => (Low | Middle | High) == 0;
    public bool IsOdd => (Low & 1) != 0;
    public bool Fits96Bits => High == 0 && Middle <= Half;

    public int CompareTo(Wide other) =>
        High != other.High ? High.CompareTo(other.High)
        : Middle != other.Middle ? Middle.CompareTo(other.Middle) : Low.CompareTo(other.Low);

    public void Add(Wide other)
    {
        ulong low = Low + other.Low, carry = low < Low ? 1UL : 0UL, middle = Middle + other.Middle + carry;
        High += other.High + (middle < Middle || (middle == Middle && carry != 0) ? 1UL : 0UL);
        Middle = middle;
        Low = low;
    }

    public void Subtract(Wide other)
    {
        Add(new Wide { Low = ~other.Low, Middle = ~other.Middle, High = ~other.High });
        Add(new Wide(1, 0));
    }

    // The factor is at most 2^32, and what is added is less.
    public void MultiplyAdd(ulong factor, ulong added)
    {
        Low = MultiplyWord(Low, factor, ref added);
        Middle = MultiplyWord(Middle, factor, ref added);
        High = MultiplyWord(High, factor, ref added);
    }

    static ulong MultiplyWord(ulong word, ulong factor, ref ulong carry)
    {
        ulong low = (word & Half) * factor + carry, high = (word >> 32) * factor + (low >> 32);
        carry = high >> 32;
        return (high << 32) | (low & Half);
    }

    // Both are of 96 bits.
    public void Multiply(Wide other)
    {
        Wide factor = this;
        MultiplyAdd(other.Middle, 0);
        ShiftInProduct(factor, other.Low >> 32);
        ShiftInProduct(factor, other.Low & Half);
    }

    void ShiftInProduct(Wide factor, ulong digit)
    {
        MultiplyAdd(Half + 1, 0);
        factor.MultiplyAdd(digit, 0);
        Add(factor);
    }

    // Gives the remainder.
    public ulong Divide(uint divisor)
    {
        ulong rest = 0;
        High = DivideWord(High, divisor, ref rest);
        Middle = DivideWord(Middle, divisor, ref rest);
        Low = DivideWord(Low, divisor, ref rest);
        return rest;
    }

    static ulong DivideWord(ulong word, ulong divisor, ref ulong rest)
    {
        ulong high = (rest << 32) | (word >> 32), low = ((high % divisor) << 32) | (word & Half);
        rest = low % divisor;
        return ((high / divisor) << 32) | (low / divisor);
    }

    // Long division in base two. Gives the remainder.
    public Wide Divide(Wide divisor)
    {
        Wide rest = this;
        this = default;
        int shifts = 0;
        for (; divisor.CompareTo(rest) < 0; shifts++) divisor.Add(divisor);
        for (; shifts >= 0; shifts--, divisor.Divide(2))
        {
            bool goes = rest.CompareTo(divisor) >= 0;
            if (goes) rest.Subtract(divisor);
            MultiplyAdd(2, goes ? 1UL : 0UL);
        }
        return rest;
    }
}
