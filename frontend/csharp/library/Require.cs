// The checks that several classes make, with .NET's exceptions and messages.
namespace System;

internal static class Require
{
    const string Outside = "ArgumentOutOfRangeException", Null = "ArgumentNullException";
    const string IsNull = "Value cannot be null. (Parameter '";
    public const string NonNegative = "Non-negative number required.";
    public const string BadIndex =
        "Index was out of range. Must be non-negative and less than the size of the collection.";
    public const string BadPosition =
        "Index was out of range. Must be non-negative and less than or equal to the size of the collection.";
    public const string BadRange = "Offset and length were out of bounds for the array or count is greater than the " +
                                   "number of elements from index to the end of the source collection.";

    // ---- The commonest have constant messages, so that no code to build an exception is compiled ----

    public static void Index(int index, int count)
    {
        if (index < 0 || index >= count) Intrinsics.Raise(Outside, BadIndex + " (Parameter 'index')");
    }

    public static void Element(int index, int length)
    {
        if (index < 0 || index >= length)
            Intrinsics.Raise("IndexOutOfRangeException", "Index was outside the bounds of the array.");
    }

    public static void Slice(int start, int count, int length)
    {
        if (start < 0 || count < 0 || count > length - start)
            Intrinsics.Raise(Outside, "Specified argument was out of the range of valid values.");
    }

    public static void Capacity(int capacity)
    {
        if (capacity < 0) Intrinsics.Raise(Outside, NonNegative + " (Parameter 'capacity')");
    }

    public static void Key<T>(T key)
    {
        if (Intrinsics.IsNull(key)) Intrinsics.Raise(Null, IsNull + "key')");
    }

    public static void Match<T>(Predicate<T> match)
    {
        if (match == null) Intrinsics.Raise(Null, IsNull + "match')");
    }

    public static void Action<T>(Action<T> action)
    {
        if (action == null) Intrinsics.Raise(Null, IsNull + "action')");
    }

    public static void Collection<T>(T collection)
    {
        if (Intrinsics.IsNull(collection)) Intrinsics.Raise(Null, IsNull + "collection')");
    }

    public static void Value(string value)
    {
        if (Intrinsics.IsNull(value)) Intrinsics.Raise(Null, IsNull + "value')");
    }

    public static void Start(int startIndex, int length)
    {
        if (startIndex < 0 || startIndex > length) Intrinsics.Raise(Outside, BadPosition + " (Parameter 'startIndex')");
    }

    public static void StartAndCount(int startIndex, int count, int length)
    {
        Start(startIndex, length);
        if (count < 0 || count > length - startIndex)
            Intrinsics.Raise(Outside, "Count must be positive and count must refer to a location within the " +
                                      "string/array/collection. (Parameter 'count')");
    }

    public static void Unmodified(int version, int expected)
    {
        if (version != expected)
            Intrinsics.Raise("InvalidOperationException",
                             "Collection was modified; enumeration operation may not execute.");
    }

    // The same check, as the linked and sorted collections word it.
    public static void UnmodifiedSinceStart(int version, int expected)
    {
        if (version != expected)
            Intrinsics.Raise("InvalidOperationException",
                             "Collection was modified after the enumerator was instantiated.");
    }

    public static void Enumerating(bool isOnItem)
    {
        if (!isOnItem)
            Intrinsics.Raise("InvalidOperationException",
                             "Enumeration has either not started or has already finished.");
    }

    // ---- The others ----

    public static T NotNull<T>(T value, string name) =>
        Intrinsics.IsNull(value) ? throw new ArgumentNullException(name) : value;

    public static void InRange(bool holds, string name, string message)
    {
        if (!holds) throw new ArgumentOutOfRangeException(name, message);
    }

    public static void NotNegative(int value, string name)
    {
        if (value < 0) throw ArgumentOutOfRangeException.Broken(name, value, "be a non-negative value");
    }

    public static void AtMost(long value, long limit, string name) =>
        ArgumentOutOfRangeException.ThrowIfGreaterThan(value, limit, name);

    public static void Position(int index, int count, string name) =>
        InRange(index >= 0 && index <= count, name, BadPosition);

    // A part of a list or an array.
    public static void Range(int index, int count, int length, string countName)
    {
        InRange(index >= 0, "index", NonNegative);
        InRange(count >= 0, countName, NonNegative);
        if (count > length - index) Intrinsics.Raise("ArgumentException", BadRange);
    }

    // A part of an array that a string is made from.
    public static void Part(int startIndex, int count, int length, string countName)
    {
        NotNegative(startIndex, "startIndex");
        NotNegative(count, countName);
        AtMost(startIndex, length - count, "startIndex");
    }

    // The target of a `CopyTo`.
    public static void Room<T>(T[] array, int index, int count)
    {
        InRange(index >= 0 && index <= NotNull(array, "array").Length, "index", NonNegative);
        if (count > array.Length - index)
            Intrinsics.Raise("ArgumentException", "Destination array is not long enough to copy all the items in the " +
                                                  "collection. Check array index and length.");
    }

    // An enumerator that tells the two ends apart.
    public static void Current(bool hasStarted, bool hasFinished)
    {
        if (!hasStarted) Intrinsics.Raise("InvalidOperationException", "Enumeration has not started. Call MoveNext.");
        if (hasFinished) Intrinsics.Raise("InvalidOperationException", "Enumeration already finished.");
    }

    // The argument of a `CompareTo(object)`.
    public static T Comparable<T>(object value) =>
        value is T other ? other : throw new ArgumentException("Object must be of type " + typeof(T).Name + ".");
}
