// Sorting is unstable, so the order of ties and of the comparison's calls shows the algorithm.
foreach (int count in new[] { 0, 1, 2, 3, 4, 16, 17, 40, 500 })
{
    var items = new List<int>();
    for (int i = 0; i < count; i++) items.Add(i);
    long calls = 0, order = 0;
    items.Sort((x, y) =>
    {
        calls = (calls * 31 + x * 1000 + y) % 1_000_000_007;
        return x * 7 % 5 - y * 7 % 5;
    });
    items.ForEach(item => order = (order * 31 + item) % 1_000_000_007);
    Console.WriteLine($"{count}: {calls} {order}");
}

// McIlroy's adversary makes every pivot a bad one, which forces the fall back to heapsort.
const int Count = 200;
int[] rank = new int[Count], indices = new int[Count];
int settled = 0, candidate = 0, comparisons = 0;
for (int i = 0; i < Count; i++) (rank[i], indices[i]) = (Count, i);
Array.Sort(indices, (x, y) =>
{
    comparisons++;
    if (rank[x] == Count && rank[y] == Count) rank[x == candidate ? x : y] = settled++;
    if (rank[x] == Count) candidate = x;
    else if (rank[y] == Count) candidate = y;
    return rank[x] - rank[y];
});
Console.WriteLine($"{comparisons}: {string.Join(",", indices[^12..])}");

var words = new List<string> { "pear", "Apple", null, "fig", "Banana" };
words.Sort();
Console.WriteLine(string.Join(",", words));
words.Remove(null);
words.Sort(StringComparer.OrdinalIgnoreCase);
Console.WriteLine(string.Join(",", words));
words.Sort(Comparer<string>.Create((x, y) => x.Length - y.Length));
Console.WriteLine(string.Join(",", words));

// strategies: best
