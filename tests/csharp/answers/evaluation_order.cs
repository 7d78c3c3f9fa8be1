// Operands are evaluated from left to right, and keep the values that they had then.
int x = 1;
int Bump() => x += 10;
void Show(int a, int b) => Console.WriteLine(a + " " + b);

Console.WriteLine(x + Bump() + x);
x += Bump();
Console.WriteLine($"{x} {Bump()} {x}");
Console.WriteLine((x, Bump(), x));
Show(b: Bump(), a: x);

var text = new System.Text.StringBuilder("a");
Console.WriteLine("" + text + text.Append("b") + text);
Console.WriteLine(string.Format("{0} {1}", text, text.Append("c")));

int i = 0;
Console.WriteLine(string.Join(",", new Dictionary<int, int> { [i++] = i++, [i] = i }));
Func<int, int> f = _ => 1;
Console.WriteLine(f((f = _ => 2)(0)));
