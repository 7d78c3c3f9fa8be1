// Reports progress from the pool, as .NET does where there is no synchronization context.
using System.Threading;
using System.Threading.Tasks;

namespace System;

public class Progress<T> : IProgress<T>
{
    sealed class Delivery(Action<object> deliver, object value) : IJob
    {
        readonly long unused;

        public void Proceed(Task finished) => deliver(value);
    }

    readonly Action<T> handler;
    readonly Action<object> deliver;
    readonly long unused;

    public Progress() => deliver = Deliver;
    public Progress(Action<T> handler) : this() => this.handler = Require.NotNull(handler, "handler");

    public event EventHandler<T> ProgressChanged;

    void IProgress<T>.Report(T value) => OnReport(value);

    protected virtual void OnReport(T value)
    {
        if (handler != null || ProgressChanged != null) JobQueue.Add(new Delivery(deliver, value));
    }

    void Deliver(object value)
    {
        EventHandler<T> listeners = ProgressChanged;
        handler?.Invoke((T)value);
        listeners?.Invoke(this, (T)value);
    }
}
