// A jump back keeps scopes from merging, as a loop does, but gives no delegate a cache. A jump forward does neither.
Measure("forward", () => Forward(0));
Measure("back to a case", () => BackToCase(1));
Measure("back to a label", () => BackToLabel(0));

static void Measure(string name, Action work)
{
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {bytes}");
}

static void Forward(int choice)
{
    long outer = choice;
    switch (choice)
    {
        case 0: goto default;
        default: { long inner = choice; Sink.Kept = () => outer + inner; } break;
    }
}

static void BackToCase(int choice)
{
    long outer = choice;
    switch (choice)
    {
        case 0: { long inner = choice; Sink.Kept = () => outer + inner; } break;
        case 1: { int unused = choice; Sink.Kept = () => outer; } goto case 0;
    }
}

static void BackToLabel(int turns)
{
    long outer = turns;
again:
    { int step = 1; turns += step; Sink.Kept = () => outer; }
    if (turns < 3) goto again;
}

static class Sink { public static Func<long> Kept; }
