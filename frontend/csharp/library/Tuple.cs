// The tuples that are objects. `(a, b)` is built into the compiler.
using System.Text;

namespace System;

public class Tuple<T1, T2>(T1 item1, T2 item2)
{
    public T1 Item1 => item1;
    public T2 Item2 => item2;

    public void Deconstruct(out T1 first, out T2 second) => (first, second) = (item1, item2);
    public bool Equals(Tuple<T1, T2> other) =>
        other != null && Intrinsics.Equal((item1, item2), (other.Item1, other.Item2));
    internal int CompareTo(Tuple<T1, T2> other) => Intrinsics.Compare((item1, item2), (other.Item1, other.Item2));
    public override int GetHashCode() => HashCode.Combine(item1, item2);
    public override string ToString() =>
        new StringBuilder("(").Append((object)item1).Append(", ").Append((object)item2).Append(')').ToString();
}

public class Tuple<T1, T2, T3>(T1 item1, T2 item2, T3 item3)
{
    public T1 Item1 => item1;
    public T2 Item2 => item2;
    public T3 Item3 => item3;

    public void Deconstruct(out T1 first, out T2 second, out T3 third) =>
        (first, second, third) = (item1, item2, item3);

    public bool Equals(Tuple<T1, T2, T3> other) =>
        other != null && Intrinsics.Equal((item1, item2, item3), (other.Item1, other.Item2, other.Item3));

    internal int CompareTo(Tuple<T1, T2, T3> other) =>
        Intrinsics.Compare((item1, item2, item3), (other.Item1, other.Item2, other.Item3));
    public override int GetHashCode() => HashCode.Combine(item1, item2, item3);
    public override string ToString() =>
        new StringBuilder("(").Append((object)item1).Append(", ").Append((object)item2).Append(", ")
            .Append((object)item3).Append(')').ToString();
}

public static class ValueTuple
{
    public static (T1, T2) Create<T1, T2>(T1 item1, T2 item2) => (item1, item2);
    public static (T1, T2, T3) Create<T1, T2, T3>(T1 item1, T2 item2, T3 item3) => (item1, item2, item3);
}

public static class Tuple
{
    public static Tuple<T1, T2> Create<T1, T2>(T1 item1, T2 item2) => new Tuple<T1, T2>(item1, item2);

    public static Tuple<T1, T2, T3> Create<T1, T2, T3>(T1 item1, T2 item2, T3 item3) =>
        new Tuple<T1, T2, T3>(item1, item2, item3);
}
