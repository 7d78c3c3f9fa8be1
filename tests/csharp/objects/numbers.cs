// Each number type's promotions, conversions and overflow.
int one = args.Length + 1;
uint big = 4_000_000_000;
ulong huge = ulong.MaxValue;
short small = -300;
sbyte tiny = (sbyte)small;
ushort wide = (ushort)small;
float third = 1f / 3;
Console.WriteLine($"{big + big} {big + one} {big / 7} {big >> 4} {huge / 3} {huge % 10} {-big} {~big} {tiny} {wide} {small >>> 28}");
Console.WriteLine($"{third} {third * 3.0} {(double)third} {(float)huge} {(ulong)1e19} {(uint)(one * -1.0)} {16777217f} {0.1f + 0.2f}");
Console.WriteLine(Kind(tiny) + Kind(wide) + Kind(big) + Kind(huge) + Kind('c') + Kind(1L) + Kind(third) + Kind(2147483648));
small *= 200;
tiny--;
Console.WriteLine($"{small} {tiny} {big > one} {huge > 1} {(Level)255 + 1} {Level.High - Level.Low} {sizeof(ushort)}");

const decimal Rate = 0.075m;
decimal price = 19.99m * 3 * (1 + Rate);
Console.WriteLine($"{price} {Math.Round(price, 2)} {(int)price} {price > 64} {1m / 3} {(decimal?)null + 1 == null} {-price:F1}");
Console.WriteLine(new DateTime(2024, 2, 28).AddDays(2).ToString("yyyy-MM-dd") + " " + TimeSpan.FromMinutes(90) * 2);

Func<object>[] sums =
{
    () => checked(int.MaxValue + one), () => unchecked(int.MaxValue + one), () => checked(big * 2), () => checked((int)big),
    () => checked((uint)-one), () => checked(long.MinValue * -one), () => checked(huge + (ulong)one), () => checked((int)2147483647.9),
    () => checked((long)(one * 1e19)), () => checked(-(int.MinValue * one)), () => { checked { byte b = 255; return ++b; } },
    () => checked(3_000_000_000L * 3_000_000_000L * one), () => checked((byte)(one * -0.5)), () => decimal.MaxValue + one,
};
foreach (Func<object> sum in sums)
    try { Console.Write(sum() + " "); }
    catch (OverflowException) { Console.Write("overflow "); }
bool? unknown = null;
Console.WriteLine($"[{unknown & true}] {unknown & false} {unknown | true}");

static string Kind<T>(T value) => value switch { sbyte or ushort => "narrow ", _ => Overloads.Of(value) };

static class Overloads
{
    public static string Of(object value) => value.GetType().Name + " ";
}

enum Level : ushort { Low = 1, High = 60000 }
