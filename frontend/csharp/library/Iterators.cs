// The state machines of functions that `yield`. The function stores Value and Point before each suspension.
//
// The two classes share no base, since .NET would lay that out otherwise than the C# compiler's one class.
using System.Collections;
using System.Collections.Generic;

namespace System;

internal static class IteratorPoints
{
    // No enumeration is under way, so the enumerable can be its own enumerator.
    public const int Idle = -2;
    // Running, or at its end.
    public const int None = -1;
}

internal sealed class Iterator<T, Tag> : IEnumerable<T>, IEnumerator<T>
{
    internal int Point = IteratorPoints.Idle;
    internal T Value;
    // .NET keeps the id of the thread that made it here.
    readonly int thread;

    public T Current => Value;
    object IEnumerator.Current => Value;
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    public void Reset() => throw new NotSupportedException();

    public IEnumerator<T> GetEnumerator()
    {
        Iterator<T, Tag> enumerator = this;
        if (Point != IteratorPoints.Idle) Runtime.CopyStart(this, enumerator = new Iterator<T, Tag>());
        enumerator.Point = 0;
        return enumerator;
    }

    public bool MoveNext()
    {
        int point = Point;
        if (point < 0) return false;
        Point = IteratorPoints.None;
        Runtime.Resume(this, point, false);
        return Point > 0;
    }

    public void Dispose()
    {
        int point = Point;
        Point = IteratorPoints.None;
        if (point > 0) Runtime.Resume(this, point, true);
        Point = IteratorPoints.Idle;
    }
}

internal sealed class IteratorCursor<T, Tag> : IEnumerator<T>
{
    internal int Point;
    internal T Value;

    public T Current => Value;
    object IEnumerator.Current => Value;
    public void Reset() => throw new NotSupportedException();

    public bool MoveNext()
    {
        int point = Point;
        if (point < 0) return false;
        Point = IteratorPoints.None;
        Runtime.Resume(this, point, false);
        return Point > 0;
    }

    public void Dispose()
    {
        int point = Point;
        Point = IteratorPoints.None;
        if (point > 0) Runtime.Resume(this, point, true);
    }
}
