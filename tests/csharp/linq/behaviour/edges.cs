// Empty sequences, nulls, NaN and overflow.
int[] none = { }, two = { 1, 2 };
int?[] gaps = { null, 3, 4 };
double[] reals = { 2, double.NaN, -1 };

Try(() => none.First());
Try(() => two.First(n => n > 2));
Try(() => two.Single());
Try(() => two.Single(n => n > 0));
Try(() => two.Select(n => n).ElementAt(2));
Try(() => none.Average());
Try(() => none.Max());
Try(() => ((int[])null).Where(n => true));
Try(() => two.Select((Func<int, int>)null));
Try(() => Enumerable.Range(int.MaxValue, 2));
Try(() => two.Select(n => int.MaxValue).Sum());
Try(() => two.ToDictionary(n => 0));
Try(() => $"{gaps.Sum()} {gaps.Average()} {gaps.Min()} [{gaps.Take(1).Max()}] {none.Sum()}");
Try(() => $"{reals.Min()} {reals.Max()} {two.Average()} {two.Sum(n => n / 4f)}");

static void Try(Func<object> query)
{
    try { Console.WriteLine(query()); }
    catch (Exception e) { Console.WriteLine(e.GetType().Name + ": " + e.Message); }
}
