// Objects that order values or tell them apart.
namespace System
{
    public class StringComparer
    {
        static StringComparer[] instances;
        readonly StringComparison comparison;

        StringComparer(StringComparison comparison) { this.comparison = comparison; }

        public static StringComparer Ordinal => FromComparison(StringComparison.Ordinal);
        public static StringComparer OrdinalIgnoreCase => FromComparison(StringComparison.OrdinalIgnoreCase);
        public static StringComparer CurrentCulture => InvariantCulture;
        public static StringComparer CurrentCultureIgnoreCase => InvariantCultureIgnoreCase;
        public static StringComparer InvariantCulture => FromComparison(StringComparison.InvariantCulture);

        public static StringComparer InvariantCultureIgnoreCase =>
            FromComparison(StringComparison.InvariantCultureIgnoreCase);

        public static StringComparer FromComparison(StringComparison comparisonType)
        {
            instances ??= Runtime.NewUncountedArray<StringComparer>(6);
            return instances[(int)comparisonType] ??= new StringComparer(comparisonType);
        }

        public int Compare(string x, string y) => string.Compare(x, y, comparison);
        public bool Equals(string x, string y) => Compare(x, y) == 0;
        public int GetHashCode(string obj) => obj.GetHashCode(comparison);
        public Type GetType() => HiddenClass();
        public override string ToString() => HiddenClass().FullName;

        // On .NET each comparer is of an internal class that derives from the public one.
        internal static Type HiddenClass()
        {
            Intrinsics.Refuse("the class of a comparer is");
            return null;
        }
    }
}

namespace System.Collections.Generic
{
    public class Comparer<T>
    {
        static Comparer<T> natural;
        readonly Comparison<T> comparison;

        Comparer(Comparison<T> comparison) { this.comparison = comparison; }

        public static Comparer<T> Default => natural ??= new Comparer<T>(null);
        internal bool IsDefault => comparison == null;

        public static Comparer<T> Create(Comparison<T> comparison)
        {
            Require.NotNull(comparison);
            return new Comparer<T>(comparison);
        }

        public int Compare(T x, T y) => IsDefault ? Intrinsics.Compare(x, y) : comparison(x, y);
        public Type GetType() => StringComparer.HiddenClass();
        public override string ToString() => GetType().FullName;
    }

    public class EqualityComparer<T>
    {
        static EqualityComparer<T> natural;

        EqualityComparer() { }

        public static EqualityComparer<T> Default => natural ??= new EqualityComparer<T>();

        public Type GetType() => StringComparer.HiddenClass();
        public override string ToString() => GetType().FullName;

        public bool Equals(T x, T y) => Intrinsics.Equal(x, y);
        public int GetHashCode(T obj) => Intrinsics.Hash(obj);
    }
}
