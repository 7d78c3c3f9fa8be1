// The tuples that are objects. As in .NET, they compare, hash and show their items as objects, which boxes them.
using System.Text;

namespace System;

public class Tuple<T1, T2>(T1 item1, T2 item2) : IComparable
{
    public T1 Item1 => item1;
    public T2 Item2 => item2;

    public override bool Equals(object obj) =>
        obj is Tuple<T1, T2> other && Equals(item1, other.Item1) && Equals(item2, other.Item2);

    int IComparable.CompareTo(object obj)
    {
        if (obj is not Tuple<T1, T2> other) return Tuple.CompareToStranger(this, obj);
        int order = Intrinsics.Compare<object>(item1, other.Item1);
        return order != 0 ? order : Intrinsics.Compare<object>(item2, other.Item2);
    }

    public override int GetHashCode() => Tuple.Mix(Intrinsics.Hash<object>(item1), item2);

    public override string ToString() =>
        new StringBuilder("(").Append((object)item1).Append(", ").Append((object)item2).Append(')').ToString();
}

public class Tuple<T1, T2, T3>(T1 item1, T2 item2, T3 item3) : IComparable
{
    public T1 Item1 => item1;
    public T2 Item2 => item2;
    public T3 Item3 => item3;

    public override bool Equals(object obj) =>
        obj is Tuple<T1, T2, T3> other && Equals(item1, other.Item1) && Equals(item2, other.Item2) &&
        Equals(item3, other.Item3);

    int IComparable.CompareTo(object obj)
    {
        if (obj is not Tuple<T1, T2, T3> other) return Tuple.CompareToStranger(this, obj);
        int order = Intrinsics.Compare<object>(item1, other.Item1);
        if (order == 0) order = Intrinsics.Compare<object>(item2, other.Item2);
        return order != 0 ? order : Intrinsics.Compare<object>(item3, other.Item3);
    }

    public override int GetHashCode() => Tuple.Mix(Tuple.Mix(Intrinsics.Hash<object>(item1), item2), item3);

    public override string ToString() =>
        new StringBuilder("(").Append((object)item1).Append(", ").Append((object)item2).Append(", ")
            .Append((object)item3).Append(')').ToString();
}

public static class Tuple
{
    public static Tuple<T1, T2> Create<T1, T2>(T1 item1, T2 item2) => new Tuple<T1, T2>(item1, item2);

    public static Tuple<T1, T2, T3> Create<T1, T2, T3>(T1 item1, T2 item2, T3 item3) =>
        new Tuple<T1, T2, T3>(item1, item2, item3);

    internal static int Mix(int hash, object item) => (hash * 33) ^ Intrinsics.Hash(item);

    internal static int CompareToStranger(object tuple, object other) =>
        other == null ? 1 : throw new ArgumentException($"Argument must be of type {tuple.GetType()}.", "other");
}

public static class TupleExtensions
{
    public static void Deconstruct<T1, T2>(this Tuple<T1, T2> value, out T1 item1, out T2 item2) =>
        (item1, item2) = (value.Item1, value.Item2);

    public static void Deconstruct<T1, T2, T3>(
        this Tuple<T1, T2, T3> value, out T1 item1, out T2 item2, out T3 item3) =>
        (item1, item2, item3) = (value.Item1, value.Item2, value.Item3);
}

public static class ValueTuple
{
    public static (T1, T2) Create<T1, T2>(T1 item1, T2 item2) => (item1, item2);
    public static (T1, T2, T3) Create<T1, T2, T3>(T1 item1, T2 item2, T3 item3) => (item1, item2, item3);
}
