// What making and printing text allocates.
using System.Text;

static class Program
{
    static object kept;

    static void Measure(string label, Func<object> make)
    {
        make();
        long before = GC.GetAllocatedBytesForCurrentThread();
        kept = make();
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        Console.WriteLine("{0}: {1}", label, bytes);
    }

    static string Run(Action action)
    {
        action();
        return null;
    }

    static void Main()
    {
        string a = "ab", b = "cde", empty = "";
        int small = 299, large = 12345;
        char c = 'x';
        double d = 1.5;
        int[] numbers = { 1000, 2000, 3000 };
        var list = new List<int>(numbers);
        var words = new List<string> { a, b };

        Measure("small number", () => small.ToString());
        Measure("large number", () => large.ToString());
        Measure("formatted number", () => small.ToString("D2"));
        Measure("string + empty", () => a + empty);
        Measure("string + number", () => a + large);
        Measure("string + char", () => a + c);
        Measure("string + number + char", () => a + large + c);
        Measure("five strings", () => a + b + a + b + a);
        Measure("five with a char", () => a + b + a + b + c);
        Measure("interpolated numbers", () => $"{large} {d,8:F2} {c}");
        Measure("five interpolated strings", () => $"{a}{b}{a}{b}{a}");
        Measure("Format, one box", () => string.Format("{0:N1}", d));
        Measure("Format, four strings", () => string.Format("{0}{1}{2}{3}", a, b, a, b));
        Measure("Join, array", () => string.Join(",", numbers));
        Measure("Join, list", () => string.Join(",", list));
        Measure("Join, strings", () => string.Join(',', words));
        Measure("Join, objects", () => string.Join(",", large, large));
        Measure("Split", () => "a,b;c".Split(',', ';'));
        Measure("unchanged", () => a.Trim().ToLower().Replace('x', 'y').Substring(0).PadLeft(1));
        Measure("changed", () => b.ToUpper().Substring(1));
        Measure("enum", () => StringComparison.Ordinal.ToString());
        Measure("tuple", () => (large, a).ToString());
        Measure("pair", () => KeyValuePair.Create(large, large).ToString());
        Measure("builder", () => new StringBuilder().Append(a).Append(large).ToString());
        Measure("growing builder", () => new StringBuilder().Append('x', 14).Append(large).Append('y', 40).Clear());
        Measure("Write, number", () => Run(() => Console.Write(large)));
        Measure("Write, format", () => Run(() => Console.Write("{0} {1} ", large, a)));
    }
}
