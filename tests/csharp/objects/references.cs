// References to variables, fields and elements, and the spans and arrays that they lead into.
int[] numbers = { 4, 9, 2 };
ref int largest = ref Largest(numbers);
largest = 0;
Largest(numbers) += 10;
largest = ref numbers[2];
largest++;
int x = 1, y = 2;
Func<int> seesX = () => x;
(numbers.Length > 2 ? ref x : ref y) = 7;
Pick pick = (int[] items) => ref items[0];
pick(numbers) *= 2;
Console.WriteLine(string.Join(",", numbers) + " " + seesX() + " " + y);

var cell = new Cell();
cell.Value = "set";
cell.Value += " twice";
ref readonly string view = ref cell.Value;
cell.Value += "!";
x.Double();
Console.WriteLine(view + x);

Span<int> span = stackalloc int[] { 1, 2, 3, 4 };
span[1..3].Fill(8);
foreach (ref int item in span) item++;
ReadOnlySpan<char> word = "closure".AsSpan(3);
Console.WriteLine($"{Total(span)} {Total(numbers)} {Total(1, 2)} {word.ToString()} {word[^1]} {span is [2, .., 5]}");

int[,] grid = { { 1, 2, 3 }, { 4, 5, 6 } };
grid[1, 2] += grid[0, 1];
var cube = new string[2, 3, 4];
cube[1, 2, 3] = "corner";
foreach (int each in grid) Console.Write(each);
Console.WriteLine($" {grid.Length} {grid.Rank} {cube.GetLength(2)} {cube[1, 2, 3]} {grid} {((int[,])grid.Clone())[1, 0]}");
try { grid[0, 3] = 0; }
catch (IndexOutOfRangeException) { Console.WriteLine("outside"); }

string[] names = { "a", "b" };
object[] objects = names;
objects[0] = "c";
try { objects[1] = 1; }
catch (ArrayTypeMismatchException) { Console.WriteLine("not a string"); }
Console.WriteLine($"{names[0]} {objects is string[]} {objects.GetType().Name} {((string[])objects)[1]} {objects == names}");
Index last = ^1;
Range ends = 1..;
Console.WriteLine(numbers[last] + " " + numbers[ends].Length + " " + "text"[ends]);

static ref int Largest(int[] items)
{
    ref int best = ref items[0];
    for (int i = 1; i < items.Length; i++)
        if (items[i] > best) best = ref items[i];
    return ref best;
}

static int Total(params ReadOnlySpan<int> items)
{
    int sum = 0;
    foreach (int item in items) sum += item;
    return sum;
}

delegate ref int Pick(int[] items);
class Cell { string value; public ref string Value => ref value; }
static class Extensions { public static void Double(this ref int number) => number *= 2; }
