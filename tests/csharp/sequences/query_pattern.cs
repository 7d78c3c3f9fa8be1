// A query calls whatever methods its source has, and these show which.
var a = new Box<int>(1);
var b = new Box<string>("b");
Show(from x in a select x);
Show(from x in a where x > 0 select x);
Show(from x in a where x > 0 select (x));
Show(from x in a let y = x + 1 from z in b where y > x select z + y);
Show(from x in a join y in b on x equals y.Length select y + x);
Show(from x in a join y in b on x equals y.Length into g orderby x, g.Value descending select g.Value);
Show(from x in a group x by x + 1 into k select k);
Show(from object x in b group (x) by 1);
// The inner query has a transparent identifier of the same name as the outer one's.
Show(from x in a let y = 10 select (from p in b let q = 100 let r = x + q select p + (x + y + r)).Value);

static void Show<T>(Box<T> box) => Console.WriteLine($"=> {box.Value}");

class Box<T>(T value)
{
    public T Value => value;

    static Box<R> Log<R>(string name, R result)
    {
        Console.Write($"{name}({result}) ");
        return new(result);
    }

    public Box<R> Cast<R>() => Log("Cast", (R)(object)value);
    public Box<R> Select<R>(Func<T, R> f) => Log("Select", f(value));
    public Box<T> Where(Func<T, bool> f) => Log("Where" + f(value), value);
    public Box<T> OrderBy<K>(Func<T, K> key) => Log("OrderBy", value);
    public Box<T> ThenByDescending<K>(Func<T, K> key) => Log("ThenByDescending", value);
    public Box<K> GroupBy<K>(Func<T, K> key) => Log("GroupBy", key(value));
    public Box<E> GroupBy<K, E>(Func<T, K> key, Func<T, E> element) => Log("GroupElements", element(value));
    public Box<R> SelectMany<U, R>(Func<T, Box<U>> f, Func<T, U, R> g) => Log("SelectMany", g(value, f(value).Value));

    public Box<R> Join<U, K, R>(Box<U> inner, Func<T, K> left, Func<U, K> right, Func<T, U, R> f) =>
        Log("Join", f(value, inner.Value));

    public Box<R> GroupJoin<U, K, R>(Box<U> inner, Func<T, K> left, Func<U, K> right, Func<T, Box<U>, R> f) =>
        Log("GroupJoin", f(value, inner));

    public override string ToString() => $"[{value}]";
}
