// Do locals make an async method's state machine bigger, even those that are not used after the await?
Measure("none", () => Drive(t => None(t)));
Measure("before only", () => Drive(t => BeforeOnly(t)));
Measure("across", () => Drive(t => Across(t)));
Measure("in an expression", () => Drive(t => Spilled(t, 5)));
Measure("two awaiter types", () => Drive(t => TwoKinds(t)));
Measure("in a loop", () => Drive(t => Looping(t, new List<int> { 1, 2, 3 })));
Measure("with a lambda", () => Drive(t => Capturing(t, 4)));

static long Drive(Func<Task<int>, Task<long>> start)
{
    var source = new TaskCompletionSource<int>();
    var task = start(source.Task);
    source.SetResult(100);
    return task.GetAwaiter().GetResult();
}

static long Next(long n) => n * 3 + 1;
static async Task<long> None(Task<int> t) => await t;
static async Task<long> BeforeOnly(Task<int> t) { long a = Next(1), b = Next(a); Next(a + b); return await t; }
static async Task<long> Across(Task<int> t) { long a = Next(1), b = Next(a); int n = await t; return a + b + n; }
static async Task<long> Spilled(Task<int> t, long seed) => Next(seed) + await t;
static async Task<long> TwoKinds(Task<int> t) { await (Task)t; return await t; }
static async Task<long> Looping(Task<int> t, List<int> items)
{
    long sum = 0;
    foreach (int item in items) sum += item * await t;
    return sum;
}
static async Task<long> Capturing(Task<int> t, int factor)
{
    Func<int, int> scale = n => n * factor;
    return scale(await t);
}

static void Measure(string name, Func<long> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    long result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}
