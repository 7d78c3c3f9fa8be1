// Andersson's balanced tree, inside a sorted dictionary or set. Its nodes have the size of those in .NET's red-black
// tree, but it does not compare keys in the same order.
namespace System.Collections.Generic;

internal struct SortedTree<TKey, TItem> where TItem : struct, IKeyed<TKey>
{
    // A left child is one level below its parent. A right child may be on the same level, but not its own right child.
    public sealed class Node
    {
        public TItem Item;
        public Node Left, Right;
        public byte Level = 1;
    }

    public Node Root;

    public Node Find(TKey key, IComparer<TKey> comparer)
    {
        Node node = Root;
        for (int order; node != null && (order = comparer.Compare(key, node.Item.Key)) != 0;)
            node = order < 0 ? node.Left : node.Right;
        return node;
    }

    // The key must be absent to be added, and present to be removed.
    public void Add(TItem item, IComparer<TKey> comparer) => Root = With(Root, item, comparer);
    public void Remove(TKey key, IComparer<TKey> comparer) => Root = Without(Root, key, comparer);

    // The nodes that an enumerator has still to visit, nearest on top. It has the room that .NET's has.
    public Stack<Node> BeginWalk(int count, bool isBackwards)
    {
        int height = 0;
        for (int size = count + 1; size > 1; size >>= 1) height += 2;
        var ahead = new Stack<Node>(height);
        Descend(ahead, Root, isBackwards);
        return ahead;
    }

    // Null at the end.
    public static Node Step(Stack<Node> ahead, bool isBackwards)
    {
        if (ahead.TryPop(out Node node)) Descend(ahead, isBackwards ? node.Left : node.Right, isBackwards);
        return node;
    }

    static void Descend(Stack<Node> ahead, Node node, bool isBackwards)
    {
        for (; node != null; node = isBackwards ? node.Right : node.Left) ahead.Push(node);
    }

    static Node With(Node node, TItem item, IComparer<TKey> comparer)
    {
        if (node == null) return new Node { Item = item };
        if (comparer.Compare(item.Key, node.Item.Key) < 0) node.Left = With(node.Left, item, comparer);
        else node.Right = With(node.Right, item, comparer);
        return Split(Skew(node));
    }

    static Node Without(Node node, TKey key, IComparer<TKey> comparer)
    {
        int order = comparer.Compare(key, node.Item.Key);
        if (order < 0) node.Left = Without(node.Left, key, comparer);
        else if (order > 0) node.Right = Without(node.Right, key, comparer);
        else if (node.Left == null) return node.Right;
        else node.Right = WithoutFirst(node.Right, node);
        return Lowered(node);
    }

    static Node WithoutFirst(Node node, Node heir)
    {
        if (node.Left == null)
        {
            heir.Item = node.Item;
            return node.Right;
        }
        node.Left = WithoutFirst(node.Left, heir);
        return Lowered(node);
    }

    // Restores the levels after a child has sunk.
    static Node Lowered(Node node)
    {
        node.Level = (byte)(Math.Min(LevelOf(node.Left), LevelOf(node.Right)) + 1);
        if (LevelOf(node.Right) > node.Level) node.Right.Level = node.Level;
        node = Skew(node);
        node.Right = Skew(node.Right);
        if (node.Right != null) node.Right.Right = Skew(node.Right.Right);
        node = Split(node);
        node.Right = Split(node.Right);
        return node;
    }

    static int LevelOf(Node node) => node == null ? 0 : node.Level;

    static Node Skew(Node node)
    {
        if (node == null || LevelOf(node.Left) != node.Level) return node;
        Node top = node.Left;
        node.Left = top.Right;
        top.Right = node;
        return top;
    }

    static Node Split(Node node)
    {
        if (node == null || node.Right == null || LevelOf(node.Right.Right) != node.Level) return node;
        Node top = node.Right;
        node.Right = top.Left;
        top.Left = node;
        top.Level++;
        return top;
    }
}
