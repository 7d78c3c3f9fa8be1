// Interfaces: explicit, default and static members, implementing again, variance and constraints.
using System.Collections;

IShape shape = new Square(3);
Console.WriteLine($"{shape.Area} {shape.Describe()} {((INamed)shape).Name} {new Square(1).Name}");
Console.WriteLine(((IShape)new Fancy()).Describe() + " " + ((INamed)new Fancy()).Name + " " + ((INamed)new Plain()).Name);
ISource<object> source = new Words();
ISink<string> sink = new Printer();
sink.Take((string)source.Next());
Console.WriteLine($"{source is ISource<string>} {source is ISource<Uri0>} {sink is ISink<object>}");
Console.WriteLine(Largest(new[] { 3, 9, 4 }) + " " + Largest(new List<string> { "b", "c", "a" }));
Console.WriteLine(Sum(new Metres(2), new Metres(5)).Value + " " + Make<Plain>().Name);

var counter = new Counter();
Bump(ref counter);
BumpCopy(counter);
ICounter boxed = counter;
boxed.Bump();
Func<int> next = boxed.Bump;
Console.WriteLine($"{counter.Count} {next()} {((Counter)boxed).Count}");

foreach (int n in new Countdown(3)) Console.Write(n);
foreach (object item in (IEnumerable)new[] { 'a', 'b' }) Console.Write(item);
IEnumerable<object> objects = new List<string> { "x", "y" };
Console.WriteLine(string.Join("+", objects));
IList<int> list = new[] { 5, 6 };
Console.WriteLine(list.Count + " " + list[1] + " " + list.IndexOf(6) + " " + list.IsReadOnly);

static T Largest<T>(IEnumerable<T> items) where T : IComparable<T>
{
    T best = default;
    bool any = false;
    foreach (T item in items)
        if (!any || item.CompareTo(best) > 0) (best, any) = (item, true);
    return best;
}

static T Sum<T>(T a, T b) where T : IAdds<T> => T.Zero + a + b;
static T Make<T>() where T : INamed, new() => new T();
static void Bump<T>(ref T counter) where T : ICounter => counter.Bump();
static void BumpCopy<T>(T counter) where T : ICounter { counter.Bump(); Console.WriteLine(counter.Bump()); }

class Uri0;
interface INamed { string Name { get; } }
interface IShape : INamed { double Area { get; } string Describe() => Name + " of " + Area; }
interface IFancy : IShape { string IShape.Describe() => "fancy"; }
interface ISource<out T> { T Next(); }
interface ISink<in T> { void Take(T value); }
interface ICounter { int Bump(); }
interface IAdds<T> where T : IAdds<T> { static abstract T Zero { get; } static abstract T operator +(T a, T b); }

class Square(double side) : IShape
{
    public double Area => side * side;
    public string Name => "own";
    string INamed.Name => "square";
}

class Fancy() : Square(1), IFancy { public new string Name => "again"; }
class Plain() : Square(1) { public new string Name => "hidden"; }
class Words : ISource<string> { public string Next() => "word"; }
class Printer : ISink<object> { public void Take(object value) => Console.WriteLine(value); }
struct Counter : ICounter { public int Count; public int Bump() => ++Count; }

readonly struct Metres(int value) : IAdds<Metres>
{
    public int Value => value;
    public static Metres Zero => new(100);
    public static Metres operator +(Metres a, Metres b) => new(a.Value + b.Value);
}

class Countdown(int left) : IEnumerable<int>, IEnumerator<int>
{
    public int Current => left + 1;
    object IEnumerator.Current => Current;
    public bool MoveNext() => left-- > 0;
    public void Reset() { }
    public void Dispose() => Console.WriteLine(" disposed");
    IEnumerator<int> IEnumerable<int>.GetEnumerator() => this;
    IEnumerator IEnumerable.GetEnumerator() => this;
}
