// Strings: putting them together and taking them apart.
using System.Collections.Generic;

namespace System;

[Flags]
public enum StringSplitOptions { None, RemoveEmptyEntries, TrimEntries }

public sealed partial class String
{
    public static string Concat(string str0, string str1) => Concat(str0, str1, null, null);
    public static string Concat(string str0, string str1, string str2) => Concat(str0, str1, str2, null);

    public static string Concat(string str0, string str1, string str2, string str3)
    {
        str0 ??= "";
        str1 ??= "";
        str2 ??= "";
        str3 ??= "";
        int length = str0.Length + str1.Length + str2.Length + str3.Length;
        if (length == str0.Length) return str0;
        if (length == str1.Length) return str1;
        if (length == str2.Length) return str2;
        if (length == str3.Length) return str3;
        string text = Allocate(length);
        str3.CopyTo(text, str2.CopyTo(text, str1.CopyTo(text, str0.CopyTo(text, 0))));
        return text;
    }

    int CopyTo(string target, int at) => Copy(this, 0, target, at, Length);

    public static string Concat(params string[] values) => Join("", values);
    public static string Concat(params object[] args) => Join("", args);
    public static string Concat(object arg0) => Intrinsics.Show(arg0) ?? "";
    public static string Concat(object arg0, object arg1) => Concat(Concat(arg0), Concat(arg1));
    public static string Concat(object arg0, object arg1, object arg2) =>
        Concat(Concat(arg0), Concat(arg1), Concat(arg2));
    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1) => Concat(str0, str1, "".AsSpan());

    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2)
    {
        int mark = Runtime.Begin();
        str0.AppendTo();
        str1.AppendTo();
        str2.AppendTo();
        return Runtime.End(mark);
    }

    public static string Concat(IEnumerable<string> values) => JoinEach("", values);
    public static string Concat<T>(IEnumerable<T> values) => JoinEach("", values);

    public static string Format(string format, object arg0) => Expand(format, new FormatArguments(1, arg0));

    public static string Format(string format, object arg0, object arg1) =>
        Expand(format, new FormatArguments(2, arg0, arg1));

    public static string Format(string format, object arg0, object arg1, object arg2) =>
        Expand(format, new FormatArguments(3, arg0, arg1, arg2));

    public static string Format(string format, params object[] args) => Expand(format, new FormatArguments(args));

    public static string Format(IFormatProvider provider, string format, object arg0) => Format(format, arg0);

    public static string Format(IFormatProvider provider, string format, object arg0, object arg1) =>
        Format(format, arg0, arg1);

    public static string Format(IFormatProvider provider, string format, object arg0, object arg1, object arg2) =>
        Format(format, arg0, arg1, arg2);

    public static string Format(IFormatProvider provider, string format, params object[] args) => Format(format, args);

    internal static string FinishFormat(int mark) => Runtime.End(mark);

    static string Expand(string format, FormatArguments arguments) =>
        Runtime.End(CompositeFormat.Append(format, arguments));

    // ---- Join ----

    public static string Join(string separator, params string[] value)
    {
        if (value == null) Intrinsics.Raise("ArgumentNullException", "Value cannot be null. (Parameter 'value')");
        return JoinShown(separator, value, value.Length);
    }

    public static string Join(string separator, params object[] values) =>
        JoinShown(separator, Values(values), values.Length);

    public static string Join(string separator, string[] value, int startIndex, int count)
    {
        Require.Part(startIndex, count, Require.NotNull(value, "value").Length, "count");
        return JoinShown(separator, value, count, startIndex);
    }

    public static string Join(string separator, IEnumerable<string> values) => Join<string>(separator, values);

    // As in .NET, a list or an array of strings is read with no enumerator object.
    public static string Join<T>(string separator, IEnumerable<T> values) =>
        values is List<string> list ? JoinShown(separator, list.Items, list.Count)
        : values is string[] array  ? JoinShown(separator, array, array.Length)
                                    : JoinEach(separator, values);

    public static string Join(char separator, params string[] value) => Join(Separator(separator), value);
    public static string Join(char separator, params object[] values) => Join(Separator(separator), values);
    public static string Join<T>(char separator, IEnumerable<T> values) => Join<T>(Separator(separator), values);

    public static string Join(char separator, string[] value, int startIndex, int count) =>
        Join(Separator(separator), value, startIndex, count);

    static T Values<T>(T values)
    {
        if (Intrinsics.IsNull(values))
            Intrinsics.Raise("ArgumentNullException", "Value cannot be null. (Parameter 'values')");
        return values;
    }

    static string JoinEach<T>(string separator, IEnumerable<T> values)
    {
        using (IEnumerator<T> items = Values(values).GetEnumerator())
        {
            if (!items.MoveNext()) return "";
            T first = items.Current;
            string shown = Intrinsics.IsReference<T>() ? Intrinsics.Show(first) : null;
            if (!items.MoveNext()) return (Intrinsics.IsReference<T>() ? shown : Intrinsics.Show(first)) ?? "";
            var joiner = new Joiner(separator);
            joiner = Intrinsics.IsReference<T>() ? joiner.Add(shown) : joiner.Add(first);
            do
            {
                T item = items.Current;
                joiner = Intrinsics.IsReference<T>() ? joiner.Add(Intrinsics.Show(item)) : joiner.Add(item);
            }
            while (items.MoveNext());
            return joiner.Finish();
        }
    }

    // .NET passes a character as a span. The last one's string is kept here.
    static string lastSeparator;

    static string Separator(char c)
    {
        if (lastSeparator != null && lastSeparator[0] == c) return lastSeparator;
        lastSeparator = Runtime.NewUncountedText(1);
        Intrinsics.SetTextAt(lastSeparator, 0, c);
        return lastSeparator;
    }

    static string JoinShown<T>(string separator, T[] values, int count, int start = 0)
    {
        if (count == 1) return Intrinsics.Show(values[start]) ?? "";
        var joiner = new Joiner(separator);
        for (int i = 0; i < count; i++) joiner = joiner.Add(Intrinsics.Show(values[start + i]));
        return joiner.Finish();
    }

    // ---- Split ----

    public string[] Split(char separator, StringSplitOptions options = StringSplitOptions.None) =>
        Split(new Separators(Separator(separator)), options);

    public string[] Split(string separator, StringSplitOptions options = StringSplitOptions.None) =>
        Split(new Separators(separator ?? ""), options);

    public string[] Split(char separator, int count, StringSplitOptions options = StringSplitOptions.None) =>
        Split(new Separators(Separator(separator)), options, count);

    public string[] Split(string separator, int count, StringSplitOptions options = StringSplitOptions.None) =>
        Split(new Separators(separator ?? ""), options, count);

    public string[] Split(char[] separator, int count) => Split(separator, count, StringSplitOptions.None);

    public string[] Split(char[] separator, int count, StringSplitOptions options) =>
        Split(new Separators(set: separator), options, count);

    public string[] Split(string[] separator, int count, StringSplitOptions options) =>
        Split(new Separators(words: separator), options, count);

    public string[] Split(params char[] separator) => Split(separator, StringSplitOptions.None);

    public string[] Split(char[] separator, StringSplitOptions options) =>
        Split(new Separators(set: separator), options);

    public string[] Split(string[] separator, StringSplitOptions options) =>
        Split(new Separators(words: separator), options);

    string[] Split(Separators separators, StringSplitOptions options, int limit = int.MaxValue)
    {
        Require.NotNegative(limit, "count");
        if (limit == 0) return Array.Empty<string>();
        int count = 1;
        for (var cut = separators.Find(this, 0); cut.Start < Length && count < limit; count++)
            cut = separators.Find(this, cut.End);
        bool trims = (options & StringSplitOptions.TrimEntries) != 0;
        bool keepsEmpty = (options & StringSplitOptions.RemoveEmptyEntries) == 0;
        if (count == 1 && !keepsEmpty && (trims ? IsNullOrWhiteSpace(this) : Length == 0)) return Array.Empty<string>();
        var parts = new string[count];
        int kept = 0;
        for (int next = 0; next >= 0;)
        {
            int start = next;
            (int end, next) = separators.Find(this, start);
            if (end == Length) next = -1;
            // The last part takes the rest, from the first entry that would be kept.
            if (kept == limit - 1 && (keepsEmpty || limit == 1 || Trimmed(start, end, trims).Length > 0))
                (end, next) = (Length, -1);
            (start, int length) = Trimmed(start, end, trims);
            if (keepsEmpty || length > 0) parts[kept++] = Part(start, length);
        }
        return kept == count ? parts : Array.Resized(parts, kept);
    }

    (int Start, int Length) Trimmed(int start, int end, bool trims)
    {
        while (trims && start < end && char.IsWhiteSpace(this[start])) start++;
        while (trims && start < end && char.IsWhiteSpace(this[end - 1])) end--;
        return (start, end - start);
    }
}

// Where `Split` cuts: at `word`, at any of `words` or of `set`, or with none of them at white space.
internal readonly struct Separators(string word = null, string[] words = null, char[] set = null)
{
    // The first separator from `at` on, or else the end of the text.
    public (int Start, int End) Find(string text, int at)
    {
        while (at < text.Length && WidthAt(text, at) == 0) at++;
        return (at, at < text.Length ? at + WidthAt(text, at) : at);
    }

    int WidthAt(string text, int at)
    {
        if (word != null) return text.HasAt(at, word, false) ? word.Length : 0;
        if (set?.Length > 0) return Array.IndexOf(set, text[at]) >= 0 ? 1 : 0;
        if (!(words?.Length > 0)) return char.IsWhiteSpace(text[at]) ? 1 : 0;
        foreach (string each in words)
            if (each?.Length > 0 && text.HasAt(at, each, false)) return each.Length;
        return 0;
    }
}

// A joined string under way in the scratch buffer.
internal readonly struct Joiner
{
    readonly int mark;
    readonly string separator, next;

    public Joiner(string separator) : this(Runtime.Begin(), separator, null) { }

    Joiner(int mark, string separator, string next)
    {
        this.mark = mark;
        this.separator = separator;
        this.next = next;
    }

    public Joiner Add<T>(T value)
    {
        Runtime.AppendText(next);
        Intrinsics.Append(value);
        return new Joiner(mark, separator, separator);
    }

    public string Finish() => Runtime.End(mark);
}
