// A string under construction. As in .NET it is a chain of chunks, and this object is the last of them.
using System.Collections.Generic;

namespace System.Text;

public sealed class StringBuilder
{
    const int DefaultCapacity = 16, LargestGrowth = 8000;

    char[] chars;
    StringBuilder previous;
    int used, offset;

    public StringBuilder() => chars = new char[DefaultCapacity];

    public StringBuilder(int capacity)
    {
        Require.NotNegative(capacity, "capacity");
        chars = new char[capacity == 0 ? DefaultCapacity : capacity];
    }

    public StringBuilder(string value)
    {
        chars = new char[Math.Max(DefaultCapacity, (value ?? "").Length)];
        Append(value);
    }

    StringBuilder(int capacity, StringBuilder next)
    {
        chars = new char[capacity];
        previous = next.previous;
        offset = next.offset;
    }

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
            Require.NotNegative(value, "value");
            if (value > Length) Append('\0', value - Length);
            else Truncate(value);
        }
    }

    public char this[int index]
    {
        get => ChunkAt(index).chars[index - ChunkAt(index).offset];
        set
        {
            Require.Index(index, Length);
            ChunkAt(index).chars[index - ChunkAt(index).offset] = value;
        }
    }

    public StringBuilder Append(char value)
    {
        Put(value, 1);
        return this;
    }

    public StringBuilder Append(bool value) => Append(value.ToString());
    public StringBuilder Append(sbyte value) => AppendNumber(value);
    public StringBuilder Append(byte value) => AppendNumber(value);
    public StringBuilder Append(short value) => AppendNumber(value);
    public StringBuilder Append(ushort value) => AppendNumber(value);
    public StringBuilder Append(int value) => AppendNumber(value);
    public StringBuilder Append(uint value) => AppendNumber(value);
    public StringBuilder Append(long value) => AppendNumber(value);
    public StringBuilder Append(ulong value) => AppendNumber(value);
    public StringBuilder Append(float value) => AppendNumber(value);
    public StringBuilder Append(double value) => AppendNumber(value);
    public StringBuilder Append(decimal value) => AppendNumber(value);
    public StringBuilder Append(object value) => Append(Intrinsics.Show(value));
    public StringBuilder AppendLine() => Append('\n');
    public StringBuilder AppendLine(string value) => Append(value).Append('\n');

    public StringBuilder Append(char value, int repeatCount)
    {
        Require.NotNegative(repeatCount, "repeatCount");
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

    public StringBuilder Append(ReadOnlySpan<char> value)
    {
        for (int i = 0; i < value.Length; i++) Put(value[i], value.Length - i);
        return this;
    }

    public StringBuilder Append(StringBuilder value)
    {
        if (value == this) return Append(ToString());
        for (int i = 0; value != null && i < value.Length; i++) Put(value[i], value.Length - i);
        return this;
    }

    public StringBuilder AppendJoin(string separator, params string[] values) => AppendAll(separator, values);
    public StringBuilder AppendJoin(string separator, params object[] values) => AppendAll(separator, values);

    public StringBuilder AppendJoin<T>(string separator, IEnumerable<T> values)
    {
        string next = null;
        foreach (T value in Require.NotNull(values, "values"))
        {
            Append(next).Append(Intrinsics.Show(value));
            next = separator;
        }
        return this;
    }

    StringBuilder AppendAll<T>(string separator, T[] values)
    {
        Require.NotNull(values, "values");
        for (int i = 0; i < values.Length; i++) Append(i > 0 ? separator : null).Append(Intrinsics.Show(values[i]));
        return this;
    }

    public StringBuilder AppendFormat(string format, object arg0) => Expand(format, new FormatArguments(1, arg0));

    public StringBuilder AppendFormat(string format, object arg0, object arg1) =>
        Expand(format, new FormatArguments(2, arg0, arg1));

    public StringBuilder AppendFormat(string format, object arg0, object arg1, object arg2) =>
        Expand(format, new FormatArguments(3, arg0, arg1, arg2));

    public StringBuilder AppendFormat(string format, params object[] args) => Expand(format, new FormatArguments(args));

    public StringBuilder Insert(int index, bool value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, sbyte value) => InsertFormatted(index, value);
    public StringBuilder Insert(int index, byte value) => InsertFormatted(index, value);
    public StringBuilder Insert(int index, short value) => InsertFormatted(index, value);
    public StringBuilder Insert(int index, ushort value) => InsertFormatted(index, value);
    public StringBuilder Insert(int index, int value) => InsertFormatted(index, value);
    public StringBuilder Insert(int index, uint value) => InsertFormatted(index, value);
    public StringBuilder Insert(int index, long value) => InsertFormatted(index, value);
    public StringBuilder Insert(int index, ulong value) => InsertFormatted(index, value);
    public StringBuilder Insert(int index, float value) => InsertFormatted(index, value);
    public StringBuilder Insert(int index, double value) => InsertFormatted(index, value);
    public StringBuilder Insert(int index, decimal value) => InsertFormatted(index, value);
    public StringBuilder Insert(int index, char value) => InsertFormatted(index, value);
    public StringBuilder Insert(int index, string value) => InsertFormatted(index, value);
    public StringBuilder Insert(int index, object value) => Insert(index, Intrinsics.Show(value));

    public StringBuilder Insert(int index, char[] value)
    {
        int mark = Runtime.Begin();
        for (int i = 0; value != null && i < value.Length; i++) Scratch.Add(value[i]);
        return InsertScratch(index, mark);
    }

    public StringBuilder Remove(int startIndex, int length)
    {
        Require.NotNegative(length, "length");
        Require.NotNegative(startIndex, "startIndex");
        Require.InRange(length <= Length - startIndex, "length", Require.BadPosition);
        if (length == Length) return Clear();
        // Each chunk closes up its own part of the range.
        for (StringBuilder chunk = this; chunk != null; chunk = chunk.previous)
        {
            int from = Math.Clamp(startIndex - chunk.offset, 0, chunk.used);
            int to = Math.Clamp(startIndex + length - chunk.offset, 0, chunk.used);
            Array.Move(chunk.chars, to, chunk.chars, from, chunk.used - to);
            chunk.used -= to - from;
            chunk.offset -= Math.Clamp(chunk.offset - startIndex, 0, length);
        }
        return this;
    }

    // The change in length is made once, where the first match ends, and then all from that match on is written anew.
    public StringBuilder Replace(string oldValue, string newValue)
    {
        long before = Intrinsics.AllocatedBytes();
        string text = ToString(), changed = Intrinsics.Opaque(text.Replace(oldValue, newValue));
        Compiler.Discount(before);
        int first = text.IndexOf(oldValue, StringComparison.Ordinal), growth = changed.Length - text.Length;
        if (growth > 0) OpenGap(first + oldValue.Length, growth, mayShift: false);
        else if (growth < 0) Remove(first, -growth);
        for (StringBuilder chunk = this; chunk != null; chunk = chunk.previous)
            for (int i = 0; i < chunk.used; i++) chunk.chars[i] = changed[chunk.offset + i];
        return this;
    }

    public bool Equals(StringBuilder sb)
    {
        if (sb == null || sb.Length != Length) return false;
        for (int i = 0; i < Length; i++)
            if (this[i] != sb[i]) return false;
        return true;
    }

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

    StringBuilder InsertFormatted<T>(int index, T value)
    {
        int mark = Runtime.Begin();
        Intrinsics.Append(value);
        return InsertScratch(index, mark);
    }

    StringBuilder InsertScratch(int index, int mark)
    {
        Require.Position(index, Length, "index");
        if (Scratch.Length > mark) OpenGap(index, Scratch.Length - mark, mayShift: true);
        for (int i = mark; i < Scratch.Length; i++) this[index + i - mark] = Scratch.At(i);
        Scratch.Length = mark;
        return this;
    }

    // A short chunk with room shifts its characters. Any other gets a new chunk before it, as long as the gap.
    void OpenGap(int index, int length, bool mayShift)
    {
        StringBuilder chunk = this;
        for (; chunk.offset > index; chunk = chunk.previous) chunk.offset += length;
        int before = index - chunk.offset;
        if (mayShift && chunk.used <= 2 * DefaultCapacity && chunk.chars.Length - chunk.used >= length)
        {
            Array.Move(chunk.chars, before, chunk.chars, before + length, chunk.used - before);
            chunk.used += length;
            return;
        }
        chunk.previous = new StringBuilder(Math.Max(length, DefaultCapacity), chunk) { used = length };
        chunk.offset += length;
        int moved = Math.Min(length, before);
        Array.Move(chunk.chars, 0, chunk.previous.chars, 0, moved);
        Array.Move(chunk.chars, moved, chunk.chars, 0, before - moved);
    }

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
