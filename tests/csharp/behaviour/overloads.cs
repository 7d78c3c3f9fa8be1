// Overload resolution and type inference through lambdas and method groups.
int calls = 0;
Console.WriteLine(string.Join(" ", Pick.Kind(() => { }), Pick.Kind(() => 1), Pick.Kind(() => 1.0), Pick.Kind(Pick.Name),
                              Pick.Kind(() => calls++), Pick.Kind(() => Console.WriteLine())));

Func<int, int> next = x => x + 1;
Console.WriteLine(next.Then(x => x * 2.5).Then(x => x.ToString("F1"))(3));
Console.WriteLine(Pick.Run(() => { if (calls == 0) return 1; return 2.5; }));
Console.WriteLine(Pick.Run(() => Pick.Run(() => (Count: 1, Name: "one"))).Name);
Console.WriteLine(Pick.Apply(3, next, x => x * 2));
Console.WriteLine(Pick.Fix<int, long>(self => n => n <= 1 ? 1 : n * self(n - 1))(20));
Pick.Log(loud: ++calls > 0, message: "calls: " + calls);

var scale = (int x, int factor = 2) => x * factor;
var name = Pick.Name;
object boxed = () => 1;
Console.WriteLine($"{scale(4)} {name.Invoke()} {boxed}");

int a = 1, b = 2;
Func<(int, int)> swap = () => (a, b) = (b, a);
Console.WriteLine($"{swap()} {a}");

delegate Func<A, R> Recursive<A, R>(Recursive<A, R> self);

static class Pick
{
    public static string Name() => "name";
    public static string Kind(Action f) => "action";
    public static string Kind(Func<int> f) => "int";
    public static string Kind(Func<double> f) => "double";
    public static string Kind(Func<string> f) => "string";
    public static T Run<T>(Func<T> f) => f();
    public static Func<A, C> Then<A, B, C>(this Func<A, B> f, Func<B, C> g) => x => g(f(x));
    public static void Log(string message, int level = 3, bool loud = false) =>
        Console.WriteLine((message, level, loud));

    public static T Apply<T>(T value, params Func<T, T>[] steps)
    {
        foreach (var step in steps) value = step(value);
        return value;
    }

    public static Func<A, R> Fix<A, R>(Func<Func<A, R>, Func<A, R>> f)
    {
        Recursive<A, R> unroll = self => argument => f(self(self))(argument);
        return unroll(unroll);
    }
}
