// How much does Lazy<T> with a lambda cost compared with ??=
using System;

class Settings { public int Retries = 3; }

class WithLazy
{
    private readonly Lazy<Settings> _settings;
    public WithLazy(int retries) { _settings = new Lazy<Settings>(() => new Settings { Retries = retries }); }
    public Settings Settings => _settings.Value;
}

class WithStaticLazy
{
    private readonly Lazy<Settings> _settings = new(() => new Settings());
    public Settings Settings => _settings.Value;
}

class WithCoalesce(int retries)
{
    private Settings? _settings;
    public Settings Settings => _settings ??= new() { Retries = retries };
}

class WithHelper
{
    private Settings? _settings;
    private int _retries = 5;
    public Settings Settings => Ensure(ref _settings, () => new Settings { Retries = _retries });

    private static T Ensure<T>(ref T? target, Func<T> create) where T : class => target ?? (target = create());
}

static class Program
{
    static void Report<T>(Func<T> create, Func<T, Settings> read)
    {
        read(create());
        long t0 = GC.GetAllocatedBytesForCurrentThread();
        T instance = create();
        long t1 = GC.GetAllocatedBytesForCurrentThread();
        read(instance);
        long t2 = GC.GetAllocatedBytesForCurrentThread();
        int retries = read(instance).Retries;
        long t3 = GC.GetAllocatedBytesForCurrentThread();
        Console.WriteLine($"{typeof(T).Name}: new {t1 - t0}, first {t2 - t1}, again {t3 - t2}, retries {retries}");
    }

    static void Main()
    {
        Report(() => new WithLazy(1), x => x.Settings);
        Report(() => new WithStaticLazy(), x => x.Settings);
        Report(() => new WithCoalesce(2), x => x.Settings);
        Report(() => new WithHelper(), x => x.Settings);
    }
}
