// There is one culture, the invariant one, so the overloads that take a culture ignore it.
namespace System.Globalization;

public class CultureInfo
{
    static CultureInfo invariant;

    CultureInfo() { }

    public static CultureInfo InvariantCulture => invariant ??= new CultureInfo();
    public static CultureInfo CurrentCulture => InvariantCulture;
    public string Name => "";
    public override string ToString() => Name;
}

public enum UnicodeCategory
{
    UppercaseLetter, LowercaseLetter, TitlecaseLetter, ModifierLetter, OtherLetter,
    NonSpacingMark, SpacingCombiningMark, EnclosingMark,
    DecimalDigitNumber, LetterNumber, OtherNumber,
    SpaceSeparator, LineSeparator, ParagraphSeparator,
    Control, Format, Surrogate, PrivateUse,
    ConnectorPunctuation, DashPunctuation, OpenPunctuation, ClosePunctuation,
    InitialQuotePunctuation, FinalQuotePunctuation, OtherPunctuation,
    MathSymbol, CurrencySymbol, ModifierSymbol, OtherSymbol, OtherNotAssigned,
}

public static class CultureOverloads
{
    public static string ToString<T>(this T value, CultureInfo provider) => Intrinsics.Show(value);

    public static string ToString<T>(this T value, string format, CultureInfo provider) =>
        Runtime.Format(value, format);

    public static string ToUpper(this string text, CultureInfo culture) => text.ToUpper();
    public static string ToLower(this string text, CultureInfo culture) => text.ToLower();
}
