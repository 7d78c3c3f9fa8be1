// Delegates and other values held as `object`, and the members of classes that hold delegates.
Func<string> specific = () => "text";
Func<object> general = specific;
object held = specific;
Console.WriteLine($"{ReferenceEquals(general, specific)} {held is Func<object>} {held is Action}");
Console.WriteLine(((Func<object>)held)());

var handlers = new Dictionary<Type, Delegate>();
void Subscribe<T>(Action<T> handler) =>
    handlers[typeof(T)] = Delegate.Combine(handlers.GetValueOrDefault(typeof(T)), handler);
Subscribe<int>(Console.Write);
Subscribe<int>(number => Console.WriteLine(-number));
((Action<int>)handlers[typeof(int)])(7);

foreach (object value in new object[] { null, 3, 9, "", specific, Access.Read | Access.Run, (Access)8, 2.5 })
{
    switch (value)
    {
        case int number when number > 5:
            int Twice() => 2 * number;
            Console.WriteLine(Twice());
            break;
        default:
            Console.WriteLine(value switch { null => "null", string { Length: 0 } => "empty", _ => value.ToString() });
            break;
    }
}

var widget = new Widget { Label = " ok " };
widget.Clicked += widget.Handler;
widget.Click();
widget.Clicked -= widget.Handler;
widget.Click();
static void Beep() => Console.WriteLine("beep");
widget.Clicked += Beep;
widget.Clicked -= new Action(Beep);
widget.Click();

[Flags]
enum Access { Read = 1, Write = 2, Run = 4 }

class Widget
{
    Action clicked;

    public string Label { get; set => field = value.Trim(); } = "none";
    public Action Handler => field ??= () => Console.WriteLine($"[{Label}]");
    public event Action Clicked { add => clicked += value; remove => clicked -= value; }

    public void Click() => (clicked ?? (() => Console.WriteLine("nobody")))();
}
