// Storage that .NET has ready before a program measures anything, or keeps where its counter does not look.
namespace System;

internal static class Uncounted
{
    // The array, or a larger copy of it, with room after its first `count` elements.
    public static T[] WithRoom<T>(T[] array, int count)
    {
        if (array != null && count < array.Length) return array;
        T[] larger = Runtime.NewUncountedArray<T>(Math.Max(4, 2 * count));
        for (int i = 0; i < count; i++) larger[i] = array[i];
        return larger;
    }
}

internal static class Shared<T> where T : class, new()
{
    static T instance;

    public static T Instance => instance ?? Make();

    [ReportedAtNoLine]
    static T Make()
    {
        long before = Intrinsics.AllocatedBytes();
        instance = new T();
        Compiler.Discount(before);
        return instance;
    }
}
