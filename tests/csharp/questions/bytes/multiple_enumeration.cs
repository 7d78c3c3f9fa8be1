// The analyser warns of "possible multiple enumeration". How much work is really done twice?
int parsed = 0;
string[] lines = { "3", "14", "15", "92", "65" };
IEnumerable<int> Query() => lines.Select(line => { parsed++; return int.Parse(line); }).Where(n => n > 10);

static double Report(IEnumerable<int> values) => values.Any() ? values.Max() - values.Min() + values.Average() : 0;

Measure("deferred", () => Report(Query()));
Console.WriteLine($"parsed {parsed}");
parsed = 0;
Measure("ToList first", () => Report(Query().ToList()));
Console.WriteLine($"parsed {parsed}");
var kept = Query();
Measure("one query object", () => Report(kept));

static void Measure(string name, Func<double> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    double result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}
