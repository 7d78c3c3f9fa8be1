// Objects, boxes, types, the collector and the process.
namespace System;

public class Object
{
    public extern Type GetType();
    protected extern object MemberwiseClone();

    public virtual bool Equals(object obj) => Intrinsics.Identical(this, obj);
    public virtual int GetHashCode() => Intrinsics.IdentityHash(this);
    public virtual string ToString() => GetType().ToString();

    public static bool Equals(object objA, object objB) =>
        Intrinsics.Identical(objA, objB) || (objA is not null && objB is not null && objA.Equals(objB));

    public static bool ReferenceEquals(object objA, object objB) => Intrinsics.Same(objA, objB);
}

// A struct that calls one of these through `base` may override it, so they go to its box by other names.
public abstract class ValueType
{
    public override bool Equals(object obj) => HasFieldsOf(obj);
    public override int GetHashCode() => HashOfFields();
    public override string ToString() => GetType().ToString();
    internal virtual bool HasFieldsOf(object obj) => Equals(obj);
    internal virtual int HashOfFields() => GetHashCode();
}

// The box of a value, and what the value does for the methods that its own type does not override.
internal sealed class ValueBox<T> : ValueType
{
    static extern bool EqualFields<S>(S a, S b);
    static extern int HashFields<S>(S value);
    static extern string ShowFields<S>(S value);

    readonly T value;

    public override bool Equals(object obj) => HasFieldsOf(obj);
    public override int GetHashCode() => HashOfFields();
    public override string ToString() => ShowFields(value);
    internal override bool HasFieldsOf(object obj) => obj is T other && EqualFields(value, other);
    internal override int HashOfFields() => HashFields(value);
}

// There is one for each type, which .NET keeps outside the heap.
public sealed class Type
{
    // Both give null for a helper of the library.
    static extern string NameOf<T>();
    static extern string FullNameOf<T>();
    static extern bool IsGeneric<T>();

    static class Cache<T>
    {
        public static Type Instance;
    }

    readonly string name, fullName;
    readonly bool isGeneric;

    Type(string name, string fullName, bool isGeneric)
    {
        this.name = name;
        this.fullName = fullName;
        this.isGeneric = isGeneric;
    }

    internal static Type Of<T>() => Cache<T>.Instance ??= Make(NameOf<T>(), FullNameOf<T>(), IsGeneric<T>());

    [ReportedAtNoLine]
    static Type Make(string name, string fullName, bool isGeneric)
    {
        long before = Intrinsics.AllocatedBytes();
        var type = new Type(name, fullName, isGeneric);
        Compiler.Discount(before);
        return type;
    }

    internal static string Known(string name)
    {
        if (name is null) Intrinsics.Fail("the name of one of .NET's internal classes is not supported");
        return name;
    }

    internal string Description => fullName ?? "System.Object";
    public string Name => Known(name);

    public string FullName
    {
        get
        {
            if (isGeneric) Intrinsics.Fail("the full name of a generic type, which names assemblies, is not supported");
            return Known(fullName);
        }
    }

    public static bool operator ==(Type left, Type right) => Intrinsics.Same(left, right);
    public static bool operator !=(Type left, Type right) => !Intrinsics.Same(left, right);
    public bool Equals(Type o) => this == o;
    public override string ToString() => Known(fullName);
}

public enum GCCollectionMode { Default, Forced, Optimized, Aggressive }

public static class GC
{
    public static int MaxGeneration => 2;

    public static long GetTotalAllocatedBytes(bool precise = false) =>
        Intrinsics.AllocatedBytes() - Runtime.UncountedBytes;

    public static long GetAllocatedBytesForCurrentThread() => GetTotalAllocatedBytes() - Runtime.BytesOfOtherThreads;
    public static long GetTotalMemory(bool forceFullCollection) => Intrinsics.LiveBytes();
    public static void KeepAlive<T>(T obj) => Intrinsics.Opaque(obj);
    public static void KeepAlive(object obj) => Intrinsics.Opaque(obj);

    public static void Collect(int generation = 2, GCCollectionMode mode = GCCollectionMode.Default,
                               bool blocking = true, bool compacting = false) => Intrinsics.LiveBytes();

    // No object has a finalizer.
    public static void WaitForPendingFinalizers() { }
    public static void SuppressFinalize(object obj) { }
}

public static class Environment
{
    public static string NewLine => "\n";
    public static int ProcessorCount => 1;
    public static int TickCount => (int)TickCount64;
    public static long TickCount64 => Clocks.Steady / Clocks.NanosecondsPerMillisecond;
}

public static class HashCode
{
    public static int Combine<T1>(T1 value1) => Intrinsics.Hash(value1);
    public static int Combine<T1, T2>(T1 value1, T2 value2) => Intrinsics.Hash(value1) * 31 + Intrinsics.Hash(value2);
    public static int Combine<T1, T2, T3>(T1 value1, T2 value2, T3 value3) => Combine(Combine(value1, value2), value3);

    public static int Combine<T1, T2, T3, T4>(T1 value1, T2 value2, T3 value3, T4 value4) =>
        Combine(Combine(value1, value2, value3), value4);

    public static int Combine<T1, T2, T3, T4, T5>(T1 value1, T2 value2, T3 value3, T4 value4, T5 value5) =>
        Combine(Combine(value1, value2, value3, value4), value5);
}
