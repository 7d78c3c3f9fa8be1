// `Sum` and `Average`, for each type of number. Nulls are left out.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    public static int Sum(this IEnumerable<int> source) => AddUp(source, new IntTotal()).Sum;
    public static int? Sum(this IEnumerable<int?> source) => AddUp(source, new IntTotal()).Sum;
    public static long Sum(this IEnumerable<long> source) => AddUp(source, new LongTotal()).Sum;
    public static long? Sum(this IEnumerable<long?> source) => AddUp(source, new LongTotal()).Sum;
    public static float Sum(this IEnumerable<float> source) => (float)AddUp(source, new RealTotal()).Sum;
    public static float? Sum(this IEnumerable<float?> source) => (float)AddUp(source, new RealTotal()).Sum;
    public static double Sum(this IEnumerable<double> source) => AddUp(source, new RealTotal()).Sum;
    public static double? Sum(this IEnumerable<double?> source) => AddUp(source, new RealTotal()).Sum;
    public static decimal Sum(this IEnumerable<decimal> source) => AddUp(source, new DecimalTotal()).Sum;
    public static decimal? Sum(this IEnumerable<decimal?> source) => AddUp(source, new DecimalTotal()).Sum;

    public static int Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector) =>
        AddUp(source, selector, new IntTotal()).Sum;

    public static int? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, int?> selector) =>
        AddUp(source, selector, new IntTotal()).Sum;

    public static long Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector) =>
        AddUp(source, selector, new LongTotal()).Sum;

    public static long? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, long?> selector) =>
        AddUp(source, selector, new LongTotal()).Sum;

    public static float Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) =>
        (float)AddUp(source, selector, new RealTotal()).Sum;

    public static float? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, float?> selector) =>
        (float)AddUp(source, selector, new RealTotal()).Sum;

    public static double Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector) =>
        AddUp(source, selector, new RealTotal()).Sum;

    public static double? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, double?> selector) =>
        AddUp(source, selector, new RealTotal()).Sum;

    public static decimal Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) =>
        AddUp(source, selector, new DecimalTotal()).Sum;

    public static decimal? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal?> selector) =>
        AddUp(source, selector, new DecimalTotal()).Sum;

    public static double Average(this IEnumerable<int> source) => Defined(AddUp(source, new LongTotal()).Mean);
    public static double? Average(this IEnumerable<int?> source) => AddUp(source, new LongTotal()).Mean;
    public static double Average(this IEnumerable<long> source) => Defined(AddUp(source, new LongTotal()).Mean);
    public static double? Average(this IEnumerable<long?> source) => AddUp(source, new LongTotal()).Mean;

    public static float Average(this IEnumerable<float> source) =>
        (float)Defined(AddUp(source, RealTotal.ForMeanOf(source)).Mean);

    public static float? Average(this IEnumerable<float?> source) => (float?)AddUp(source, RealTotal.ForMean).Mean;

    public static double Average(this IEnumerable<double> source) =>
        Defined(AddUp(source, RealTotal.ForMeanOf(source)).Mean);

    public static double? Average(this IEnumerable<double?> source) => AddUp(source, RealTotal.ForMean).Mean;
    public static decimal Average(this IEnumerable<decimal> source) => Defined(AddUp(source, new DecimalTotal()).Mean);
    public static decimal? Average(this IEnumerable<decimal?> source) => AddUp(source, new DecimalTotal()).Mean;

    public static double Average<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector) =>
        Defined(AddUp(source, selector, new LongTotal()).Mean);

    public static double? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, int?> selector) =>
        AddUp(source, selector, new LongTotal()).Mean;

    public static double Average<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector) =>
        Defined(AddUp(source, selector, new LongTotal()).Mean);

    public static double? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, long?> selector) =>
        AddUp(source, selector, new LongTotal()).Mean;

    public static float Average<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) =>
        (float)Defined(AddUp(source, selector, RealTotal.ForMean).Mean);

    public static float? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, float?> selector) =>
        (float?)AddUp(source, selector, RealTotal.ForMean).Mean;

    public static double Average<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector) =>
        Defined(AddUp(source, selector, RealTotal.ForMean).Mean);

    public static double? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, double?> selector) =>
        AddUp(source, selector, RealTotal.ForMean).Mean;

    public static decimal Average<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) =>
        Defined(AddUp(source, selector, new DecimalTotal()).Mean);

    public static decimal? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal?> selector) =>
        AddUp(source, selector, new DecimalTotal()).Mean;

    static TTotal AddUp<T, TTotal>(IEnumerable<T> source, TTotal total) where TTotal : struct, ITotal<T>
    {
        Check.Source(source);
        foreach (T item in new Scan<T>(source, inPlace: !Intrinsics.IsNull(default(T)))) total.Add(item);
        return total;
    }

    static TTotal AddUp<S, T, TTotal>(IEnumerable<S> source, Func<S, T> selector, TTotal total)
        where TTotal : struct, ITotal<T>
    {
        Check.Selector(source, selector);
        foreach (S item in source) total.Add(selector(item));
        return total;
    }

    static T Defined<T>(T? mean) where T : struct
    {
        if (mean == null) Fail.NoElements();
        return mean.GetValueOrDefault();
    }
}

internal interface ITotal<T> { void Add(T value); }

internal struct IntTotal : ITotal<int>, ITotal<int?>
{
    public int Sum;

    public void Add(int value) => Sum = checked(Sum + value);
    public void Add(int? value) => Add(value ?? 0);
}

internal struct LongTotal : ITotal<int>, ITotal<int?>, ITotal<long>, ITotal<long?>
{
    public long Sum;
    long count;

    public double? Mean => count == 0 ? null : (double)Sum / count;

    public void Add(int value) => Add((long)value);
    public void Add(int? value) => Add((long?)value);

    public void Add(long value)
    {
        Sum = checked(Sum + value);
        count++;
    }

    public void Add(long? value)
    {
        if (value is long number) Add(number);
    }
}

// Floats are added as doubles too.
internal struct RealTotal : ITotal<float>, ITotal<float?>, ITotal<double>, ITotal<double?>
{
    public double Sum;
    long count;

    // The mean of negative zeros is negative, unless they are read in place.
    public static RealTotal ForMean => new RealTotal { Sum = -0.0 };
    public static RealTotal ForMeanOf<T>(IEnumerable<T> source) =>
        Scan<T>.IsStored(source, out _, out _) ? default : ForMean;

    public double? Mean => count == 0 ? null : Sum / count;

    public void Add(float value) => Add((double)value);
    public void Add(float? value) => Add((double?)value);

    public void Add(double value)
    {
        Sum += value;
        count++;
    }

    public void Add(double? value)
    {
        if (value is double number) Add(number);
    }
}

internal struct DecimalTotal : ITotal<decimal>, ITotal<decimal?>
{
    public decimal Sum;
    long count;

    public decimal? Mean => count == 0 ? null : Sum / count;

    public void Add(decimal value)
    {
        Sum += value;
        count++;
    }

    public void Add(decimal? value)
    {
        if (value is decimal number) Add(number);
    }
}
