// The objects in which async iterators are suspended. Like other iterators, each is its own first enumerator.
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

// Carries a request of the consumer, `MoveNextAsync` or `DisposeAsync`, through to its answer.
internal abstract class AsyncIteration
{
    protected enum Phase : byte { Unclaimed, Idle, Running, Ended }

    // Made at the first real wait. It resumes the iterator, and is the task of each request that has to wait.
    sealed class Waker(AsyncIteration owner) : Machine<bool>
    {
        internal override void Proceed(Task finished) => owner.Resume(false);
    }

    Waker waker;
    Exception failure;
    CancellationTokenSource combination;
    CancellationToken combinedToken;
    protected Phase phase;
    bool isStarted, isAnswerLate;
    readonly int unused;

    // The argument that is marked `[EnumeratorCancellation]`, and what the body sees in its place.
    public CancellationToken Token;
    public CancellationToken CombinedToken => combinedToken;

    // Goes on from the last suspension, or from the start.
    protected abstract void Resume(bool disposes);
    protected abstract void ForgetCurrent();

    public void AwaitOwn<A>(ref A awaiter) where A : IMachineAwaiter => WakerForWait().AwaitOwn(ref awaiter);
    public void Await<A>(ref A awaiter) where A : INotifyCompletion => WakerForWait().Await(ref awaiter);

    public void AwaitCritical<A>(ref A awaiter) where A : ICriticalNotifyCompletion =>
        WakerForWait().AwaitCritical(ref awaiter);

    public void Finish() => Fail(null);

    public void Fail(Exception exception)
    {
        ForgetCurrent();
        combination?.Dispose();
        combination = null;
        failure = exception;
        Answer(Phase.Ended);
    }

    public ValueTask<bool> MoveNextAsync()
    {
        if (phase == Phase.Ended || phase == Phase.Unclaimed) return default;
        if (phase == Phase.Running)
            Intrinsics.Fail("calling MoveNextAsync before the last call has finished is not supported");
        isStarted = true;
        return Request(false);
    }

    public ValueTask DisposeAsync()
    {
        if (phase == Phase.Running) throw new NotSupportedException();
        if (phase == Phase.Idle && !isStarted) Finish();
        return phase == Phase.Idle ? Request(true).WithoutResult() : default;
    }

    protected void Begin(CancellationToken token)
    {
        phase = Phase.Idle;
        isStarted = false;
        waker = null;
        if (!Token.CanBeCanceled) combinedToken = token;
        else if (!token.CanBeCanceled || token == Token) combinedToken = Token;
        else combinedToken = (combination = CancellationTokenSource.CreateLinkedTokenSource(Token, token)).Token;
    }

    protected void Answer(Phase next)
    {
        phase = next;
        if (!isAnswerLate) return;
        if (failure != null) waker.EndByThrowing(TakeFailure());
        else waker.TrySucceed(next == Phase.Idle);
    }

    ValueTask<bool> Request(bool disposes)
    {
        phase = Phase.Running;
        isAnswerLate = false;
        Resume(disposes);
        if (isAnswerLate) return ValueTask<bool>.Borrowing(waker);
        if (failure == null) return new ValueTask<bool>(phase == Phase.Idle);
        Task<bool> failed = Task.NewPromise<bool>();
        failed.EndByThrowing(TakeFailure());
        return new ValueTask<bool>(failed);
    }

    Exception TakeFailure() => Interlocked.Exchange(ref failure, null);

    Waker WakerForWait()
    {
        waker ??= new Waker(this);
        if (!isAnswerLate) waker.Stage = TaskStatus.WaitingForActivation;
        isAnswerLate = true;
        return waker;
    }
}

// The narrow fields are declared here, so that they are packed with the saved variables as on .NET.
internal sealed class AsyncIterator<T, Tag> : AsyncIteration, IAsyncEnumerable<T>, IAsyncEnumerator<T>
{
    internal int Point;
    T current;
    readonly int unusedThread;
    readonly bool unusedFlag;

    public T Current => current;

    public IAsyncEnumerator<T> GetAsyncEnumerator(CancellationToken cancellationToken = default)
    {
        AsyncIterator<T, Tag> cursor = this;
        if (phase == Phase.Idle || phase == Phase.Running)
        {
            cursor = new AsyncIterator<T, Tag> { Token = Token };
            Runtime.CopyStart(this, cursor);
        }
        cursor.Point = 0;
        cursor.Begin(cancellationToken);
        return cursor;
    }

    public void Yield(T value)
    {
        current = value;
        Answer(Phase.Idle);
    }

    protected override void Resume(bool disposes) => Runtime.Resume(this, Point, disposes);
    protected override void ForgetCurrent() => current = default;
}

internal sealed class AsyncIteratorCursor<T, Tag> : AsyncIteration, IAsyncEnumerator<T>
{
    internal int Point;
    T current;
    readonly bool unusedFlag;

    public AsyncIteratorCursor() => Begin(default);

    public T Current => current;

    public void Yield(T value)
    {
        current = value;
        Answer(Phase.Idle);
    }

    protected override void Resume(bool disposes) => Runtime.Resume(this, Point, disposes);
    protected override void ForgetCurrent() => current = default;
}
