// The parts of the language itself that are written in C#: the members that every value has, and small helpers.
using System.Collections.Generic;

namespace System;

internal static class Compiler
{
    public static extern T Create<T>();
    public static extern void CheckNotNull<T>(T value);
    static extern string NameOf<T>();
    static extern string FullNameOf<T>();
    static extern Type TypeOfValue<T>(T value);
    static extern long BitsOf<E>(E value);
    static extern int BytesOf<E>();
    static extern string ShowAsFlags<E>(E value);
    // The number in a box that holds an integer, a character or an enum.
    public static extern long IntegerIn(object value);

    // Programs see these as instance methods of any type that does not declare its own.

    public static string ToString<T>(this T value)
    {
        CheckNotNull(value);
        return Intrinsics.Show(value) ?? "";
    }

    public static bool Equals<T>(this T value, object obj)
    {
        CheckNotNull(value);
        if (Intrinsics.IsReference<T>()) return Intrinsics.Equal<object>(value, obj);
        else if (Intrinsics.IsNull(value)) return obj == null;
        else return obj is T other && Intrinsics.Equal(value, other);
    }

    public static bool Equals<D>(this D value, D obj) where D : Delegate
    {
        CheckNotNull(value);
        return Intrinsics.Equal(value, obj);
    }

    public static bool Equals<A, B>(this (A, B) value, (A, B) other) => Intrinsics.Equal(value, other);
    public static bool Equals<A, B, C>(this (A, B, C) value, (A, B, C) other) => Intrinsics.Equal(value, other);
    public static bool Equals<A, B, C, D>(this (A, B, C, D) value, (A, B, C, D) other) =>
        Intrinsics.Equal(value, other);

    public static int GetHashCode<T>(this T value)
    {
        CheckNotNull(value);
        return Intrinsics.Hash(value);
    }

    public static Type GetType<T>(this T value)
    {
        if (Intrinsics.IsNull(value)) throw new NullReferenceException();
        return TypeOfValue(value);
    }

    public static string ToString<E>(this E value, string format) where E : Enum => Runtime.Format(value, format);
    public static bool HasFlag<E>(this E value, E flag) where E : Enum =>
        (BitsOf(value) & BitsOf(flag)) == BitsOf(flag);
    public static int CompareTo<E>(this E value, E target) where E : Enum => Intrinsics.Compare(value, target);
    public static int CompareTo<A, B>(this (A, B) value, (A, B) other) => Intrinsics.Compare(value, other);
    public static int CompareTo<A, B, C>(this (A, B, C) value, (A, B, C) other) => Intrinsics.Compare(value, other);

    static class Known<T>
    {
        public static Type Type;
    }

    public static Type TypeOf<T>()
    {
        long before = Intrinsics.AllocatedBytes();
        Known<T>.Type ??= new Type(NameOf<T>(), FullNameOf<T>());
        Discount(before);
        return Known<T>.Type;
    }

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

    public static int ShiftInZeroes(int value, int count) => (value >> count) & ~((int.MinValue >> count) << 1);

    public static long ShiftInZeroes(long value, long count) =>
        (value >> (int)count) & ~((long.MinValue >> (int)count) << 1);

    public static string NoArmMatches() =>
        "Unhandled exception. System.Runtime.CompilerServices.SwitchExpressionException: " +
        "Non-exhaustive switch expression failed to match its input.";

    public static void AppendEnum<E>(E value, string format)
    {
        char kind = string.IsNullOrEmpty(format) ? 'G' : format.Length == 1 ? char.ToUpper(format[0]) : '?';
        if (kind == 'G') Intrinsics.Append(value);
        else if (kind == 'D') Intrinsics.Append(BitsOf(value));
        else if (kind == 'F') Runtime.AppendText(ShowAsFlags(value));
        else if (kind == 'X') NumberFormatter.AppendBits(BitsOf(value), 8 * BytesOf<E>(), 'X', 2 * BytesOf<E>());
        else throw new FormatException(
            "Format string can be only \"G\", \"g\", \"X\", \"x\", \"F\", \"f\", \"D\" or \"d\".");
    }

    // `flags` is in ascending order. The greatest are chosen first, and those that were not are then cleared.
    public static string ShowFlags(long value, long[] flags, string[] names)
    {
        long left = value;
        for (int i = flags.Length - 1; i >= 0; i--)
        {
            if ((left & flags[i]) == flags[i]) left &= ~flags[i];
            else flags[i] = 0;
        }
        if (left != 0 || value == 0) return value.ToString();
        var joiner = new Joiner(", ");
        for (int i = 0; i < flags.Length; i++)
            if (flags[i] != 0) joiner = joiner.Add(names[i]);
        return joiner.Finish();
    }
}

public readonly struct Nullable<T> where T : struct
{
    public bool HasValue => this != null;
    public T Value => (T)this;
    public T GetValueOrDefault(T defaultValue = default) => this ?? defaultValue;
}
