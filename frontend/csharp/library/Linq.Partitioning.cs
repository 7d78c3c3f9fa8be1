// Parts of a sequence that are chosen from its end, by a predicate, or as chunks.
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    // ---- From the end ----

    public static IEnumerable<TSource> Take<TSource>(this IEnumerable<TSource> source, Range range)
    {
        Check.Source(source);
        Index start = range.Start, end = range.End;
        bool isEmpty = start.IsFromEnd ? start.Value == 0 || (end.IsFromEnd && end.Value >= start.Value)
                                       : !end.IsFromEnd && start.Value >= end.Value;
        if (isEmpty || Probe.IsEmptyArray(source)) return Empty<TSource>();
        return start.IsFromEnd || end.IsFromEnd ? FromEnd(source, start, end) : Between(source, start.Value, end.Value);
    }

    public static IEnumerable<TSource> TakeLast<TSource>(this IEnumerable<TSource> source, int count)
    {
        Check.Source(source);
        return count <= 0 || Probe.IsEmptyArray(source) ? Empty<TSource>() : FromEnd(source, ^count, ^0);
    }

    public static IEnumerable<TSource> SkipLast<TSource>(this IEnumerable<TSource> source, int count)
    {
        Check.Source(source);
        if (Probe.IsEmptyArray(source)) return Empty<TSource>();
        return count <= 0 ? source.Skip(0) : FromEnd(source, 0, ^count);
    }

    static IEnumerable<T> Between<T>(IEnumerable<T> source, int start, int end)
    {
        if (source is not Query<T> query) return Slice(source, new Window(start, (uint)(end - start)));
        query = query.ThenSlice(new Window(0, (uint)end));
        return query == null ? Empty<T>() : query.Skip(start);
    }

    // A source of unknown length passes through a queue that holds as many items as an index counts back.
    static IEnumerable<T> FromEnd<T>(IEnumerable<T> source, Index start, Index end)
    {
        IEnumerator<T> items = null;
        try
        {
            int count = Probe.KnownCount(source);
            Queue<T> queue;
            if (count >= 0)
            {
                int first = Math.Max(start.GetOffset(count), 0), limit = Math.Min(end.GetOffset(count), count);
                if (first >= limit) yield break;
                items = Between(source, first, limit).GetEnumerator();
                while (items.MoveNext()) yield return items.Current;
            }
            else if (start.IsFromEnd)
            {
                queue = Tail(source, start.Value, out int length);
                if (queue == null) yield break;
                for (int at = length - queue.Count, limit = Math.Min(end.GetOffset(length), length); at < limit; at++)
                    yield return queue.Dequeue();
            }
            else if (Walk.Skip(items = source.GetEnumerator(), start.Value))
                for (queue = new Queue<T>(); items.MoveNext();)
                {
                    queue.Enqueue(items.Current);
                    if (queue.Count > end.Value) yield return queue.Dequeue();
                }
        }
        finally
        {
            items?.Dispose();
        }
    }

    // The last `length` items, or null if the source has none.
    static Queue<T> Tail<T>(IEnumerable<T> source, int length, out int count)
    {
        Queue<T> queue = null;
        count = 0;
        foreach (T item in source)
        {
            queue ??= new Queue<T>();
            if (queue.Count == length) queue.Dequeue();
            queue.Enqueue(item);
            count = checked(count + 1);
        }
        return queue;
    }

    // ---- By a predicate ----

    public static IEnumerable<TSource> TakeWhile<TSource>(
        this IEnumerable<TSource> source, Func<TSource, bool> predicate)
    {
        Check.Predicate(source, predicate);
        return Probe.IsEmptyArray(source) ? Empty<TSource>() : Leading(source, predicate);
    }

    public static IEnumerable<TSource> TakeWhile<TSource>(
        this IEnumerable<TSource> source, Func<TSource, int, bool> predicate)
    {
        Check.Predicate(source, predicate);
        return Probe.IsEmptyArray(source) ? Empty<TSource>() : Leading(source, predicate);
    }

    public static IEnumerable<TSource> SkipWhile<TSource>(
        this IEnumerable<TSource> source, Func<TSource, bool> predicate)
    {
        Check.Predicate(source, predicate);
        return Probe.IsEmptyArray(source) ? Empty<TSource>() : Trailing(source, predicate);
    }

    public static IEnumerable<TSource> SkipWhile<TSource>(
        this IEnumerable<TSource> source, Func<TSource, int, bool> predicate)
    {
        Check.Predicate(source, predicate);
        return Probe.IsEmptyArray(source) ? Empty<TSource>() : Trailing(source, predicate);
    }

    static IEnumerable<T> Leading<T>(IEnumerable<T> source, Func<T, bool> predicate)
    {
        foreach (T item in source)
        {
            if (!predicate(item)) break;
            yield return item;
        }
    }

    static IEnumerable<T> Leading<T>(IEnumerable<T> source, Func<T, int, bool> predicate)
    {
        int index = 0;
        foreach (T item in source)
        {
            if (!predicate(item, checked(index++))) break;
            yield return item;
        }
    }

    static IEnumerable<T> Trailing<T>(IEnumerable<T> source, Func<T, bool> predicate)
    {
        using IEnumerator<T> items = source.GetEnumerator();
        T item;
        do
            if (!items.MoveNext()) yield break;
        while (predicate(item = items.Current));
        yield return item;
        while (items.MoveNext()) yield return items.Current;
    }

    static IEnumerable<T> Trailing<T>(IEnumerable<T> source, Func<T, int, bool> predicate)
    {
        using IEnumerator<T> items = source.GetEnumerator();
        T item;
        int index = 0;
        do
            if (!items.MoveNext()) yield break;
        while (predicate(item = items.Current, checked(index++)));
        yield return item;
        while (items.MoveNext()) yield return items.Current;
    }

    // ---- In chunks ----

    public static IEnumerable<TSource[]> Chunk<TSource>(this IEnumerable<TSource> source, int size)
    {
        Check.Source(source);
        if (size < 1) Fail.BadSize();
        if (source is not TSource[] array) return ChunksOfSequence(source, size);
        return array.Length == 0 ? Empty<TSource[]>() : ChunksOfArray(array, size);
    }

    static IEnumerable<T[]> ChunksOfArray<T>(T[] source, int size)
    {
        for (int left = source.Length; left > 0; left -= size)
            yield return Array.Slice(source, source.Length - left, Math.Min(size, left));
    }

    // The first chunk starts small and doubles, in case the source is much shorter than a chunk.
    static IEnumerable<T[]> ChunksOfSequence<T>(IEnumerable<T> source, int size)
    {
        using IEnumerator<T> items = source.GetEnumerator();
        for (int capacity = Math.Min(size, 4), count = size; count == size && items.MoveNext();)
        {
            var chunk = new T[capacity];
            count = 0;
            do
            {
                if (count == capacity) chunk = Array.Resized(chunk, capacity = (int)Math.Min(size, 2L * capacity));
                chunk[count++] = items.Current;
            }
            while (count < size && items.MoveNext());
            yield return count == capacity ? chunk : Array.Resized(chunk, count);
        }
    }
}
