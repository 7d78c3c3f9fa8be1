// A `for` loop has one variable, which all its lambdas share, so they all see its last value.
// A copy in the body gives each lambda its own, for the price of a display class on every turn.
var readers = new Func<int>[3];
int shared = 0, copied = 0;
for (int round = 0; round < 100_000; round++)
{
    for (int i = 0; i < readers.Length; i++) readers[i] = () => i;
    shared = Digits(readers);

    for (int i = 0; i < readers.Length; i++)
    {
        int copy = i;
        readers[i] = () => copy;
    }
    copied = Digits(readers);
}
Console.WriteLine($"shared: {shared:D3}, copied: {copied:D3}");

static int Digits(Func<int>[] readers)
{
    int digits = 0;
    foreach (var read in readers) digits = digits * 10 + read();
    return digits;
}
