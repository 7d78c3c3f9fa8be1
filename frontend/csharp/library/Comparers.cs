// Objects that order values or tell them apart.
namespace System.Collections.Generic;

public abstract class Comparer<T> : IComparer, IComparer<T>
{
    static Comparer<T> natural;

    public static Comparer<T> Default => natural ??= new GenericComparer<T>();

    public static Comparer<T> Create(Comparison<T> comparison) =>
        new ComparisonComparer<T>(Require.NotNull(comparison, "comparison"));

    public abstract int Compare(T x, T y);

    int IComparer.Compare(object x, object y) =>
        x == null || y == null ? (x != null).CompareTo(y != null) : Compare(Operand(x), Operand(y));

    internal static T Operand(object value) =>
        value is T typed
            ? typed
            : throw new ArgumentException("Type of argument is not compatible with the generic comparer.");
}

internal sealed class GenericComparer<T> : Comparer<T>
{
    public override int Compare(T x, T y) => Intrinsics.Compare(x, y);
}

internal sealed class ComparisonComparer<T>(Comparison<T> comparison) : Comparer<T>
{
    public override int Compare(T x, T y) => comparison(x, y);
}

public abstract class EqualityComparer<T> : IEqualityComparer, IEqualityComparer<T>
{
    static EqualityComparer<T> natural;

    public static EqualityComparer<T> Default => natural ??= new GenericEqualityComparer<T>();

    public static EqualityComparer<T> Create(Func<T, T, bool> equals, Func<T, int> getHashCode = null) =>
        new DelegateEqualityComparer<T>(Require.NotNull(equals, "equals"), getHashCode);

    public abstract bool Equals(T x, T y);
    public abstract int GetHashCode(T obj);

    bool IEqualityComparer.Equals(object x, object y) =>
        x == y || (x != null && y != null && Equals(Comparer<T>.Operand(x), Comparer<T>.Operand(y)));

    int IEqualityComparer.GetHashCode(object obj) => obj == null ? 0 : GetHashCode(Comparer<T>.Operand(obj));
}

internal sealed class GenericEqualityComparer<T> : EqualityComparer<T>
{
    public override bool Equals(T x, T y) => Intrinsics.Equal(x, y);
    public override int GetHashCode(T obj) => Intrinsics.Hash(obj);
}

internal sealed class DelegateEqualityComparer<T>(Func<T, T, bool> equals, Func<T, int> hash) : EqualityComparer<T>
{
    public override bool Equals(T x, T y) => equals(x, y);
    public override int GetHashCode(T obj) => hash != null ? hash(obj) : throw new NotSupportedException();
}
