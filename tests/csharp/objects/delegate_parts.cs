// What a delegate says of itself: its target, its method, its entries and its real type.
var greeter = new Greeter();
int captured = 1;
Action instance = greeter.Hello, shared = Greeter.Static, first = () => captured++, second = () => captured--;
Console.WriteLine($"{instance.Target == greeter} {shared.Target == null} {first.Target != null} {first.Target == second.Target}");
Console.WriteLine($"{instance.Method.Name} {shared.Method.Name} {greeter.OverThis().Target == greeter}");

Action all = instance + shared + instance;
foreach (Delegate entry in all.GetInvocationList()) Console.Write(entry.Method.Name + ":" + (entry == (Delegate)instance) + " ");
foreach (Action entry in all.GetInvocationList()) entry();
Console.WriteLine(all.Method.Name + " " + ((Action)Delegate.RemoveAll(all, instance) == shared) + " " + all.HasSingleTarget);

Func<string> narrow = () => "text";
Func<object> wide = narrow;
object held = wide;
Console.WriteLine($"{wide is Func<string>} {held is Func<string>} {wide.GetType() == narrow.GetType()} {ReferenceEquals(wide, narrow)}");
Console.WriteLine(((Func<string>)wide)() + " " + wide + " " + ((Func<object>)(() => "own") is Func<string>));
IGreets greets = greeter;
Console.WriteLine(new Action(greets.Hello) == instance);

class Greeter : IGreets
{
    int count;
    public void Hello() => Console.Write("hello ");
    public static void Static() => Console.Write("static ");
    public Action OverThis() => () => count++;
}

interface IGreets { void Hello(); }
