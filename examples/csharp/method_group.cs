// Passing a method by name makes a delegate. One for a static method is cached from C# 11 on: compare `roslyn` with
// `roslyn10`. One for an instance method is made every time, at 64 bytes.
var scaler = new Scaler(3);
int total = 1;
for (int i = 0; i < 500_000; i++)
{
    total = Twice(Scaler.Wrap, total + i);
    total = Twice(scaler.Scale, total);
}
Console.WriteLine(total);

static int Twice(Func<int, int> f, int x) => f(f(x));

class Scaler(int factor)
{
    public static int Wrap(int x) => x % 10_007;
    public int Scale(int x) => x * factor;
}
