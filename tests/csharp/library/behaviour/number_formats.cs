// Standard, custom and composite formats, and reading numbers back.
string[] standard = { "", "G3", "F0", "F3", "N", "N0", "E2", "e", "P1", "C" };
string[] custom = { "0", "000", "0.00", "#.##", "#,##0.0", "0,,.0M", "0.0%", "+0;-0;none", "0;(0)", "0.00E+00", "'n='0\\!", "00-00" };
double[] doubles = { 0, -0.0, 0.5, 2.5, 0.125, 1.005, -0.001, 999.9996, 1234567.891, 0.1 + 0.2, 1e-4, 1e-5, 1e15, 1e16, 1e17, -1.5e21, double.NaN, double.NegativeInfinity };
long[] longs = { 0, 7, -125, 995, 1234567, long.MinValue };

foreach (string[] formats in new[] { standard, custom })
{
    foreach (double value in doubles) Console.WriteLine(string.Join(" | ", Array.ConvertAll(formats, f => value.ToString(f))));
    foreach (long value in longs) Console.WriteLine(string.Join(" | ", Array.ConvertAll(formats, f => value.ToString(f))));
}
Console.WriteLine($"{double.MaxValue} {double.Epsilon} {0.1:G17} {0.1:F20} {1e-10:R} {1e22:F0}");
Console.WriteLine($"{42:D5} {-42:D5} {255:X} {255:x4} {-1:X} {-1L:X} {(byte)5:B8} {0:X} {int.MinValue}");
Console.WriteLine("{{{0,4}}} [{1,-6}] [{2,8:F2}] {0:D3} {3}{4}", 7, "ab", 3.14159, null, true);
Console.WriteLine($"[{'c',3}] [{false,-6}] [{"long",2}] [{$"{1,2}",-4}]");

foreach (string text in new[] { "12", " -7 ", "+3", "2147483647", "2147483648", "-2147483648", "9223372036854775808", "1.5", "1e3", "1,000", "", "-", null })
    Console.WriteLine($"{int.TryParse(text, out int i)} {i} {long.TryParse(text, out long l)} {l} {double.TryParse(text, out double d)} {d}");

// strategies: best
