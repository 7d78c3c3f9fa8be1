// `Select`, with a query for each kind of source, and `Index`.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TResult> Select<TSource, TResult>(
        this IEnumerable<TSource> source, Func<TSource, TResult> selector)
    {
        Check.Selector(source, selector);
        if (source is Query<TSource> query) return query.ThenSelect(selector);
        if (source is TSource[] array)
            return array.Length == 0 ? Empty<TResult>() : new SelectArray<TSource, TResult>(array, selector);
        if (source is List<TSource> list) return new SelectList<TSource, TResult>(list, selector);
        if (source is IList<TSource> indexed) return new SelectIndexed<TSource, TResult>(indexed, selector);
        return new SelectSequence<TSource, TResult>(source, selector);
    }

    public static IEnumerable<TResult> Select<TSource, TResult>(
        this IEnumerable<TSource> source, Func<TSource, int, TResult> selector)
    {
        Check.Selector(source, selector);
        return Probe.IsEmptyArray(source) ? Empty<TResult>() : SelectWithIndex(source, selector);
    }

    public static IEnumerable<(int Index, TSource Item)> Index<TSource>(this IEnumerable<TSource> source)
    {
        Check.Source(source);
        return Probe.IsEmptyArray(source) ? Empty<(int, TSource)>() : PairWithIndex(source);
    }

    static IEnumerable<R> SelectWithIndex<T, R>(IEnumerable<T> source, Func<T, int, R> selector)
    {
        int index = 0;
        foreach (T item in source) yield return selector(item, checked(index++));
    }

    static IEnumerable<(int, T)> PairWithIndex<T>(IEnumerable<T> source)
    {
        int index = 0;
        foreach (T item in source) yield return (checked(index++), item);
    }
}

internal sealed class SelectArray<S, T>(S[] source, Func<S, T> selector)
    : StagedArray<S, T, Projection<S, T>>(source, new(selector))
{
    protected override Query<T> Fresh() => new SelectArray<S, T>(Source, Stage.Selector);
    public override int KnownCount() => Length;
    public override Maybe<T> FindAt(int index) => MapAt(index);
    public override T[] MakeArray() => MapAll();

    public override Query<R> ThenSelect<R>(Func<T, R> next) =>
        new SelectArray<S, R>(Source, Fuse.Compose(Stage.Selector, next));

    public override Query<T> ThenSlice(Window window) =>
        window.Start >= Length                        ? null
        : window.Start == 0 && window.Count >= Length ? this
                                                      : new SelectListSlice<S, T>(Source, Stage.Selector, window);
}

internal sealed class SelectList<S, T>(List<S> source, Func<S, T> selector)
    : StagedList<S, T, Projection<S, T>>(source, new(selector))
{
    protected override Query<T> Fresh() => new SelectList<S, T>(Source, Stage.Selector);
    public override Query<T> ThenSlice(Window window) => new SelectListSlice<S, T>(Source, Stage.Selector, window);
    public override int KnownCount() => Length;
    public override Maybe<T> FindAt(int index) => MapAt(index);
    public override T[] MakeArray() => MapAll();

    public override Query<R> ThenSelect<R>(Func<T, R> next) =>
        new SelectList<S, R>(Source, Fuse.Compose(Stage.Selector, next));

    // These two go through the indexer, which fails if the selector shortens the list.

    public override int CountAll()
    {
        int count = Length;
        for (int i = 0; i < count; i++) Stage.Map(Source[i]);
        return count;
    }

    public override bool Has(T value)
    {
        for (int i = 0, count = Length; i < count; i++)
            if (Intrinsics.Equal(Stage.Map(Source[i]), value)) return true;
        return false;
    }
}

internal sealed class SelectSequence<S, T>(IEnumerable<S> source, Func<S, T> selector)
    : StagedSequence<S, T, Projection<S, T>>(source, new(selector))
{
    protected override Query<T> Fresh() => new SelectSequence<S, T>(Source, Stage.Selector);
    public override bool Has(T value) => Walk.Has(this, value);

    public override Query<R> ThenSelect<R>(Func<T, R> next) =>
        new SelectSequence<S, R>(Source, Fuse.Compose(Stage.Selector, next));

    // Does not read the items that it passes.
    public override Maybe<T> FindAt(int index)
    {
        if (index < 0) return default;
        using IEnumerator<S> items = Source.GetEnumerator();
        return Walk.Next(items, index).Map(Stage.Selector);
    }
}

// Over a query, whose shortcuts it passes on.
internal sealed class SelectQuery<S, T>(Query<S> source, Func<S, T> selector)
    : StagedSequence<S, T, Projection<S, T>>(source, new(selector))
{
    Query<S> Inner => (Query<S>)Source;

    protected override Query<T> Fresh() => new SelectQuery<S, T>(Inner, Stage.Selector);
    public override int KnownCount() => Inner.KnownCount();
    public override bool Has(T value) => Walk.Has(this, value);
    public override Maybe<T> FindFirst() => Inner.FindFirst().Map(Stage.Selector);
    public override Maybe<T> FindLast() => Inner.FindLast().Map(Stage.Selector);
    public override Maybe<T> FindAt(int index) => Inner.FindAt(index).Map(Stage.Selector);

    public override Query<R> ThenSelect<R>(Func<T, R> next) =>
        new SelectQuery<S, R>(Inner, Fuse.Compose(Stage.Selector, next));

    public override Query<T> ThenSlice(Window window) =>
        Inner.ThenSlice(window) is Query<S> slice ? new SelectQuery<S, T>(slice, Stage.Selector) : null;

    public override T[] MakeArray() => Inner.KnownCount() == 0 ? Array.Empty<T>() : base.MakeArray();
}

// Over any other `IList`, which it enumerates, though its shortcuts use the indexer.
internal sealed class SelectIndexed<S, T>(IList<S> source, Func<S, T> selector) : IndexedQuery<T>
{
    IEnumerator<S> input;

    protected override int Length => source.Count;
    protected override T At(int index) => selector(source[index]);
    protected override Query<T> Fresh() => new SelectIndexed<S, T>(source, selector);
    public override Query<T> ThenSlice(Window window) => new SelectListSlice<S, T>(source, selector, window);

    public override Query<R> ThenSelect<R>(Func<T, R> next) =>
        new SelectIndexed<S, R>(source, Fuse.Compose(selector, next));

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        input ??= source.GetEnumerator();
        return input.MoveNext() ? Give(selector(input.Current)) : Finish();
    }

    public override void Dispose()
    {
        Release(ref input);
        base.Dispose();
    }
}
