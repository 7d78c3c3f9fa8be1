// Building a comparison from several keys in a loop overflows the stack or ignores all but the last key.
using System;
using System.Collections.Generic;

public class Employee
{
    public string Name { get; }
    public string Team { get; }
    public double Salary { get; }
    public Employee(string name, string team, double salary) => (Name, Team, Salary) = (name, team, salary);
}

public class Program
{
    static Comparison<T> By<T, TKey>(Func<T, TKey> key, bool descending = false) =>
        (a, b) => Comparer<TKey>.Default.Compare(key(a), key(b)) * (descending ? -1 : 1);

    public static void Main()
    {
        var staff = new List<Employee>
        {
            new("Olga", "Web", 5200.5), new("Bert", "Core", 6100), new("Ines", "Web", 5200.5),
            new("Kofi", "Core", 7350.25), new("Yuki", "Ops", 4800),
        };
        var keys = new Dictionary<string, Comparison<Employee>>(StringComparer.OrdinalIgnoreCase)
        {
            { "team", By((Employee e) => e.Team) },
            { "salary", By<Employee, double>(e => e.Salary, descending: true) },
            { "name", (x, y) => string.Compare(x.Name, y.Name, StringComparison.Ordinal) },
        };

        Comparison<Employee> combined = (_, _) => 0;
        foreach (string column in "Team, Salary, Name".Split(','))
        {
            var previous = combined; // without this copy the lambda calls itself
            var next = keys[column.Trim()];
            combined = (a, b) => previous(a, b) is var order && order != 0 ? order : next(a, b);
        }

        int comparisons = 0;
        staff.Sort((a, b) => { comparisons++; return combined(a, b); });
        foreach (var e in staff) Console.WriteLine("{0,-5}|{1,6}|{2,10:N2}", e.Team, e.Name, e.Salary);
        Console.WriteLine(comparisons + " comparisons");
        Console.WriteLine(string.Join("/", staff.FindAll(e => e.Salary > 5000).ConvertAll(e => e.Name[..2])));
    }
}

// strategies: roslyn best
