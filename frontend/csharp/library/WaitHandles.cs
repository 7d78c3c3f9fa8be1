// The events that .NET gets from the operating system.
namespace System.Threading;

public enum EventResetMode { AutoReset, ManualReset }

public abstract class WaitHandle : IDisposable
{
    internal WaitQueue Waiters;
    internal bool IsSet, ResetsItself;
    bool isDisposed;
    readonly long unused1, unused2; // With these it has the size of .NET's object and its handle together.

    internal WaitHandle() { }

    public bool WaitOne() => WaitOne(Timeout.Infinite);
    public bool WaitOne(TimeSpan timeout) => WaitOne(Timeout.Valid(timeout));
    public bool WaitOne(int millisecondsTimeout, bool exitContext) => WaitOne(millisecondsTimeout);
    public bool WaitOne(TimeSpan timeout, bool exitContext) => WaitOne(timeout);

    public bool WaitOne(int millisecondsTimeout)
    {
        Timeout.RequireValid(millisecondsTimeout);
        RequireOpen();
        if (!IsSet) return Waiters.Block(millisecondsTimeout, default);
        IsSet = !ResetsItself;
        return true;
    }

    public void Close() => Dispose();
    public void Dispose() => isDisposed = true;

    internal void RequireOpen()
    {
        if (isDisposed) throw new ObjectDisposedException("Microsoft.Win32.SafeHandles.SafeWaitHandle");
    }
}

public class EventWaitHandle : WaitHandle
{
    public EventWaitHandle(bool initialState, EventResetMode mode) =>
        (IsSet, ResetsItself) = (initialState, mode == EventResetMode.AutoReset);

    public bool Set()
    {
        RequireOpen();
        if (!ResetsItself) Waiters.ReleaseAll();
        IsSet = !Waiters.ReleaseOne();
        return true;
    }

    public bool Reset()
    {
        RequireOpen();
        IsSet = false;
        return true;
    }
}

public sealed class ManualResetEvent(bool initialState) : EventWaitHandle(initialState, EventResetMode.ManualReset);
public sealed class AutoResetEvent(bool initialState) : EventWaitHandle(initialState, EventResetMode.AutoReset);
