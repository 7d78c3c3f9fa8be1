// Strings: putting them together and taking them apart.
using System.Collections.Generic;
using System.Globalization;

namespace System;

public enum StringSplitOptions { None, RemoveEmptyEntries, TrimEntries }

public partial class String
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
    public static string Concat<T>(T[] values) => Join("", values);
    public static string Concat<T>(List<T> values) => Join("", values);
    public static string Concat<T>(HashSet<T> values) => Join("", values);
    public static string Concat<T>(Queue<T> values) => Join("", values);
    public static string Concat<T>(Stack<T> values) => Join("", values);
    public static string Concat<K, V>(Dictionary<K, V> values) => Join("", values);
    public static string Concat<K, V>(KeyCollection<K, V> values) => Join("", values);
    public static string Concat<K, V>(ValueCollection<K, V> values) => Join("", values);

    public static string Format(string format, object arg0) => Expand(format, new FormatArguments(1, arg0));

    public static string Format(string format, object arg0, object arg1) =>
        Expand(format, new FormatArguments(2, arg0, arg1));

    public static string Format(string format, object arg0, object arg1, object arg2) =>
        Expand(format, new FormatArguments(3, arg0, arg1, arg2));

    public static string Format(string format, params object[] args) => Expand(format, new FormatArguments(args));

    public static string Format(CultureInfo provider, string format, params object[] args) => Format(format, args);

    internal static string FinishFormat(int mark) => Runtime.End(mark);

    static string Expand(string format, FormatArguments arguments) =>
        Runtime.End(CompositeFormat.Append(format, arguments));

    // ---- Join. Each collection has an overload in place of .NET's one for IEnumerable<T>. ----

    public static string Join(string separator, params string[] value) => JoinShown(separator, value, value.Length);
    public static string Join(string separator, params object[] values) => JoinShown(separator, values, values.Length);
    public static string Join(string separator, List<string> values) =>
        JoinShown(separator, values.Items, values.Count);

    public static string Join(string separator, string[] value, int startIndex, int count)
    {
        Require.Range(startIndex, count, value.Length);
        return JoinShown(separator, value, count, startIndex);
    }

    public static string Join<T>(string separator, T[] values)
    {
        if (Intrinsics.IsReference<T>() || values.Length == 0) return JoinShown(separator, values, values.Length);
        var joiner = new Joiner(separator);
        for (var items = new ArrayEnumerator<T>(values); items.MoveNext();) joiner = joiner.Add(items.Current);
        return joiner.Finish();
    }

    public static string Join<T>(string separator, List<T> values)
    {
        var joiner = new Joiner(separator);
        for (var items = new ListEnumerator<T>(values); items.MoveNext();) joiner = joiner.Add(items.Current);
        return joiner.Finish();
    }

    public static string Join<T>(string separator, HashSet<T> values)
    {
        var joiner = Joiner.Over<T>(values.Count, separator);
        foreach (var value in values) joiner = joiner.Add(value);
        return joiner.Finish();
    }

    public static string Join<T>(string separator, Queue<T> values)
    {
        var joiner = Joiner.Over<T>(values.Count, separator);
        foreach (var value in values) joiner = joiner.Add(value);
        return joiner.Finish();
    }

    public static string Join<T>(string separator, Stack<T> values)
    {
        var joiner = Joiner.Over<T>(values.Count, separator);
        foreach (var value in values) joiner = joiner.Add(value);
        return joiner.Finish();
    }

    public static string Join<K, V>(string separator, Dictionary<K, V> values)
    {
        var joiner = Joiner.Over<KeyValuePair<K, V>>(values.Count, separator, boxesPairs: true);
        foreach (var value in values) joiner = joiner.Add(value);
        return joiner.Finish();
    }

    public static string Join<K, V>(string separator, KeyCollection<K, V> values)
    {
        var joiner = Joiner.Over<K>(values.Count, separator);
        foreach (var value in values) joiner = joiner.Add(value);
        return joiner.Finish();
    }

    public static string Join<K, V>(string separator, ValueCollection<K, V> values)
    {
        var joiner = Joiner.Over<V>(values.Count, separator);
        foreach (var value in values) joiner = joiner.Add(value);
        return joiner.Finish();
    }

    public static string Join(char separator, params string[] value) => Join(Separator(separator), value);
    public static string Join(char separator, params object[] values) => Join(Separator(separator), values);
    public static string Join(char separator, List<string> values) => Join(Separator(separator), values);
    public static string Join(char separator, string[] value, int startIndex, int count) =>
        Join(Separator(separator), value, startIndex, count);

    public static string Join<T>(char separator, T[] values) => Join(Separator(separator), values);
    public static string Join<T>(char separator, List<T> values) => Join(Separator(separator), values);
    public static string Join<T>(char separator, HashSet<T> values) => Join(Separator(separator), values);
    public static string Join<T>(char separator, Queue<T> values) => Join(Separator(separator), values);
    public static string Join<T>(char separator, Stack<T> values) => Join(Separator(separator), values);
    public static string Join<K, V>(char separator, Dictionary<K, V> values) => Join(Separator(separator), values);
    public static string Join<K, V>(char separator, KeyCollection<K, V> values) => Join(Separator(separator), values);
    public static string Join<K, V>(char separator, ValueCollection<K, V> values) => Join(Separator(separator), values);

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

    public string[] Split(char separator, int count) =>
        Split(new Separators(Separator(separator)), StringSplitOptions.None, count);

    public string[] Split(params char[] separator) => Split(separator, StringSplitOptions.None);

    public string[] Split(char[] separator, StringSplitOptions options) =>
        Split(new Separators(set: separator), options);

    public string[] Split(string[] separator, StringSplitOptions options) =>
        Split(new Separators(words: separator), options);

    string[] Split(Separators separators, StringSplitOptions options, int limit = int.MaxValue)
    {
        int count = Math.Min(1, limit);
        for (var cut = separators.Find(this, 0); cut.Start < Length && count < limit; count++)
            cut = separators.Find(this, cut.End);
        var parts = new string[count];
        bool trims = (options & StringSplitOptions.TrimEntries) != 0;
        bool keepsEmpty = (options & StringSplitOptions.RemoveEmptyEntries) == 0;
        int kept = 0;
        for (int i = 0, next = 0; i < count; i++)
        {
            int start = next, end = Length;
            if (i < count - 1) (end, next) = separators.Find(this, start);
            while (trims && start < end && char.IsWhiteSpace(this[start])) start++;
            while (trims && start < end && char.IsWhiteSpace(this[end - 1])) end--;
            if (keepsEmpty || start < end) parts[kept++] = Substring(start, end - start);
        }
        return kept == count ? parts : Array.Slice(parts, 0, kept);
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

    // Allocates the enumerator that .NET needs for a collection that it sees only as an IEnumerable<T>.
    public static Joiner Over<T>(int count, string separator, bool boxesPairs = false)
    {
        if (count > 0 && boxesPairs) _ = new ListEnumerator<(T, int)>(null);
        else if (count > 0) _ = new ListEnumerator<T>(null);
        return new Joiner(separator);
    }

    public Joiner Add<T>(T value)
    {
        Runtime.AppendText(next);
        Intrinsics.Append(value);
        return new Joiner(mark, separator, separator);
    }

    public string Finish() => Runtime.End(mark);
}
