// A natural number that is changed in place, on which `BigInteger` does its sums. .NET works on its stack and in a pool,
// and allocates only the result. So these are few, kept for good, and not counted.
namespace System.Numerics;

internal sealed class Natural
{
    static Natural[] registers;

    uint[] limbs; // The least significant first.
    int count;    // The last is not zero.

    // No code of the program runs during an operation, so each can use any register.
    public static Natural Register(int number)
    {
        registers ??= Runtime.NewUncountedArray<Natural>(8);
        return registers[number] ??= Uncounted.New<Natural>();
    }

    public int Count => count;
    public bool IsZero => count == 0;
    public ulong Low => (ulong)this[1] << 32 | this[0];
    public long BitLength => count == 0 ? 0 : 32L * count - LeadingZeros(limbs[count - 1]);
    public uint this[int index] => index < count ? limbs[index] : 0;

    public static int LeadingZeros(uint limb)
    {
        int zeros = 32;
        for (; limb != 0; limb >>= 1) zeros--;
        return zeros;
    }

    // ---- Filling ----

    public Natural Set(ulong value)
    {
        Resize(2);
        (limbs[0], limbs[1]) = ((uint)value, (uint)(value >> 32));
        return Trim();
    }

    public Natural Set(Natural other) => Set(other.limbs, other.count);

    public Natural Set(uint[] source, int length)
    {
        count = 0;
        Reserve(length);
        for (int i = 0; i < length; i++) limbs[i] = source[i];
        count = length;
        return this;
    }

    public uint[] ToArray() => Array.Resized(limbs, count);

    // Leaves zeros in any new limbs. `Trim` must follow.
    public void Resize(int length)
    {
        Reserve(length);
        for (int i = count; i < length; i++) limbs[i] = 0;
        count = length;
    }

    public void SetLimb(int index, uint limb) => limbs[index] = limb;

    public Natural Trim()
    {
        while (count > 0 && limbs[count - 1] == 0) count--;
        return this;
    }

    // ---- Arithmetic ----

    public int CompareTo(Natural other)
    {
        if (count != other.count) return count < other.count ? -1 : 1;
        int at = count - 1;
        while (at >= 0 && limbs[at] == other.limbs[at]) at--;
        return at < 0 ? 0 : limbs[at] < other.limbs[at] ? -1 : 1;
    }

    public Natural Add(Natural other)
    {
        Resize(Math.Max(count, other.count) + 1);
        AddMultiple(other, 1, 0);
        return Trim();
    }

    // The other is no larger.
    public Natural Subtract(Natural other)
    {
        SubtractMultiple(other, 1, 0, count);
        return Trim();
    }

    public Natural MultiplyAndAdd(uint factor, uint addend)
    {
        ulong carry = addend;
        Resize(count + 1);
        for (int i = 0; i < count; i++, carry >>= 32) limbs[i] = (uint)(carry += (ulong)limbs[i] * factor);
        return Trim();
    }

    // This is neither of the factors.
    public Natural SetProduct(Natural left, Natural right)
    {
        count = 0;
        Resize(left.count + right.count);
        for (int i = 0; i < right.count; i++) AddMultiple(left, right.limbs[i], i);
        return Trim();
    }

    // Gives the remainder.
    public uint Divide(uint divisor)
    {
        ulong rest = 0;
        for (int i = count - 1; i >= 0; i--)
        {
            rest = rest << 32 | limbs[i];
            limbs[i] = (uint)(rest / divisor);
            rest %= divisor;
        }
        Trim();
        return (uint)rest;
    }

    // Long division, which leaves the remainder here. The divisor is scaled for the time being so that its top bit is
    // set, which makes the guess at each limb of the quotient at most two too large.
    public Natural Reduce(Natural divisor, Natural quotient)
    {
        quotient.count = 0;
        if (count < divisor.count) return this;
        int width = divisor.count, scale = LeadingZeros(divisor.limbs[width - 1]), length = count + 1;
        divisor.ShiftLeft(scale);
        ShiftLeft(scale).Resize(length);
        quotient.Resize(length - width);
        for (int at = length - width - 1; at >= 0; at--)
        {
            ulong top = (ulong)limbs[at + width] << 32 | limbs[at + width - 1];
            uint guess = (uint)Math.Min(top / divisor.limbs[width - 1], uint.MaxValue);
            bool isNegative = SubtractMultiple(divisor, guess, at, at + width + 1);
            for (; isNegative; guess--) isNegative = !AddMultiple(divisor, 1, at, at + width + 1);
            quotient.limbs[at] = guess;
        }
        quotient.Trim();
        divisor.ShiftRight(scale);
        return Trim().ShiftRight(scale);
    }

    public Natural ShiftLeft(long bits)
    {
        int whole = (int)(bits / 32), part = (int)(bits % 32);
        Resize(count + whole + 1);
        for (int i = count - 1; i >= 0; i--)
        {
            ulong pair = (i >= whole ? (ulong)limbs[i - whole] << 32 : 0) | (i > whole ? limbs[i - whole - 1] : 0);
            limbs[i] = (uint)(pair >> (32 - part));
        }
        return Trim();
    }

    public Natural ShiftRight(long bits)
    {
        int whole = (int)Math.Min(bits / 32, count), part = (int)(bits % 32);
        for (int i = whole; i < count; i++) limbs[i - whole] = (uint)(((ulong)this[i + 1] << 32 | limbs[i]) >> part);
        count -= whole;
        return Trim();
    }

    // The two's complement in all the limbs that there are.
    public void Negate()
    {
        ulong carry = 1;
        for (int i = 0; i < count; i++, carry >>= 32) limbs[i] = (uint)(carry += ~limbs[i]);
    }

    void AddMultiple(Natural other, uint factor, int start) => AddMultiple(other, factor, start, count);

    // These two work on the limbs from `start` to `end`, and give whether they overflowed them.

    bool AddMultiple(Natural other, uint factor, int start, int end)
    {
        ulong carry = 0;
        for (int i = start; i < end && (i - start < other.count || carry != 0); i++, carry >>= 32)
            limbs[i] = (uint)(carry += limbs[i] + (ulong)other[i - start] * factor);
        return carry != 0;
    }

    bool SubtractMultiple(Natural other, uint factor, int start, int end)
    {
        ulong owed = 0;
        for (int i = start; i < end; i++)
        {
            owed += (ulong)other[i - start] * factor;
            bool borrows = limbs[i] < (uint)owed;
            limbs[i] -= (uint)owed;
            owed = (owed >> 32) + (borrows ? 1UL : 0);
        }
        return owed != 0;
    }

    void Reserve(int length)
    {
        if (limbs != null && length <= limbs.Length) return;
        uint[] larger = Runtime.NewUncountedArray<uint>(2 * length + 4);
        for (int i = 0; i < count; i++) larger[i] = limbs[i];
        limbs = larger;
    }
}
