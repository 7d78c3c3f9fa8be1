// Deconstruction reaches tuples, library types and extension methods, and evaluates its targets first.
var ages = new Dictionary<string, int> { { "Ada", 36 } };
foreach (var (name, age) in ages) Console.WriteLine(name + age);
foreach ((string name, long age) in ages) Console.WriteLine(name + age);

var (number, word) = Tuple.Create(1, "x");
var (first, (key, value)) = (1, new KeyValuePair<int, int>(2, 3));
Console.WriteLine($"{number} {word} {first} {key} {value}");

var point = new Point();
(number, var label) = point;
Console.WriteLine($"{number} {label} {point is (7, "seven")}");

int[] cells = { 0, 1, 2 };
int index = 0;
(index, cells[index]) = (2, 9);
(cells[0], cells[1]) = (cells[1], cells[0]);
Console.WriteLine(string.Join(",", cells));

class Point { }

static class Points
{
    public static void Deconstruct(this Point point, out int number, out string label) => (number, label) = (7, "seven");
}
