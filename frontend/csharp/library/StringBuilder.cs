// A string under construction. As in .NET it is a chain of chunks, and this object is the last of them.
using System.Collections.Generic;

namespace System.Text;

public class StringBuilder
{
    const int DefaultCapacity = 16, LargestGrowth = 8000;

    char[] chars;
    StringBuilder previous;
    int used, offset;

    public StringBuilder() : this(DefaultCapacity) { }

    public StringBuilder(int capacity)
    {
        Require.NotNegative(capacity);
        chars = new char[capacity == 0 ? DefaultCapacity : capacity];
    }

    public StringBuilder(string value) : this(Math.Max(DefaultCapacity, (value ?? "").Length)) => Append(value);

    StringBuilder(StringBuilder full)
    {
        chars = full.chars;
        previous = full.previous;
        used = full.used;
        offset = full.offset;
    }

    public int MaxCapacity { get; } = int.MaxValue;
    public int Capacity => offset + chars.Length;

    public int Length
    {
        get => offset + used;
        set
        {
            Require.NotNegative(value);
            if (value > Length) Append('\0', value - Length);
            else Truncate(value);
        }
    }

    public char this[int index]
    {
        get => ChunkAt(index).chars[index - ChunkAt(index).offset];
        set => ChunkAt(index).chars[index - ChunkAt(index).offset] = value;
    }

    public StringBuilder Append(char value) => Append(value, 1);
    public StringBuilder Append(bool value) => Append(value.ToString());
    public StringBuilder Append(int value) => AppendNumber(value);
    public StringBuilder Append(long value) => AppendNumber(value);
    public StringBuilder Append(double value) => AppendNumber(value);
    public StringBuilder Append(object value) => Append(Intrinsics.Show(value));
    public StringBuilder AppendLine() => Append('\n');
    public StringBuilder AppendLine(string value) => Append(value).Append('\n');

    public StringBuilder Append(char value, int repeatCount)
    {
        for (int left = repeatCount; left > 0; left--) Put(value, left);
        return this;
    }

    public StringBuilder Append(string value)
    {
        for (int i = 0; value != null && i < value.Length; i++) Put(value[i], value.Length - i);
        return this;
    }

    public StringBuilder Append(char[] value)
    {
        for (int i = 0; value != null && i < value.Length; i++) Put(value[i], value.Length - i);
        return this;
    }

    public StringBuilder AppendJoin<T>(string separator, T[] values) => Append(string.Join(separator, values));
    public StringBuilder AppendJoin<T>(string separator, List<T> values) => Append(string.Join(separator, values));
    public StringBuilder AppendFormat(string format, object arg0) => Expand(format, new FormatArguments(1, arg0));

    public StringBuilder AppendFormat(string format, object arg0, object arg1) =>
        Expand(format, new FormatArguments(2, arg0, arg1));

    public StringBuilder AppendFormat(string format, object arg0, object arg1, object arg2) =>
        Expand(format, new FormatArguments(3, arg0, arg1, arg2));

    public StringBuilder AppendFormat(string format, params object[] args) => Expand(format, new FormatArguments(args));

    public StringBuilder Insert(int index, string value) => Become(ToString().Insert(index, value ?? ""));
    public StringBuilder Insert(int index, char value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, object value) => Insert(index, Intrinsics.Show(value));
    public StringBuilder Remove(int startIndex, int length) => Become(ToString().Remove(startIndex, length));
    public StringBuilder Replace(string oldValue, string newValue) => Become(ToString().Replace(oldValue, newValue));

    public StringBuilder Clear()
    {
        Truncate(0);
        return this;
    }

    public override string ToString()
    {
        string text = string.Allocate(Length);
        for (StringBuilder chunk = this; chunk != null; chunk = chunk.previous)
            for (int i = 0; i < chunk.used; i++) Intrinsics.SetTextAt(text, chunk.offset + i, chunk.chars[i]);
        return text;
    }

    // `wanted` is how many characters are on their way, this one included.
    void Put(char c, int wanted)
    {
        if (used == chars.Length)
        {
            previous = new StringBuilder(this);
            offset += used;
            used = 0;
            chars = new char[Math.Max(wanted, Math.Min(offset, LargestGrowth))];
        }
        chars[used++] = c;
    }

    // A number is written in place if it fits in the chunk, and otherwise through its string.
    StringBuilder AppendNumber<T>(T value)
    {
        int mark = Runtime.Begin();
        Intrinsics.Append(value);
        if (Scratch.Length - mark <= chars.Length - used) return AppendScratch(mark);
        Scratch.Length = mark;
        return Append(Intrinsics.Show(value));
    }

    internal StringBuilder FinishAppendFormat(int mark) => AppendScratch(mark);

    StringBuilder Expand(string format, FormatArguments arguments) =>
        AppendScratch(CompositeFormat.Append(format, arguments));

    StringBuilder AppendScratch(int mark)
    {
        for (int i = mark; i < Scratch.Length; i++) Put(Scratch.At(i), Scratch.Length - i);
        Scratch.Length = mark;
        return this;
    }

    StringBuilder Become(string text) => Clear().Append(text);

    StringBuilder ChunkAt(int index)
    {
        if (index < 0 || index >= Length) throw new IndexOutOfRangeException();
        StringBuilder chunk = this;
        while (chunk.offset > index) chunk = chunk.previous;
        return chunk;
    }

    // Cutting back into an earlier chunk keeps most of the capacity, in one array.
    void Truncate(int length)
    {
        if (length < offset)
        {
            StringBuilder chunk = ChunkAt(length);
            int capacity = Math.Min(Capacity, Math.Max(Length * 6 / 5, chars.Length)) - chunk.offset;
            chars = capacity > chunk.chars.Length ? Array.Resized(chunk.chars, capacity) : chunk.chars;
            previous = chunk.previous;
            offset = chunk.offset;
        }
        used = length - offset;
    }
}
