// `Reverse`, which is enumerated from a copy of its source.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TSource> Reverse<TSource>(this IEnumerable<TSource> source)
    {
        Check.Source(source);
        return Probe.IsEmptyArray(source) ? Empty<TSource>() : new ReverseQuery<TSource>(source);
    }

    // Keeps `array.Reverse()` from binding to the method that reverses a span in place.
    public static IEnumerable<TSource> Reverse<TSource>(this TSource[] source) => Reverse((IEnumerable<TSource>)source);
}

internal sealed class ReverseQuery<T>(IEnumerable<T> source) : Query<T>
{
    T[] items;

    protected override Query<T> Fresh() => new ReverseQuery<T>(source);
    public override int KnownCount() => Probe.KnownCount(source);
    public override int CountAll() => source.Count();
    public override bool Has(T value) => source.Contains(value);
    public override Maybe<T> FindFirst() => Probe.Last(source);
    public override Maybe<T> FindLast() => Probe.First(source);

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        items ??= MakeArray();
        return Position < items.Length ? Give(items[Position++]) : Finish();
    }

    public override void Dispose()
    {
        items = null;
        base.Dispose();
    }

    public override Maybe<T> FindAt(int index)
    {
        if (source is not IList<T> list) list = index >= 0 ? source.ToArray() : Array.Empty<T>();
        int count = list.Count;
        return (uint)index < (uint)count ? new Maybe<T>(list[count - 1 - index]) : default;
    }

    public override T[] MakeArray()
    {
        T[] array = source.ToArray();
        Array.Flip(array, 0, array.Length);
        return array;
    }

    public override List<T> MakeList()
    {
        List<T> list = source.ToList();
        list.Reverse();
        return list;
    }
}
