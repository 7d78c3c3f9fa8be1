// Collects an unknown number of items into an array that fits them. Only that array is counted: .NET gathers the
// items on the stack and in pooled segments.
using System.Collections.Generic;

namespace System.Linq;

internal struct Pile<T>
{
    const int StackSegment = 8;

    static T[] spare; // Null while a pile is using it.

    T[] buffer;
    int count;

    // Where .NET's current segment would end, and its length. They decide how `AddRange` reads a collection.
    int segmentEnd, segmentLength;

    public void Add(T item)
    {
        if (count == segmentEnd) NextSegment(1);
        buffer[count++] = item;
    }

    public void AddRange(IEnumerable<T> source)
    {
        if (source is ICollection<T> collection)
        {
            int length = collection.Count;
            if (length == 0) return;
            if (Scan<T>.IsStored(source, out T[] items, out _))
            {
                AddStored(items, length);
                return;
            }
            if (count == segmentEnd && count > 0) NextSegment(length);
            if (segmentLength > StackSegment && length <= segmentEnd - count)
            {
                collection.CopyTo(buffer, count);
                count += length;
                return;
            }
        }
        foreach (T item in source) Add(item);
    }

    // With room to spare before and after the items.
    public T[] ToArray(int before = 0, int after = 0)
    {
        T[] result = Sequence.NewArray<T>(checked(before + count + after));
        if (count == 0) return result;
        Array.Move(buffer, 0, result, before, count);
        Array.Erase(buffer, 0, count);
        if (spare == null || spare.Length < buffer.Length) spare = buffer;
        return result;
    }

    void AddStored(T[] items, int length)
    {
        for (int i = 0; i < length; i++)
        {
            if (count == segmentEnd) NextSegment(length - i);
            buffer[count++] = items[i];
        }
    }

    void NextSegment(int wanted)
    {
        if (buffer == null)
        {
            buffer = spare ?? Runtime.NewUncountedArray<T>(StackSegment);
            spare = null;
            segmentLength = StackSegment;
        }
        else
            do segmentLength *= 2;
            while (segmentLength < wanted);
        segmentEnd += segmentLength;
        if (segmentEnd <= buffer.Length) return;
        T[] larger = Runtime.NewUncountedArray<T>(segmentEnd);
        Array.Move(buffer, 0, larger, 0, count);
        buffer = larger;
    }
}
