// Reading and writing big integers.
namespace System.Numerics;

public readonly partial struct BigInteger
{
    const int DigitsPerChunk = 9;
    const uint Chunk = 1_000_000_000;

    public static BigInteger Parse(string value) =>
        TryParse(Require.NotNull(value, "value"), out BigInteger result) ? result
            : throw new FormatException("The value could not be parsed.");

    public static bool TryParse(string value, out BigInteger result)
    {
        result = Zero;
        var (start, end) = NumberParser.Trimmed(value ??= "");
        bool isNegative = start < end && value[start] == '-';
        if (isNegative || (start < end && value[start] == '+')) start++;
        Natural magnitude = Natural.Register(0).Set(0);
        for (int at = start; at < end; at++)
        {
            if (!char.IsAsciiDigit(value[at])) return false;
            magnitude.MultiplyAndAdd(10, (uint)(value[at] - '0'));
        }
        result = From(magnitude, isNegative);
        return start < end;
    }

    public override string ToString() => limbs == null ? small.ToString() : Runtime.Format(this);
    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format) => Runtime.Format(this, format);
    public string ToString(string format, IFormatProvider provider) => ToString(format);

    internal void AppendTo() => AppendDecimal(0);

    internal void AppendTo(string format)
    {
        if (string.IsNullOrEmpty(format)) format = "D";
        int precision = NumberFormatter.PrecisionOf(format);
        char kind = precision == NumberFormatter.Custom ? '#' : char.ToUpper(format[0]);
        if (kind is 'D' or 'G' or 'R') AppendDecimal(precision);
        else if (kind is 'X' or 'B') AppendComplement(kind == 'X' ? 4 : 1, format[0] == 'x', precision);
        else
        {
            int mark = Runtime.Begin();
            Abs(this).AppendTo();
            Digits.Take(mark, small < 0);
            if (kind == '#') CustomFormat.Append(format, hasNegativeZero: false);
            else NumberFormatter.AppendStandard(format[0], precision, hasNegativeZero: false);
        }
    }

    // The digits come out last first, and are then turned round.
    void AppendDecimal(int minimumDigits)
    {
        if (small < 0) Scratch.Add('-');
        int start = Scratch.Length;
        for (Natural rest = Load(0); !rest.IsZero;)
        {
            uint chunk = rest.Divide(Chunk);
            for (int i = 0; i < DigitsPerChunk && (chunk != 0 || !rest.IsZero); i++, chunk /= 10)
                Scratch.Add((char)('0' + chunk % 10));
        }
        Scratch.Add('0', Math.Max(minimumDigits, 1) - (Scratch.Length - start));
        for (int i = start, j = Scratch.Length - 1; i < j; i++, j--)
        {
            char digit = Scratch.At(i);
            Scratch.Set(i, Scratch.At(j));
            Scratch.Set(j, digit);
        }
    }

    // As few digits as show the sign bit.
    void AppendComplement(int bitsPerDigit, bool isLowerCase, int minimumDigits)
    {
        int count = Math.Max((int)(GetBitLength() / bitsPerDigit + 1), minimumDigits);
        Natural bits = LoadComplement(0, Math.Max(Width, count * bitsPerDigit / 32 + 1));
        string symbols = isLowerCase ? "0123456789abcdef" : "0123456789ABCDEF";
        for (int bit = (count - 1) * bitsPerDigit; bit >= 0; bit -= bitsPerDigit)
            Scratch.Add(symbols[(int)(bits[bit / 32] >> (bit % 32)) & ((1 << bitsPerDigit) - 1)]);
    }
}
