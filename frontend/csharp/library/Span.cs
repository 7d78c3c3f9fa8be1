// Windows on a part of an array or, to read only, of a string.
namespace System;

public readonly ref struct Span<T>
{
    internal readonly T[] Items;
    internal readonly int Start;
    readonly int length;

    public Span(T[] array) : this(array, 0, array == null ? 0 : array.Length) { }

    public Span(T[] array, int start, int length)
    {
        if (array != null) Intrinsics.RequireExactArray(array);
        Require.Slice(start, length, array == null ? 0 : array.Length);
        Items = array;
        Start = start;
        this.length = length;
    }

    public static Span<T> Empty => default(Span<T>);
    public static implicit operator Span<T>(T[] array) => new Span<T>(array);
    public static implicit operator ReadOnlySpan<T>(Span<T> span) => span.ReadOnly;
    public static bool operator ==(Span<T> left, Span<T> right) => left.ReadOnly == right.ReadOnly;
    public static bool operator !=(Span<T> left, Span<T> right) => left.ReadOnly != right.ReadOnly;

    public int Length => length;
    public bool IsEmpty => length == 0;
    internal ReadOnlySpan<T> ReadOnly => new ReadOnlySpan<T>(Items, null, Start, length);

    public ref T this[int index]
    {
        get
        {
            Require.Element(index, length);
            return ref Items[Start + index];
        }
    }

    public Span<T> Slice(int start) => Slice(start, length - start);

    public Span<T> Slice(int start, int length)
    {
        Require.Slice(start, length, this.length);
        return new Span<T>(Items, Start + start, length);
    }

    public void Clear() => Array.Erase(Items, Start, length);

    public void Fill(T value)
    {
        for (int i = 0; i < length; i++) Items[Start + i] = value;
    }

    public void CopyTo(Span<T> destination) => ReadOnly.CopyTo(destination);
    public bool TryCopyTo(Span<T> destination) => ReadOnly.TryCopyTo(destination);
    public T[] ToArray() => ReadOnly.ToArray();
    public override string ToString() => ReadOnly.Describe("Span");
    internal void AppendTo() => ReadOnly.AppendTo();
    public Enumerator GetEnumerator() => new Enumerator(this);

    public ref struct Enumerator
    {
        readonly Span<T> span;
        int next;

        internal Enumerator(Span<T> span) => this.span = span;

        public ref T Current => ref span[next - 1];
        public bool MoveNext() => next < span.Length && ++next > 0;
    }
}

public readonly ref struct ReadOnlySpan<T>
{
    readonly T[] items;
    readonly string text; // In place of the array.
    readonly int start, length;

    public ReadOnlySpan(T[] array) : this(array, null, 0, array == null ? 0 : array.Length) { }

    public ReadOnlySpan(T[] array, int start, int length) : this(array, null, start, length) =>
        Require.Slice(start, length, array == null ? 0 : array.Length);

    internal ReadOnlySpan(T[] items, string text, int start, int length)
    {
        this.items = items;
        this.text = text;
        this.start = start;
        this.length = length;
    }

    public static ReadOnlySpan<T> Empty => default(ReadOnlySpan<T>);
    public static implicit operator ReadOnlySpan<T>(T[] array) => new ReadOnlySpan<T>(array);
    public static bool operator !=(ReadOnlySpan<T> left, ReadOnlySpan<T> right) => !(left == right);

    public static bool operator ==(ReadOnlySpan<T> left, ReadOnlySpan<T> right) =>
        left.items == right.items && Intrinsics.Same(left.text, right.text) && left.start == right.start &&
        left.length == right.length;

    public int Length => length;
    public bool IsEmpty => length == 0;

    // By value, where .NET's gives a `ref readonly`, since a string's character has no address.
    public T this[int index]
    {
        get
        {
            Require.Element(index, length);
            return items == null && text[start + index] is T character ? character : items[start + index];
        }
    }

    public ReadOnlySpan<T> Slice(int start) => Slice(start, length - start);

    public ReadOnlySpan<T> Slice(int start, int length)
    {
        Require.Slice(start, length, this.length);
        return new ReadOnlySpan<T>(items, text, this.start + start, length);
    }

    public void CopyTo(Span<T> destination)
    {
        if (!TryCopyTo(destination))
            Intrinsics.Raise("ArgumentException", "Destination is too short. (Parameter 'destination')");
    }

    public bool TryCopyTo(Span<T> destination)
    {
        if (length > destination.Length) return false;
        if (items != null) Array.Move(items, start, destination.Items, destination.Start, length);
        else
            for (int i = 0; i < length; i++) destination.Items[destination.Start + i] = this[i];
        return true;
    }

    public T[] ToArray()
    {
        T[] array = length == 0 ? Array.Empty<T>() : new T[length];
        TryCopyTo(new Span<T>(array));
        return array;
    }

    public override string ToString() => Describe("ReadOnlySpan");
    public Enumerator GetEnumerator() => new Enumerator(this);

    internal string Describe(string kind)
    {
        if (default(T) is not char) return $"System.{kind}<{typeof(T).Name}>[{length}]";
        int mark = Runtime.Begin();
        AppendTo();
        return Runtime.End(mark);
    }

    internal void AppendTo()
    {
        for (int i = 0; i < length; i++) Intrinsics.Append(this[i]);
    }

    // For the methods that .NET has for spans and the library for strings.
    internal string ToUncountedString()
    {
        long before = Intrinsics.AllocatedBytes();
        string copy = Intrinsics.Opaque(ToString());
        Compiler.Discount(before);
        return copy;
    }

    public ref struct Enumerator
    {
        readonly ReadOnlySpan<T> span;
        int next;

        internal Enumerator(ReadOnlySpan<T> span) => this.span = span;

        public T Current => span[next - 1];
        public bool MoveNext() => next < span.Length && ++next > 0;
    }
}
