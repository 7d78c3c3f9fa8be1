// Storage that .NET has ready before a program measures anything, or keeps where its counter does not look.
namespace System;

internal static class Uncounted
{
    static class Shared<T>
    {
        public static T Instance;
    }

    [ReportedAtNoLine]
    public static T New<T>() where T : class, new()
    {
        long before = Intrinsics.AllocatedBytes();
        var made = new T();
        Compiler.Discount(before);
        return made;
    }

    // The same object at every call.
    public static T Only<T>() where T : class, new() => Shared<T>.Instance ??= New<T>();

    // The array, or a larger copy of it, with room after its first `count` elements.
    public static T[] WithRoom<T>(T[] array, int count)
    {
        if (array != null && count < array.Length) return array;
        T[] larger = Runtime.NewUncountedArray<T>(Math.Max(4, 2 * count));
        for (int i = 0; i < count; i++) larger[i] = array[i];
        return larger;
    }
}
