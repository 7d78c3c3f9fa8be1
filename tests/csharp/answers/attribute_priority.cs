// expect: exit 1 line 7 mentions supported
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
static class P
{
    static string F(int x) => "int";
    [OverloadResolutionPriority(1)] static string F(long x) => "long";
    static void Main() { Console.WriteLine(F(1)); Console.WriteLine(new U { A = 7 }.B); }
}
[StructLayout(LayoutKind.Explicit)] class U { [FieldOffset(0)] public int A; [FieldOffset(0)] public int B; }
