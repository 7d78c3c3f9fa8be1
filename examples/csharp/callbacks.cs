// Three ways to hand a loop its test. A lambda that captures costs 88 bytes a call: a display class and a delegate.
// An object behind an interface costs 24. A struct that is passed as a type argument costs nothing, and is called
// directly. `compare` shows how much of the difference another strategy could remove.
int[] items = { 3, 14, 15, 92, 65, 35, 89, 79 };
long total = 0;
for (int i = 0; i < 300_000; i++)
    total += ByDelegate(items, i % 50) + ByInterface(items, i % 50) + ByStruct(items, i % 50);
Console.WriteLine(total);

static int ByDelegate(int[] items, int floor) => Counter.Count(items, item => item > floor);
static int ByInterface(int[] items, int floor) => Counter.Count<ITest>(items, new AboveObject(floor));
static int ByStruct(int[] items, int floor) => Counter.Count(items, new AboveStruct(floor));

interface ITest
{
    bool Accepts(int item);
}

class AboveObject(int floor) : ITest
{
    public bool Accepts(int item) => item > floor;
}

struct AboveStruct(int floor) : ITest
{
    public bool Accepts(int item) => item > floor;
}

static class Counter
{
    public static int Count(int[] items, Func<int, bool> accepts)
    {
        int count = 0;
        foreach (int item in items)
            if (accepts(item)) count++;
        return count;
    }

    public static int Count<TTest>(int[] items, TTest test) where TTest : ITest
    {
        int count = 0;
        foreach (int item in items)
            if (test.Accepts(item)) count++;
        return count;
    }
}
