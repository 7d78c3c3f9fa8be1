// A pattern tests the type that a value has when the program runs.
object boxed = 5L;
Console.WriteLine($"{boxed is int or long} {boxed is > 3L and < 9L} {boxed is 5}");
Console.WriteLine(boxed switch { int => "int", long n when n > 9 => "large", long => "long", _ => "other" });

double nothing = double.NaN;
Console.WriteLine($"{nothing is double.NaN} {nothing is not > 0} {(object)nothing is double.NaN}");

var pair = (1, "a");
Console.WriteLine($"{pair is (> 0, { Length: 1 })} {pair is { Item2.Length: 2 }}");
