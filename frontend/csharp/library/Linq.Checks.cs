// LINQ's checks and failures. The messages are constants, so that no code to build an exception is compiled.
using System.Collections.Generic;

namespace System.Linq;

internal static class Check
{
    const string Null = "ArgumentNullException", IsNull = "Value cannot be null. (Parameter '";

    public static void Source<T>(T source)
    {
        if (Intrinsics.IsNull(source)) Intrinsics.Raise(Null, IsNull + "source')");
    }

    public static void Predicate<T, TPredicate>(IEnumerable<T> source, TPredicate predicate)
    {
        Source(source);
        if (Intrinsics.IsNull(predicate)) Intrinsics.Raise(Null, IsNull + "predicate')");
    }

    public static void Selector<T, TSelector>(IEnumerable<T> source, TSelector selector)
    {
        Source(source);
        if (Intrinsics.IsNull(selector)) Intrinsics.Raise(Null, IsNull + "selector')");
    }

    public static void KeySelector<T, TKey>(IEnumerable<T> source, Func<T, TKey> keySelector)
    {
        Source(source);
        if (keySelector == null) Intrinsics.Raise(Null, IsNull + "keySelector')");
    }

    public static void ElementSelector<T, TElement>(Func<T, TElement> elementSelector)
    {
        if (elementSelector == null) Intrinsics.Raise(Null, IsNull + "elementSelector')");
    }

    public static void ResultSelector<TSelector>(TSelector resultSelector)
    {
        if (Intrinsics.IsNull(resultSelector)) Intrinsics.Raise(Null, IsNull + "resultSelector')");
    }

    public static void Flattening<T, TParts, TResults>(IEnumerable<T> source, TParts parts, TResults results)
    {
        Source(source);
        if (Intrinsics.IsNull(parts)) Intrinsics.Raise(Null, IsNull + "collectionSelector')");
        ResultSelector(results);
    }

    public static void Folder<TFunc>(TFunc func)
    {
        if (Intrinsics.IsNull(func)) Intrinsics.Raise(Null, IsNull + "func')");
    }

    public static void Both<TFirst, TSecond>(IEnumerable<TFirst> first, IEnumerable<TSecond> second)
    {
        if (first == null) Intrinsics.Raise(Null, IsNull + "first')");
        if (second == null) Intrinsics.Raise(Null, IsNull + "second')");
    }

    public static void Join<O, I, K, TSelector>(
        IEnumerable<O> outer, IEnumerable<I> inner, Func<O, K> outerKey, Func<I, K> innerKey, TSelector resultSelector)
    {
        if (outer == null) Intrinsics.Raise(Null, IsNull + "outer')");
        if (inner == null) Intrinsics.Raise(Null, IsNull + "inner')");
        if (outerKey == null) Intrinsics.Raise(Null, IsNull + "outerKeySelector')");
        if (innerKey == null) Intrinsics.Raise(Null, IsNull + "innerKeySelector')");
        ResultSelector(resultSelector);
    }
}

internal static class Fail
{
    const string Invalid = "InvalidOperationException", Outside = "ArgumentOutOfRangeException";
    const string OutOfRange = "Specified argument was out of the range of valid values. (Parameter '";

    public static void NoElements() => Intrinsics.Raise(Invalid, "Sequence contains no elements");
    public static void NoMatch() => Intrinsics.Raise(Invalid, "Sequence contains no matching element");
    public static void ManyElements() => Intrinsics.Raise(Invalid, "Sequence contains more than one element");
    public static void ManyMatches() => Intrinsics.Raise(Invalid, "Sequence contains more than one matching element");
    public static void BadIndex() => Intrinsics.Raise(Outside, OutOfRange + "index')");
    public static void BadCount() => Intrinsics.Raise(Outside, OutOfRange + "count')");
    public static void BadSize() => Intrinsics.Raise(Outside, OutOfRange + "size')");

    public static void NotSupported() =>
        Intrinsics.Raise("NotSupportedException", "Specified method is not supported.");
}
