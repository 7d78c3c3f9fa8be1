// The base of the LINQ operators that can answer a question faster than by being enumerated, or fuse with the next.
//
// A program can see each such shortcut, in its bytes and in the calls to its delegates, enumerators and comparers. So
// the files `Linq.*.cs` take exactly the shortcuts that .NET was measured to take, and their objects have its sizes.
using System.Collections;
using System.Collections.Generic;

namespace System.Linq;

// A query is its own first enumerator. Each later one is a fresh copy.
internal abstract class Query<T> : IEnumerable<T>, IEnumerator<T>
{
    enum Phase { Unclaimed, Claimed, Finished }

    Phase phase;
    protected int Position; // How far the enumeration has come, from 0.
    T current;

    // ---- Enumerating ----

    public T Current => current;
    protected bool IsRunning => phase == Phase.Claimed;

    public abstract bool MoveNext();
    protected abstract Query<T> Fresh();

    public IEnumerator<T> GetEnumerator()
    {
        Query<T> enumerator = phase == Phase.Unclaimed ? this : Fresh();
        enumerator.phase = Phase.Claimed;
        return enumerator;
    }

    public virtual void Dispose()
    {
        phase = Phase.Finished;
        current = default;
    }

    // The two ways for `MoveNext` to end.
    protected bool Give(T item)
    {
        current = item;
        return true;
    }

    protected bool Finish()
    {
        Dispose();
        return false;
    }

    protected static void Release<TItem>(ref IEnumerator<TItem> enumerator)
    {
        enumerator?.Dispose();
        enumerator = null;
    }

    object IEnumerator.Current => current;
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    void IEnumerator.Reset() => Fail.NotSupported();

    // ---- Fusing with the next operator ----

    public virtual Query<T> ThenWhere(Func<T, bool> predicate) => new WhereSequence<T>(this, predicate);
    public virtual Query<R> ThenSelect<R>(Func<T, R> selector) => new SelectQuery<T, R>(this, selector);

    // Null if nothing is left.
    public virtual Query<T> ThenSlice(Window window) => new SequenceSlice<T>(this, window);

    // ---- Answering ----

    // Negative if only enumerating can tell.
    public virtual int KnownCount() => -1;

    // Calls the selectors even so, since a program may count for their side effects.
    public virtual int CountAll() => Walk.Count(this);

    public virtual Maybe<T> FindFirst() => Walk.At(this, 0);
    public virtual Maybe<T> FindLast() => Walk.Last(this);
    public virtual Maybe<T> FindAt(int index) => index == 0 ? FindFirst() : Walk.At(this, index);
    public virtual bool Has(T value) => Walk.Has(this, value);
    public virtual T[] MakeArray() => Walk.ToArray(this);
    public virtual List<T> MakeList() => List<T>.Holding(MakeArray());
}

// A query that is enumerated by enumerating another sequence.
internal abstract class Reader<TSource, T> : Query<T>
{
    protected IEnumerator<TSource> Input;

    public override void Dispose()
    {
        Release(ref Input);
        base.Dispose();
    }
}

// The result of a search.
internal readonly struct Maybe<T>
{
    public readonly bool Exists;
    public readonly T Value;

    public Maybe(T value)
    {
        Exists = true;
        Value = value;
    }

    public T Or(T fallback) => Exists ? Value : fallback;
    public Maybe<R> Map<R>(Func<T, R> selector) => Exists ? new Maybe<R>(selector(Value)) : default;
}
