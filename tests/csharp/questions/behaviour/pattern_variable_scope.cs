// Are out variables and pattern variables in a loop condition captured per iteration?
var actions = new List<Action>();
var inputs = new Queue<string>(new[] { "10", "20", "x", "30" });

while (int.TryParse(inputs.Dequeue(), out var number))
    actions.Add(() => Console.Write($"{number} "));

object[] things = { 1, "two", 3.5, 'c', null, new[] { 1, 2 } };
for (int i = 0; i < things.Length && things[i] is { } thing; i++)
    actions.Add(() => Console.Write($"{i}:{thing} "));

foreach (var item in things)
{
    switch (item)
    {
        case int n when n > 0:
            actions.Add(() => Console.Write($"int {n++} "));
            break;
        case string { Length: > 2 } s:
            actions.Add(() => Console.Write($"string {s} "));
            break;
        case int[] array:
            actions.Add(() => Console.Write($"last {array[^1]} "));
            break;
        case null:
            continue;
        default:
            actions.Add(() => Console.Write(item.GetType().Name + " "));
            break;
    }
}

int k = 0;
do
{
    var square = k * k;
    actions.Add(() => Console.Write((k, square)));
} while (++k < 2);

for (int pass = 0; pass < 2; pass++)
{
    actions.ForEach(a => a());
    Console.WriteLine();
}

// strategies: roslyn best
