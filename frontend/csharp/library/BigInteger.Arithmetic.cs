// What can be worked out from big integers. Each operation allocates its result and nothing else.
namespace System.Numerics;

public readonly partial struct BigInteger
{
    public static BigInteger Abs(BigInteger value) => value.small < 0 ? -value : value;
    public static BigInteger Negate(BigInteger value) => -value;
    public static BigInteger Add(BigInteger left, BigInteger right) => left + right;
    public static BigInteger Subtract(BigInteger left, BigInteger right) => left - right;
    public static BigInteger Multiply(BigInteger left, BigInteger right) => left * right;
    public static BigInteger Divide(BigInteger dividend, BigInteger divisor) => dividend / divisor;
    public static BigInteger Remainder(BigInteger dividend, BigInteger divisor) => dividend % divisor;

    public static BigInteger operator +(BigInteger value) => value;
    public static BigInteger operator -(BigInteger value) => new BigInteger(-value.small, value.limbs);
    public static BigInteger operator ++(BigInteger value) => value + One;
    public static BigInteger operator --(BigInteger value) => value - One;
    public static BigInteger operator -(BigInteger left, BigInteger right) => left + -right;

    public static BigInteger operator +(BigInteger left, BigInteger right)
    {
        if (AreSmall(left, right)) return (long)left.small + right.small;
        Natural a = left.Load(0), b = right.Load(1);
        if (left.small < 0 == right.small < 0) return From(a.Add(b), left.small < 0);
        return a.CompareTo(b) >= 0 ? From(a.Subtract(b), left.small < 0) : From(b.Subtract(a), right.small < 0);
    }

    public static BigInteger operator *(BigInteger left, BigInteger right) =>
        AreSmall(left, right) ? (BigInteger)((long)left.small * right.small)
        : From(Natural.Register(2).SetProduct(left.Load(0), right.Load(1)), HaveOppositeSigns(left, right));

    public static BigInteger operator /(BigInteger dividend, BigInteger divisor)
    {
        if (AreSmall(dividend, divisor)) return dividend.small / divisor.small;
        Natural quotient = Natural.Register(2);
        dividend.Load(0).Reduce(divisor.LoadDivisor(1), quotient);
        return From(quotient, HaveOppositeSigns(dividend, divisor));
    }

    public static BigInteger operator %(BigInteger dividend, BigInteger divisor)
    {
        if (AreSmall(dividend, divisor)) return dividend.small % divisor.small;
        if (dividend.limbs == null || dividend.Width < divisor.Width) return dividend;
        return From(dividend.Load(0).Reduce(divisor.LoadDivisor(1), Natural.Register(2)), dividend.small < 0);
    }

    public static BigInteger DivRem(BigInteger dividend, BigInteger divisor, out BigInteger remainder)
    {
        remainder = dividend % divisor;
        return dividend / divisor;
    }

    public static (BigInteger Quotient, BigInteger Remainder) DivRem(BigInteger left, BigInteger right) =>
        (left / right, left % right);

    public static BigInteger GreatestCommonDivisor(BigInteger left, BigInteger right)
    {
        Natural a = left.Load(0), b = right.Load(1);
        while (!b.IsZero) (a, b) = (b, a.Reduce(b, Natural.Register(2)));
        return From(a, false);
    }

    public static BigInteger Pow(BigInteger value, int exponent)
    {
        Require.NotNegative(exponent, "exponent");
        return exponent == 1 ? value : Power(value, exponent, null);
    }

    public static BigInteger ModPow(BigInteger value, BigInteger exponent, BigInteger modulus)
    {
        Require.NotNegative(exponent.Sign, "exponent");
        return Power(value, exponent, modulus.LoadDivisor(5));
    }

    public static double Log(BigInteger value) => Log(value, Math.E);
    public static double Log10(BigInteger value) => Log(value, 10);

    // From the top 64 bits and the number of the others, which is how .NET's last digit comes out.
    public static double Log(BigInteger value, double baseValue)
    {
        if (value.small < 0 || baseValue == 1) return double.NaN;
        if (baseValue == 0 || double.IsPositiveInfinity(baseValue)) return value.IsOne ? 0 : double.NaN;
        if (value.limbs == null) return Math.Log(value.small, baseValue);
        Natural magnitude = value.Load(0);
        long others = magnitude.BitLength - 64;
        ulong top = (others < 0 ? magnitude.ShiftLeft(-others) : magnitude.ShiftRight(others)).Low;
        return Math.Log(top, baseValue) + others / Math.Log(baseValue, 2);
    }

    // ---- Bits, as if in two's complement of endless width ----

    public static BigInteger operator ~(BigInteger value) => -(value + One);
    public static BigInteger operator &(BigInteger left, BigInteger right) => Combined(left, right, '&');
    public static BigInteger operator |(BigInteger left, BigInteger right) => Combined(left, right, '|');
    public static BigInteger operator ^(BigInteger left, BigInteger right) => Combined(left, right, '^');
    public static BigInteger operator <<(BigInteger value, int shift) => Shifted(value, shift);
    public static BigInteger operator >>(BigInteger value, int shift) => Shifted(value, -(long)shift);

    static BigInteger Combined(BigInteger left, BigInteger right, char operation)
    {
        if (operation == '|' && (left.IsZero || right.IsZero)) return left.IsZero ? right : left;
        int width = Math.Max(left.Width, right.Width);
        Natural a = left.LoadComplement(0, width), b = right.LoadComplement(1, width);
        for (int i = 0; i < width; i++)
            a.SetLimb(i, operation == '&' ? a[i] & b[i] : operation == '|' ? a[i] | b[i] : a[i] ^ b[i]);
        return FromComplement(a);
    }

    // A shift to the right rounds down, which for a negative value is away from zero.
    static BigInteger Shifted(BigInteger value, long toLeft)
    {
        if (toLeft == 0 || value.IsZero) return value;
        Natural magnitude = value.Load(0);
        if (toLeft > 0) return From(magnitude.ShiftLeft(toLeft), value.small < 0);
        if (value.small > 0) return From(magnitude.ShiftRight(-toLeft), false);
        return From(magnitude.Subtract(One.Load(1)).ShiftRight(-toLeft).MultiplyAndAdd(1, 1), true);
    }

    // ---- Helpers ----

    static bool AreSmall(BigInteger left, BigInteger right) => left.limbs == null && right.limbs == null;
    static bool HaveOppositeSigns(BigInteger left, BigInteger right) => left.small < 0 != right.small < 0;

    Natural LoadDivisor(int register) => IsZero ? throw new DivideByZeroException() : Load(register);

    // Squares for each bit of the exponent, from the top. The modulus may be null.
    static BigInteger Power(BigInteger value, BigInteger exponent, Natural modulus)
    {
        Natural factor = value.Load(0), bits = exponent.Load(1), power = One.Load(2);
        if (modulus != null) power.Reduce(modulus, Natural.Register(3));
        for (long bit = bits.BitLength - 1; bit >= 0; bit--)
        {
            MultiplyBy(power, power, modulus);
            if ((bits[(int)(bit / 32)] >> (int)(bit % 32) & 1) != 0) MultiplyBy(power, factor, modulus);
        }
        return From(power, value.small < 0 && !exponent.IsEven);
    }

    static void MultiplyBy(Natural product, Natural factor, Natural modulus)
    {
        product.Set(Natural.Register(3).SetProduct(product, factor));
        if (modulus != null) product.Reduce(modulus, Natural.Register(3));
    }
}
