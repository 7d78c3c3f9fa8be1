// Which fields the C# compiler gives a state machine, and where .NET puts them.
using System.Runtime.CompilerServices;

Measure("widened operand", () => Widened(1));
Measure("operand and its variable", () => OperandAndVariable());
Measure("collection initialiser", () => Initialiser());
Measure("enumerators of two types", () => TwoEnumerators(Inputs.Numbers, Inputs.Words));
Measure("enum and int", () => EnumAndInt());
Measure("narrow awaiter", () => Narrow());
Measure("unused struct receiver", () => new Pair().Unused());
Measure("zero in a block", () => ZeroInBlock(true));
Measure("catch that awaits", () => AwaitingCatch());
Measure("named catch that awaits", () => NamedCatch());
Measure("captured in a catch that awaits", () => CapturingCatch());
Measure("nested disposals", () => NestedDisposals());
Measure("result through a disposal", () => ResultThroughDisposal());
Measure("iterator over two types", () => Both(Inputs.Numbers, Inputs.Words));

static void Measure(string name, Func<object> start)
{
    long bytes = 0;
    for (int turn = 0; turn < 3; turn++)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        Inputs.Kept = start();
        while (Pause<int>.Next is Action next) { Pause<int>.Next = null; next(); }
        bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    }
    Console.WriteLine($"{name}: {bytes}");
}

static async Task<long> Widened(int a) => (long)Inputs.Count() - await new Pause<long>();

static async Task<long> OperandAndVariable()
{
    long a = Inputs.Count();
    long b = a + await new Pause<long>();
    return a + b;
}

static async Task<long> Initialiser() => new List<long> { await new Pause<long>(), 2 }.Count;

static async Task TwoEnumerators(IEnumerable<int> numbers, IEnumerable<string> words)
{
    foreach (int number in numbers) await new Pause<long>();
    foreach (string word in words) await new Pause<long>();
}

static async Task EnumAndInt()
{
    { var day = (DayOfWeek)Inputs.Count(); await new Pause<long>(); Inputs.Sum += (int)day; }
    { int count = Inputs.Count(); await new Pause<long>(); Inputs.Sum += count; }
}

static async Task<long> Narrow() => await new Pause<short>();

static async Task ZeroInBlock(bool enters)
{
    if (enters)
    {
        long count = 0;
        await new Pause<long>();
        Inputs.Sum += ++count;
    }
}

static async Task AwaitingCatch()
{
    try { await new Pause<long>(); }
    catch (Exception) { await new Pause<long>(); }
}

static async Task NamedCatch()
{
    try { await new Pause<long>(); }
    catch (Exception error) { Inputs.Kept = error; await new Pause<long>(); }
}

static async Task CapturingCatch()
{
    try { Inputs.Count(); }
    catch (Exception error) { await new Pause<long>(); Inputs.Kept = () => error; }
}

static async Task NestedDisposals()
{
    await using (new Slow())
    {
        await using (new Slow()) Inputs.Count();
    }
}

static async Task<long> ResultThroughDisposal() { await using (new Slow()) return Inputs.Count(); }

static IEnumerable<int> Both(IEnumerable<int> numbers, IEnumerable<string> words)
{
    foreach (int number in numbers) yield return number;
    foreach (string word in words) yield return word.Length;
}

struct Pair
{
    public long First, Second;
    public async Task Unused() => await new Pause<long>();
}

class Slow : IAsyncDisposable
{
    public Slow() => Inputs.Kept = this;
    public async ValueTask DisposeAsync() => await new Pause<long>();
}

struct Pause<T> : INotifyCompletion
{
    public static Action Next;
    T value;
    public Pause<T> GetAwaiter() => this;
    public bool IsCompleted => false;
    public void OnCompleted(Action next) => Pause<int>.Next = next;
    public T GetResult() => value;
}

static class Inputs
{
    public static readonly List<int> Numbers = [1];
    public static readonly List<string> Words = ["a"];
    public static object Kept;
    public static long Sum;
    public static int Count() => (int)++Sum & 3;
}
