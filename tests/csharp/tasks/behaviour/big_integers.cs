// Checks the operations on each pair of some awkward values against a digest, and prints a few in full.
using System.Numerics;

BigInteger[] values =
[
    0, -1, 7, int.MinValue, uint.MaxValue, long.MinValue, BigInteger.Pow(2, 96) - 1, -BigInteger.Pow(3, 70),
    BigInteger.Parse(" 170141183420855150474555134919112130560 "), (BigInteger.One << 95) + 1,
];
foreach (BigInteger a in values)
{
    BigInteger digest = 0;
    void Mix(BigInteger value) => digest = (digest * 1_000_003 + value) % 1_000_000_000_000_000_003;
    foreach (BigInteger b in values)
    {
        foreach (BigInteger value in (BigInteger[])[a + b, a - b, a * b, a & b, a | b, a ^ b, a.CompareTo(b)]) Mix(value);
        Mix(BigInteger.GreatestCommonDivisor(a, b));
        if (b.IsZero) continue;
        Mix(BigInteger.DivRem(a, b, out BigInteger rest) * 3 + rest);
        Mix(BigInteger.ModPow(a, 77, b));
    }
    Console.WriteLine($"{a} {a:X} {a >> 33} {~a << 31} {(double)a} {a.GetBitLength()} {new BigInteger(a.ToByteArray()) == a} {digest}");
}
BigInteger big = (BigInteger)1e30;
Console.WriteLine($"{big:N0} {-big:E3} {big:D35} {big:#,##0.0} {BigInteger.Log10(big)} {(decimal)(big / 1000)}");
Console.WriteLine($"{(BigInteger)(-12345678901234567890.5m)} {(long)values[5]} {BigInteger.TryParse("1.0", out _)}");
try { Console.WriteLine((int)values[4]); }
catch (OverflowException e) { Console.WriteLine(e.Message); }
