// A result must outlive the waits of the disposals that its `return` runs.
Console.WriteLine($"{await FromBlock()} {await FromDeclaration()} {await FromLoop()} {await FromTwo()}");
Func<Task<string>> lambda = async () => { await using (new Slow()) return "lambda"; };
Console.WriteLine(await lambda());

static async Task<long> FromBlock() { await using (new Slow()) return 5; }

static async ValueTask<string> FromDeclaration()
{
    await using var slow = new Slow();
    await Task.Delay(1);
    return "declared";
}

static async Task<(int, string)> FromLoop()
{
    await foreach (int item in Items()) return (item, "item");
    return (0, "none");
}

static async Task<double> FromTwo()
{
    await using (new Slow())
    {
        try { await using (new Slow()) return 2.5; }
        finally { await Task.Delay(1); }
    }
}

static async IAsyncEnumerable<int> Items()
{
    try { yield return 7; }
    finally { await Task.Delay(1); }
}

class Slow : IAsyncDisposable
{
    public async ValueTask DisposeAsync() => await Task.Delay(1);
}
