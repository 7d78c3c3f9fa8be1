// expect: exit 1 line 2 mentions supported
Func<string, string, bool, System.Globalization.CultureInfo, string> replace = "hello".Replace;
Console.WriteLine(replace("L", "r", true, null));
