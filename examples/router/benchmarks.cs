// The two ways of before.cs and after.cs, as a BenchmarkDotNet class.
using BenchmarkDotNet.Attributes;

[MemoryDiagnoser]
public class Lookups
{
    readonly List<int> _rules = [0, 100, 200];

    [Params(150)]
    public int Id { get; set; }

    [Benchmark(Baseline = true)]
    public int Capturing()
    {
        int id = Id;
        return Count(0, (rule, _) => rule < id);
    }

    [Benchmark]
    public int WithState() => Count(Id, static (rule, id) => rule < id);

    int Count(int state, Func<int, int, bool> fits)
    {
        int count = 0;
        foreach (int rule in _rules)
            if (fits(rule, state)) count++;
        return count;
    }
}
