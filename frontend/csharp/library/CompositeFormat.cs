// Expands format strings such as "{0,-8} {1:F2}" into the scratch buffer. The binder expands a literal one itself,
// and in place of a method `M` calls `FinishM` with the mark at which the text starts.
namespace System;

// Up to three arguments without an array, as .NET's overloads take them, or any number in one.
internal readonly struct FormatArguments
{
    readonly object first, second, third;
    readonly object[] all;
    readonly int count;

    public FormatArguments(int count, object first, object second = null, object third = null)
    {
        this.count = count;
        this.first = first;
        this.second = second;
        this.third = third;
        all = null;
    }

    public FormatArguments(object[] all)
    {
        count = all.Length;
        first = second = third = null;
        this.all = all;
    }

    public object At(int index)
    {
        if (index >= count)
            throw new FormatException("Index (zero based) must be greater than or equal to zero and less than the " +
                                      "size of the argument list.");
        return all != null ? all[index] : index == 0 ? first : index == 1 ? second : third;
    }
}

internal static class CompositeFormat
{
    // Gives the mark at which the text starts.
    public static int Append(string format, FormatArguments arguments)
    {
        int mark = Runtime.Begin();
        for (int at = 0; at < format.Length; at++)
        {
            char c = format[at];
            bool isBrace = c == '{' || c == '}';
            if (!isBrace) Scratch.Add(c);
            else if (at + 1 < format.Length && format[at + 1] == c) Scratch.Add(format[at++]);
            else at = AppendItem(format, at, arguments);
        }
        return mark;
    }

    // item = '{' index (',' alignment)? (':' format)? '}'. Gives the position of the '}'.
    static int AppendItem(string format, int start, FormatArguments arguments)
    {
        int end = format.IndexOf('}', start);
        if (end <= start) throw Malformed();
        int colon = Find(format, ':', start, end), comma = Find(format, ',', start, colon);
        int index = ReadNumber(format, start + 1, comma);
        if (index < 0) throw Malformed();
        int alignment = comma < colon ? ReadNumber(format, comma + 1, colon) : 0;
        string specifier = colon + 1 < end ? ItemFormat(format, colon + 1, end) : null;
        int mark = Scratch.Length;
        Intrinsics.Append(arguments.At(index), specifier);
        Scratch.Align(mark, alignment);
        return end;
    }

    static int Find(string format, char symbol, int at, int end)
    {
        while (at < end && format[at] != symbol) at++;
        return at;
    }

    static int ReadNumber(string format, int at, int end)
    {
        while (at < end && format[at] == ' ') at++;
        while (at < end && format[end - 1] == ' ') end--;
        int sign = format[at] == '-' ? -1 : 1, value = 0;
        if (sign < 0) at++;
        if (at >= end || end - at > 7) throw Malformed();
        for (; at < end; at++)
            value = char.IsAsciiDigit(format[at]) ? value * 10 + format[at] - '0' : throw Malformed();
        return sign * value;
    }

    // .NET passes an item's format as a span. The last one is kept here, since a loop asks for it again.
    static string itemFormat;

    static string ItemFormat(string format, int start, int end)
    {
        if (itemFormat != null && itemFormat.Length == end - start && format.HasAt(start, itemFormat, false))
            return itemFormat;
        itemFormat = Runtime.NewUncountedText(end - start);
        string.Copy(format, start, itemFormat, 0, end - start);
        return itemFormat;
    }

    static FormatException Malformed() => new FormatException("Input string was not in a correct format.");
}
