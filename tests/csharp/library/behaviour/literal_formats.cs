// A literal format takes a shorter path than one that is computed, and must give the same text.
using System.Diagnostics;
using System.Globalization;

double[] all = [-0.0, 1e-4, 9.9e-5, 1e15, 1234567890123456.5, 99999999999999984.0, -1e17, -0.004, 0.125, double.NaN];
foreach (double d in all)
    Console.WriteLine($"{d} {d:F0} {d:N2} {d,9:f1}|{d.ToString("F2", CultureInfo.InvariantCulture)}");
Console.WriteLine("{0:N0} {1:F1} {{{2,-5}}} {3}|{1:0.0,,}", long.MinValue, -5, (byte)200, null);

int next = 0;
Console.WriteLine("{2} {1} {0} {0}", next, next++, next);
Debug.Assert(++next == 0);
Console.WriteLine(next + string.Join("|", "a, b;c".Split([", ", ";"], StringSplitOptions.None)));
Console.WriteLine("a=b=c".Split('=', 2)[1]);

int[] keys = [3, 1, 2];
string[] names = ["c", "a", "b"];
Array.Sort(keys, names);
Console.WriteLine(string.Concat(names) + Convert.ToInt32((object)"7"));

// strategies: best
