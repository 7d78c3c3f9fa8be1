// Objects, types, the collector and the process.
namespace System;

public class Object
{
    public static bool Equals(object objA, object objB) => Intrinsics.Equal(objA, objB);
    public static bool ReferenceEquals(object objA, object objB) => Intrinsics.Same(objA, objB);
}

public class Type
{
    internal Type(string name, string fullName)
    {
        Name = name;
        FullName = fullName;
    }

    public string Name { get; }
    public string FullName { get; }

    public static bool operator ==(Type left, Type right) => left?.FullName == right?.FullName;
    public static bool operator !=(Type left, Type right) => left?.FullName != right?.FullName;
    public bool Equals(Type other) => this == other;
    public override int GetHashCode() => FullName.GetHashCode();
    public override string ToString() => FullName;
}

public enum GCCollectionMode { Default, Forced, Optimized, Aggressive }

public static class GC
{
    public static int MaxGeneration => 2;

    public static long GetAllocatedBytesForCurrentThread() => Intrinsics.AllocatedBytes() - Runtime.UncountedBytes;
    public static long GetTotalAllocatedBytes(bool precise = false) => GetAllocatedBytesForCurrentThread();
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
}

public static class HashCode
{
    public static int Combine<T1>(T1 value1) => Intrinsics.Hash(value1);
    public static int Combine<T1, T2>(T1 value1, T2 value2) => Intrinsics.Hash(value1) * 31 + Intrinsics.Hash(value2);
    public static int Combine<T1, T2, T3>(T1 value1, T2 value2, T3 value3) => Combine(Combine(value1, value2), value3);

    public static int Combine<T1, T2, T3, T4>(T1 value1, T2 value2, T3 value3, T4 value4) =>
        Combine(Combine(value1, value2, value3), value4);
}
