// `Cast` and `OfType`, which read their source as a sequence of objects.
using System.Collections;
using System.Collections.Generic;

namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TResult> Cast<TResult>(this IEnumerable source)
    {
        if (source is IEnumerable<TResult> typed) return typed;
        Check.Source(source);
        return source is ICollection collection ? new CastCollection<TResult>(collection) : CastEach<TResult>(source);
    }

    public static IEnumerable<TResult> OfType<TResult>(this IEnumerable source)
    {
        Check.Source(source);
        if (!Intrinsics.IsNull(default(TResult)) && source is IEnumerable<TResult> typed) return typed;
        return new OfTypeQuery<TResult>(source);
    }

    static IEnumerable<T> CastEach<T>(IEnumerable source)
    {
        foreach (object item in source) yield return (T)item;
    }
}

internal abstract class UntypedReader<T>(IEnumerable source) : Query<T>
{
    protected readonly IEnumerable Source = source;
    protected IEnumerator Input;

    public override void Dispose()
    {
        (Input as IDisposable)?.Dispose();
        Input = null;
        base.Dispose();
    }
}

internal sealed class CastCollection<T>(ICollection source) : UntypedReader<T>(source)
{
    protected override Query<T> Fresh() => new CastCollection<T>((ICollection)Source);
    public override int KnownCount() => ((ICollection)Source).Count;
    public override int CountAll() => KnownCount();
    public override Maybe<T> FindFirst() => FindAt(0);

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        Input ??= Source.GetEnumerator();
        return Input.MoveNext() ? Give((T)Input.Current) : Finish();
    }

    // Reads and casts only the item that it gives.
    public override Maybe<T> FindAt(int index)
    {
        if (index < 0) return default;
        IEnumerator items = Source.GetEnumerator();
        using (items as IDisposable)
            while (items.MoveNext())
                if (index-- == 0) return new Maybe<T>((T)items.Current);
        return default;
    }

    public override Maybe<T> FindLast()
    {
        Maybe<T> last = default;
        foreach (object item in Source) last = new Maybe<T>((T)item);
        return last;
    }

    public override bool Has(T value)
    {
        foreach (object item in Source)
            if (Intrinsics.Equal((T)item, value)) return true;
        return false;
    }

    public override T[] MakeArray()
    {
        var items = new T[KnownCount()];
        int at = 0;
        foreach (object item in Source) items[at++] = (T)item;
        return items;
    }
}

internal sealed class OfTypeQuery<T>(IEnumerable source) : UntypedReader<T>(source)
{
    protected override Query<T> Fresh() => new OfTypeQuery<T>(Source);
    public override Maybe<T> FindFirst() => FindAt(0);

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        Input ??= Source.GetEnumerator();
        while (Input.MoveNext())
            if (Input.Current is T item) return Give(item);
        return Finish();
    }

    public override Query<R> ThenSelect<R>(Func<T, R> next)
    {
        if (!Intrinsics.IsReference<T>() || Source is not IEnumerable<object> objects) return base.ThenSelect(next);
        Func<object, R> selector = Downcasting(next);
        if (objects is object[] array) return new WhereSelectArray<object, R>(array, IsOfType, selector);
        return new WhereSelectSequence<object, R>(objects, IsOfType, selector);
    }

    static Func<object, bool> IsOfType => item => item is T;

    // .NET reinterprets the delegate, which is free.
    [ReportedAtNoLine]
    static Func<object, R> Downcasting<R>(Func<T, R> selector)
    {
        long before = Intrinsics.AllocatedBytes();
        Func<object, R> adapter = Intrinsics.Opaque(Adapt(selector));
        Compiler.Discount(before);
        return adapter;
    }

    static Func<object, R> Adapt<R>(Func<T, R> selector) => item => selector((T)item);

    public override int CountAll()
    {
        int count = 0;
        foreach (object item in Source)
            if (item is T) count = checked(count + 1);
        return count;
    }

    public override Maybe<T> FindAt(int index)
    {
        if (index < 0) return default;
        foreach (object item in Source)
            if (item is T typed && index-- == 0) return new Maybe<T>(typed);
        return default;
    }

    public override Maybe<T> FindLast()
    {
        Maybe<T> last = default;
        foreach (object item in Source)
            if (item is T typed) last = new Maybe<T>(typed);
        return last;
    }

    public override bool Has(T value)
    {
        foreach (object item in Source)
            if (item is T typed && Intrinsics.Equal(typed, value)) return true;
        return false;
    }

    public override T[] MakeArray()
    {
        var pile = new Pile<T>();
        foreach (object item in Source)
            if (item is T typed) pile.Add(typed);
        return pile.ToArray();
    }
}
