// Why do `obj.Method` and `() => obj.Method()` behave differently after I reassign obj?
using System;

class Greeter(string name)
{
    private int count;
    public string Name { get => name; set => name = value; }
    public string Greet() => $"{name} #{++count}";
    public Func<string> Later => () => name.ToUpper();
}

class Program
{
    static Greeter current = new("field");

    static Greeter Get()
    {
        Console.WriteLine("Get() evaluated");
        return current;
    }

    static void Main()
    {
        var g = new Greeter("first");
        Func<string> group = g.Greet, lambda = () => g.Greet(), later = g.Later;
        g.Name = "renamed";
        g = new Greeter("second");
        Console.WriteLine(group() + " / " + lambda() + " / " + later());

        Func<string> eager = Get().Greet;
        Func<string> lazy = () => Get().Greet();
        Console.WriteLine("created");
        Console.WriteLine(eager() + lazy() + eager() + lazy());

        int n = 1;
        Func<string> boxed = n.ToString;
        Func<string> live = () => n.ToString();
        n = 2;
        Console.WriteLine("{0} {1}", boxed(), live());

        string text = "  padded ";
        Func<string> trim = text.Trim;
        text = null;
        Console.WriteLine($"[{trim()}] {text?.Length.ToString() ?? "null"}");
    }
}

// strategies: roslyn best
