// Where the library meets the compiler: the primitives that it is given, and the helpers that lowered code calls.
namespace System;

// The front end supplies these by name. None checks for null.
internal static class Intrinsics
{
    public static extern int TextLength(string text);
    public static extern char TextAt(string text, int index);
    public static extern string NewText(int length);
    public static extern void SetTextAt(string text, int index, char value);
    public static extern void Write(char value);
    public static extern void Write(string text);

    public static extern double Sqrt(double x);
    public static extern double Floor(double x);
    public static extern double Ceil(double x);
    public static extern double Round(double x);
    public static extern double Sin(double x);
    public static extern double Cos(double x);
    public static extern double Tan(double x);
    public static extern double Asin(double x);
    public static extern double Acos(double x);
    public static extern double Atan(double x);
    public static extern double Exp(double x);
    public static extern double Log2(double x);
    public static extern double Log10(double x);
    public static extern double Log(double x);
    public static extern double Pow(double x, double y);
    public static extern double Atan2(double y, double x);
    public static extern int FormatFloat(double value, char format, int precision, string buffer);
    public static extern int FormatFloat(float value, char format, int precision, string buffer);
    public static extern double ParseFloat(string text);
    public static extern float ParseSingle(string text);
    public static extern long BitsOf(double value);
    public static extern int BitsOf(float value);
    public static extern double DoubleOf(long bits);
    public static extern float SingleOf(int bits);
    public static extern int CharCategory(char value);
    public static extern int ChangeCase(int codePoint, bool toUpper);
    public static extern int CompareText(string a, string b, bool ignoreCase);
    public static extern int HashText(string text, bool ignoreCase);
    public static extern int FindText(string text, string wanted, int start, int search, bool ignoreCase);

    public static extern long ArgCount();
    public static extern long ArgChar(long index, long offset);
    public static extern long AllocatedBytes();
    public static extern long LiveBytes();
    public static extern long Clock(long which);
    public static extern T Opaque<T>(T value);
    public static extern bool Identical(object a, object b);
    public static extern int IdentityHash(object value);

    // Ends the program, whatever its handlers.
    public static extern void Fail(string message);

    // Throws with no code to build the message. Both arguments are constants.
    public static extern void Raise(string exception, string message);
    // A program that can reach this is not supported. The argument is a constant that ends in "is" or "are".
    public static extern void Refuse(string subject);

    // These are resolved for each T, as .NET's default comparers and its formatting are.
    public static extern bool Same<T>(T a, T b);
    public static extern bool Equal<T>(T a, T b);
    public static extern int Hash<T>(T value);
    public static extern int Compare<T>(T a, T b);
    public static extern void Append<T>(T value);
    public static extern void Append<T>(T value, string format);
    public static extern string Show<T>(T value);
    public static extern bool IsNull<T>(T value);
    public static extern bool IsReference<T>();

    // Throws if covariance let an array of another type stand for a T. The array is not null.
    public static extern void RequireExactArray<T>(T array);
}

internal static class Runtime
{
    // Bytes that .NET keeps on the stack, in a pool or outside the heap, so that its counter does not see them.
    public static long UncountedBytes;

    // What jobs allocated while the running thread was blocked.
    public static long BytesOfOtherThreads;

    [ReportedAtNoLine]
    public static T[] NewUncountedArray<T>(int length)
    {
        long before = Intrinsics.AllocatedBytes();
        var array = Intrinsics.Opaque(new T[length]);
        UncountedBytes += Intrinsics.AllocatedBytes() - before;
        return array;
    }

    [ReportedAtNoLine]
    public static string NewUncountedText(int length)
    {
        long before = Intrinsics.AllocatedBytes();
        string text = Intrinsics.Opaque(Intrinsics.NewText(length));
        UncountedBytes += Intrinsics.AllocatedBytes() - before;
        return text;
    }

    // .NET makes a type's shared empty array outside the heap, unless its elements are references.
    public static T[] NewSharedEmptyArray<T>() => Intrinsics.IsReference<T>() ? new T[0] : NewUncountedArray<T>(0);

    public static string[] Arguments()
    {
        var arguments = new string[(int)Intrinsics.ArgCount()];
        for (int i = 0; i < arguments.Length; i++)
        {
            int mark = Begin();
            for (long at = 0; Intrinsics.ArgChar(i, at) >= 0; at++) Scratch.Add((char)Intrinsics.ArgChar(i, at));
            arguments[i] = End(mark);
        }
        return arguments;
    }

    // Runs the function whose state machine this is from where it was suspended, until it returns or is again.
    public static extern void Resume<TMachine>(TMachine machine, int point, bool disposes);
    // Lets another machine start the same function afresh.
    public static extern void CopyStart<TMachine>(TMachine from, TMachine to);

    // An interpolated string is a Begin, an Append for each part, and an End.

    public static int Begin() => Scratch.Length;

    public static void AppendText(string text)
    {
        if (text != null) Scratch.Add(text, 0, text.Length);
    }

    public static string End(int mark) => Scratch.Take(mark);
    public static void Abandon(int mark) => Scratch.Length = mark;

    public static string Format<T>(T value)
    {
        int mark = Begin();
        Intrinsics.Append(value);
        return End(mark);
    }

    public static string Format<T>(T value, string format)
    {
        int mark = Begin();
        Intrinsics.Append(value, format);
        return End(mark);
    }
}

// The buffer in which all text is put together, so that only finished strings are allocated. It is used as a stack:
// formatting a value may run a ToString that formats others.
internal static class Scratch
{
    static string buffer;
    static int capacity;
    public static int Length;

    public static char At(int index) => Intrinsics.TextAt(buffer, index);
    public static void Set(int index, char value) => Intrinsics.SetTextAt(buffer, index, value);

    public static void Add(char value)
    {
        if (Length == capacity) Grow();
        Set(Length++, value);
    }

    public static void Add(char value, int count)
    {
        for (int i = 0; i < count; i++) Add(value);
    }

    public static void Add(string text, int start, int end)
    {
        for (int i = start; i < end; i++) Add(text[i]);
    }

    // Pads what follows `mark` to a width: on the left, or on the right if the width is negative.
    public static void Align(int mark, int width)
    {
        int padding = (width < 0 ? -width : width) - (Length - mark);
        if (padding <= 0) return;
        Add(' ', padding);
        if (width < 0) return;
        for (int i = Length - 1; i >= mark; i--) Set(i, i - padding >= mark ? At(i - padding) : ' ');
    }

    public static string Take(int mark)
    {
        string text = string.Copy(buffer, mark, Length - mark);
        Length = mark;
        return text;
    }

    public static void Print(int mark)
    {
        for (int i = mark; i < Length; i++) Intrinsics.Write(At(i));
        Length = mark;
    }

    static void Grow()
    {
        capacity = capacity == 0 ? 64 : capacity * 2;
        string larger = Runtime.NewUncountedText(capacity);
        for (int i = 0; i < Length; i++) Intrinsics.SetTextAt(larger, i, At(i));
        buffer = larger;
    }
}
