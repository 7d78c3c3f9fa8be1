// The results of the operators that filter, cut, pad and combine.
int[] numbers = { 5, 3, 8, 3, 1, 9 };
IEnumerable<int> lazy = Lazily(numbers);

Show(numbers.Where(n => n > 2).Where(n => n < 9).Select(n => n * 2).Select(n => n + 1));
Show(lazy.Where((n, i) => i != 1).Select((n, i) => n * i));
Show(numbers.Skip(1).Take(4).Skip(1));
Show(lazy.Skip(2).Take(int.MaxValue));
Show(lazy.Take(^4..^1).Concat(lazy.Take(1..^3)).Concat(numbers.TakeLast(2)).Concat(lazy.SkipLast(5)));
Show(lazy.TakeWhile(n => n != 1).SkipWhile(n => n != 8));
Show(lazy.Append(10).Prepend(-1).Append(11).Prepend(-2).Reverse());
Show(lazy.Where(n => n > 9).DefaultIfEmpty(7));
Show(lazy.Chunk(4).SelectMany(chunk => chunk.Append(0)));
Show(numbers.Zip(lazy.Skip(1), (a, b) => a - b));
Show(lazy.Distinct().Union(Enumerable.Range(7, 4)).Union(Enumerable.Repeat(0, 2)).Except(new[] { 8 }));
Show(lazy.Intersect(new[] { 9, 3, 4 }).Concat(lazy.DistinctBy(n => n % 4)));
Show(new object[] { 1, "a", null, 2 }.OfType<int>());
Console.WriteLine($"{lazy.First(n => n > 5)} {lazy.Last()} {lazy.ElementAt(^2)} {lazy.SingleOrDefault(n => n > 9, -1)}");
Console.WriteLine($"{lazy.Count()} {lazy.Contains(8)} {lazy.SequenceEqual(numbers)} {lazy.Aggregate((a, b) => a * b)}");

static void Show(IEnumerable<int> items) => Console.WriteLine(string.Join(" ", items));

static IEnumerable<int> Lazily(int[] items)
{
    foreach (int item in items) yield return item;
}
