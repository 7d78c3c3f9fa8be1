// A lambda that uses a field captures `this`. It needs no display class, but its delegate is never cached.
// Keeping the delegate in a field pays for it once.
var inventory = new Inventory();
int total = 0;
for (int i = 0; i < 500_000; i++)
{
    inventory.Minimum = i % 40;
    total += inventory.FirstEnough() + inventory.FirstEnoughCached();
}
Console.WriteLine(total);

class Inventory
{
    readonly List<int> stock = [5, 12, 27, 44];
    Predicate<int>? isEnough;

    public int Minimum { get; set; }

    public int FirstEnough() => stock.Find(count => count >= Minimum);
    public int FirstEnoughCached() => stock.Find(isEnough ??= count => count >= Minimum);
}
