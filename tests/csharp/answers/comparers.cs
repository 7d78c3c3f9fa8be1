// Default orders, and which collections pass their comparer on.
var pairs = new List<(string, int)> { ("b", 1), ("B", 0), ("a", 2), ("a", 1) };
pairs.Sort();
Console.WriteLine(string.Join(" ", pairs));

var gaps = new List<int?> { 3, null, 1 };
gaps.Sort();
Console.WriteLine(string.Join(",", gaps));

var caseless = new HashSet<string>(new[] { "a", "A" }, StringComparer.OrdinalIgnoreCase);
Console.WriteLine($"{caseless.Count} {caseless.Contains("A")} {new HashSet<string>(caseless).Contains("A")}");
Console.WriteLine($"{1.Equals(1L)} {1L.Equals(1)} {((object)1L).Equals(1)} {0.0.Equals(-0.0)}");
