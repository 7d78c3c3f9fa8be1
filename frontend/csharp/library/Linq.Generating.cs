// Sequences that have no source.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TResult> Empty<TResult>() => Array.Empty<TResult>();

    public static IEnumerable<int> Range(int start, int count)
    {
        if (count < 0 || (long)start + count - 1 > int.MaxValue) Fail.BadCount();
        return count == 0 ? Empty<int>() : new RangeQuery(start, count);
    }

    public static IEnumerable<TResult> Repeat<TResult>(TResult element, int count)
    {
        if (count < 0) Fail.BadCount();
        return count == 0 ? Empty<TResult>() : new RepeatQuery<TResult>(element, count);
    }
}

internal sealed class RangeQuery(int start, int count) : ListQuery<int>
{
    protected override int Length => count;
    protected override int At(int index) => start + index;
    protected override int Search(int value) => (uint)(value - start) < (uint)count ? value - start : -1;
    protected override Query<int> Fresh() => new RangeQuery(start, count);
    public override bool MoveNext() => IsRunning && Position < count ? Give(start + Position++) : Finish();
    public override Query<R> ThenSelect<R>(Func<int, R> next) => new SelectRange<R>(start, count, next);

    public override Query<int> ThenSlice(Window window)
    {
        int left = window.CountIn(count);
        return left == 0 ? null : left == count ? this : new RangeQuery(start + window.Start, left);
    }
}

internal sealed class SelectRange<T>(int start, int count, Func<int, T> selector) : IndexedQuery<T>
{
    protected override int Length => count;
    protected override T At(int index) => selector(start + index);
    protected override Query<T> Fresh() => new SelectRange<T>(start, count, selector);
    public override bool MoveNext() => IsRunning && Position < count ? Give(selector(start + Position++)) : Finish();

    public override Query<R> ThenSelect<R>(Func<T, R> next) =>
        new SelectRange<R>(start, count, Fuse.Compose(selector, next));

    public override Query<T> ThenSlice(Window window)
    {
        int left = window.CountIn(count);
        return left == 0 ? null : left == count ? this : new SelectRange<T>(start + window.Start, left, selector);
    }
}

// The element is kept as the current item, so the object has no field for it.
internal sealed class RepeatQuery<T> : ListQuery<T>
{
    readonly int count;

    public RepeatQuery(T element, int count)
    {
        Give(element);
        this.count = count;
    }

    protected override int Length => count;
    protected override T At(int index) => Current;
    protected override int Search(T value) => Intrinsics.Equal(Current, value) ? 0 : -1;
    protected override Query<T> Fresh() => new RepeatQuery<T>(Current, count);
    public override bool MoveNext() => IsRunning && Position < count && ++Position > 0;
    public override void Dispose() => Position = count;

    public override Query<T> ThenSlice(Window window)
    {
        int left = window.CountIn(count);
        return left == 0 ? null : left == count ? this : new RepeatQuery<T>(Current, left);
    }
}
