// What the concurrent collections and big integers allocate. The dictionaries name their number of locks, which would
// otherwise be the machine's number of processors.
using System.Collections.Concurrent;
using System.Numerics;

var pairs = new ConcurrentDictionary<int, (int, int)>(2, 3) { [1] = default, [2] = default };
Measure("dictionary", () =>
{
    var squares = new ConcurrentDictionary<int, long>(4, 10);
    for (int i = 0; i < 60; i++) squares[i * 3] = squares.GetOrAdd(i, static key => key * key);
    return squares;
});
Measure("struct value replaced", () => pairs.TryUpdate(1, default, default) ? null : "");
Measure("keys", () => pairs.Keys);
Measure("enumerator", pairs.GetEnumerator);
Measure("queue", () =>
{
    var queue = new ConcurrentQueue<int>();
    for (int i = 0; i < 40; i++) queue.Enqueue(i);
    queue.GetEnumerator();
    queue.Enqueue(0);
    return queue.ToArray();
});
Measure("stack", () => new ConcurrentStack<int>([1, 2]).GetEnumerator());

BigInteger big = BigInteger.Pow(10, 30), kept = 0;
Measure("small sum", () => (kept = (BigInteger)int.MinValue + 1).IsZero ? "" : null);
Measure("product", () => (kept = big * big * -big).IsZero ? "" : null);
Measure("power", () => (kept = BigInteger.ModPow(big, big, big + 7)).IsZero ? "" : null);
Measure("text", () => big.ToString());

// Prints the bytes of one call made after a warm-up call.
static void Measure(string label, Func<object> work)
{
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    GC.KeepAlive(work());
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{label}: {bytes}");
}
