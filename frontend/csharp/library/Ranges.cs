// The values of `^n` and `a..b`.
namespace System;

public readonly struct Index : IEquatable<Index>
{
    readonly int bits; // Complemented if it counts from the end.

    public Index(int value, bool fromEnd = false)
    {
        if (value < 0)
            Intrinsics.Raise("ArgumentOutOfRangeException", "Non-negative number required. (Parameter 'value')");
        bits = fromEnd ? ~value : value;
    }

    public static Index Start => new Index(0, false);
    public static Index End => new Index(0, true);
    public static Index FromStart(int value) => new Index(value, false);
    public static Index FromEnd(int value) => new Index(value, true);
    public static implicit operator Index(int value) => new Index(value, false);

    public bool IsFromEnd => bits < 0;
    public int Value => bits < 0 ? ~bits : bits;
    public int GetOffset(int length) => bits < 0 ? length - ~bits : bits;

    public bool Equals(Index other) => bits == other.bits;
    public override bool Equals(object value) => value is Index other && bits == other.bits;
    public override int GetHashCode() => bits;
    public override string ToString() => IsFromEnd ? $"^{Value}" : Value.ToString();
}

public readonly struct Range : IEquatable<Range>
{
    public Range(Index start, Index end)
    {
        Start = start;
        End = end;
    }

    public static Range All => new Range(Index.Start, Index.End);
    public static Range StartAt(Index start) => new Range(start, Index.End);
    public static Range EndAt(Index end) => new Range(Index.Start, end);

    public Index Start { get; }
    public Index End { get; }

    public (int Offset, int Length) GetOffsetAndLength(int length)
    {
        int start = Start.GetOffset(length), end = End.GetOffset(length);
        if (start < 0 || start > end || end > length)
            Intrinsics.Raise("ArgumentOutOfRangeException",
                             "Specified argument was out of the range of valid values. (Parameter 'length')");
        return (start, end - start);
    }

    public bool Equals(Range other) => Start.Equals(other.Start) && End.Equals(other.End);
    public override bool Equals(object value) => value is Range other && Equals(other);
    public override int GetHashCode() => Start.GetHashCode() * 31 + End.GetHashCode();

    public override string ToString() =>
        $"{(Start.IsFromEnd ? "^" : "")}{Start.Value}..{(End.IsFromEnd ? "^" : "")}{End.Value}";
}
