// A local function that is only called keeps its captured variables on the stack.
// Turn it into a delegate, and they move to the heap as a lambda's do.
int[] values = [3, 1, 4, 1, 5];
long total = 0;
for (int i = 0; i < 300_000; i++) total += Called(values, i) + Converted(values, i);
Console.WriteLine(total);

static int Called(int[] values, int mask)
{
    int sum = 0;
    foreach (int value in values) Add(value);
    return sum;

    void Add(int value) => sum += value & mask;
}

static int Converted(int[] values, int mask)
{
    int sum = 0;
    Array.ForEach(values, Add);
    return sum;

    void Add(int value) => sum += value & mask;
}
