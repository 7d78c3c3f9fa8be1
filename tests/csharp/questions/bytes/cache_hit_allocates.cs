// GetOrAdd allocates on every call, even when the key is already there.
using System;
using System.Collections.Generic;

public class Cache<TKey, TValue>
{
    private readonly Dictionary<TKey, TValue> _map = new();

    public TValue GetOrAdd(TKey key, Func<TKey, TValue> factory)
    {
        if (!_map.TryGetValue(key, out var value)) _map[key] = value = factory(key);
        return value;
    }

    public TValue GetOrAdd<TArg>(TKey key, Func<TKey, TArg, TValue> factory, TArg arg)
    {
        if (!_map.TryGetValue(key, out var value)) _map.Add(key, value = factory(key, arg));
        return value;
    }

    public bool TryGet(TKey key, out TValue value) => _map.TryGetValue(key, out value);
}

public class Repository
{
    private readonly Cache<int, string> _cache = new();
    private readonly string _prefix = "user-";

    public string Capturing(int id, string suffix) => _cache.GetOrAdd(id, k => _prefix + k + suffix);

    public string FastPath(int id, string suffix)
    {
        if (_cache.TryGet(id, out var hit)) return hit;
        return _cache.GetOrAdd(id, k => _prefix + k + suffix);
    }

    public string Split(int id, string suffix)
    {
        return _cache.TryGet(id, out var hit) ? hit : Slow(id, suffix);

        string Slow(int key, string s) => _cache.GetOrAdd(key, k => _prefix + k + s);
    }

    public string WithState(int id, string suffix) =>
        _cache.GetOrAdd(id, static (k, state) => state.self._prefix + k + state.suffix, (self: this, suffix));
}

public static class Program
{
    public static void Main()
    {
        var repo = new Repository();
        var cases = new (string Name, Func<int, string, string> Call)[]
        {
            (nameof(repo.Capturing), repo.Capturing), (nameof(repo.FastPath), repo.FastPath),
            (nameof(repo.Split), repo.Split), (nameof(repo.WithState), repo.WithState),
        };
        foreach (var (name, call) in cases)
        {
            call(7, "!");
            call(7, "!"); // The first hit makes .NET allocate its comparer.
            long start = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 1000; i++) call(7, "!");
            long bytes = GC.GetAllocatedBytesForCurrentThread() - start;
            Console.WriteLine($"{name,-10} {bytes / 1000.0,6:F1} B/op");
        }
    }
}
