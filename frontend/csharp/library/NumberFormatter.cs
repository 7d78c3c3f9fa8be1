// Writes numbers to the scratch buffer in .NET's standard and custom formats, with the invariant culture's symbols.
namespace System;

// The number being formatted: 0.DIGITS times ten to the power of Scale, with no trailing zeros.
internal static class Digits
{
    static string buffer;
    public static int Count, Scale;
    public static bool IsNegative;

    public static char At(int index) => index >= 0 && index < Count ? buffer[index] : '0';

    public static void Load(ulong magnitude, bool isNegative)
    {
        Reserve(24);
        IsNegative = isNegative;
        Count = 0;
        for (ulong rest = magnitude; rest != 0; rest /= 10) Count++;
        Scale = Count;
        for (int i = Count - 1; i >= 0; i--, magnitude /= 10) Set(i, (char)('0' + (int)(magnitude % 10)));
        TrimZeros();
    }

    // A decimal: `magnitude` over ten to the power of `scale`.
    public static void Load(Wide magnitude, int scale, bool isNegative)
    {
        Reserve(32);
        IsNegative = isNegative;
        Count = 0;
        for (Wide rest = magnitude; !rest.IsZero; rest.Divide(10)) Count++;
        Scale = Count - scale;
        for (int i = Count - 1; i >= 0; i--) Set(i, (char)('0' + (int)magnitude.Divide(10)));
        TrimZeros();
    }

    // Rounds to `precision` digits after the point in notation 'e' or 'f', or to the fewest that read back if negative.
    public static void Load(double value, char notation, int precision)
    {
        Reserve(precision + (notation == 'f' ? 312 : 32));
        IsNegative = double.IsNegative(value);
        Read(Intrinsics.FormatFloat(IsNegative ? -value : value, notation, precision, buffer));
    }

    public static void LoadShortest(float value)
    {
        Reserve(32);
        IsNegative = float.IsNegative(value);
        Read(Intrinsics.FormatFloat(IsNegative ? -value : value, 'e', -1, buffer));
    }

    // Takes a whole number off the scratch buffer.
    public static void Take(int mark, bool isNegative)
    {
        int length = Scratch.Length - mark;
        Reserve(length);
        for (int i = 0; i < length; i++) Set(i, Scratch.At(mark + i));
        Runtime.Abandon(mark);
        IsNegative = isNegative;
        Read(length);
    }

    // Takes the digits from the text of a number that is in the buffer.
    static void Read(int length)
    {
        Count = Scale = 0;
        int at = 0;
        for (bool isFraction = false; at < length && buffer[at] != 'e'; at++)
        {
            char c = buffer[at];
            if (c == '.') isFraction = true;
            else if (c == '0' && Count == 0) Scale -= isFraction ? 1 : 0;
            else
            {
                Set(Count++, c);
                Scale += isFraction ? 0 : 1;
            }
        }
        int exponent = 0;
        for (int i = at + 2; i < length; i++) exponent = exponent * 10 + buffer[i] - '0';
        Scale += at < length && buffer[at + 1] == '-' ? -exponent : exponent;
        TrimZeros();
    }

    // Keeps `count` digits. A half goes away from zero.
    public static void Round(int count)
    {
        if (count >= Count) return;
        bool isUp = At(count) >= '5';
        Count = Math.Max(count, 0);
        while (isUp && At(Count - 1) == '9') Count--;
        if (isUp && Count > 0) Set(Count - 1, (char)(At(Count - 1) + 1));
        else if (isUp)
        {
            Set(Count++, '1');
            Scale++;
        }
        TrimZeros();
    }

    public static void Shift(int places) => Scale += Count == 0 ? 0 : places;

    static void Set(int index, char digit) => Intrinsics.SetTextAt(buffer, index, digit);

    public static string Reserve(int length) =>
        buffer != null && buffer.Length >= length ? buffer : buffer = Runtime.NewUncountedText(length);

    static void TrimZeros()
    {
        while (Count > 0 && buffer[Count - 1] == '0') Count--;
        if (Count == 0) Scale = 0;
    }
}

internal static class NumberFormatter
{
    public const int CachedNumbers = 300, NoPrecision = -1, Custom = -2;
    static string[] cache;

    // As in .NET, a small number's string is made once.
    public static string ToString(long value)
    {
        if (value < 0 || value >= CachedNumbers) return Runtime.Format(value);
        cache ??= Runtime.NewUncountedArray<string>(CachedNumbers);
        return cache[value] ??= Runtime.Format(value);
    }

    // ---- The commonest cases have methods of their own, so that most programs do not compile the rest ----

    public static void AppendDecimal(long value, int minimumDigits)
    {
        if (value < 0) Scratch.Add('-');
        AppendDigits(value, minimumDigits);
    }

    public static void AppendUnsigned(ulong value)
    {
        if (value >= 10) AppendDigits((long)(value / 10), 1);
        AppendDigits((long)(value % 10), 1);
    }

    static void AppendDigits(long value, int minimumDigits)
    {
        if (value / 10 != 0 || minimumDigits > 1) AppendDigits(value / 10, minimumDigits - 1);
        Scratch.Add((char)('0' + (value < 0 ? -(value % 10) : value % 10)));
    }

    // The fewest digits that read back.
    public static void AppendShortest(double value)
    {
        if (AppendIfSpecial(value)) return;
        double size = Math.Abs(value);
        string text = Digits.Reserve(32);
        int length = Intrinsics.FormatFloat(value, size == 0 || (size >= 1e-4 && size < 1e15) ? 'f' : 'e', -1, text);
        // Numbers of 16 and 17 digits are written in full, with zeros after the digits that count.
        int wholeDigits = size < 1e15 || size >= 1e17 ? 0 : size < 1e16 ? 16 : 17;
        int point = Scratch.Length + wholeDigits + (value < 0 ? 1 : 0);
        for (int i = 0; i < length && (wholeDigits == 0 || text[i] != 'e'); i++)
        {
            if (wholeDigits > 0 && Scratch.Length == point) Scratch.Add('.');
            if (wholeDigits == 0 || text[i] != '.') Scratch.Add(text[i] == 'e' ? 'E' : text[i]);
        }
        Scratch.Add('0', point - Scratch.Length);
    }

    public static void AppendShortest(float value)
    {
        if (AppendIfSpecial(value)) return;
        Digits.LoadShortest(value);
        AppendGeneral(9, 'G');
    }

    // A decimal keeps its trailing zeros.
    public static void AppendPlain(Wide magnitude, int scale, bool isNegative)
    {
        Digits.Load(magnitude, scale, isNegative);
        if (isNegative && Digits.Count > 0) Scratch.Add('-');
        AppendFixed(Digits.Scale, scale, false);
    }

    // The formats 'F' and 'N'.
    public static void AppendFixedPoint(long value, int decimals, bool isGrouped)
    {
        Digits.Load((ulong)(value < 0 ? -value : value), value < 0);
        if (value < 0) Scratch.Add('-');
        AppendFixed(Digits.Scale, decimals, isGrouped);
    }

    public static void AppendFixedPoint(double value, int decimals, bool isGrouped)
    {
        if (AppendIfSpecial(value)) return;
        Digits.Load(value, 'f', decimals);
        if (Digits.IsNegative) Scratch.Add('-');
        AppendFixed(Digits.Scale, decimals, isGrouped);
    }

    static bool AppendIfSpecial(double value)
    {
        if (double.IsFinite(value)) return false;
        Runtime.AppendText(value > 0 ? "Infinity" : value < 0 ? "-Infinity" : "NaN");
        return true;
    }

    // ---- Any format ----

    public static void AppendInteger(long value, int bits, string format)
    {
        if (format == null || format.Length == 0) AppendDecimal(value, 1);
        else AppendInteger((ulong)(value < 0 ? -value : value), value < 0, bits, format);
    }

    public static void AppendFloat(double value, bool isSingle, string format)
    {
        if (AppendIfSpecial(value)) return;
        if (string.IsNullOrEmpty(format)) format = "G";
        int precision = PrecisionOf(format);
        if (precision == Custom)
        {
            Digits.Load(value, 'e', isSingle ? 6 : 14);
            CustomFormat.Append(format, hasNegativeZero: true);
            return;
        }
        char kind = char.ToUpper(format[0]);
        if (kind == 'R' || (kind == 'G' && precision <= 0))
        {
            if (isSingle) Digits.LoadShortest((float)value);
            else Digits.Load(value, 'e', NoPrecision);
            AppendGeneral(isSingle ? 9 : 17, format[0]);
            return;
        }
        if (precision == NoPrecision) precision = DefaultPrecision(kind);
        if (kind == 'E' || kind == 'G') Digits.Load(value, 'e', kind == 'G' ? precision - 1 : precision);
        else Digits.Load(value, 'f', kind == 'P' ? precision + 2 : precision);
        AppendStandard(format[0], precision, hasNegativeZero: true);
    }

    public static void AppendInteger(ulong magnitude, bool isNegative, int bits, string format)
    {
        if (string.IsNullOrEmpty(format)) format = "G";
        int precision = PrecisionOf(format);
        char kind = char.ToUpper(format[0]);
        Digits.Load(magnitude, isNegative);
        if (precision == Custom) CustomFormat.Append(format, hasNegativeZero: false);
        else if (kind == 'D' || ((kind == 'G' || kind == 'R') && precision <= 0))
        {
            if (isNegative) Scratch.Add('-');
            Scratch.Add('0', precision - Math.Max(Digits.Scale, 1));
            AppendUnsigned(magnitude);
        }
        else if (kind == 'X' || kind == 'B')
            AppendBits(isNegative ? -(long)magnitude : (long)magnitude, bits, format[0], precision);
        else AppendStandard(format[0], precision, hasNegativeZero: false);
    }

    public static void AppendScaled(Wide magnitude, int scale, bool isNegative, string format)
    {
        if (string.IsNullOrEmpty(format)) format = "G";
        int precision = PrecisionOf(format);
        bool isGeneral = "GgRr".Contains(format[0]);
        Digits.Load(magnitude, scale, isNegative);
        if (precision == Custom) CustomFormat.Append(format, hasNegativeZero: false);
        else if (isGeneral && precision == NoPrecision) AppendPlain(magnitude, scale, isNegative);
        else AppendStandard(format[0], isGeneral && precision == 0 ? 29 : precision, hasNegativeZero: false);
    }

    public static void AppendBits(long value, int bits, char letter, int minimumDigits)
    {
        if (bits < 64) value &= (1L << bits) - 1;
        int width = letter == 'X' || letter == 'x' ? 4 : 1, count = 1;
        while (count * width < 64 && value >> (count * width) != 0) count++;
        Scratch.Add('0', minimumDigits - count);
        string symbols = letter == 'x' ? "0123456789abcdef" : "0123456789ABCDEF";
        for (int i = count - 1; i >= 0; i--) Scratch.Add(symbols[(int)(value >> (i * width)) & ((1 << width) - 1)]);
    }

    // A standard format is a letter and an optional precision.
    public static int PrecisionOf(string format)
    {
        if (!char.IsAsciiLetter(format[0])) return Custom;
        int precision = 0;
        for (int i = 1; i < format.Length; i++)
        {
            if (!char.IsAsciiDigit(format[i])) return Custom;
            if (precision >= 100_000_000) throw InvalidFormat();
            precision = precision * 10 + format[i] - '0';
        }
        return format.Length == 1 ? NoPrecision : precision;
    }

    static int DefaultPrecision(char kind) => kind == 'E' ? 6 : 2;
    static FormatException InvalidFormat() => new FormatException("Format specifier was invalid.");

    public static void AppendStandard(char letter, int precision, bool hasNegativeZero)
    {
        char kind = char.ToUpper(letter);
        if (precision == NoPrecision) precision = DefaultPrecision(kind);
        if (Digits.Count == 0) Digits.IsNegative &= hasNegativeZero;
        if (kind == 'G' || kind == 'R')
        {
            AppendGeneral(precision, letter);
            return;
        }
        if (!"CEFNP".Contains(kind)) throw InvalidFormat();
        if (kind == 'P') Digits.Shift(2);
        Digits.Round(kind == 'E' ? precision + 1 : Digits.Scale + precision);
        if (Digits.Count == 0) Digits.IsNegative &= hasNegativeZero;
        if (Digits.IsNegative) Scratch.Add(kind == 'C' ? '(' : '-');
        if (kind == 'C') Scratch.Add('¤');
        if (kind == 'E') AppendScientific(precision, letter, 3);
        else AppendFixed(Digits.Scale, precision, kind != 'F');
        if (kind == 'P') Runtime.AppendText(" %");
        if (kind == 'C' && Digits.IsNegative) Scratch.Add(')');
    }

    static void AppendGeneral(int precision, char letter)
    {
        Digits.Round(precision);
        if (Digits.IsNegative) Scratch.Add('-');
        if (Digits.Scale > precision || Digits.Scale < -3)
            AppendScientific(Digits.Count - 1, letter < 'a' ? 'E' : 'e', 2);
        else AppendFixed(Digits.Scale, Digits.Count - Digits.Scale, false);
    }

    static void AppendFixed(int point, int decimals, bool isGrouped)
    {
        if (point <= 0) Scratch.Add('0');
        for (int i = 0; i < point; i++)
        {
            if (isGrouped && i > 0 && (point - i) % 3 == 0) Scratch.Add(',');
            Scratch.Add(Digits.At(i));
        }
        if (decimals > 0) Scratch.Add('.');
        for (int i = 0; i < decimals; i++) Scratch.Add(Digits.At(point + i));
    }

    static void AppendScientific(int decimals, char letter, int exponentDigits)
    {
        AppendFixed(1, decimals, false);
        AppendExponent(letter, Digits.Count == 0 ? 0 : Digits.Scale - 1, true, exponentDigits);
    }

    public static void AppendExponent(char letter, int exponent, bool showsPlus, int minimumDigits)
    {
        Scratch.Add(letter);
        if (showsPlus && exponent >= 0) Scratch.Add('+');
        AppendDecimal(exponent, minimumDigits);
    }
}
