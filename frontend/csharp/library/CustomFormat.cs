// Writes the loaded `Digits` in a custom numeric format, such as "#,##0.00" or "+0;-0;none".
namespace System;

internal static class CustomFormat
{
    // What `Measure` found in a section: placeholders on each side of the point, and how many must be filled.
    static int wholePlaces, wholeZeros, decimalPlaces, decimalZeros, shift;
    static bool isGrouped, isScientific;

    public static void Append(string format, bool hasNegativeZero)
    {
        int start = SectionStart(format, Digits.Count == 0 ? 2 : Digits.IsNegative ? 1 : 0);
        Measure(format, start);
        Digits.Shift(shift);
        Digits.Round((isScientific ? wholePlaces : Digits.Scale) + decimalPlaces);
        if (Digits.Count == 0)
        {
            start = SectionStart(format, 2);
            Measure(format, start);
        }
        int mark = Scratch.Length;
        bool hasSign = Digits.IsNegative && start == 0 && (hasNegativeZero || Digits.Count > 0);
        if (hasSign) Scratch.Add('-');
        AppendSection(format, start);
        if (hasSign && Scratch.Length == mark + 1) Scratch.Length = mark;
    }

    // The sections are for positive numbers, negative numbers and zero. One that is missing is the first.
    static int SectionStart(string format, int section)
    {
        int at = 0;
        for (; section > 0 && at < format.Length; at = Past(format, at))
            if (format[at] == ';') section--;
        return at < format.Length && format[at] != ';' ? at : 0;
    }

    // The position after the symbol, escape, quotation or exponent at `at`.
    static int Past(string format, int at)
    {
        char c = format[at];
        if (c == '\\') return Math.Min(at + 2, format.Length);
        if (c == '\'' || c == '"')
        {
            int closing = format.IndexOf(c, at + 1);
            return closing < 0 ? format.Length : closing + 1;
        }
        if (c != 'E' && c != 'e') return at + 1;
        int zeros = at + 1 < format.Length && "+-".Contains(format[at + 1]) ? at + 2 : at + 1, end = zeros;
        while (end < format.Length && format[end] == '0') end++;
        return end > zeros ? end : at + 1;
    }

    static bool IsExponent(string format, int at) => "Ee".Contains(format[at]) && Past(format, at) > at + 1;

    static void Measure(string format, int at)
    {
        wholePlaces = wholeZeros = decimalPlaces = decimalZeros = shift = 0;
        isGrouped = isScientific = false;
        int commas = 0;
        for (bool isFraction = false; at < format.Length && format[at] != ';'; at = Past(format, at))
        {
            char c = format[at];
            if ((c == '0' || c == '#') && isFraction)
            {
                decimalPlaces++;
                if (c == '0') decimalZeros = decimalPlaces;
            }
            else if (c == '0' || c == '#')
            {
                wholePlaces++;
                if (c == '0' || wholeZeros > 0) wholeZeros++;
                isGrouped |= commas > 0;
                commas = 0;
            }
            else if (c == ',' && wholePlaces > 0 && !isFraction) commas++;
            else if (c == '.') isFraction = true;
            else if (c == '%') shift += 2;
            else if (IsExponent(format, at)) isScientific = true;
        }
        // Commas that end the whole part each divide by a thousand.
        shift -= 3 * commas;
    }

    static void AppendSection(string format, int at)
    {
        int point = isScientific && Digits.Count > 0 ? wholePlaces : Digits.Scale;
        int whole = Math.Max(point, wholeZeros), decimals = Math.Max(Digits.Count - point, decimalZeros);
        int placesLeft = wholePlaces, written = 0;
        for (bool isFraction = false; at < format.Length && format[at] != ';'; at = Past(format, at))
        {
            char c = format[at];
            bool isPlace = c == '0' || c == '#';
            if (!isFraction && (isPlace || c == '.'))
            {
                // The first placeholder takes all the digits that the others have no room for.
                for (placesLeft = isPlace ? placesLeft - 1 : 0; whole > placesLeft; whole--)
                {
                    Scratch.Add(Digits.At(point - whole));
                    if (isGrouped && whole > 1 && whole % 3 == 1) Scratch.Add(',');
                }
                isFraction = !isPlace;
                if (isFraction && decimals > 0) Scratch.Add('.');
            }
            else if (isPlace)
            {
                if (written < decimals) Scratch.Add(Digits.At(point + written++));
            }
            else if (IsExponent(format, at))
            {
                int zeros = Past(format, at) - format.IndexOf('0', at);
                NumberFormatter.AppendExponent(c, Digits.Scale - point, format[at + 1] == '+', zeros);
            }
            else if (c == '\\') Scratch.Add(format, at + 1, Past(format, at));
            else if (c == '\'' || c == '"') Scratch.Add(format, at + 1, Past(format, at) - 1);
            else if (c != ',' && c != '.') Scratch.Add(c);
        }
    }
}
