// An iterator runs on demand, starts afresh for each enumeration, and runs its `finally` blocks when disposed of.
using System;
using System.Collections;
using System.Collections.Generic;

static class Program
{
    static IEnumerable<int> Countdown(int from)
    {
        Console.WriteLine("start");
        while (from > 0) yield return from--;
    }

    static IEnumerable<string> Guarded(bool fails)
    {
        try
        {
            yield return "a";
            try
            {
                yield return "b";
                if (fails) throw new InvalidOperationException("inside");
                yield break;
            }
            finally { Console.WriteLine("inner finally"); }
        }
        finally { Console.WriteLine("outer finally"); }
    }

    static IEnumerable Untyped() { yield return 1; yield return "two"; }

    static IEnumerable<Func<int>> Counters(int shared)
    {
        for (int i = 0; i < 2; i++)
        {
            int own = i * 100;
            yield return () => own++ + shared++;
        }
    }

    static IEnumerable<T> Repeat<T>(T item, int times)
    {
        if (times < 0) throw new ArgumentException("negative");
        return Run();

        IEnumerable<T> Run()
        {
            for (int i = 0; i < times; i++) yield return item;
        }
    }

    static IEnumerable<int> Jumping()
    {
        int n = 0;
    again:
        switch (n++)
        {
            case 0: yield return 10; goto again;
            case 1: yield return 20; goto case 2;
            case 2: yield return 30; break;
        }
        int Twice() => n * 2;
        yield return Twice();
        n++;
        yield return Twice();
    }

    static IEnumerable<int> Faulty(int[] items) { yield return items[0]; yield return items[5]; }

    struct Pair
    {
        public int A, B;
        public IEnumerator<int> GetEnumerator() { yield return A++; yield return A; yield return B; }
    }

    class Tree(int value, Tree left = null, Tree right = null)
    {
        public IEnumerable<int> InOrder
        {
            get
            {
                if (left != null) foreach (int each in left.InOrder) yield return each;
                yield return value;
                if (right != null) foreach (int each in right.InOrder) yield return each;
            }
        }
    }

    static void Main()
    {
        IEnumerable<int> numbers = Countdown(2);
        Console.WriteLine("made");
        IEnumerator<int> first = numbers.GetEnumerator(), second = numbers.GetEnumerator();
        Console.WriteLine($"{ReferenceEquals(first, numbers)} {ReferenceEquals(second, numbers)}");
        while (first.MoveNext()) Console.WriteLine(first.Current);
        Console.WriteLine($"{first.MoveNext()} {first.Current} {second.MoveNext()} {second.Current}");
        first.Dispose();
        Console.WriteLine(ReferenceEquals(numbers.GetEnumerator(), numbers));
        Console.WriteLine(string.Join(" ", numbers));

        foreach (string item in Guarded(false)) Console.WriteLine(item);
        foreach (string item in Guarded(false)) if (item == "b") break;
        try { foreach (string item in Guarded(true)) { } }
        catch (Exception e) { Console.WriteLine(e.Message); }
        try { foreach (string item in Guarded(false)) throw new Exception("outside"); }
        catch (Exception e) { Console.WriteLine(e.Message); }
        Guarded(false).GetEnumerator().Dispose();

        foreach (object item in Untyped()) Console.WriteLine(item);
        IEnumerable<Func<int>> counters = Counters(1);
        for (int turn = 0; turn < 2; turn++)
            foreach (Func<int> counter in counters) Console.WriteLine(counter() + " " + counter());
        Console.WriteLine(string.Join(" ", Repeat('x', 3)) + " " + string.Join(" ", Repeat("y", 1)));
        Console.WriteLine(string.Join(" ", Jumping()));
        try { foreach (int item in Faulty([7])) Console.WriteLine(item); }
        catch (IndexOutOfRangeException) { Console.WriteLine("out of range"); }

        var pair = new Pair { A = 1, B = 5 };
        foreach (int item in pair) Console.Write(item + " ");
        Console.WriteLine(pair.A);
        Console.WriteLine(string.Join(" ", new Tree(2, new Tree(1), new Tree(4, new Tree(3))).InOrder));
    }
}
