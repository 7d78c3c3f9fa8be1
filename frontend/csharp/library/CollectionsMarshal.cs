// Access to the insides of a list or a dictionary.
using System.Collections.Generic;

namespace System.Runtime.InteropServices;

public static class CollectionsMarshal
{
    public static Span<T> AsSpan<T>(List<T> list) => list == null ? default : new Span<T>(list.Items, 0, list.Count);

    public static void SetCount<T>(List<T> list, int count)
    {
        if (count < 0) Intrinsics.Raise("ArgumentOutOfRangeException", Require.NonNegative + " (Parameter 'count')");
        list.SetCount(count);
    }

    public static ref TValue GetValueRefOrAddDefault<TKey, TValue>(
        Dictionary<TKey, TValue> dictionary, TKey key, out bool exists) => ref dictionary.Slot(key, out exists);
}
