// expect: exit 1 line 7 mentions supported
using System.Runtime.InteropServices;
static class P
{
    static void Main() { Console.WriteLine(new U { A = 7 }.B); }
}
[StructLayout(LayoutKind.Explicit)] class U { [FieldOffset(0)] public int A; [FieldOffset(0)] public int B; }
