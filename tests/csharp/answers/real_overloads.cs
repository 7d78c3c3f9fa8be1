// Each of these calls would also fit an overload that takes objects, with another result.
string[] words = { "a", "b", "c" };
Console.WriteLine(string.Join("-", words, 1, 2));
Console.WriteLine(string.Join('-', new List<int> { 1, 2 }));
Console.WriteLine(string.Concat(new HashSet<int> { 1, 2 }));
Console.WriteLine(new[] { 'h', 'i' });
Console.WriteLine((byte)7);
Console.WriteLine(new ArgumentOutOfRangeException("n", 2, null).Message);
