// Names that mean one thing when they are called or are out of reach, and functions that fit several overloads.
using System;
using System.Runtime.CompilerServices;

delegate T Maker<T>();

class Outer
{
    public delegate int Step();
    static string Size() => "method";

    public class Inner
    {
        int Size = 3;
        public string Both() => Size() + " " + Size;
    }
}

class Heir : Outer
{
    new delegate void Step();
}

class Wrapper
{
    public static implicit operator Wrapper(Action action) => new();
}

static class Program
{
    static int One() => 1;
    static string Take<T>(T value) => "value";
    static string Take<T>(Maker<T> maker) => "maker";
    static string Where(bool test, [CallerArgumentExpression("test")] string text = "", [CallerLineNumber] int line = 0) =>
        text + " at " + line;

    static void Main()
    {
        Console.WriteLine(new Outer.Inner().Both());
        Outer.Step step = new Heir.Step(One);
        Console.WriteLine(step() + " " + Take(() => 1) + " " + Take(1) + " " + (Wrapper)Main);
        Console.WriteLine(Where(One()  >  0));
        Console.WriteLine("a".AsSpan().Equals("A", StringComparison.OrdinalIgnoreCase));
    }
}
