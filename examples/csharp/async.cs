// An async method moves to the heap only when it has to wait. Until then it pays just for its result:
// 72 bytes for the `Task<int>` of `WithTask`, and nothing for the `ValueTask<int>` of `WithValueTask`.
// One call in a hundred waits here, and then each allocates its state machine, of 104 and 112 bytes.
var ready = Task.FromResult(1000);
long total = 0;
for (int i = 0; i < 200_000; i++)
{
    var late = i % 100 == 0 ? new TaskCompletionSource<int>() : null;
    Task<int> first = WithTask(late?.Task ?? ready);
    ValueTask<int> second = WithValueTask(late?.Task ?? ready);
    late?.SetResult(2000);
    total += await first + await second;
}
Console.WriteLine(total);

static async Task<int> WithTask(Task<int> input) => await input + 1;
static async ValueTask<int> WithValueTask(Task<int> input) => await input + 1;
