// As in a release build, calls of these are dropped unless the file defines DEBUG. What they write goes to a debugger,
// and so nowhere.
namespace System.Diagnostics;

public static class Debug
{
    [Conditional("DEBUG")]
    public static void Assert(bool condition, string message = null)
    {
        if (!condition) throw new Exception("Assertion failed. " + message);
    }

    [Conditional("DEBUG")]
    public static void Fail(string message) => Assert(false, message);

    [Conditional("DEBUG")] public static void Write(object value) => Intrinsics.Show(value);
    [Conditional("DEBUG")] public static void Write(string message) { }
    [Conditional("DEBUG")] public static void WriteLine(object value) => Intrinsics.Show(value);
    [Conditional("DEBUG")] public static void WriteLine(string message) { }
    [Conditional("DEBUG")] public static void WriteLine(string message, string category) { }
    [Conditional("DEBUG")] public static void WriteLine(string format, params object[] args) =>
        string.Format(format, args);
}
