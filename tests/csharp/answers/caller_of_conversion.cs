using System.Runtime.CompilerServices;

string name = new Box();
Console.WriteLine($"{name} {(int)new Box()}");
Console.WriteLine($"{Box.@implicit()} {Box.@explicit()}"); // Ordinary methods, whatever their names.

class Box
{
    static string Caller([CallerMemberName] string name = "") => name;
    public static implicit operator string(Box box) => Caller();
    public static explicit operator int(Box box) => Caller() == "op_Explicit" ? 1 : 0;
    public static string @implicit() => Caller();
    public static string @explicit() => Caller();
}
