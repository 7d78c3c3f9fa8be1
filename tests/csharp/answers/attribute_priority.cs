// expect: exit 1 line 6 mentions supported
using System.Runtime.CompilerServices;
static class P
{
    static string F(int x) => "int";
    [OverloadResolutionPriority(1)] static string F(long x) => "long";
    static void Main() { Console.WriteLine(F(1)); }
}
