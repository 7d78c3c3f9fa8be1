// Where formatting and generic code box a value, and where they only seem to.
int number = 1234;
int? optional = 1234;
bool flag = true;
string text = "abc";
var kind = StringComparison.Ordinal;
int[] items = [1, 2, 3];
object kept = null;

Meter.Warm("interpolated number", () => kept = $"a{number}");
Meter.Warm("interpolated bool", () => kept = $"a{flag}");
Meter.Warm("interpolated nullable", () => kept = $"a{optional}");
Meter.Warm("interpolated enum", () => kept = $"a{kind}");
Meter.Warm("concatenated enum", () => kept = text + kind);
Meter.Warm("concatenated char.ToString()", () => kept = text + text[0].ToString());
Meter.Warm("literal format", () => kept = string.Format("{0} {1} {2} {3,6:F1}", number, text, flag, number));
Meter.Warm("computed format", () => kept = string.Format(text + "{0}", number));
Meter.Warm("generic Equals", () => flag = AreEqual(number, 1234));
Meter.Warm("cast through object", () => number = Reinterpret<int>(number));
Meter.Warm("KeepAlive", () => GC.KeepAlive(number));
Meter.Warm("array with a spread", () => kept = (int[])[.. items, 4]);

static bool AreEqual<T>(T a, T b) => a.Equals(b);
static T Reinterpret<T>(int value) => (T)(object)value;

static class Meter
{
    public static void Warm(string label, Action work)
    {
        work();
        long before = GC.GetAllocatedBytesForCurrentThread();
        work();
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        Console.WriteLine("{0}: {1}", label, bytes);
    }
}
