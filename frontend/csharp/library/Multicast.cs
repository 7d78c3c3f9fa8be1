// Combines, splits and compares delegates, allocating what .NET's MulticastDelegate does.
namespace System;

public class Delegate
{
    public static extern D Combine<D>(D a, D b) where D : Delegate;
    public static extern D Remove<D>(D source, D value) where D : Delegate;
}

// A chain is a delegate with an array of single delegates, of which it uses the first few. Chains share arrays.
internal static class Multicast
{
    static extern D NewChain<D>(D[] entries, int count);
    static extern bool SameTarget<D>(D a, D b);

    // For a single delegate these give null and 0.
    static extern D[] EntriesOf<D>(D value);
    static extern int ChainLength<D>(D value);

    static int CountOf<D>(D value) => ChainLength(value) == 0 ? 1 : ChainLength(value);
    static D At<D>(D value, int index) => ChainLength(value) == 0 ? value : EntriesOf(value)[index];

    public static D Combine<D>(D first, D second)
    {
        if (first == null) return second;
        if (second == null) return first;
        int kept = CountOf(first), count = kept + CountOf(second);
        D[] entries = EntriesOf(first);
        if (entries != null && count <= entries.Length && TryShare(entries, kept, second)) return NewChain(entries, count);

        int capacity = entries == null ? count : entries.Length;
        while (capacity < count) capacity *= 2;
        entries = new D[capacity];
        for (int i = 0; i < count; i++) entries[i] = i < kept ? At(first, i) : At(second, i - kept);
        return NewChain(entries, count);
    }

    // Claims the slots from `start` on, each of which must be free or already hold an equal delegate.
    static bool TryShare<D>(D[] entries, int start, D added)
    {
        for (int i = 0; i < CountOf(added); i++)
        {
            if (entries[start + i] == null) entries[start + i] = At(added, i);
            else if (!SameTarget(entries[start + i], At(added, i))) return false;
        }
        return true;
    }

    // Takes out the last run of entries that equals `value`.
    public static D Remove<D>(D source, D value)
    {
        if (source == null || value == null) return source;
        int removed = CountOf(value), left = CountOf(source) - removed, start = left;
        while (start >= 0 && !Matches(source, start, value)) start--;
        if (start < 0) return source;
        if (left == 0) return default;
        if (left == 1) return At(source, start == 0 ? removed : 0);

        int capacity = EntriesOf(source).Length;
        while (capacity / 2 >= left) capacity /= 2;
        var entries = new D[capacity];
        for (int i = 0; i < left; i++) entries[i] = At(source, i < start ? i : i + removed);
        return NewChain(entries, left);
    }

    public static bool Equal<D>(D a, D b) => CountOf(a) == CountOf(b) && Matches(a, 0, b);

    static bool Matches<D>(D source, int start, D value)
    {
        for (int i = 0; i < CountOf(value); i++)
            if (!SameTarget(At(source, start + i), At(value, i))) return false;
        return true;
    }

    public static D[] GetInvocationList<D>(this D value) where D : Delegate
    {
        Compiler.CheckNotNull(value);
        var list = new D[CountOf(value)];
        for (int i = 0; i < list.Length; i++) list[i] = At(value, i);
        return list;
    }

    // An invocation list as a `Delegate[]`, which in .NET it already is.
    public static Wide[] Widen<D, Wide>(D[] list)
    {
        Wide[] widened = Runtime.NewUncountedArray<Wide>(list.Length);
        for (int i = 0; i < list.Length; i++) widened[i] = (Wide)(object)list[i];
        return widened;
    }
}
