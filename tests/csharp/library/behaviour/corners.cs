// Ranges of a concurrent stack, numbers as bytes, console colours, control characters, and a void continuation.
using System.Collections.Concurrent;

var stack = new ConcurrentStack<int>();
int[] items = { 1, 2, 3, 4 };
stack.PushRange(items, 1, 3);
Console.WriteLine($"{stack.TryPopRange(items, 2, 2)} {string.Join(",", items)} {stack.Count}");
Try(() => stack.TryPopRange(items, 3, 2));
Try(() => stack.TryPopRange(items, 5, 0));
Try(() => stack.PushRange(items, 0, -1));

byte[] bytes = BitConverter.GetBytes(-2L);
Console.WriteLine($"{bytes[0]} {BitConverter.ToInt64(bytes, 0)} {BitConverter.ToInt32(BitConverter.GetBytes(258), 0)}");
Try(() => BitConverter.ToInt64(bytes, 1));
Try(() => BitConverter.ToInt32(bytes, 8));

Console.WriteLine(Console.ForegroundColor);
Console.ForegroundColor = ConsoleColor.Red;
Console.WriteLine($"{Console.ForegroundColor} {Console.BackgroundColor}");
Console.ResetColor();
Console.WriteLine(Console.ForegroundColor);
Try(() => Console.ForegroundColor = (ConsoleColor)16);

Console.WriteLine($"{char.IsControl("a\n", 0)} {char.IsControl("a\n", 1)}");
Try(() => char.IsControl("a", 1));
Console.WriteLine(int.Parse("1,000", System.Globalization.NumberStyles.AllowThousands));
Console.WriteLine(long.TryParse("ff", System.Globalization.NumberStyles.HexNumber, null, out long hex) ? hex : -1);

// The lambda is wrong for the overloads of the base class, and gives no value for the generic ones.
Task.FromResult(7).ContinueWith(done => Console.WriteLine(done.Result)).Wait();

static void Try(Action action)
{
    try { action(); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}
