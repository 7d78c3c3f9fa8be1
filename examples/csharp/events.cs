// Delegates are immutable: `+=` and `-=` on an event with other subscribers make a new delegate and a new list.
// `-=` finds an equal method group, but never a lambda that only looks the same.
var clock = new Clock();
var display = new Display();
int leaked = 0;
clock.Ticked += () => leaked++;
clock.Ticked -= () => leaked++;

for (int i = 0; i < 200_000; i++)
{
    clock.Ticked += display.Refresh;
    clock.Tick();
    clock.Ticked -= display.Refresh;
}
Console.WriteLine($"refreshed {display.Refreshes} times; the lambda still ran {leaked} times");

class Clock
{
    public event Action? Ticked;

    public void Tick() => Ticked?.Invoke();
}

class Display
{
    public int Refreshes { get; private set; }

    public void Refresh() => Refreshes++;
}
