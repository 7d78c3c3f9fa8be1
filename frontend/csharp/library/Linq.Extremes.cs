// `Min`, `Max`, `MinBy` and `MaxBy`. Nulls are left out, and the first of equals wins.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    enum Extreme { Least, Greatest }

    public static int Min(this IEnumerable<int> source) => BestNumber(source, Extreme.Least);
    public static int? Min(this IEnumerable<int?> source) => BestNumber(source, Extreme.Least);
    public static long Min(this IEnumerable<long> source) => BestNumber(source, Extreme.Least);
    public static long? Min(this IEnumerable<long?> source) => BestNumber(source, Extreme.Least);
    public static float Min(this IEnumerable<float> source) => BestNumber(source, Extreme.Least);
    public static float? Min(this IEnumerable<float?> source) => BestNumber(source, Extreme.Least);
    public static double Min(this IEnumerable<double> source) => BestNumber(source, Extreme.Least);
    public static double? Min(this IEnumerable<double?> source) => BestNumber(source, Extreme.Least);
    public static decimal Min(this IEnumerable<decimal> source) => BestNumber(source, Extreme.Least);
    public static decimal? Min(this IEnumerable<decimal?> source) => BestNumber(source, Extreme.Least);
    public static TSource Min<TSource>(this IEnumerable<TSource> source) => BestItem(source, null, Extreme.Least);

    public static int Min<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector) =>
        BestNumber(source, selector, Extreme.Least);

    public static int? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, int?> selector) =>
        BestNumber(source, selector, Extreme.Least);

    public static long Min<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector) =>
        BestNumber(source, selector, Extreme.Least);

    public static long? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, long?> selector) =>
        BestNumber(source, selector, Extreme.Least);

    public static float Min<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) =>
        BestNumber(source, selector, Extreme.Least);

    public static float? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, float?> selector) =>
        BestNumber(source, selector, Extreme.Least);

    public static double Min<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector) =>
        BestNumber(source, selector, Extreme.Least);

    public static double? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, double?> selector) =>
        BestNumber(source, selector, Extreme.Least);

    public static decimal Min<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) =>
        BestNumber(source, selector, Extreme.Least);

    public static decimal? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal?> selector) =>
        BestNumber(source, selector, Extreme.Least);

    public static TSource Min<TSource>(this IEnumerable<TSource> source, IComparer<TSource> comparer) =>
        BestItem(source, comparer, Extreme.Least);

    public static TResult Min<TSource, TResult>(this IEnumerable<TSource> source, Func<TSource, TResult> selector) =>
        BestResult(source, selector, new Contest<TResult>(Extreme.Least, null, false));

    public static TSource MinBy<TSource, TKey>(this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        BestByKey(source, keySelector, null, Extreme.Least);

    public static TSource MinBy<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer) =>
        BestByKey(source, keySelector, comparer, Extreme.Least);

    public static int Max(this IEnumerable<int> source) => BestNumber(source, Extreme.Greatest);
    public static int? Max(this IEnumerable<int?> source) => BestNumber(source, Extreme.Greatest);
    public static long Max(this IEnumerable<long> source) => BestNumber(source, Extreme.Greatest);
    public static long? Max(this IEnumerable<long?> source) => BestNumber(source, Extreme.Greatest);
    public static float Max(this IEnumerable<float> source) => BestNumber(source, Extreme.Greatest);
    public static float? Max(this IEnumerable<float?> source) => BestNumber(source, Extreme.Greatest);
    public static double Max(this IEnumerable<double> source) => BestNumber(source, Extreme.Greatest);
    public static double? Max(this IEnumerable<double?> source) => BestNumber(source, Extreme.Greatest);
    public static decimal Max(this IEnumerable<decimal> source) => BestNumber(source, Extreme.Greatest);
    public static decimal? Max(this IEnumerable<decimal?> source) => BestNumber(source, Extreme.Greatest);
    public static TSource Max<TSource>(this IEnumerable<TSource> source) => BestItem(source, null, Extreme.Greatest);

    public static int Max<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector) =>
        BestNumber(source, selector, Extreme.Greatest);

    public static int? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, int?> selector) =>
        BestNumber(source, selector, Extreme.Greatest);

    public static long Max<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector) =>
        BestNumber(source, selector, Extreme.Greatest);

    public static long? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, long?> selector) =>
        BestNumber(source, selector, Extreme.Greatest);

    public static float Max<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) =>
        BestNumber(source, selector, Extreme.Greatest);

    public static float? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, float?> selector) =>
        BestNumber(source, selector, Extreme.Greatest);

    public static double Max<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector) =>
        BestNumber(source, selector, Extreme.Greatest);

    public static double? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, double?> selector) =>
        BestNumber(source, selector, Extreme.Greatest);

    public static decimal Max<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) =>
        BestNumber(source, selector, Extreme.Greatest);

    public static decimal? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal?> selector) =>
        BestNumber(source, selector, Extreme.Greatest);

    public static TSource Max<TSource>(this IEnumerable<TSource> source, IComparer<TSource> comparer) =>
        BestItem(source, comparer, Extreme.Greatest);

    public static TResult Max<TSource, TResult>(this IEnumerable<TSource> source, Func<TSource, TResult> selector) =>
        BestResult(source, selector, new Contest<TResult>(Extreme.Greatest, null, false));

    public static TSource MaxBy<TSource, TKey>(this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        BestByKey(source, keySelector, null, Extreme.Greatest);

    public static TSource MaxBy<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer) =>
        BestByKey(source, keySelector, comparer, Extreme.Greatest);

    static T BestNumber<T>(IEnumerable<T> source, Extreme wanted) =>
        BestOf(source, !Intrinsics.IsNull(default(T)), new Contest<T>(wanted, null, true));

    static T BestNumber<S, T>(IEnumerable<S> source, Func<S, T> selector, Extreme wanted) =>
        BestResult(source, selector, new Contest<T>(wanted, null, true));

    static T BestItem<T>(IEnumerable<T> source, IComparer<T> comparer, Extreme wanted) =>
        BestOf(source, Ranking<T>.IsInteger && Ranking<T>.IsNatural(comparer), new Contest<T>(wanted, comparer, false));

    static T BestOf<T>(IEnumerable<T> source, bool inPlace, Contest<T> contest)
    {
        Check.Source(source);
        foreach (T item in new Scan<T>(source, inPlace))
            if (contest.Enter(item) && contest.IsOver) break;
        return Winner(contest.Leader);
    }

    static T BestResult<S, T>(IEnumerable<S> source, Func<S, T> selector, Contest<T> contest)
    {
        Check.Selector(source, selector);
        foreach (S item in source)
            if (contest.Enter(selector(item)) && contest.IsOver) break;
        return Winner(contest.Leader);
    }

    // If every key is null, the first item wins.
    static T BestByKey<T, K>(IEnumerable<T> source, Func<T, K> keySelector, IComparer<K> comparer, Extreme wanted)
    {
        Check.KeySelector(source, keySelector);
        var contest = new Contest<K>(wanted, comparer, false);
        Maybe<T> best = default;
        foreach (T item in source)
            if (contest.Enter(keySelector(item)) || !best.Exists) best = new Maybe<T>(item);
        return Winner(best);
    }

    // An empty sequence gives null if its type has one.
    static T Winner<T>(Maybe<T> best) => Intrinsics.IsNull(default(T)) ? best.Value : Element(best);

    struct Contest<T>(Extreme wanted, IComparer<T> comparer, bool isNumeric)
    {
        public Maybe<T> Leader;

        // Nothing is less than NaN, so the overloads for numbers read no further.
        public bool IsOver => isNumeric && wanted == Extreme.Least && Leader.Value is double.NaN or float.NaN;

        // Whether `value` takes the lead.
        public bool Enter(T value)
        {
            if (Intrinsics.IsNull(value)) return false;
            if (Leader.Exists)
            {
                int order = Sequence.Compare(comparer, value, Leader.Value);
                if (wanted == Extreme.Least ? order >= 0 : order <= 0) return false;
            }
            Leader = new Maybe<T>(value);
            return true;
        }
    }
}
