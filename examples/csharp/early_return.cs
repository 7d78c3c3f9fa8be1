// A display class is made on entering the scope of its variables, not on reaching the lambda.
// `Lookup` pays for one on its fast path. `LookupSplit` keeps the lambda in a method of its own, and does not.
var table = new List<int> { 2, 3, 5, 7, 11 };
long total = 0;
for (int i = 0; i < 1_000_000; i++) total += Lookup(table, i % 1000) + LookupSplit(table, i % 1000);
Console.WriteLine(total);

static int Lookup(List<int> table, int key)
{
    if (key > 11) return -1;
    return table.FindIndex(entry => entry == key);
}

static int LookupSplit(List<int> table, int key) => key > 11 ? -1 : Search(table, key);
static int Search(List<int> table, int key) => table.FindIndex(entry => entry == key);
