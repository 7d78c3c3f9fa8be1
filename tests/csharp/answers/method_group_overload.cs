// expect: exit 1 line 2 mentions supported
Func<string, int, int, StringComparison, int> find = "hello".IndexOf;
Console.WriteLine(find("L", 0, 5, StringComparison.OrdinalIgnoreCase));
