// expect: exit 1 line 2 mentions supported
Console.WriteLine(1.5.ToString(new System.Globalization.CultureInfo("")));
