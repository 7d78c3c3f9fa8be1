// Tokens, and the callbacks that are registered with them.
using System.Collections.Generic;
using System.Threading.Tasks;

namespace System.Threading;

// A part of the library that is registered without a delegate.
internal interface ICancelable
{
    void Cancel(CancellationToken token);
}

public readonly struct CancellationToken : IEquatable<CancellationToken>
{
    readonly CancellationTokenSource source;

    public CancellationToken(bool canceled) => source = canceled ? CancellationTokenSource.AlreadyCanceled : null;
    internal CancellationToken(CancellationTokenSource source) => this.source = source;

    public static CancellationToken None => default;
    public bool CanBeCanceled => source != null;
    public bool IsCancellationRequested => source != null && source.IsCancellationRequested;
    public WaitHandle WaitHandle => (source ?? Uncounted.Only<CancellationTokenSource>()).Handle;
    internal bool IsSet => source != null && source.IsSet;

    public void ThrowIfCancellationRequested()
    {
        if (IsCancellationRequested) throw new OperationCanceledException(this);
    }

    public CancellationTokenRegistration Register(Action callback) =>
        Add(new CancelCallback { Plain = Require.NotNull(callback, "callback") });

    public CancellationTokenRegistration Register(Action<object> callback, object state) =>
        Add(new CancelCallback { OfState = Require.NotNull(callback, "callback"), State = state });

    public CancellationTokenRegistration Register(Action<object, CancellationToken> callback, object state) =>
        Add(new CancelCallback { OfStateAndToken = Require.NotNull(callback, "callback"), State = state });

    public CancellationTokenRegistration Register(Action callback, bool useSynchronizationContext) => Register(callback);

    public CancellationTokenRegistration Register(
        Action<object> callback, object state, bool useSynchronizationContext) => Register(callback, state);

    public CancellationTokenRegistration UnsafeRegister(Action<object> callback, object state) =>
        Register(callback, state);

    public CancellationTokenRegistration UnsafeRegister(Action<object, CancellationToken> callback, object state) =>
        Register(callback, state);

    public bool Equals(CancellationToken other) => source == other.source;
    public override bool Equals(object other) => other is CancellationToken token && Equals(token);
    public override int GetHashCode() => source?.GetHashCode() ?? 0;
    public static bool operator ==(CancellationToken left, CancellationToken right) => left.Equals(right);
    public static bool operator !=(CancellationToken left, CancellationToken right) => !left.Equals(right);

    internal CancellationTokenRegistration Notify(ICancelable listener) => Add(new CancelCallback { State = listener });

    // Blocks as `Scheduler.Block` does, but throws if this token is canceled first.
    internal bool Block(IWaitable condition, int timeout)
    {
        if (source == null) return Scheduler.Block(condition, timeout);
        Scheduler.Block(ConditionOrToken.Of(condition, this), timeout);
        if (condition.IsReady) return true;
        ThrowIfCancellationRequested();
        return false;
    }

    CancellationTokenRegistration Add(CancelCallback callback)
    {
        if (!IsSet) return source == null ? default : source.Add(callback);
        callback.Invoke(this);
        return default;
    }

    sealed class ConditionOrToken(IWaitable condition, CancellationToken token) : IWaitable
    {
        public bool IsReady => token.IsSet || condition.IsReady;

        [ReportedAtNoLine]
        public static IWaitable Of(IWaitable condition, CancellationToken token)
        {
            long before = Intrinsics.AllocatedBytes();
            var either = new ConditionOrToken(condition, token);
            Compiler.Discount(before);
            return either;
        }
    }
}

// One of the delegates is set, or else the state is an `ICancelable`.
internal struct CancelCallback
{
    public Action Plain;
    public Action<object> OfState;
    public Action<object, CancellationToken> OfStateAndToken;
    public object State;

    public void Invoke(CancellationToken token)
    {
        if (Plain != null) Plain();
        else if (OfState != null) OfState(State);
        else if (OfStateAndToken != null) OfStateAndToken(State, token);
        else ((ICancelable)State).Cancel(token);
    }
}

// A source's callbacks, newest first. As on .NET, the node of one that is removed serves the next.
internal sealed class CancelCallbacks(CancellationTokenSource source)
{
    internal sealed class Node(CancelCallbacks owner)
    {
        public Node Newer, Older;
        public long Ticket; // Zero once it is off the list.
        public CancelCallback Callback;

        public CancelCallbacks Owner => owner;
    }

    Node newest, spare;
    long latestTicket;
    readonly long unused1, unused2;

    public CancellationToken Token => new CancellationToken(source);
    public bool IsEmpty => newest == null;

    public CancellationTokenRegistration Add(CancelCallback callback)
    {
        Node node = spare ?? new Node(this);
        spare = node.Older;
        node.Callback = callback;
        node.Ticket = ++latestTicket;
        node.Older = newest;
        if (newest != null) newest.Newer = node;
        return new CancellationTokenRegistration(newest = node);
    }

    public void Remove(Node node)
    {
        if (node.Newer == null) newest = node.Older;
        else node.Newer.Older = node.Older;
        if (node.Older != null) node.Older.Newer = node.Newer;
        node.Newer = null;
        node.Older = spare;
        node.Ticket = 0;
        node.Callback = default;
        spare = node;
    }

    public void Clear()
    {
        while (newest != null) Remove(newest);
    }

    public void RunAll(bool stopsAtFirstException)
    {
        List<Exception> exceptions = null;
        while (newest != null)
        {
            CancelCallback callback = newest.Callback;
            Remove(newest);
            try
            {
                callback.Invoke(Token);
            }
            catch (Exception exception) when (!stopsAtFirstException)
            {
                (exceptions ??= new List<Exception>()).Add(exception);
            }
        }
        if (exceptions != null) throw AggregateException.Of(exceptions.ToArray());
    }
}

public readonly struct CancellationTokenRegistration
    : IEquatable<CancellationTokenRegistration>, IDisposable, IAsyncDisposable
{
    readonly CancelCallbacks.Node node;
    readonly long ticket;

    internal CancellationTokenRegistration(CancelCallbacks.Node node) => (this.node, ticket) = (node, node.Ticket);

    public CancellationToken Token => node == null ? default : node.Owner.Token;

    public void Dispose() => Unregister();

    public ValueTask DisposeAsync()
    {
        Unregister();
        return default;
    }

    public bool Unregister()
    {
        if (node == null || node.Ticket != ticket) return false;
        node.Owner.Remove(node);
        return true;
    }

    public bool Equals(CancellationTokenRegistration other) => node == other.node && ticket == other.ticket;
    public override bool Equals(object obj) => obj is CancellationTokenRegistration other && Equals(other);
    public override int GetHashCode() => ticket.GetHashCode();

    public static bool operator ==(CancellationTokenRegistration left, CancellationTokenRegistration right) =>
        left.Equals(right);

    public static bool operator !=(CancellationTokenRegistration left, CancellationTokenRegistration right) =>
        !left.Equals(right);
}
