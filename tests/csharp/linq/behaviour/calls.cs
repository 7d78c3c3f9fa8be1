// Which calls a query makes, and when. The shortcuts leave some out.
using System.Collections;

var traced = new Traced(4, 1, 6);
var list = new List<int> { 4, 1, 6 };

Run("deferred", () => traced.Where(IsEven).Select(Twice) == null ? 1 : 0);
Run("interleaved", () => traced.Where(IsEven).Select(Twice).Sum());
Run("stops early", () => traced.Select(Twice).Take(1).Sum());
Run("skips unread", () => traced.Select(Twice).ElementAt(2));
Run("maps only the last", () => list.Select(Twice).Last());
Run("searches backwards", () => list.Where(IsEven).Last());
Run("counts with selectors", () => list.Select(Twice).Count());
Run("knows without them", () => list.Select(Twice).Any() ? 1 : 0);
Run("slices first", () => list.Select(Twice).Skip(2).Sum());
Run("one pass for the least", () => list.OrderBy(Twice, new Spy()).First());
Run("selects by rank", () => list.OrderBy(Twice, new Spy()).ElementAt(1));
Run("sorts", () => list.OrderBy(Twice, new Spy()).Sum());
Run("needs no order", () => list.OrderBy(Twice, new Spy()).Contains(6) ? 1 : 0);
Run("disposes on failure", () => traced.Select(n => 1 / (n - 1)).Sum());
Run("modified", () => list.Where(n => list.Remove(n)).Sum());

static bool IsEven(int n) => Traced.Note("even" + n, n % 2 == 0);
static int Twice(int n) => Traced.Note("twice" + n, 2 * n);

static void Run(string name, Func<int> query)
{
    Console.Write(name + ":");
    try { Console.WriteLine(" = " + query()); }
    catch (DivideByZeroException) { Console.WriteLine(" failed"); }
    catch (InvalidOperationException e) { Console.WriteLine(" " + e.Message); }
}

class Spy : IComparer<int>
{
    public int Compare(int x, int y) => Traced.Note($"{x}?{y}", x - y);
}

class Traced(params int[] items) : IEnumerable<int>, IEnumerator<int>
{
    int at;

    public static T Note<T>(string call, T result)
    {
        Console.Write(" " + call);
        return result;
    }

    public IEnumerator<int> GetEnumerator() => Note("open", new Traced(items));
    public bool MoveNext() => Note("next", at++ < items.Length);
    public int Current => Note("read", items[at - 1]);
    public void Dispose() => Note("close", 0);
    public void Reset() { }
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    object IEnumerator.Current => Current;
}
