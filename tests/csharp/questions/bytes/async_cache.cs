// Caching tasks in a ConcurrentDictionary, with and without Lazy: what does a hit cost?
using System.Collections.Concurrent;

var service = new Service();
string[] first = await Task.WhenAll(service.Lazily(1), service.Lazily(1), service.Plain(2), service.WithState(3));
Console.WriteLine($"{string.Join(" ", first)} after {service.Loads} loads");
Measure("Lazy by value", () => service.Eagerly(1).Result);
Measure("Lazy by factory", () => service.Lazily(1).Result);
Measure("task by factory", () => service.Plain(2).Result);
Measure("task with state", () => service.WithState(3).Result);
Measure("awaited", () => service.Awaited(2).Result);
Console.WriteLine($"{service.Loads} loads");

static void Measure(string name, Func<string> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    string result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}

class Service
{
    readonly ConcurrentDictionary<int, Lazy<Task<string>>> lazies = new();
    readonly ConcurrentDictionary<int, Task<string>> tasks = new();
    public int Loads;

    public Task<string> Eagerly(int id) => lazies.GetOrAdd(id, new Lazy<Task<string>>(() => Load(id))).Value;
    public Task<string> Lazily(int id) => lazies.GetOrAdd(id, key => new Lazy<Task<string>>(() => Load(key))).Value;
    public Task<string> Plain(int id) => tasks.GetOrAdd(id, Load);
    public Task<string> WithState(int id) => tasks.GetOrAdd(id, static (key, self) => self.Load(key), this);
    public async Task<string> Awaited(int id) => await WithState(id);

    async Task<string> Load(int id)
    {
        Interlocked.Increment(ref Loads);
        await Task.Delay(5);
        return "item" + id;
    }
}
