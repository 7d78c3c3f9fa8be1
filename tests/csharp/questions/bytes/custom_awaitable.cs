// A game loop with its own awaitable for "next frame": does each await allocate, as a coroutine's yield can?
using System.Runtime.CompilerServices;

var loop = new FrameLoop();
foreach (int frames in new[] { 1, 20 })
{
    Measure($"Task, {frames}", () => { _ = Walk(loop, frames); return loop.Run(); });
    Measure($"void, {frames}", () => { Blink(loop, frames); return loop.Run(); });
    Measure($"nested, {frames}", () => { _ = Patrol(loop, frames); return loop.Run(); });
}

static async Task Walk(FrameLoop loop, int frames) { for (int i = 0; i < frames; i++) await loop; }
static async void Blink(FrameLoop loop, int frames) { while (frames-- > 0) await loop; }
static async ValueTask Step(FrameLoop loop) => await loop;
static async Task Patrol(FrameLoop loop, int frames) { for (int i = 0; i < frames; i++) await Step(loop); }

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}

class FrameLoop
{
    readonly Queue<Action> waiting = new();

    public Awaiter GetAwaiter() => new(this);

    public int Run()
    {
        int frames = 0;
        for (; waiting.Count > 0; frames++) waiting.Dequeue()();
        return frames;
    }

    public readonly struct Awaiter(FrameLoop loop) : INotifyCompletion
    {
        public bool IsCompleted => false;
        public void OnCompleted(Action next) => loop.waiting.Enqueue(next);
        public void GetResult() { }
    }
}
