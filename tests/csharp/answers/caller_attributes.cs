// What the compiler passes for the caller's line and for the text of an argument.
using System.Runtime.CompilerServices;

int a = 1;
string s = "s";
Text((a + 2));
Text(s!);
Text(((a, a)));
Text(checked(a /* inside */ * 2) /* outside */);
Text($"{a}x");
Text(text: "given", value: a);
Line();
new Chain()
    .Step()
    .Step(
        );
_ = new Chain()[
    0];
try { ArgumentNullException.ThrowIfNull(s as object as int[]); }
catch (ArgumentNullException e) { Console.WriteLine(e.ParamName); }

void Text(object value, [CallerArgumentExpression(nameof(value))] string text = "") => Console.WriteLine(text);
void Line([CallerLineNumber] long line = 0) => Console.WriteLine(line);

class Chain
{
    public Chain([CallerLineNumber] int line = 0) => Console.WriteLine(line);
    public int this[int index, [CallerLineNumber] int line = 0] => Step(line) is null ? 0 : 1;

    public Chain Step([CallerLineNumber] int line = 0)
    {
        Console.WriteLine(line);
        return this;
    }
}
