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
    static extern int TargetHash<D>(D value);

    // For a single delegate these give null and 0.
    static extern D[] EntriesOf<D>(D value);
    static extern int ChainLength<D>(D value);

    static int CountOf<D>(D value) => ChainLength(value) == 0 ? 1 : ChainLength(value);
    static D At<D>(D value, int index) => ChainLength(value) == 0 ? value : EntriesOf(value)[index];

    // This and `Remove` are copied for each line that uses them, so they leave all but allocating to other methods.
    public static D Combine<D>(D first, D second)
    {
        if (first == null) return second;
        if (second == null) return first;
        int count = CountOf(first) + CountOf(second);
        if (TryShare(first, second, count)) return NewChain(EntriesOf(first), count);
        return NewChain(Concatenate(new D[GrownCapacity(first, count)], first, second), count);
    }

    // Claims the slots after `first`'s, each of which must be free or already hold an equal delegate.
    static bool TryShare<D>(D first, D added, int count)
    {
        D[] entries = EntriesOf(first);
        if (entries == null || count > entries.Length) return false;
        for (int start = CountOf(first), i = start; i < count; i++)
        {
            D entry = At(added, i - start);
            if (entries[i] == null) entries[i] = entry;
            else if (!SameTarget(entries[i], entry)) return false;
        }
        return true;
    }

    static int GrownCapacity<D>(D first, int count)
    {
        int capacity = EntriesOf(first)?.Length ?? count;
        while (capacity < count) capacity *= 2;
        return capacity;
    }

    static D[] Concatenate<D>(D[] entries, D first, D second)
    {
        int kept = CountOf(first), count = kept + CountOf(second);
        for (int i = 0; i < count; i++) entries[i] = i < kept ? At(first, i) : At(second, i - kept);
        return entries;
    }

    // Takes out the last run of entries that equals `value`.
    public static D Remove<D>(D source, D value)
    {
        int start = source == null || value == null ? -1 : FindLast(source, value);
        if (start < 0) return source;
        int removed = CountOf(value), left = CountOf(source) - removed;
        if (left <= 1) return left == 0 ? default : At(source, start == 0 ? removed : 0);
        return NewChain(CopyAround(new D[ShrunkCapacity(source, left)], source, start, removed), left);
    }

    static int FindLast<D>(D source, D value)
    {
        int start = CountOf(source) - CountOf(value);
        while (start >= 0 && !Matches(source, start, value)) start--;
        return start;
    }

    static int ShrunkCapacity<D>(D source, int count)
    {
        int capacity = EntriesOf(source).Length;
        while (capacity / 2 >= count) capacity /= 2;
        return capacity;
    }

    static D[] CopyAround<D>(D[] entries, D source, int start, int removed)
    {
        for (int i = 0; i < CountOf(source) - removed; i++) entries[i] = At(source, i < start ? i : i + removed);
        return entries;
    }

    public static bool Equal<D>(D a, D b) => CountOf(a) == CountOf(b) && Matches(a, 0, b);

    // As in .NET, a delegate hashes by its target and not by its method.
    public static int Hash<D>(D value)
    {
        int hash = 0;
        for (int i = 0; i < CountOf(value); i++) hash = hash * 33 + TargetHash(At(value, i));
        return hash;
    }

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
