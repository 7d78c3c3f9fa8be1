// My Result<T>.Bind chain shows up in the allocation profile as <>c__DisplayClass.
using System;

public sealed class Result<T>
{
    public T Value { get; }
    public string Error { get; }
    public bool IsOk => Error == null;

    private Result(T value, string error) { Value = value; Error = error; }
    public static Result<T> Fail(string error) => new(default, error);
    public static implicit operator Result<T>(T value) => new(value, null);

    public Result<U> Bind<U>(Func<T, Result<U>> next) => IsOk ? next(Value) : Result<U>.Fail(Error);
    public Result<U> Map<U>(Func<T, U> f) => Bind<U>(x => f(x));
    public R Match<R>(Func<T, R> ok, Func<string, R> fail) => IsOk ? ok(Value) : fail(Error);
}

public static class Program
{
    static Result<int> Parse(string s) => int.TryParse(s, out int n) ? n : Result<int>.Fail("not a number");

    static Result<double> Divide(int a, int b)
    {
        if (b == 0) return Result<double>.Fail("division by zero");
        return (double)a / b;
    }

    static string Percent(string x, string y, int decimals) =>
        Parse(x).Bind(a => Parse(y).Bind(b => Divide(a, b)))
                .Map(ratio => Math.Round(ratio * 100, decimals))
                .Match(ok: p => p + "%", fail: e => e);

    public static void Main()
    {
        string[][] inputs = { new[] { "1", "3" }, new[] { "1", "0" }, new[] { "1", "y" }, new[] { "x", "3" } };
        Percent("2", "3", 1);
        foreach (string[] input in inputs)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            string text = Percent(input[0], input[1], 2);
            long after = GC.GetAllocatedBytesForCurrentThread();
            Console.WriteLine($"{input[0]}/{input[1]} = {text} ({after - before} bytes)");
        }
    }
}
