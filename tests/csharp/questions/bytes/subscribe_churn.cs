// Subscribing and unsubscribing an event gets more expensive the more listeners it has.
using System;
using System.Collections.Generic;

class Ticker
{
    private EventHandler<int> _tick;
    public int Subscriptions { get; private set; }

    public event EventHandler<int> Tick
    {
        add { _tick += value; Subscriptions++; }
        remove { _tick -= value; Subscriptions--; }
    }

    public void Raise(int frame) => _tick?.Invoke(this, frame);
}

class Widget
{
    private readonly EventHandler<int> _cached;
    public int Seen;

    public Widget() { _cached = OnTick; }
    private void OnTick(object sender, int frame) => Seen += frame;

    public void Toggle(Ticker t) { t.Tick += OnTick; t.Tick -= OnTick; }
    public void ToggleCached(Ticker t) { t.Tick += _cached; t.Tick -= _cached; }

    public void Once(Ticker t)
    {
        void Handler(object s, int frame) { t.Tick -= Handler; Seen++; }
        t.Tick += Handler;
        t.Raise(0);
    }
}

class Program
{
    static long Bytes(Action a)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        a();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void Main()
    {
        new Widget().Once(new Ticker());
        Console.WriteLine("| listeners | group | cached | once |");
        foreach (int listeners in new[] { 0, 1, 2, 7, 8, 100 })
        {
            var ticker = new Ticker();
            var widget = new Widget();
            for (int i = 0; i < listeners; i++) ticker.Tick += (_, _) => { };
            long group = Bytes(() => widget.Toggle(ticker));
            long cached = Bytes(() => widget.ToggleCached(ticker));
            long once = Bytes(() => widget.Once(ticker));
            Console.WriteLine("| {0,9} | {1,5} | {2,6} | {3,4} |", ticker.Subscriptions, group, cached, once);
        }
    }
}
