// A lambda that captures allocates on every call, even when the cache hits and it never runs.
// A `static` lambda that is handed its state as an argument captures nothing, and is made once.
var cache = new Cache();
long total = 0;
for (int i = 0; i < 300_000; i++) total += Capturing(cache, i % 8, 10) + Passing(cache, i % 8, 10);
Console.WriteLine(total);

static int Capturing(Cache cache, int key, int factor) => cache.GetOrAdd(key, k => k * factor);
static int Passing(Cache cache, int key, int factor) => cache.GetOrAdd(key, static (k, f) => k * f, factor);

class Cache
{
    readonly Dictionary<int, int> values = new();

    public int GetOrAdd(int key, Func<int, int> make) =>
        values.TryGetValue(key, out int value) ? value : values[key] = make(key);

    public int GetOrAdd<TState>(int key, Func<int, TState, int> make, TState state) =>
        values.TryGetValue(key, out int value) ? value : values[key] = make(key, state);
}
