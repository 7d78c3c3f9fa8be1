// `await` in every place that an expression can stand, with each one really suspending.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

static class Program
{
    static readonly Queue<Action> waiting = new();

    readonly struct Later<T>(T value) : INotifyCompletion
    {
        public Later<T> GetAwaiter() => this;
        public bool IsCompleted => false;
        public void OnCompleted(Action continuation) => waiting.Enqueue(continuation);
        public T GetResult() => value;
    }

    class AtOnce : INotifyCompletion
    {
        public AtOnce GetAwaiter() => this;
        public bool IsCompleted => false;
        public void OnCompleted(Action continuation) => continuation();
        public void GetResult() { }
    }

    static async Task<T> Slow<T>(T value) => await new Later<T>(value);

    struct Total
    {
        public int Sum;
        public void Add(int n) => Sum += n;
        public async Task<int> Bumped() { Sum += await Slow(1); return Sum; }
    }

    class Resource(string name) : IAsyncDisposable
    {
        public async ValueTask DisposeAsync() => Console.WriteLine("closed " + await Slow(name));
    }

    static async IAsyncEnumerable<int> Ticks(int count)
    {
        try { for (int i = 0; i < count; i++) yield return await Slow(i); }
        finally { Console.WriteLine(await Slow("ticks ended")); }
    }

    static async Task<int> Handlers(int n)
    {
        try
        {
            try
            {
                if (await Slow(n) == 0) return 1;
                return 10 / (n - 1);
            }
            catch (DivideByZeroException e) when (n == 1)
            {
                Console.WriteLine(await Slow("caught ") + e.GetType().Name);
                throw;
            }
        }
        finally { Console.WriteLine(await Slow("finally")); }
    }

    static async void Forget() => Console.WriteLine(await Slow("async void"));
    static string Pick(Action action) => "action";
    static string Pick(Func<Task> function) => "task";
    static string Pick<T>(Func<Task<T>> function) => "task of " + typeof(T).Name;
    static ValueTask<T> Run<T>(Func<ValueTask<T>> function) => function();

    static async Task Work()
    {
        int x = 1;
        int[] items = { 1, 2 };
        Console.WriteLine(x + await Slow(x = 5) + x);
        items[await Slow(1)] += await Slow(40);
        Console.WriteLine($"{items[1]} {await Slow("in")} {await Slow(2.5):F2}");
        var total = new Total();
        total.Add(await Slow(3));
        total.Sum += await Slow(4);
        Console.WriteLine(await total.Bumped() + " " + total.Sum);
        Console.WriteLine(await Slow(false) ? 0 : await Slow<string>(null) is null && await Slow(true) ? 1 : 2);
        await new AtOnce();

        for (int n = 0; n < 3; n++)
        {
            try { Console.WriteLine(await Handlers(n)); }
            catch (ArithmeticException) { Console.WriteLine("rethrown"); }
        }
        await using (Resource a = new("a"), b = new("b")) Console.WriteLine("using");
        await foreach (int tick in Ticks(5))
        {
            if (tick == 2) break;
            Console.WriteLine(tick);
        }

        Func<int, Task<int>> add = async n => x += await Slow(n);
        async Task<int> Depth(int n) => n == 0 ? x : 1 + await Depth(await Slow(n - 1));
        Console.WriteLine(await add(2) + " " + await Depth(3) + " " + await Run(async () => await Slow('c')));
        Console.WriteLine(Pick(async () => { await Slow(1); }) + ", " + Pick(async () => await Slow(1)));
        Forget();
    }

    static void Main()
    {
        Task work = Work();
        while (waiting.Count > 0) waiting.Dequeue()();
        Console.WriteLine(work.Status);
    }
}
