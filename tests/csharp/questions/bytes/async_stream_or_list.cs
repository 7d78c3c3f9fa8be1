// IAsyncEnumerable<T> or Task<List<T>>: is there an allocation for each item?
using System.Runtime.CompilerServices;

foreach (int count in new[] { 1, 50 })
{
    Measure($"stream of {count}", () => Sum(Stream(count, Task.CompletedTask)).Result);
    Measure($"filtered {count}", () => Sum(Even(Stream(count, Task.CompletedTask))).Result);
    Measure($"list of {count}", () => Fetch(count).Result.Count);
    Measure($"waiting {count}", () =>
    {
        var gate = new TaskCompletionSource();
        Task<int> sum = Sum(Stream(count, gate.Task));
        gate.SetResult();
        return sum.Result;
    });
}

static async IAsyncEnumerable<int> Stream(
    int count, Task ready, [EnumeratorCancellation] CancellationToken token = default)
{
    await ready;
    for (int i = 0; i < count && !token.IsCancellationRequested; i++) yield return i + 100;
}

static async IAsyncEnumerable<int> Even(IAsyncEnumerable<int> source)
{
    await foreach (int n in source) if (n % 2 == 0) yield return n;
}

static async Task<List<int>> Fetch(int count)
{
    await Task.CompletedTask;
    var all = new List<int>();
    for (int i = 0; i < count; i++) all.Add(i + 100);
    return all;
}

static async Task<int> Sum(IAsyncEnumerable<int> source)
{
    int sum = 0;
    await foreach (int n in source) sum += n;
    return sum;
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
