// The binder drops calls of these, as the C# compiler does in a release build.
namespace System.Diagnostics;

public static class Debug
{
    public static void Assert(bool condition, string message = null) { }
    public static void Fail(string message) { }
    public static void Write(object value) { }
    public static void WriteLine(object value) { }
    public static void WriteLine(string format, params object[] args) { }
}
