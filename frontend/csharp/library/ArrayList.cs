// The list from before generics, as a wrapper of its successor.
using System.Collections.Generic;

namespace System.Collections;

public class ArrayList : IList, ICloneable
{
    readonly List<object> list;
    readonly long unused; // Gives the object .NET's size, since the list is not counted.

    public ArrayList()
    {
        long before = Intrinsics.AllocatedBytes();
        list = Intrinsics.Opaque(new List<object>());
        Compiler.Discount(before);
    }

    public ArrayList(int capacity) : this() => list.Capacity = capacity;
    public ArrayList(ICollection c) : this(Require.NotNull(c, "c").Count) => AddRange(c);

    public virtual int Count => list.Count;
    public virtual int Capacity { get => list.Capacity; set => list.Capacity = value; }
    public virtual object this[int index] { get => list[index]; set => list[index] = value; }
    public virtual bool IsFixedSize => false;
    public virtual bool IsReadOnly => false;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => this;

    public virtual int Add(object value)
    {
        list.Add(value);
        return list.Count - 1;
    }

    public virtual void AddRange(ICollection c)
    {
        var items = new object[Require.NotNull(c, "c").Count];
        c.CopyTo(items, 0);
        list.AddRange(items);
    }

    public virtual void Insert(int index, object value)
    {
        Require.Position(index, list.Count, "index");
        list.Insert(index, value);
    }

    public virtual void Remove(object obj) => list.Remove(obj);
    public virtual void RemoveAt(int index) => list.RemoveAt(index);
    public virtual void RemoveRange(int index, int count) => list.RemoveRange(index, count);
    public virtual void Clear() => list.Clear();
    public virtual bool Contains(object item) => list.Contains(item);
    public virtual int IndexOf(object value) => list.IndexOf(value);
    public virtual void Reverse() => list.Reverse();
    public virtual void Sort() => list.Sort();
    public virtual void Sort(IComparer comparer) =>
        list.Sort(new Comparison<object>((comparer ?? Comparer<object>.Default).Compare));
    public virtual object[] ToArray() => list.ToArray();
    public virtual void CopyTo(Array array) => CopyTo(array, 0);
    public virtual void CopyTo(Array array, int arrayIndex) => list.ToArray().CopyTo(array, arrayIndex);
    public virtual object Clone() => new ArrayList(this);
    public virtual IEnumerator GetEnumerator() => new ArrayListEnumeratorSimple(list);

    sealed class ArrayListEnumeratorSimple(List<object> list) : IEnumerator
    {
        List<object>.Enumerator items = list.GetEnumerator();
        bool hasStarted, hasFinished;

        public object Current
        {
            get
            {
                Require.Current(hasStarted, hasFinished);
                return items.Current;
            }
        }

        public bool MoveNext()
        {
            hasStarted = true;
            hasFinished = !items.MoveNext();
            return !hasFinished;
        }

        public void Reset()
        {
            items.Restart();
            hasStarted = hasFinished = false;
        }
    }
}
