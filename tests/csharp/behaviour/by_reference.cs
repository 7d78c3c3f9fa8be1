// `ref` and `out` arguments are the variable itself, even while a lambda that captures it runs.
int total = 1;
void Bracket(ref int counter, Action between)
{
    counter++;
    between();
    counter *= 10;
}
Bracket(ref total, () => Console.WriteLine(total++));
Console.WriteLine(total);

Mutate steps = (ref int x) => x *= 2;
steps += delegate (ref int x) { x += 1; };
int[][] rows = [[5, 6], [7]];
steps(ref rows[0][^1]);
Holder.Swap(ref rows[0][1], ref rows[1][0]);
Console.WriteLine(string.Join(",", rows[0]) + "," + rows[1][0]);

TryGet<int> parse = (key, out value) => int.TryParse(key, out value);
TryGet<int> find = new Dictionary<string, int> { ["a"] = 3 }.TryGetValue;
Console.WriteLine($"{parse("42", out var parsed)} {parsed} {find("b", out var found)} {found}");

var holder = new Holder();
Console.WriteLine(holder.Get()() + holder.Get()());

delegate void Mutate(ref int x);
delegate bool TryGet<T>(string key, out T value);

class Holder
{
    Func<int> cached;
    int made;

    public static void Swap<T>(ref T a, ref T b) => (a, b) = (b, a);
    static T Ensure<T>(ref T slot, Func<T> make) where T : class => slot ??= make();
    public Func<int> Get() => Ensure(ref cached, () => { made++; return () => made; });
}
