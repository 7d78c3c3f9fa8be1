// Combines, splits and compares delegates, allocating what .NET's MulticastDelegate does.
namespace System;

// Represented as the delegate itself. An array of delegates might be one that the program converts by covariance.
internal struct ChainEntry<D> { }

// A chain is a delegate with an array of single delegates, of which it uses the first few. Chains share arrays.
internal static class Multicast
{
    static extern D NewChain<D>(ChainEntry<D>[] entries, int count);
    static extern ChainEntry<D> AsEntry<D>(D value);
    static extern D FromEntry<D>(ChainEntry<D> entry);
    static extern bool SameTarget<D>(D a, D b);
    public static extern int TargetHash<D>(D value);

    // These take a single delegate. See instantiation/delegate_tags.h.
    static extern bool Varies<D>();
    static extern int MadeAs<D>(D value);
    static extern int RepresentativeNumber<D>();
    public static extern string MethodName<D>(D value);
    public static extern string TargetOwner<D>(D value);
    public static extern object ReceiverOf<D>(D value);

    // For a single delegate these give null and 0.
    static extern ChainEntry<D>[] EntriesOf<D>(D value);
    static extern int ChainLength<D>(D value);

    public static int CountOf<D>(D value) => ChainLength(value) == 0 ? 1 : ChainLength(value);
    public static D At<D>(D value, int index) => ChainLength(value) == 0 ? value : FromEntry(EntriesOf(value)[index]);
    public static D Last<D>(D value) => At(value, CountOf(value) - 1);

    public static int TypeNumberOf<D>(D value) =>
        MadeAs(Last(value)) == 0 ? RepresentativeNumber<D>() : MadeAs(Last(value));

    public static void RejectMixedTypes() => Intrinsics.Raise("ArgumentException", "Delegates must be of the same type.");

    static void RequireSameType<D>(D a, D b)
    {
        if (Varies<D>())
            if (TypeNumberOf(a) != TypeNumberOf(b)) RejectMixedTypes();
    }

    public static D Combine<D>(D first, D second)
    {
        if (first == null) return second;
        if (second == null) return first;
        RequireSameType(first, second);
        int count = CountOf(first) + CountOf(second);
        if (TryShare(first, second, count)) return NewChain(EntriesOf(first), count);
        return NewChain(Concatenate(new ChainEntry<D>[GrownCapacity(first, count)], first, second), count);
    }

    // Claims the slots after `first`'s, each of which must be free or already hold an equal delegate.
    static bool TryShare<D>(D first, D added, int count)
    {
        ChainEntry<D>[] entries = EntriesOf(first);
        if (entries == null || count > entries.Length) return false;
        for (int start = CountOf(first), i = start; i < count; i++)
        {
            D entry = At(added, i - start), held = FromEntry(entries[i]);
            if (held == null) entries[i] = AsEntry(entry);
            else if (!SameTarget(held, entry)) return false;
        }
        return true;
    }

    static int GrownCapacity<D>(D first, int count)
    {
        int capacity = EntriesOf(first)?.Length ?? count;
        while (capacity < count) capacity *= 2;
        return capacity;
    }

    static ChainEntry<D>[] Concatenate<D>(ChainEntry<D>[] entries, D first, D second)
    {
        int kept = CountOf(first), count = kept + CountOf(second);
        for (int i = 0; i < count; i++) entries[i] = AsEntry(i < kept ? At(first, i) : At(second, i - kept));
        return entries;
    }

    // Takes out the last run of entries that equals `value`.
    public static D Remove<D>(D source, D value)
    {
        if (source == null || value == null) return source;
        RequireSameType(source, value);
        int start = FindLast(source, value);
        if (start < 0) return source;
        int removed = CountOf(value), left = CountOf(source) - removed;
        if (left <= 1) return left == 0 ? default : At(source, start == 0 ? removed : 0);
        return NewChain(CopyAround(new ChainEntry<D>[ShrunkCapacity(source, left)], source, start, removed), left);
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

    static ChainEntry<D>[] CopyAround<D>(ChainEntry<D>[] entries, D source, int start, int removed)
    {
        for (int i = 0; i < CountOf(source) - removed; i++)
            entries[i] = AsEntry(At(source, i < start ? i : i + removed));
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
}
