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
        if (format == null) Intrinsics.Raise("ArgumentNullException", "Value cannot be null. (Parameter 'format')");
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
        int at = start + 1;
        if (format[start] == '}' && at < format.Length)
            throw Malformed(at, "Unexpected closing brace without a corresponding opening brace.");
        int index = ReadNumber(format, ref at), alignment = 0;
        if (SkipSpaces(format, ref at) == ',')
        {
            at++;
            bool isLeft = SkipSpaces(format, ref at) == '-';
            if (isLeft) at++;
            alignment = isLeft ? -ReadNumber(format, ref at) : ReadNumber(format, ref at);
        }
        string specifier = null;
        if (SkipSpaces(format, ref at) == ':')
        {
            int first = ++at;
            while (At(format, at) != '}' && format[at] != '{') at++;
            if (at > first) specifier = ItemFormat(format, first, at);
        }
        if (format[at] != '}') throw Malformed(at, Unfinished);
        int mark = Scratch.Length;
        Intrinsics.Append(arguments.At(index), specifier);
        Scratch.Align(mark, alignment);
        return at;
    }

    static char At(string format, int at) => at < format.Length ? format[at] : throw Malformed(at, Unfinished);

    static char SkipSpaces(string format, ref int at)
    {
        while (At(format, at) == ' ') at++;
        return format[at];
    }

    static int ReadNumber(string format, ref int at)
    {
        if (!char.IsAsciiDigit(At(format, at))) throw Malformed(at, "Expected an ASCII digit.");
        int value = 0;
        while (char.IsAsciiDigit(At(format, at)) && value < 1_000_000) value = value * 10 + format[at++] - '0';
        return value;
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

    const string Unfinished = "Format item ends prematurely.";

    static FormatException Malformed(int at, string reason) =>
        new FormatException($"Input string was not in a correct format. Failure to parse near offset {at}. {reason}");
}
