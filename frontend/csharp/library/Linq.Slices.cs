// `Skip` and `Take` by counts from the start. A run of them fuses into one slice.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TSource> Skip<TSource>(this IEnumerable<TSource> source, int count)
    {
        Check.Source(source);
        if (count <= 0 && source is Query<TSource>) return source;
        if (Probe.IsEmptyArray(source)) return Empty<TSource>();
        return Slice(source, new Window(Math.Max(count, 0), Window.All));
    }

    public static IEnumerable<TSource> Take<TSource>(this IEnumerable<TSource> source, int count)
    {
        Check.Source(source);
        return count <= 0 || Probe.IsEmptyArray(source) ? Empty<TSource>() : Slice(source, new Window(0, (uint)count));
    }

    static IEnumerable<T> Slice<T>(IEnumerable<T> source, Window window) =>
        source is Query<T> query  ? query.ThenSlice(window) ?? Empty<T>()
        : source is IList<T> list ? new ListSlice<T>(list, window)
                                  : new SequenceSlice<T>(source, window);
}

// At most `Count` items, from index `Start`.
internal readonly struct Window(int start, uint count)
{
    public const uint All = uint.MaxValue;

    public readonly int Start = start;
    public readonly uint Count = count;

    public bool IsBounded => Count != All;
    public bool Covers(int offset) => offset >= 0 && offset < Count;
    public int CountIn(int length) => length <= Start ? 0 : (int)Math.Min((uint)(length - Start), Count);

    // Whether `inner`, as a window on this one, leaves everything, leaves nothing, or starts past any `int`.
    public bool IsKeptBy(Window inner) => inner.Start == 0 && (inner.Count >= Count || EndOf(inner) > int.MaxValue);
    public bool IsEmptiedBy(Window inner) => inner.Start >= Count;
    public bool IsOverflowedBy(Window inner) => inner.Start > int.MaxValue - Start;

    public long EndOf(Window inner) => (long)Start + inner.Start + inner.Count;

    public Window Narrow(Window inner) =>
        new Window(Start + inner.Start, IsBounded ? Math.Min(Count - (uint)inner.Start, inner.Count) : inner.Count);
}

internal sealed class ListSlice<T>(IList<T> source, Window window) : ListQuery<T>
{
    protected override int Length => window.CountIn(source.Count);
    protected override T At(int index) => source[window.Start + index];
    protected override Query<T> Fresh() => new ListSlice<T>(source, window);
    public override Query<R> ThenSelect<R>(Func<T, R> next) => new SelectListSlice<T, R>(source, next, window);
    public override Maybe<T> FindAt(int index) => window.Covers(index) ? base.FindAt(index) : default;

    public override bool MoveNext() =>
        IsRunning && window.Covers(Position) && Position < Length ? Give(At(Position++)) : Finish();

    public override Query<T> ThenSlice(Window inner) =>
        window.IsEmptiedBy(inner) || window.IsOverflowedBy(inner) ? null
        : window.IsKeptBy(inner)                                  ? this
                                                                  : new ListSlice<T>(source, window.Narrow(inner));

    public override List<T> MakeList()
    {
        int length = Length;
        List<T> list = Sequence.NewGrownList<T>(length);
        for (int i = 0; i < length; i++) list.Add(At(i));
        return list;
    }

    // .NET fails to copy the empty slice that starts past the end of an array or a list.
    public override void CopyTo(T[] array, int arrayIndex)
    {
        if (Scan<T>.IsStored(source, out _, out int length)) Require.Slice(window.Start, 0, length);
        base.CopyTo(array, arrayIndex);
    }
}

internal sealed class SelectListSlice<S, T>(IList<S> source, Func<S, T> selector, Window window) : IndexedQuery<T>
{
    protected override int Length => window.CountIn(source.Count);
    protected override T At(int index) => selector(source[window.Start + index]);
    protected override Query<T> Fresh() => new SelectListSlice<S, T>(source, selector, window);
    public override Maybe<T> FindAt(int index) => window.Covers(index) ? base.FindAt(index) : default;

    public override bool MoveNext() =>
        IsRunning && window.Covers(Position) && Position < Length ? Give(At(Position++)) : Finish();

    public override Query<R> ThenSelect<R>(Func<T, R> next) =>
        new SelectListSlice<S, R>(source, Fuse.Compose(selector, next), window);

    public override Query<T> ThenSlice(Window inner)
    {
        if (window.IsEmptiedBy(inner) || window.IsOverflowedBy(inner)) return null;
        return window.IsKeptBy(inner) ? this : new SelectListSlice<S, T>(source, selector, window.Narrow(inner));
    }
}

internal sealed class SequenceSlice<T>(IEnumerable<T> source, Window window) : Reader<T, T>
{
    protected override Query<T> Fresh() => new SequenceSlice<T>(source, window);

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        if (Input == null && !Walk.Skip(Input = source.GetEnumerator(), window.Start)) return Finish();
        if (window.IsBounded && Position++ == window.Count) return Finish();
        return Input.MoveNext() ? Give(Input.Current) : Finish();
    }

    // A sequence may be longer than an `int` can count, so windows that reach so far are not merged.
    public override Query<T> ThenSlice(Window inner)
    {
        if (window.IsEmptiedBy(inner)) return null;
        bool endsTooFar = !window.IsBounded && inner.IsBounded && window.EndOf(inner) - 1 > int.MaxValue;
        if (endsTooFar || window.IsOverflowedBy(inner)) return base.ThenSlice(inner);
        if (inner.Start == 0 && inner.Count >= window.Count) return this;
        return new SequenceSlice<T>(source, window.Narrow(inner));
    }

    public override int CountAll()
    {
        if (!window.IsBounded) return Math.Max(source.Count() - window.Start, 0);
        using IEnumerator<T> items = source.GetEnumerator();
        int count = 0;
        if (Walk.Skip(items, window.Start))
            while (count < window.Count && items.MoveNext()) count++;
        return count;
    }

    public override Maybe<T> FindFirst() => FindAt(0);

    public override Maybe<T> FindAt(int index)
    {
        if (!window.Covers(index)) return default;
        if (source is Query<T> query && index <= int.MaxValue - window.Start) return query.FindAt(window.Start + index);
        using IEnumerator<T> items = source.GetEnumerator();
        return Walk.Skip(items, window.Start) ? Walk.Next(items, index) : default;
    }

    public override Maybe<T> FindLast()
    {
        if (source is Query<T> query && query.KnownCount() is int length && length > window.Start)
            return window.CountIn(length) < window.Count ? query.FindLast()
                                                         : query.FindAt(window.Start + (int)window.Count - 1);
        using IEnumerator<T> items = source.GetEnumerator();
        Maybe<T> last = default;
        if (Walk.Skip(items, window.Start))
            for (uint left = window.Count; left > 0 && items.MoveNext(); left--) last = new Maybe<T>(items.Current);
        return last;
    }

    public override T[] MakeArray()
    {
        using IEnumerator<T> items = source.GetEnumerator();
        var pile = new Pile<T>();
        if (Walk.Skip(items, window.Start))
            for (uint left = window.Count; left > 0 && items.MoveNext(); left--) pile.Add(items.Current);
        return pile.ToArray();
    }
}
