// Walking a tree with recursive yield return is slow. Is an explicit stack better?
var root = Node.Build(4);
Measure("recursive", () => root.Recursive().Sum());
Measure("SelectMany", () => root.Flattened().Sum());
Measure("stack", () => root.WithStack().Sum());
Measure("callback", () => { int sum = 0; root.Visit(n => sum += n); return sum; });
Measure("first three", () => root.Recursive().Take(3).Sum());

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}

class Node
{
    public int Value;
    public List<Node> Children = new();

    public static Node Build(int depth)
    {
        var node = new Node { Value = depth };
        for (int i = 0; depth > 0 && i < 2; i++) node.Children.Add(Build(depth - 1));
        return node;
    }

    public IEnumerable<int> Recursive()
    {
        yield return Value;
        foreach (var child in Children)
            foreach (int value in child.Recursive())
                yield return value;
    }

    public IEnumerable<int> Flattened() => new[] { Value }.Concat(Children.SelectMany(child => child.Flattened()));

    public IEnumerable<int> WithStack()
    {
        var pending = new Stack<Node>();
        pending.Push(this);
        while (pending.TryPop(out var node))
        {
            yield return node.Value;
            foreach (var child in node.Children) pending.Push(child);
        }
    }

    public void Visit(Action<int> visit)
    {
        visit(Value);
        Children.ForEach(child => child.Visit(visit));
    }
}
