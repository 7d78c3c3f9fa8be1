// Is a recursive local function really cheaper than a recursive lambda?
using System;
using System.Collections.Generic;

class Node
{
    public int Value;
    public List<Node> Children { get; } = new();
}

class Program
{
    static int SumLocal(Node root)
    {
        int sum = 0;
        Visit(root);
        return sum;

        void Visit(Node n)
        {
            sum += n.Value;
            foreach (var child in n.Children) Visit(child);
        }
    }

    static int SumLocalForEach(Node root)
    {
        int sum = 0;
        void Visit(Node n)
        {
            sum += n.Value;
            n.Children.ForEach(Visit);
        }
        Visit(root);
        return sum;
    }

    static int SumLambda(Node root)
    {
        int sum = 0;
        Action<Node> visit = null;
        visit = n => { sum += n.Value; n.Children.ForEach(visit); };
        visit(root);
        return sum;
    }

    static int SumWithDepth(Node root)
    {
        int sum = 0;
        void Visit(Node n, int depth)
        {
            sum += n.Value * depth;
            n.Children.ForEach(c => Visit(c, depth + 1));
        }
        Visit(root, 1);
        return sum;
    }

    static void Main()
    {
        var tree = new Node { Value = 1, Children = { new Node { Value = 2, Children = { new() { Value = 4 } } }, new Node { Value = 3 } } };
        var variants = new Dictionary<string, Func<Node, int>>
        {
            ["local function"] = SumLocal,
            ["local function + ForEach"] = SumLocalForEach,
            ["lambda"] = SumLambda,
            ["lambda in local function"] = SumWithDepth,
        };
        foreach (KeyValuePair<string, Func<Node, int>> pair in variants)
        {
            pair.Value(tree);
            long before = GC.GetAllocatedBytesForCurrentThread();
            int result = pair.Value(tree);
            long used = GC.GetAllocatedBytesForCurrentThread() - before;
            Console.WriteLine($"{pair.Key}: {result}, {used} bytes");
        }
    }
}
