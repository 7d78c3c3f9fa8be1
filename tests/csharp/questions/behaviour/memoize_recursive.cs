// My memoized Fibonacci is still exponential. Why are the recursive calls not cached?
int calls = 0;

Func<int, long> slow = null!;
slow = n => { calls++; return n < 2 ? n : slow(n - 1) + slow(n - 2); };
var wrapped = slow.Memoize();
Console.WriteLine($"wrapped:    {wrapped(22),8:N0} in {calls,6} calls");

calls = 0;
slow = slow.Memoize();
Console.WriteLine($"reassigned: {slow(22),8:N0} in {calls,6} calls");

calls = 0;
var paths = Functional.MemoizeRec<(int Row, int Col), long>((self, p) =>
{
    calls++;
    return p is { Row: 0 } or { Col: 0 } ? 1 : self((p.Row - 1, p.Col)) + self((p.Row, p.Col - 1));
});
Console.WriteLine($"paths: {paths((16, 16))} in {calls} calls");

public static class Functional
{
    public static Func<TIn, TOut> Memoize<TIn, TOut>(this Func<TIn, TOut> func) where TIn : notnull
    {
        var cache = new Dictionary<TIn, TOut>();
        return key => cache.TryGetValue(key, out TOut? hit) ? hit : cache[key] = func(key);
    }

    public static Func<TIn, TOut> MemoizeRec<TIn, TOut>(Func<Func<TIn, TOut>, TIn, TOut> body) where TIn : notnull
    {
        Func<TIn, TOut>? result = default;
        return result = Memoize((TIn x) => body(result!, x));
    }
}

// strategies: roslyn best
