// All the lambdas of a scope share one display class, so each keeps alive what the others captured.
// The stored lambdas use only `id`, and still hold every `buffer`. Look at the peak of live bytes under `roslyn`.
var stored = new List<Func<int>>();
for (int id = 0; id < 200; id++) stored.Add(Load(id));

int total = 0;
foreach (var read in stored) total += read();
Console.WriteLine(total);

static Func<int> Load(int id)
{
    var buffer = new byte[100_000];
    Action stamp = () => buffer[0] = (byte)id;
    stamp();
    return () => id;
}
