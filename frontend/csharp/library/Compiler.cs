// Small parts of the language itself that are written in C#.
using System.Collections.Generic;
using System.Threading.Tasks;

namespace System;

// An object that is made afresh each time, for one that .NET has only once.
internal interface IStandIn
{
    bool StandsForSameAs(object other);
}

internal static class Compiler
{
    public static extern T Create<T>();
    
    // Whether it is a value of 1, 2, 4, 8 or 16 bytes, with no reference in it and no bit set.
    public static extern bool IsSmallZero<T>(T value);

    // The number in a box that holds an integer, a character or an enum.
    public static extern long IntegerIn(object value);

    public static bool SameObject(object a, object b) =>
        Intrinsics.Identical(a, b) || (a is IStandIn standIn && standIn.StandsForSameAs(b));

    public static int CompareObjects(object a, object b)
    {
        if (Intrinsics.Identical(a, b)) return 0;
        if (a is IComparable first) return first.CompareTo(b);
        if (b is IComparable second) return -second.CompareTo(a);
        Intrinsics.Raise("ArgumentException", "At least one object must implement IComparable.");
        return 0;
    }

    // `&` and `|` on `bool?`, where null is a value that is not known.
    public static bool? And(bool? a, bool? b) => a == false || b == true ? a : b;
    public static bool? Or(bool? a, bool? b) => a == true || b == false ? a : b;

    // For a `Main` that gives a task.
    public static void Wait(Task main) => main.GetAwaiter().GetResult();
    public static int Wait(Task<int> main) => main.GetAwaiter().GetResult();

    // Hides what has been allocated since the counter was `before`.
    public static void Discount(long before) => Runtime.UncountedBytes += Intrinsics.AllocatedBytes() - before;

    // An array with spreads in it is filled through a list, which .NET does not make.
    public static List<T> BeginArray<T>(int length)
    {
        long before = Intrinsics.AllocatedBytes();
        var list = new List<T>();
        Discount(before);
        list.Capacity = length;
        return list;
    }

    public static T[] EndArray<T>(List<T> list) => list.Items;

    public static void AddSpan<T>(List<T> list, ReadOnlySpan<T> span)
    {
        for (int i = 0; i < span.Length; i++) list.Add(span[i]);
    }
}

public readonly struct Nullable<T> where T : struct
{
    public bool HasValue => this != null;
    public T Value => (T)this;

    public T GetValueOrDefault() => this ?? default;
    public T GetValueOrDefault(T defaultValue) => this ?? defaultValue;
    public override bool Equals(object other) => HasValue ? other is not null && Value.Equals(other) : other is null;
    public override int GetHashCode() => Intrinsics.Hash(this);
    public override string ToString() => Intrinsics.Show(this) ?? "";
}
