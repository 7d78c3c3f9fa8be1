// Unity-style coroutines: `yield return 0` and `new Wait(...)` make garbage on every frame.
using System.Collections;

var cached = new Wait(2);
Measure("yield return 0", () => Run(Frames(() => 0)));
Measure("yield return null", () => Run(Frames(() => null)));
Measure("new Wait", () => Run(Frames(() => new Wait(2))));
Measure("cached Wait", () => Run(Frames(() => cached)));
Measure("nested", () => Run(Outer()));
Measure("WaitUntil", () => Run(Until(3)));

static IEnumerator Frames(Func<object> next) { for (int i = 0; i < 10; i++) yield return next(); }
static IEnumerator Outer() { for (int i = 0; i < 3; i++) yield return Frames(() => null); }

static IEnumerator Until(int limit)
{
    for (int round = 0; round < 4; round++)
    {
        int polls = 0;
        yield return new Func<bool>(() => ++polls >= limit);
    }
}

static int Run(IEnumerator routine)
{
    int frames = 0;
    while (routine.MoveNext())
        switch (routine.Current)
        {
            case Wait wait: frames += wait.Frames; break;
            case IEnumerator inner: frames += Run(inner); break;
            case Func<bool> done: while (!done()) frames++; break;
            default: frames++; break;
        }
    return frames;
}

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}

record Wait(int Frames);
