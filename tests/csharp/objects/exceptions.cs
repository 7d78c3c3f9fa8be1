// Filters run before the `finally` blocks inside them, and every way out of a `try` runs its `finally`.
int attempts = 0;
try
{
    try { Fail(); }
    catch (Failure error) when (Say("filter " + attempts++ + error.Code, false)) { Console.WriteLine("wrong"); }
    catch (Exception) when (Fail()) { Console.WriteLine("wrong"); }
    finally { Console.WriteLine("outer finally " + attempts); }
}
catch (Exception error) when (error is Failure { Code: var code } && Say("last filter", true))
{
    Console.WriteLine($"caught {code} {error.Message} {error.InnerException?.GetType().Name}");
}

for (int i = 0; i < 4; i++)
{
    try
    {
        try
        {
            if (i == 0) continue;
            if (i == 2) break;
            Console.Write("body ");
        }
        finally { Console.Write("inner" + i + " "); }
    }
    finally { Console.WriteLine("outer" + i); }
}
Console.WriteLine(Returns() + " " + Replaced() + " " + $"[{Swallows()}]");

int[] empty = { };
string nothing = null;
Action[] faults =
{
    () => _ = empty[0], () => _ = nothing.Length, () => _ = 1 / empty.Length, () => _ = new int[empty.Length - 1],
    () => _ = (string)(object)attempts, () => _ = checked((byte)(attempts + 255)), () => _ = ((int?)null).Value,
    () => throw null, () => _ = new List<int>()[0], () => _ = int.Parse("x"), () => _ = Broken.Value, () => _ = Broken.Value,
    () => _ = attempts switch { 0 => 0 }, () => ((Action)null)(),
};
foreach (Action fault in faults)
    try { fault(); }
    catch (SystemException error) { Console.WriteLine(error.GetType().Name); }

var later = new List<Func<string>>();
for (int i = 0; i < 2; i++)
    try
    {
        try { throw new Failure(i); }
        catch { Console.Write("again "); throw; }
    }
    catch (Failure error) { later.Add(() => "kept " + error.Code); }
Console.WriteLine(later[0]() + " " + later[1]());

using (Resource first = new("first"), second = new("second"))
using (new Resource("third"))
{
    using var fourth = new Resource("fourth");
    using Resource none = null;
    lock (later) Console.WriteLine("inside");
}

static bool Say(string text, bool result) { Console.WriteLine(text); return result; }

static bool Fail()
{
    try { throw new Failure(7); }
    finally { Console.WriteLine("inner finally"); }
}

static int Returns()
{
    int value = 1;
    try { return value; }
    finally { value = 2; }
}

static string Replaced()
{
    try
    {
        try { throw new Failure(1); }
        finally { throw new InvalidOperationException("second"); }
    }
    catch (Failure) { return "first"; }
    catch (Exception error) { return error.Message; }
}

static string Swallows()
{
    try { return $"half {1} {Fail()}"; }
    catch (Failure) { return "whole"; }
}

class Failure(int code) : Exception("failure", new FormatException())
{
    public int Code => code;
    public override string Message => base.Message + " " + code;
}

class Resource(string name) : IDisposable { public void Dispose() => Console.WriteLine("closing " + name); }
static class Broken { public static int Value = int.Parse("?"); static Broken() { } }
