// The order of enumeration, and factories that change the dictionary that calls them.
using System.Collections.Concurrent;

var words = new ConcurrentDictionary<string, int>();
var anyCase = new ConcurrentDictionary<string, int>(StringComparer.OrdinalIgnoreCase);
foreach (string word in "the quick brown Fox jumps over THE lazy dog a  Zebra crossing the road".Split(' '))
{
    words.AddOrUpdate(word, 1, (_, count) => count + 1);
    anyCase.AddOrUpdate(word, static (_, step) => step, static (_, count, step) => count + step, 10);
}
Console.WriteLine(string.Join(" ", words));
Console.WriteLine(string.Join(" ", anyCase));

var squares = new ConcurrentDictionary<int, long>(1, 3);
for (int i = -12; i < 12; i++) squares.GetOrAdd(i * 7, static (key, factor) => key * factor, 7L);
foreach (var (key, value) in squares)
    if (key % 2 == 0) squares.TryRemove(key, out _);
Console.WriteLine(string.Join(" ", squares.Keys));
Console.WriteLine(squares.GetOrAdd(1, key => (squares[key] = 100) + 1));
int calls = 0;
Console.WriteLine(squares.AddOrUpdate(1, 0, (key, old) => calls++ == 0 ? squares[key] = 200 : old + 1));
Console.WriteLine($"{squares.TryUpdate(1, 5, 0)} {squares.TryAdd(1, 0)} {squares.Count}");

var queue = new ConcurrentQueue<int>();
for (int i = 0; i < 100; i++) queue.Enqueue(i);
int sum = 0;
foreach (int item in queue)
    if (queue.TryDequeue(out int head) && head == item) queue.Enqueue(sum += item);
Console.WriteLine($"{sum} {queue.Count} {queue.TryPeek(out int next)} {next} {queue.ToArray()[99]}");
var stack = new ConcurrentStack<int>([1, 2, 3]);
var bag = new ConcurrentBag<int>(stack) { 4 };
Console.WriteLine($"{string.Join(",", stack)} {string.Join(",", bag)} {bag.TryTake(out int taken)} {taken}");
