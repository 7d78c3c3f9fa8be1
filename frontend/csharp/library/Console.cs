// Standard output. As in .NET, writing a number makes its string, and writing a format does not.
using System.IO;

namespace System;

// No key is ever pressed, so it has no members.
public readonly struct ConsoleKeyInfo { }

public enum ConsoleColor
{
    Black, DarkBlue, DarkGreen, DarkCyan, DarkRed, DarkMagenta, DarkYellow, Gray,
    DarkGray, Blue, Green, Cyan, Red, Magenta, Yellow, White,
}

public static class Console
{
    // As on .NET when the output is no terminal, colours are remembered and nothing is written.
    const ConsoleColor UnknownColor = (ConsoleColor)(-1);
    static ConsoleColor? foreground, background;

    public static ConsoleColor ForegroundColor { get => foreground ?? UnknownColor; set => foreground = Valid(value); }
    public static ConsoleColor BackgroundColor { get => background ?? UnknownColor; set => background = Valid(value); }
    public static void ResetColor() => foreground = background = null;
    public static TextWriter Out => Uncounted.Only<ConsoleWriter>();

    public static void Write(char value) => Intrinsics.Write(value);
    public static void Write(string value) => Intrinsics.Write(value ?? "");
    public static void Write(bool value) => Write(value.ToString());
    public static void Write(int value) => Write(value.ToString());
    public static void Write(uint value) => Write(value.ToString());
    public static void Write(long value) => Write(value.ToString());
    public static void Write(ulong value) => Write(value.ToString());
    public static void Write(float value) => Write(value.ToString());
    public static void Write(decimal value) => Write(value.ToString());
    public static void Write(double value) => Write(value.ToString());
    public static void Write(object value) => Write(Intrinsics.Show(value));

    public static void Write(char[] buffer)
    {
        for (int i = 0; buffer != null && i < buffer.Length; i++) Write(buffer[i]);
    }

    public static void Write(ReadOnlySpan<char> value)
    {
        for (int i = 0; i < value.Length; i++) Write(value[i]);
    }

    public static void Write(string format, object arg0) => Print(format, new FormatArguments(1, arg0));

    public static void Write(string format, object arg0, object arg1) =>
        Print(format, new FormatArguments(2, arg0, arg1));

    public static void Write(string format, object arg0, object arg1, object arg2) =>
        Print(format, new FormatArguments(3, arg0, arg1, arg2));

    public static void Write(string format, params object[] arg) => Print(format, new FormatArguments(arg));

    public static void WriteLine() => Write('\n');
    public static void WriteLine(char value) { Write(value); WriteLine(); }
    public static void WriteLine(string value) { Write(value); WriteLine(); }
    public static void WriteLine(bool value) { Write(value); WriteLine(); }
    public static void WriteLine(int value) { Write(value); WriteLine(); }
    public static void WriteLine(uint value) { Write(value); WriteLine(); }
    public static void WriteLine(long value) { Write(value); WriteLine(); }
    public static void WriteLine(ulong value) { Write(value); WriteLine(); }
    public static void WriteLine(float value) { Write(value); WriteLine(); }
    public static void WriteLine(decimal value) { Write(value); WriteLine(); }
    public static void WriteLine(double value) { Write(value); WriteLine(); }
    public static void WriteLine(object value) { Write(value); WriteLine(); }
    public static void WriteLine(char[] buffer) { Write(buffer); WriteLine(); }
    public static void WriteLine(ReadOnlySpan<char> value) { Write(value); WriteLine(); }
    public static void WriteLine(string format, object arg0) { Write(format, arg0); WriteLine(); }
    public static void WriteLine(string format, object arg0, object arg1) { Write(format, arg0, arg1); WriteLine(); }
    public static void WriteLine(string format, params object[] arg) { Write(format, arg); WriteLine(); }

    public static void WriteLine(string format, object arg0, object arg1, object arg2)
    {
        Write(format, arg0, arg1, arg2);
        WriteLine();
    }

    // A program's input is empty, so one that ends by waiting for a key runs to its end.
    public static string ReadLine() => null;
    public static int Read() => -1;
    public static ConsoleKeyInfo ReadKey(bool intercept = false) => default;

    internal static void FinishWrite(int mark) => Scratch.Print(mark);
    internal static void FinishWriteLine(int mark) { Scratch.Print(mark); WriteLine(); }

    static ConsoleColor Valid(ConsoleColor color) =>
        color >= UnknownColor && color <= ConsoleColor.White
            ? color
            : throw new ArgumentException(
                "The ConsoleColor enum value was not defined on that enum. Please use a defined color from the enum.");

    static void Print(string format, FormatArguments arguments) =>
        Scratch.Print(CompositeFormat.Append(format, arguments));
}
