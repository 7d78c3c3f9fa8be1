// The comparers of strings, in classes with the names of .NET's.
using System.Collections;
using System.Collections.Generic;

namespace System;

public abstract class StringComparer : IComparer, IEqualityComparer, IComparer<string>, IEqualityComparer<string>
{
    static StringComparer ordinal, ordinalIgnoringCase, cultural, culturalIgnoringCase;

    public static StringComparer Ordinal => ordinal ??= new OrdinalCaseSensitiveComparer();
    public static StringComparer OrdinalIgnoreCase => ordinalIgnoringCase ??= new OrdinalIgnoreCaseComparer();
    public static StringComparer InvariantCulture => cultural ??= new CultureAwareComparer(false);
    public static StringComparer InvariantCultureIgnoreCase => culturalIgnoringCase ??= new CultureAwareComparer(true);
    public static StringComparer CurrentCulture => new CultureAwareComparer(false);
    public static StringComparer CurrentCultureIgnoreCase => new CultureAwareComparer(true);

    public static StringComparer FromComparison(StringComparison comparisonType) => comparisonType switch
    {
        StringComparison.CurrentCulture => CurrentCulture,
        StringComparison.CurrentCultureIgnoreCase => CurrentCultureIgnoreCase,
        StringComparison.InvariantCulture => InvariantCulture,
        StringComparison.InvariantCultureIgnoreCase => InvariantCultureIgnoreCase,
        StringComparison.Ordinal => Ordinal,
        StringComparison.OrdinalIgnoreCase => OrdinalIgnoreCase,
        _ => throw new ArgumentException(
            "The string comparison type passed in is currently not supported.", "comparisonType"),
    };

    public abstract int Compare(string x, string y);
    public abstract bool Equals(string x, string y);
    public abstract int GetHashCode(string obj);

    public int Compare(object x, object y) => x is string a && y is string b ? Compare(a, b) : Intrinsics.Compare(x, y);
    public new bool Equals(object x, object y) =>
        x is string a && y is string b ? Equals(a, b) : Intrinsics.Equal(x, y);
    public int GetHashCode(object obj) => obj is string text ? GetHashCode(text) : obj.GetHashCode();
}

internal sealed class OrdinalCaseSensitiveComparer : StringComparer
{
    public override int Compare(string x, string y) => string.CompareOrdinal(x, y);
    public override bool Equals(string x, string y) => x == y;
    public override int GetHashCode(string obj) => obj.HashUnits(false);
}

internal sealed class OrdinalIgnoreCaseComparer : StringComparer
{
    public override int Compare(string x, string y) => string.CompareFolded(x, y);
    public override bool Equals(string x, string y) => Compare(x, y) == 0;
    public override int GetHashCode(string obj) => obj.HashUnits(true);
}

internal sealed class CultureAwareComparer(bool ignoresCase) : StringComparer
{
    readonly object culture; // Gives the object .NET's size.

    public override int Compare(string x, string y) => string.Compare(x, y, ignoresCase);
    public override bool Equals(string x, string y) => Compare(x, y) == 0;
    public override int GetHashCode(string obj) => Intrinsics.HashText(Require.NotNull(obj, "obj"), ignoresCase);
}
