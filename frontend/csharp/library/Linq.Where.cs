// `Where`, alone and fused with a `Select`.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TSource> Where<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate)
    {
        Check.Predicate(source, predicate);
        if (source is Query<TSource> query) return query.ThenWhere(predicate);
        if (source is TSource[] array)
            return array.Length == 0 ? Empty<TSource>() : new WhereArray<TSource>(array, predicate);
        if (source is List<TSource> list) return new WhereList<TSource>(list, predicate);
        return new WhereSequence<TSource>(source, predicate);
    }

    public static IEnumerable<TSource> Where<TSource>(
        this IEnumerable<TSource> source, Func<TSource, int, bool> predicate)
    {
        Check.Predicate(source, predicate);
        return Probe.IsEmptyArray(source) ? Empty<TSource>() : WhereIndexed(source, predicate);
    }

    static IEnumerable<T> WhereIndexed<T>(IEnumerable<T> source, Func<T, int, bool> predicate)
    {
        int index = 0;
        foreach (T item in source)
            if (predicate(item, checked(index++))) yield return item;
    }
}

internal sealed class WhereArray<T>(T[] source, Func<T, bool> predicate)
    : StagedArray<T, T, Filter<T>>(source, new(predicate))
{
    protected override Query<T> Fresh() => new WhereArray<T>(Source, Stage.Predicate);

    public override Query<T> ThenWhere(Func<T, bool> next) =>
        new WhereArray<T>(Source, Fuse.Both(Stage.Predicate, next));

    public override Query<R> ThenSelect<R>(Func<T, R> next) =>
        new WhereSelectArray<T, R>(Source, Stage.Predicate, next);
}

internal sealed class WhereList<T>(List<T> source, Func<T, bool> predicate)
    : StagedList<T, T, Filter<T>>(source, new(predicate))
{
    protected override Query<T> Fresh() => new WhereList<T>(Source, Stage.Predicate);

    public override Query<T> ThenWhere(Func<T, bool> next) =>
        new WhereList<T>(Source, Fuse.Both(Stage.Predicate, next));

    public override Query<R> ThenSelect<R>(Func<T, R> next) =>
        new WhereSelectList<T, R>(Source, Stage.Predicate, next);

    // Unlike the other shortcuts, this one notices a change to the list.
    public override bool Has(T value)
    {
        foreach (T item in Source)
            if (Stage.Keeps(item) && Intrinsics.Equal(item, value)) return true;
        return false;
    }
}

internal sealed class WhereSequence<T>(IEnumerable<T> source, Func<T, bool> predicate)
    : StagedSequence<T, T, Filter<T>>(source, new(predicate))
{
    protected override Query<T> Fresh() => new WhereSequence<T>(Source, Stage.Predicate);

    public override Query<T> ThenWhere(Func<T, bool> next) =>
        new WhereSequence<T>(Source, Fuse.Both(Stage.Predicate, next));

    public override Query<R> ThenSelect<R>(Func<T, R> next) =>
        new WhereSelectSequence<T, R>(Source, Stage.Predicate, next);
}

internal sealed class WhereSelectArray<S, T>(S[] source, Func<S, bool> predicate, Func<S, T> selector)
    : StagedArray<S, T, FilteredProjection<S, T>>(source, new(predicate, selector))
{
    protected override Query<T> Fresh() => new WhereSelectArray<S, T>(Source, Stage.Predicate, Stage.Selector);

    public override Query<R> ThenSelect<R>(Func<T, R> next) =>
        new WhereSelectArray<S, R>(Source, Stage.Predicate, Fuse.Compose(Stage.Selector, next));
}

internal sealed class WhereSelectList<S, T>(List<S> source, Func<S, bool> predicate, Func<S, T> selector)
    : StagedList<S, T, FilteredProjection<S, T>>(source, new(predicate, selector))
{
    protected override Query<T> Fresh() => new WhereSelectList<S, T>(Source, Stage.Predicate, Stage.Selector);

    public override Query<R> ThenSelect<R>(Func<T, R> next) =>
        new WhereSelectList<S, R>(Source, Stage.Predicate, Fuse.Compose(Stage.Selector, next));
}

internal sealed class WhereSelectSequence<S, T>(IEnumerable<S> source, Func<S, bool> predicate, Func<S, T> selector)
    : StagedSequence<S, T, FilteredProjection<S, T>>(source, new(predicate, selector))
{
    protected override Query<T> Fresh() => new WhereSelectSequence<S, T>(Source, Stage.Predicate, Stage.Selector);

    public override Query<R> ThenSelect<R>(Func<T, R> next) =>
        new WhereSelectSequence<S, R>(Source, Stage.Predicate, Fuse.Compose(Stage.Selector, next));
}
