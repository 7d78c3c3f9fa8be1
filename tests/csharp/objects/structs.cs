// A struct is copied when it is assigned, passed, boxed or readonly, and is otherwise changed where it lies.
var a = new Point(1, 2);
var b = a;
b.X = 5;
b.Move(1);
var line = new Line { From = a, To = { Y = 7 } };
line.From.Move(10);
line.To.X += 3;
Console.WriteLine($"{a} {b} {line.From} {line.To}");

var points = new Point[2];
points[1].Move(4);
points[0].Y++;
var list = new List<Point> { a };
list[0].Move(9);
var holder = new Holder();
holder.Open.Move(1);
holder.Fixed.Move(1);
holder.Property.Move(1);
Holder.Shared.Move(2);
Console.WriteLine($"{points[0]} {points[1]} {list[0]} {holder.Open} {holder.Fixed} {holder.Property} {Holder.Shared}");

object box = a;
a.Reset();
Action move = () => a.Move(3);
move();
Action<int> onCopy = a.Move;
onCopy(50);
Console.WriteLine($"{box} {a} {box.Equals(new Point(1, 2))} {a.Equals(b)} {onCopy.Target}");

Peek(in a, move);
(Point Corner, int Count) pair = (a, 0);
pair.Corner.Move(1);
Swap(ref pair.Count, ref pair.Corner.X);
Console.WriteLine(pair + " " + (a with { Y = 9 }) + " " + new Defaults().Size + default(Defaults).Size + new Defaults(1).Size);

Point? maybe = a, none = null;
Console.WriteLine($"{maybe + maybe} [{maybe + none}] {maybe == a} {none == null} {maybe?.X} {(int?)none ?? -1} {(long)a}");
Console.WriteLine(new Empty() + " " + new Empty().Equals(new Empty()) + " " + new HashSet<Line> { line, line }.Count);

static void Peek(in Point point, Action change)
{
    point.Move(100);
    change();
    Console.WriteLine(point.X);
}

static void Swap<T>(ref T left, ref T right) => (left, right) = (right, left);

struct Point(int x, int y)
{
    public int X = x, Y = y;
    public void Move(int by) { X += by; Y += by; }
    public void Reset() => this = default;
    public override readonly string ToString() => $"({X},{Y})";
    public static Point operator +(Point a, Point b) => new(a.X + b.X, a.Y + b.Y);
    public static bool operator ==(Point a, Point b) => a.X == b.X;
    public static bool operator !=(Point a, Point b) => a.X != b.X;
    public static implicit operator int(Point point) => point.X;
}

struct Line { public Point From, To; }
struct Empty;

struct Defaults
{
    public int Size = 3;
    public Defaults() { }
    public Defaults(int more) : this() { Size += more; }
}

class Holder
{
    public static Point Shared;
    public Point Open;
    public readonly Point Fixed;
    public Point Property { get; set; }
}
