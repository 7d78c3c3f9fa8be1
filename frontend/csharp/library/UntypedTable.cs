// The dictionary from before generics. It probes by double hashing with .NET's steps, since programs print its entries
// in the order of its slots.
using System.Collections.Generic;

namespace System.Collections;

public class Hashtable : IDictionary, ICloneable
{
    const float LoadFactor = 0.72f;

    struct Slot
    {
        public object Key, Value;
        public int Hash;
        public bool WasPassed; // A search must go on past it, even once it is empty.
    }

    enum Part { Key, Value, Entry }

    Slot[] slots;
    readonly IEqualityComparer comparer;
    ICollection keys, values;
    int count, passedCount, version;
    readonly int unused1, unused2; // Give the object .NET's size.

    public Hashtable() : this(0, null) { }
    public Hashtable(int capacity) : this(capacity, null) { }
    public Hashtable(IEqualityComparer equalityComparer) : this(0, equalityComparer) { }

    public Hashtable(int capacity, IEqualityComparer equalityComparer)
    {
        Require.NotNegative(capacity, "capacity");
        slots = new Slot[Primes.AtLeast((int)(capacity / LoadFactor))];
        comparer = equalityComparer;
    }

    public Hashtable(IDictionary d) : this(Require.NotNull(d, "d").Count, null)
    {
        for (IDictionaryEnumerator entries = d.GetEnumerator(); entries.MoveNext();) Add(entries.Key, entries.Value);
    }

    public virtual int Count => count;
    public virtual ICollection Keys => keys ??= new KeyView(this);
    public virtual ICollection Values => values ??= new ValueView(this);
    public virtual bool IsFixedSize => false;
    public virtual bool IsReadOnly => false;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => this;

    public virtual object this[object key]
    {
        get => Find(key) is >= 0 and int at ? slots[at].Value : null;
        set => Put(key, value, replaces: true);
    }

    public virtual void Add(object key, object value) => Put(key, value, replaces: false);
    public virtual bool Contains(object key) => ContainsKey(key);
    public virtual bool ContainsKey(object key) => Find(key) >= 0;
    public virtual IDictionaryEnumerator GetEnumerator() => new Enumerator(this, Part.Entry);
    IEnumerator IEnumerable.GetEnumerator() => new Enumerator(this, Part.Entry);
    public virtual void CopyTo(Array array, int arrayIndex) => CopyTo(array, arrayIndex, Part.Entry);

    public virtual bool ContainsValue(object value)
    {
        for (int at = Before(slots.Length); at >= 0; at = Before(at))
            if (Equals(slots[at].Value, value)) return true;
        return false;
    }

    public virtual void Remove(object key)
    {
        int at = Find(key);
        if (at < 0) return;
        slots[at].Key = slots[at].Value = null;
        count--;
        version++;
    }

    public virtual void Clear()
    {
        if (count == 0 && passedCount == 0) return;
        Array.Erase(slots, 0, slots.Length);
        count = passedCount = 0;
        version++;
    }

    public virtual object Clone()
    {
        var copy = new Hashtable(count, comparer);
        for (int at = Before(slots.Length); at >= 0; at = Before(at)) copy[slots[at].Key] = slots[at].Value;
        return copy;
    }

    // ---- Probing ----

    int HashOf(object key)
    {
        Require.Key(key);
        return (comparer == null ? key.GetHashCode() : comparer.GetHashCode(key)) & int.MaxValue;
    }

    int After(int at, int hash) => (int)((at + 1 + (uint)hash * 101 % (uint)(slots.Length - 1)) % slots.Length);

    bool Holds(int at, object key, int hash) =>
        slots[at].Key is object held && slots[at].Hash == hash &&
        (held == key || (comparer == null ? held.Equals(key) : comparer.Equals(held, key)));

    int Find(object key)
    {
        int hash = HashOf(key), at = hash % slots.Length;
        for (int tries = 0; tries < slots.Length; tries++, at = After(at, hash))
        {
            if (Holds(at, key, hash)) return at;
            if (!slots[at].WasPassed) break;
        }
        return -1;
    }

    void Put(object key, object value, bool replaces)
    {
        Require.Key(key);
        int limit = (int)(LoadFactor * slots.Length);
        if (count >= limit) Rebuild(Primes.AtLeast(2 * slots.Length));
        else if (passedCount > limit && count > 100) Rebuild(slots.Length);
        int hash = HashOf(key), at = hash % slots.Length, free = -1;
        for (int tries = 0; tries < slots.Length; tries++, at = After(at, hash))
        {
            if (Holds(at, key, hash))
            {
                if (!replaces)
                    throw new ArgumentException(
                        $"Item has already been added. Key in dictionary: '{slots[at].Key}'  Key being added: '{key}'");
                slots[at].Value = value;
                version++;
                return;
            }
            if (slots[at].Key == null && free < 0) free = at;
            if (slots[at].Key == null && !slots[at].WasPassed) break;
            if (free < 0) Pass(at);
        }
        Fill(free, key, value, hash);
        count++;
        version++;
    }

    void Pass(int at)
    {
        if (!slots[at].WasPassed) passedCount++;
        slots[at].WasPassed = true;
    }

    void Fill(int at, object key, object value, int hash) =>
        slots[at] = new Slot { Key = key, Value = value, Hash = hash, WasPassed = slots[at].WasPassed };

    void Rebuild(int length)
    {
        Slot[] old = slots;
        slots = new Slot[length];
        passedCount = 0;
        foreach (Slot slot in old)
        {
            if (slot.Key == null) continue;
            int at = slot.Hash % length;
            for (; slots[at].Key != null; at = After(at, slot.Hash)) Pass(at);
            Fill(at, slot.Key, slot.Value, slot.Hash);
        }
    }

    // ---- Enumerating, from the last slot to the first ----

    int Before(int at)
    {
        do at--;
        while (at >= 0 && slots[at].Key == null);
        return at;
    }

    static object PartOf(object key, object value, Part part) =>
        part == Part.Key ? key : part == Part.Value ? value : new DictionaryEntry(key, value);

    void CopyTo(Array array, int index, Part part)
    {
        Untyped.RequireRoom(array, index, count);
        for (int at = Before(slots.Length); at >= 0; at = Before(at))
            array.SetValue(PartOf(slots[at].Key, slots[at].Value, part), index++);
    }

    class KeyView(Hashtable table) : ICollection
    {
        protected virtual Part Shown => Part.Key;

        public int Count => table.count;
        public bool IsSynchronized => false;
        public object SyncRoot => table;
        public IEnumerator GetEnumerator() => new Enumerator(table, Shown);
        public void CopyTo(Array array, int index) => table.CopyTo(array, index, Shown);
    }

    sealed class ValueView(Hashtable table) : KeyView(table)
    {
        protected override Part Shown => Part.Value;
    }

    sealed class Enumerator(Hashtable table, Part part) : IDictionaryEnumerator
    {
        readonly int version = table.version;
        int at = table.slots.Length;
        object key, value;

        public object Key => OnEntry(key);
        public object Value => OnEntry(value);
        public DictionaryEntry Entry => new DictionaryEntry(Key, value);
        public object Current => PartOf(Key, value, part);

        public bool MoveNext()
        {
            Require.Unmodified(table.version, version);
            if (at >= 0) at = table.Before(at);
            (key, value) = at >= 0 ? (table.slots[at].Key, table.slots[at].Value) : default;
            return at >= 0;
        }

        public void Reset()
        {
            Require.Unmodified(table.version, version);
            at = table.slots.Length;
            key = value = null;
        }

        object OnEntry(object result)
        {
            Require.Enumerating(key != null);
            return result;
        }
    }
}
