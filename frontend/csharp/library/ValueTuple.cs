// The members of `(a, b)` and its longer kin. In each, `this` is the tuple, whose elements the compiler supplies.
namespace System;

internal static class ValueTuples
{
    public static int CompareToBox<T>(T tuple, object other) =>
        other is null ? 1
        : other is T same ? Intrinsics.Compare(tuple, same)
        : throw new ArgumentException("Argument must be of type " + Type.Of<T>().Description + ".", "other");
}

public readonly struct ValueTuple<T1, T2> : IEquatable<(T1, T2)>, IComparable<(T1, T2)>, IComparable
{
    public bool Equals((T1, T2) other) => Intrinsics.Equal(this, other);
    public int CompareTo((T1, T2) other) => Intrinsics.Compare(this, other);
    int IComparable.CompareTo(object other) => ValueTuples.CompareToBox(this, other);
    public override bool Equals(object obj) => obj is ValueTuple<T1, T2> other && Equals(other);
    public override int GetHashCode() => Intrinsics.Hash(this);
    public override string ToString() => Intrinsics.Show(this);
}

public readonly struct ValueTuple<T1, T2, T3> : IEquatable<(T1, T2, T3)>, IComparable<(T1, T2, T3)>, IComparable
{
    public bool Equals((T1, T2, T3) other) => Intrinsics.Equal(this, other);
    public int CompareTo((T1, T2, T3) other) => Intrinsics.Compare(this, other);
    int IComparable.CompareTo(object other) => ValueTuples.CompareToBox(this, other);
    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3> other && Equals(other);
    public override int GetHashCode() => Intrinsics.Hash(this);
    public override string ToString() => Intrinsics.Show(this);
}

public readonly struct ValueTuple<T1, T2, T3, T4>
    : IEquatable<(T1, T2, T3, T4)>, IComparable<(T1, T2, T3, T4)>, IComparable
{
    public bool Equals((T1, T2, T3, T4) other) => Intrinsics.Equal(this, other);
    public int CompareTo((T1, T2, T3, T4) other) => Intrinsics.Compare(this, other);
    int IComparable.CompareTo(object other) => ValueTuples.CompareToBox(this, other);
    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4> other && Equals(other);
    public override int GetHashCode() => Intrinsics.Hash(this);
    public override string ToString() => Intrinsics.Show(this);
}

public readonly struct ValueTuple<T1, T2, T3, T4, T5>
    : IEquatable<(T1, T2, T3, T4, T5)>, IComparable<(T1, T2, T3, T4, T5)>, IComparable
{
    public bool Equals((T1, T2, T3, T4, T5) other) => Intrinsics.Equal(this, other);
    public int CompareTo((T1, T2, T3, T4, T5) other) => Intrinsics.Compare(this, other);
    int IComparable.CompareTo(object other) => ValueTuples.CompareToBox(this, other);
    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5> other && Equals(other);
    public override int GetHashCode() => Intrinsics.Hash(this);
    public override string ToString() => Intrinsics.Show(this);
}

public readonly struct ValueTuple<T1, T2, T3, T4, T5, T6>
    : IEquatable<(T1, T2, T3, T4, T5, T6)>, IComparable<(T1, T2, T3, T4, T5, T6)>, IComparable
{
    public bool Equals((T1, T2, T3, T4, T5, T6) other) => Intrinsics.Equal(this, other);
    public int CompareTo((T1, T2, T3, T4, T5, T6) other) => Intrinsics.Compare(this, other);
    int IComparable.CompareTo(object other) => ValueTuples.CompareToBox(this, other);
    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5, T6> other && Equals(other);
    public override int GetHashCode() => Intrinsics.Hash(this);
    public override string ToString() => Intrinsics.Show(this);
}

public readonly struct ValueTuple<T1, T2, T3, T4, T5, T6, T7>
    : IEquatable<(T1, T2, T3, T4, T5, T6, T7)>, IComparable<(T1, T2, T3, T4, T5, T6, T7)>, IComparable
{
    public bool Equals((T1, T2, T3, T4, T5, T6, T7) other) => Intrinsics.Equal(this, other);
    public int CompareTo((T1, T2, T3, T4, T5, T6, T7) other) => Intrinsics.Compare(this, other);
    int IComparable.CompareTo(object other) => ValueTuples.CompareToBox(this, other);
    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5, T6, T7> other && Equals(other);
    public override int GetHashCode() => Intrinsics.Hash(this);
    public override string ToString() => Intrinsics.Show(this);
}
