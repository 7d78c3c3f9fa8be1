// What `Where`, `Select` and the two together do to one item, and queries that apply such a stage to each kind of
// source. A stage is a struct, so each query is compiled with its own, and holds only the delegates that it needs.
using System.Collections.Generic;

namespace System.Linq;

internal interface IStage<S, T>
{
    bool Keeps(S item);
    T Map(S item);
}

internal readonly struct Unchanged<T> : IStage<T, T>
{
    public bool Keeps(T item) => true;
    public T Map(T item) => item;
}

internal readonly struct Filter<T>(Func<T, bool> predicate) : IStage<T, T>
{
    public readonly Func<T, bool> Predicate = predicate;

    public bool Keeps(T item) => Predicate(item);
    public T Map(T item) => item;
}

internal readonly struct Projection<S, T>(Func<S, T> selector) : IStage<S, T>
{
    public readonly Func<S, T> Selector = selector;

    public bool Keeps(S item) => true;
    public T Map(S item) => Selector(item);
}

internal readonly struct FilteredProjection<S, T>(Func<S, bool> predicate, Func<S, T> selector) : IStage<S, T>
{
    public readonly Func<S, bool> Predicate = predicate;
    public readonly Func<S, T> Selector = selector;

    public bool Keeps(S item) => Predicate(item);
    public T Map(S item) => Selector(item);
}

// Fusing two operators of one kind costs a closure.
internal static class Fuse
{
    public static Func<T, bool> Both<T>(Func<T, bool> first, Func<T, bool> second) => x => first(x) && second(x);
    public static Func<S, R> Compose<S, T, R>(Func<S, T> first, Func<T, R> second) => x => second(first(x));
}

// Over an array or a list, whose items the shortcuts read in place.
internal abstract class StagedStore<S, T, TStage>(TStage stage) : Query<T> where TStage : struct, IStage<S, T>
{
    protected TStage Stage = stage;

    protected abstract S[] Items { get; }
    protected abstract int Length { get; }

    public override int CountAll()
    {
        S[] items = Items;
        int count = 0;
        for (int i = 0, length = Length; i < length; i++)
        {
            S item = items[i];
            if (!Stage.Keeps(item)) continue;
            Stage.Map(item);
            count++;
        }
        return count;
    }

    public override Maybe<T> FindFirst() => FindAt(0);

    public override Maybe<T> FindAt(int index)
    {
        S[] items = Items;
        for (int i = 0, length = Length; i < length && index >= 0; i++)
        {
            S item = items[i];
            if (Stage.Keeps(item) && index-- == 0) return new Maybe<T>(Stage.Map(item));
        }
        return default;
    }

    public override Maybe<T> FindLast()
    {
        S[] items = Items;
        for (int i = Length - 1; i >= 0; i--)
        {
            S item = items[i];
            if (Stage.Keeps(item)) return new Maybe<T>(Stage.Map(item));
        }
        return default;
    }

    public override bool Has(T value)
    {
        S[] items = Items;
        for (int i = 0, length = Length; i < length; i++)
        {
            S item = items[i];
            if (Stage.Keeps(item) && Intrinsics.Equal(Stage.Map(item), value)) return true;
        }
        return false;
    }

    public override T[] MakeArray()
    {
        S[] items = Items;
        var pile = new Pile<T>();
        for (int i = 0, length = Length; i < length; i++)
        {
            S item = items[i];
            if (Stage.Keeps(item)) pile.Add(Stage.Map(item));
        }
        return pile.ToArray();
    }

    // For a stage that keeps everything.
    protected Maybe<T> MapAt(int index) => (uint)index < (uint)Length ? new Maybe<T>(Stage.Map(Items[index])) : default;

    protected T[] MapAll()
    {
        S[] items = Items;
        T[] results = Sequence.NewArray<T>(Length);
        for (int i = 0; i < results.Length; i++) results[i] = Stage.Map(items[i]);
        return results;
    }
}

internal abstract class StagedArray<S, T, TStage>(S[] source, TStage stage) : StagedStore<S, T, TStage>(stage)
    where TStage : struct, IStage<S, T>
{
    protected readonly S[] Source = source;

    protected override S[] Items => Source;
    protected override int Length => Source.Length;

    public override bool MoveNext()
    {
        while (IsRunning && Position < Source.Length)
        {
            S item = Source[Position++];
            if (Stage.Keeps(item)) return Give(Stage.Map(item));
        }
        return Finish();
    }
}

internal abstract class StagedList<S, T, TStage>(List<S> source, TStage stage) : StagedStore<S, T, TStage>(stage)
    where TStage : struct, IStage<S, T>
{
    protected readonly List<S> Source = source;
    List<S>.Enumerator input;

    protected override S[] Items => Source.Items;
    protected override int Length => Source.Count;

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        if (Position == 0) input = Source.GetEnumerator();
        Position = 1;
        while (input.MoveNext())
        {
            S item = input.Current;
            if (Stage.Keeps(item)) return Give(Stage.Map(item));
        }
        return Finish();
    }
}

internal abstract class StagedSequence<S, T, TStage>(IEnumerable<S> source, TStage stage) : Reader<S, T>
    where TStage : struct, IStage<S, T>
{
    protected readonly IEnumerable<S> Source = source;
    protected TStage Stage = stage;

    public override bool MoveNext()
    {
        if (!IsRunning) return false;
        Input ??= Source.GetEnumerator();
        while (Input.MoveNext())
        {
            S item = Input.Current;
            if (Stage.Keeps(item)) return Give(Stage.Map(item));
        }
        return Finish();
    }

    public override int CountAll()
    {
        int count = 0;
        foreach (S item in Source)
        {
            if (!Stage.Keeps(item)) continue;
            Stage.Map(item);
            count = checked(count + 1);
        }
        return count;
    }

    public override Maybe<T> FindFirst() => FindAt(0);

    public override Maybe<T> FindAt(int index)
    {
        if (index < 0) return default;
        foreach (S item in Source)
            if (Stage.Keeps(item) && index-- == 0) return new Maybe<T>(Stage.Map(item));
        return default;
    }

    public override Maybe<T> FindLast()
    {
        Maybe<S> last = default;
        using IEnumerator<S> items = Source.GetEnumerator();
        while (items.MoveNext())
        {
            S item = items.Current;
            if (Stage.Keeps(item)) last = new Maybe<S>(item);
        }
        return last.Exists ? new Maybe<T>(Stage.Map(last.Value)) : default;
    }

    public override bool Has(T value)
    {
        foreach (S item in Source)
            if (Stage.Keeps(item) && Intrinsics.Equal(Stage.Map(item), value)) return true;
        return false;
    }

    public override T[] MakeArray()
    {
        var pile = new Pile<T>();
        foreach (S item in Source)
            if (Stage.Keeps(item)) pile.Add(Stage.Map(item));
        return pile.ToArray();
    }
}
