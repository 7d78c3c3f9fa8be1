// The members of the collections, and the order in which they give their items.
void Show(params object[] values) => Console.WriteLine(string.Join("|", values));

var list = new List<int> { 5, 3, 8 };
list.Insert(1, 9);
list.AddRange(list);
list.InsertRange(2, new[] { 1, 2 });
Show(string.Join(",", list), list.Capacity, list.IndexOf(8), list.LastIndexOf(8), list.Remove(9), list.Contains(4));
Show(list.Find(x => x > 5), list.FindLast(x => x < 5), list.FindIndex(x => x > 90), list.TrueForAll(x => x > 0), list.RemoveAll(x => x == 3));
list.RemoveRange(0, 1);
list.Sort();
Show(string.Join(",", list), list.BinarySearch(5), list.BinarySearch(6), string.Join(",", list.GetRange(1, 2)));
list.Reverse();
list.TrimExcess();
Show(string.Join(",", list.ConvertAll(x => x / 2.0)), list.Capacity);

int[] array = { 1, 2, 3, 4, 5 };
Array.Copy(array, 0, array, 1, 3);
var copy = (int[])array.Clone();
Array.Resize(ref array, 6);
Array.Reverse(array);
Array.Fill(copy, 7, 3, 2);
Show(string.Join(",", array), string.Join(",", copy), Array.IndexOf(array, 1), Array.Exists(array, x => x < 0), Array.FindAll(array, x => x > 1).Length);

// New entries fill the gaps that removals left, the latest first.
var map = new Dictionary<int, string>();
for (int i = 0; i < 9; i++) map[i * 7 - 14] = "v" + i;
foreach (int key in map.Keys)
    if (key % 2 == 0) map.Remove(key);
for (int i = 100; i < 107; i++) map.Add(i, "n");
Show(string.Join(",", map), map.Count, map.TryAdd(100, "x"), map.ContainsValue("v1"), map.GetValueOrDefault(0, "none"));
map.Clear();
map[1] = "again";
Show(string.Join(",", map.Values), new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase) { ["Key"] = 1, ["KEY"] = 2 }["key"]);

var set = new HashSet<string> { "a", "b", "c", null };
Show(set.Add("a"), set.Remove("b"), set.Add("d"), set.Contains(null), set.RemoveWhere(x => x == null), string.Join(",", set));

var queue = new Queue<int>();
var stack = new Stack<int>();
for (int i = 0; i < 12; i++)
{
    queue.Enqueue(i);
    if (i % 3 == 2) stack.Push(queue.Dequeue());
}
Show(string.Join(",", queue), queue.Peek(), queue.Contains(2), string.Join(",", stack.ToArray()), stack.Pop(), stack.Count);

var random = new Random(42);
Show(random.Next(), random.Next(100), random.Next(-5, 5), random.NextDouble(), random.Next(int.MinValue, int.MaxValue));
Show(Math.Round(2.5), Math.Round(-2.5, MidpointRounding.AwayFromZero), Math.Round(3.14159, 2), Math.Truncate(-1.7), Math.Log10(1000), Math.Log2(8));
Show(Math.Max(0.0, -0.0), Math.Min(1, double.NaN), Math.Abs(-0.0), Math.Sign(-3L), Math.Clamp(12, 0, 10), Convert.ToInt32(3.5), 4 * Math.Atan(1));

// strategies: best
