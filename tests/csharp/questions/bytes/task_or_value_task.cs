// A cache that nearly always hits: Task<T>, a cached task, or ValueTask<T>?
var store = new Store();
await Measure("async Task", async () => await store.GetAsync(1));
await Measure("FromResult", async () => await store.GetFromResult(1));
await Measure("cached task", async () => await store.GetCachedTask(1));
await Measure("async ValueTask", async () => await store.GetValueAsync(1));
await Measure("AsTask", async () => await store.GetValueAsync(1).AsTask());
await Measure("small int", async () => await store.GetAsync(2));
await Measure("bool", async () => await store.ContainsAsync(1) ? 1 : 0);

static async Task Measure(string name, Func<ValueTask<int>> work)
{
    await work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = await work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}

class Store
{
    readonly Dictionary<int, int> values = new() { [1] = 1000, [2] = 7 };
    readonly Dictionary<int, Task<int>> tasks = new();

    public async Task<int> GetAsync(int key) => values.TryGetValue(key, out int value) ? value : await Load(key);
    public async ValueTask<int> GetValueAsync(int key) =>
        values.TryGetValue(key, out int value) ? value : await Load(key);
    public Task<int> GetFromResult(int key) =>
        values.TryGetValue(key, out int value) ? Task.FromResult(value) : Load(key);
    public Task<int> GetCachedTask(int key) => tasks.TryGetValue(key, out var task) ? task : tasks[key] = GetAsync(key);
    public async Task<bool> ContainsAsync(int key) => await GetValueAsync(key) > 0;

    async Task<int> Load(int key)
    {
        await Task.Delay(1);
        return values[key] = key;
    }
}
