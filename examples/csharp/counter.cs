// A lambda captures a variable, not its value, so the variable must outlive the method that declared it.
// The compiler moves `count` and `step` into a display class: each counter costs 24 bytes, and 64 for its delegate.
int total = 0;
for (int i = 0; i < 500_000; i++)
{
    Func<int> next = Counter(i ^ total);
    next();
    total = (total + next()) & 0xffff;
}
Console.WriteLine(total);

static Func<int> Counter(int step)
{
    int count = 0;
    return () => count += step;
}
