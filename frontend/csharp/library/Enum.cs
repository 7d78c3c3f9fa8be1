// What all enums share.
namespace System;

public abstract class Enum : ValueType, IComparable, IFormattable
{
    internal static extern string ShowEnum<E>(E value);
    internal static extern long NumberOf<E>(E value);
    static extern string ShowAsFlags<E>(E value);
    static extern int BytesOf<E>();
    static extern string[] EnumNames<E>();
    static extern E[] EnumValues<E>();

    int IComparable.CompareTo(object target) => CompareToBox(target);
    string IFormattable.ToString(string format, IFormatProvider formatProvider) => Format(format);
    internal abstract int CompareToBox(object target);
    internal abstract string Format(string format);

    public static string[] GetNames<TEnum>() where TEnum : struct, Enum => EnumNames<TEnum>();
    public static TEnum[] GetValues<TEnum>() where TEnum : struct, Enum => EnumValues<TEnum>();
    public static bool IsDefined<TEnum>(TEnum value) where TEnum : struct, Enum => GetName(value) is not null;

    public static string GetName<TEnum>(TEnum value) where TEnum : struct, Enum
    {
        for (int i = 0; i < Members<TEnum>.Values.Length; i++)
            if (Intrinsics.Equal(Members<TEnum>.Values[i], value)) return Members<TEnum>.Names[i];
        return null;
    }

    // In ascending order. .NET keeps them outside the heap.
    static class Members<E>
    {
        public static readonly string[] Names;
        public static readonly E[] Values;

        [ReportedAtNoLine]
        static Members()
        {
            long before = Intrinsics.AllocatedBytes();
            Names = EnumNames<E>();
            Values = EnumValues<E>();
            Compiler.Discount(before);
        }
    }

    internal static void Append<E>(E value, string format)
    {
        char kind = string.IsNullOrEmpty(format) ? 'G' : format.Length == 1 ? char.ToUpper(format[0]) : '?';
        if (kind == 'G') Runtime.AppendText(ShowEnum(value));
        else if (kind == 'D') Intrinsics.Append(NumberOf(value));
        else if (kind == 'F') Runtime.AppendText(ShowAsFlags(value));
        else if (kind == 'X') NumberFormatter.AppendBits(NumberOf(value), 8 * BytesOf<E>(), 'X', 2 * BytesOf<E>());
        else throw new FormatException(
            "Format string can be only \"G\", \"g\", \"X\", \"x\", \"F\", \"f\", \"D\" or \"d\".");
    }

    // The names of the members that add up to `value`, or null if none do.
    internal static string JoinFlags<E>(E value)
    {
        int mark = Runtime.Begin();
        if (NumberOf(value) != 0 && AppendFlags<E>(NumberOf(value), Members<E>.Values.Length)) return Runtime.End(mark);
        return null;
    }

    // The greatest member that fits is chosen first, and written last.
    static bool AppendFlags<E>(long left, int end)
    {
        while (--end >= 0)
        {
            long flag = NumberOf(Members<E>.Values[end]);
            if (flag == 0 || (left & flag) != flag) continue;
            if (left != flag && !AppendFlags<E>(left & ~flag, end)) return false;
            if (left != flag) Runtime.AppendText(", ");
            Runtime.AppendText(Members<E>.Names[end]);
            return true;
        }
        return false;
    }
}

// .NET's JIT needs no box for these, so here they are not members of the class.
internal static class EnumMethods
{
    public static string ToString<E>(this E value, string format) where E : Enum => Runtime.Format(value, format);
    public static int CompareTo<E>(this E value, E target) where E : struct, Enum => Intrinsics.Compare(value, target);

    public static bool HasFlag<E>(this E value, E flag) where E : struct, Enum =>
        (Enum.NumberOf(value) & Enum.NumberOf(flag)) == Enum.NumberOf(flag);
}

// The box of an enum.
internal sealed class EnumBox<E> : Enum
{
    readonly E value;

    public override bool Equals(object obj) => obj is E other && Intrinsics.Equal(value, other);
    public override int GetHashCode() => Intrinsics.Hash(value);
    public override string ToString() => ShowEnum(value);
    internal override string Format(string format) => Runtime.Format(value, format);

    internal override int CompareToBox(object target) =>
        target is null ? 1
        : target is E other ? Intrinsics.Compare(value, other)
        : throw new ArgumentException("Object must be the same type as the enum. The type passed in was '" +
            target.GetType().Description + "'; the enum type was '" + Type.Of<E>().Description + "'.");
}
