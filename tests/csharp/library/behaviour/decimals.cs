// Decimal arithmetic, rounding, conversions and formats, on chosen and on pseudo-random operands.
int cases = args.Length > 0 ? int.Parse(args[0]) : 40;
ulong state = 1;

Console.WriteLine($"{1.10m + 2.205m} {1.50m * 2} {1m / 3} {2m / 3} {10.00m / 4} {7.5m % 2} {-0.0m} {1e3m}");
Console.WriteLine($"{decimal.MaxValue} {decimal.MinValue} {1.0m == 1.00m} {1.0m.GetHashCode() == 1.00m.GetHashCode()}");
Console.WriteLine($"{Math.Round(2.5m)} {Math.Round(2.345m, 2, MidpointRounding.AwayFromZero)} {Math.Floor(-1.5m)}");
foreach (string format in new[] { "", "G", "G0", "G3", "F", "F0", "N3", "C", "P1", "E2", "0.0#", "#,##0;(0)" })
    Console.WriteLine($"{format}: {1234.5650m.ToString(format)} {(-0.001m).ToString(format)} {0.00001m.ToString(format)}");
foreach (string text in new[] { "1,000.50", " -.5 ", "5-", "1e3", "", ".", "0.00000000000000000000000000015", "8" + new string('0', 28) })
    Console.WriteLine($"[{text}] {decimal.TryParse(text, out decimal parsed)} {parsed}");

for (int i = 0; i < cases; i++)
{
    decimal a = Draw(), b = Draw();
    double real = (double)a;
    int places = (int)Next(29);
    Console.WriteLine($"{a} {b} {a.CompareTo(b)} {real} {a.GetHashCode()} {a:F2} {a:G10}");
    Show(() => a + b);
    Show(() => a - b);
    Show(() => a * b);
    Show(() => a / b);
    Show(() => a % b);
    Show(() => Math.Round(a, places, (MidpointRounding)(places % 5)));
    Show(() => (decimal)real);
    Show(() => (decimal)(float)real);
    Show(() => (long)a);
    Show(() => decimal.Parse(a.ToString() + "5"));
    Console.WriteLine();
}

ulong Next(ulong limit)
{
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 32) % limit;
}

int Word() => Next(4) switch { 0 => (int)Next(20), 1 => -1, _ => (int)Next(1UL << 32) };

decimal Draw()
{
    ulong words = Next(4);
    return new decimal(Word(), words > 1 ? Word() : 0, words > 2 ? Word() : 0, Next(2) == 0, (byte)Next(Next(2) == 0 ? 29UL : 4));
}

static void Show(Func<decimal> compute)
{
    try { Console.Write(" " + compute()); }
    catch (ArithmeticException e) { Console.Write(" " + e.GetType().Name); }
}
