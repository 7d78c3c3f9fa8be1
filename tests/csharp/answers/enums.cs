// Enums format, compare and unbox by their own type.
Console.WriteLine($"{Style.Bold | Style.Italic} {(Style)8} {(Style)0} {Style.Italic:D} {Style.Italic:X} {(Style)9:F}");
Console.WriteLine($"{Style.Bold,6}|{Style.Bold.CompareTo(Style.Italic)} {Style.Bold.Equals(1)} {~Style.Bold}");
object boxed = Style.Italic;
Console.WriteLine($"{(int)boxed} {boxed is int} {(Style)(object)1}");

[Flags]
enum Style { Bold = 1, Italic = 2 }
