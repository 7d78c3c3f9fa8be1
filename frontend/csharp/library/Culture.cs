// There is one culture, the invariant one, so the overloads that take a culture ignore it.
namespace System.Globalization;

public class CultureInfo
{
    CultureInfo() { }

    public static CultureInfo InvariantCulture => null;
    public static CultureInfo CurrentCulture => null;
}

public static class CultureOverloads
{
    public static string ToString<T>(this T value, CultureInfo provider) => Intrinsics.Show(value);

    public static string ToString<T>(this T value, string format, CultureInfo provider) =>
        Runtime.Format(value, format);

    public static string ToUpper(this string text, CultureInfo culture) => text.ToUpper();
    public static string ToLower(this string text, CultureInfo culture) => text.ToLower();
}
