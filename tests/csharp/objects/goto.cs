// `goto`: forwards, backwards, out of loops and `try` blocks, and between the sections of a `switch`.
int turns = 0;
var seen = new List<Func<int>>();
goto start;
again:
Console.Write("again ");
start:
int shared = turns;
{
    int own = turns;
    seen.Add(() => shared * 10 + own);
}
if (++turns < 3) goto again;
Console.WriteLine(string.Join(",", seen.ConvertAll(read => read())));

for (int i = 0; ; i++)
    for (int j = 0; j < 3; j++)
        try { if (i * j == 2) goto found; }
        finally { Console.Write(j); }
found:
Console.WriteLine();

foreach (string word in new[] { "a", "b", "c", "d", null })
{
    switch (word)
    {
        case "a": Console.Write("a"); goto case "c";
        default: Console.Write("?"); goto done;
        case "b": Console.Write("b"); goto case "a";
        case null: goto default;
        case "c":
            Console.Write("c");
        done:
            Console.Write(".");
            break;
    }
}
Console.WriteLine();
