// Which way of logging is free when the level is turned off?
using System;

public enum LogLevel : byte { Debug, Info, Error }

public sealed class Logger
{
    public LogLevel Minimum { get; set; } = LogLevel.Info;
    public bool IsEnabled(LogLevel level) => level >= Minimum;
    public void Debug(string message) { if (IsEnabled(LogLevel.Debug)) Console.WriteLine(message); }
    public void Debug(string format, params object[] args) { if (IsEnabled(LogLevel.Debug)) Console.WriteLine(format, args); }
    public void Debug(Func<string> message) { if (IsEnabled(LogLevel.Debug)) Console.WriteLine(message()); }
    public void Debug<T>(T state, Func<T, string> message) { if (IsEnabled(LogLevel.Debug)) Console.WriteLine(message(state)); }
}

class Program
{
    static readonly Logger Log = new Logger();

    static void Interpolated(int id, double total) => Log.Debug($"Order {id} came to {total:F2}");
    static void Concatenated(int id, double total) => Log.Debug("Order " + id + " came to " + total);
    static void Params(int id, double total) => Log.Debug("Order {0} came to {1:F2}", id, total);
    static void Deferred(int id, double total) => Log.Debug(() => $"Order {id} came to {total:F2}");
    static void Stateful(int id, double total) => Log.Debug((id, total), s => $"Order {s.id} came to {s.total:F2}");

    static void Guarded(int id, double total)
    {
        if (Log.IsEnabled(LogLevel.Debug))
        {
            Log.Debug(() => $"Order {id} came to {total:F2}");
        }
    }

    static void Measure(Action<int, double> action, string name)
    {
        action(1234, 99.5);
        var before = GC.GetAllocatedBytesForCurrentThread();
        action(1234, 99.5);
        var after = GC.GetAllocatedBytesForCurrentThread();
        Console.WriteLine(name.PadRight(14) + (after - before) + " bytes");
    }

    static void Main()
    {
        Measure(Interpolated, nameof(Interpolated));
        Measure(Concatenated, nameof(Concatenated));
        Measure(Params, nameof(Params));
        Measure(Deferred, nameof(Deferred));
        Measure(Stateful, nameof(Stateful));
        Measure(Guarded, nameof(Guarded));
    }
}
