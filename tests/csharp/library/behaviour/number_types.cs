// The members of the narrow, unsigned and single-precision number types.
using System.Text;

sbyte tiny = -128;
short small = -300;
ushort word = 65535;
uint large = 4_000_000_000;
ulong huge = ulong.MaxValue;
float third = 1f / 3;

Console.WriteLine($"{tiny} {small} {word} {large} {huge} {third}");
foreach (string format in new[] { "D22", "X", "x4", "N0", "E3", "G", "G3", "0,0.0", "B" })
    Console.WriteLine($"{tiny.ToString(format)} {small.ToString(format)} {large.ToString(format)} {huge.ToString(format)}");
foreach (float value in new[] { 0f, -0f, 1e8f, 1e9f, 123456789f, 1e-4f, 1e-5f, 1.1f, float.MaxValue, float.Epsilon, float.NaN })
    Console.WriteLine($"{value} {value:R} {value:G9} {value:E2} {value:0.##########} {value.GetHashCode()}");
Console.WriteLine(new StringBuilder().Append(tiny).Append(word).Append(huge).Append(third).Append(1.50m).Insert(0, large));
Console.WriteLine(large);
Console.WriteLine(huge);
Console.WriteLine(third);

foreach (string text in new[] { "-0", "-1", "255", "-128", "65536", "18446744073709551615", "18446744073709551616", "1.5" })
    Console.WriteLine($"{text}: {sbyte.TryParse(text, out sbyte a)} {a} {ushort.TryParse(text, out ushort b)} {b} " +
                      $"{ulong.TryParse(text, out ulong c)} {c} {float.TryParse(text, out float d)} {d}");

object boxed = large;
Console.WriteLine($"{large.Equals(boxed)} {small.Equals(boxed)} {((IComparable)boxed).CompareTo(1u)} {tiny.CompareTo((sbyte)5)}");
Console.WriteLine($"{boxed is IEquatable<uint>} {boxed is IComparable<int>} {((IFormattable)boxed).ToString("N1", null)}");
Console.WriteLine($"{tiny.GetHashCode()} {small.GetHashCode()} {large.GetHashCode()} {huge.GetHashCode()} {1.5.GetHashCode()}");
Console.WriteLine($"{Convert.ToUInt16(2.5)} {Convert.ToInt16(3.5f)} {Convert.ToInt64(boxed)} {Convert.ToDecimal((object)0.1)}");
Console.WriteLine($"{Convert.ToString(-1, 2)} {Convert.ToString(255L, 16)} {Convert.ToInt32(2.5m)} {Convert.ToSingle("1.5")}");
Console.WriteLine($"{Math.Max(large, 1u)} {Math.Min(third, 0.25f)} {Math.Abs(small)} {Math.Clamp(huge, 1UL, 9UL)}");
Console.WriteLine($"{MathF.Sqrt(2)} {MathF.Round(2.675f, 2)} {MathF.Pow(1.5f, 3)} {MathF.PI} {MathF.Tau} {MathF.E}");
Console.WriteLine($"{BitConverter.DoubleToInt64Bits(1.0):X} {BitConverter.Int32BitsToSingle(0x40490FDB)}");
