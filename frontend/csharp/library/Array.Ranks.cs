// Arrays of several dimensions. Each is a header beside a plain array, where .NET has one object with its bounds in it.
namespace System;

internal static class Bounds
{
    public static int Length(long length) => length is >= 0 and <= int.MaxValue ? (int)length : throw new OverflowException();

    public static long Offset(long outer, long index, int length)
    {
        if ((ulong)index >= (ulong)length)
            Intrinsics.Raise("IndexOutOfRangeException", "Index was outside the bounds of the array.");
        return outer * length + index;
    }

    // Makes the counter show .NET's two words of bounds for each dimension, in place of the header.
    public static void Account(long before, int rank)
    {
        Compiler.Discount(before);
        Runtime.UncountedBytes -= 8 * rank;
    }
}

internal sealed class ArrayOfRank2<T> : Array
{
    internal readonly T[] Items;
    readonly int rows, columns;

    ArrayOfRank2(T[] items, int rows, int columns)
    {
        Items = items;
        this.rows = rows;
        this.columns = columns;
    }

    internal static T[,] Create(long rows, long columns) =>
        Around(new T[(long)Bounds.Length(rows) * Bounds.Length(columns)], (int)rows, (int)columns);

    internal static T[,] Around(T[] items, int rows, int columns)
    {
        long before = Intrinsics.AllocatedBytes();
        var array = new ArrayOfRank2<T>(items, rows, columns);
        Bounds.Account(before, 2);
        return array;
    }

    internal long OffsetOf(long row, long column) => Bounds.Offset(Bounds.Offset(0, row, rows), column, columns);
    internal override int Count() => Items.Length;
    internal override object At(int offset) => Items[offset];
    internal override void SetAt(int offset, object value) => Items[offset] = Element<T>(value);
    internal override object Duplicate() => Around(CopyOf(Items), rows, columns);
    internal override int Dimensions() => 2;

    internal override int Extent(int dimension) =>
        dimension switch { 0 => rows, 1 => columns, _ => throw new IndexOutOfRangeException() };
}

internal sealed class ArrayOfRank3<T> : Array
{
    internal readonly T[] Items;
    readonly int planes, rows, columns;

    ArrayOfRank3(T[] items, int planes, int rows, int columns)
    {
        Items = items;
        this.planes = planes;
        this.rows = rows;
        this.columns = columns;
    }

    internal static T[,,] Create(long planes, long rows, long columns) => Around(
        new T[(long)Bounds.Length((long)Bounds.Length(planes) * Bounds.Length(rows)) * Bounds.Length(columns)],
        (int)planes, (int)rows, (int)columns);

    internal static T[,,] Around(T[] items, int planes, int rows, int columns)
    {
        long before = Intrinsics.AllocatedBytes();
        var array = new ArrayOfRank3<T>(items, planes, rows, columns);
        Bounds.Account(before, 3);
        return array;
    }

    internal long OffsetOf(long plane, long row, long column) =>
        Bounds.Offset(Bounds.Offset(Bounds.Offset(0, plane, planes), row, rows), column, columns);

    internal override int Count() => Items.Length;
    internal override object At(int offset) => Items[offset];
    internal override void SetAt(int offset, object value) => Items[offset] = Element<T>(value);
    internal override object Duplicate() => Around(CopyOf(Items), planes, rows, columns);
    internal override int Dimensions() => 3;

    internal override int Extent(int dimension) =>
        dimension switch { 0 => planes, 1 => rows, 2 => columns, _ => throw new IndexOutOfRangeException() };
}
