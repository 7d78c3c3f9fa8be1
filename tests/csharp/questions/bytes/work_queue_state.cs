// Does passing an object state to the callback beat a closure if the state has to be boxed?
using System;
using System.Collections.Generic;

class Dispatcher
{
    private readonly object _gate = new object();
    private readonly Queue<KeyValuePair<Action<object>, object>> _queue = new(128);

    public void Post(Action<object> callback, object state)
    {
        lock (_gate) _queue.Enqueue(new KeyValuePair<Action<object>, object>(callback, state));
    }

    public void Post(Action action) => Post(s => ((Action)s)(), action);

    public void Drain()
    {
        while (_queue.TryDequeue(out var item)) item.Key(item.Value);
    }
}

class Downloader
{
    const int Count = 100;
    readonly Dispatcher dispatcher = new Dispatcher();
    long received;

    void Closure() { for (int i = 0; i < Count; i++) { int size = i; dispatcher.Post(() => received += size); } }
    void SharedVariable() { for (int i = 0; i < Count; i++) dispatcher.Post(() => received += i); }
    void BoxedInt() { for (int i = 0; i < Count; i++) dispatcher.Post(s => received += (int)s, i); }

    void ValueTupleState()
    {
        for (int i = 0; i < Count; i++)
            dispatcher.Post(static s => { var (self, size) = ((Downloader, int))s; self.received += size; }, (this, i));
    }

    void TupleState()
    {
        for (int i = 0; i < Count; i++)
            dispatcher.Post(s => { var t = (Tuple<Downloader, int>)s; t.Item1.received += t.Item2; }, Tuple.Create(this, i));
    }

    static void Main()
    {
        var d = new Downloader();
        Action[] runs = { d.Closure, d.SharedVariable, d.BoxedInt, d.ValueTupleState, d.TupleState };
        for (int r = 0; r < runs.Length * 2; r++)
        {
            d.received = 0;
            long before = GC.GetAllocatedBytesForCurrentThread();
            runs[r / 2]();
            d.dispatcher.Drain();
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            if (r % 2 == 1) Console.WriteLine("run {0}: received {1}, allocated {2}", r / 2, d.received, bytes);
        }
    }
}
