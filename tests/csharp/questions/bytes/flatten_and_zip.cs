// SelectMany, Zip and indexed Select in a numeric loop, against plain loops.
double[][] matrix =
    Enumerable.Range(0, 6).Select(r => Enumerable.Range(0, 6).Select(c => r + c * 0.5).ToArray()).ToArray();
double[] vector = matrix[1];
Measure("SelectMany", () => matrix.SelectMany(row => row).Sum());
Measure("Sum of Sum", () => matrix.Sum(row => row.Sum()));
Measure("flatten", () => matrix.SelectMany(row => row).ToArray().Length);
Measure("Zip", () => matrix.Select(row => row.Zip(vector, (x, y) => x * y).Sum()).Max());
Measure("Zip tuples", () => vector.Zip(vector.Skip(1)).Sum(pair => pair.Second - pair.First));
Measure("indexed", () => matrix.Select((row, i) => row[i]).Sum());
Measure("Range", () => Enumerable.Range(0, 6).Sum(i => matrix[i][i]));
Measure("Index", () => { double sum = 0; foreach (var (i, row) in matrix.Index()) sum += row[i]; return sum; });

static void Measure(string name, Func<double> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    double result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}
