// Is there a way to curry and compose functions in C#?
using System;
using static System.Console;
using IntOp = System.Func<int, int>;

public static class FuncExtensions
{
    public static Func<A, Func<B, Func<C, R>>> Curry<A, B, C, R>(this Func<A, B, C, R> f) => a => b => c => f(a, b, c);
    public static Func<B, R> Partial<A, B, R>(this Func<A, B, R> f, A a) => b => f(a, b);
    public static Func<A, C> Then<A, B, C>(this Func<A, B> f, Func<B, C> g) => x => g(f(x));
    public static R Pipe<T, R>(this T value, Func<T, R> f) => f(value);
}

public class Program
{
    delegate Func<A, R> Recursive<A, R>(Recursive<A, R> self);

    static Func<A, R> Y<A, R>(Func<Func<A, R>, Func<A, R>> f)
    {
        Recursive<A, R> rec = r => a => f(r(r))(a);
        return rec(rec);
    }

    static IntOp Chain(params IntOp[] steps)
    {
        IntOp all = x => x;
        foreach (var step in steps) all = all.Then(step);
        return all;
    }

    public static void Main()
    {
        Func<int, int, int, int> clamp = Math.Clamp;
        WriteLine(clamp.Curry()(150)(0)(100));

        Func<double, double, double> pow = Math.Pow;
        var label = pow.Partial(2).Then(Math.Sqrt).Then(d => d.ToString("0.000")).Then(s => s.PadLeft(9, '.'));
        WriteLine(label(5));

        WriteLine("42".Pipe(int.Parse).Pipe(Chain(x => x + 1, x => -x, Math.Abs)));
        var factorial = Y<int, long>(self => n => n <= 1 ? 1 : n * self(n - 1));
        WriteLine("20! = {0:N0}", factorial(20));
    }
}

// strategies: roslyn best
