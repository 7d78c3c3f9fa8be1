// What a task sets going when it ends, and on which thread.
//
// The first `await` goes on inline, in the call that ends the task, and any others are queued. Combinators such as
// `WhenAll` are told inline. `ContinueWith` is queued, unless it asks otherwise.
namespace System.Threading.Tasks;

internal enum ContinuationKind { Await, Inline, Queued }

internal interface IContinuation : IJob
{
    ContinuationKind Kind { get; }

    // Has the job run later, from the queue.
    void Defer(Task finished);
}

public partial class Task
{
    // A chain of tasks that end one another is broken before it fills the stack, as on .NET.
    const int DeepestInlining = 10_000;

    static int inlineDepth;

    IContinuation continuation;

    // A task that follows another overrides these.
    internal virtual ContinuationKind KindAsContinuation => ContinuationKind.Inline;
    internal virtual void Proceed(Task finished) => RunIfQueued();

    ContinuationKind IContinuation.Kind => KindAsContinuation;
    void IContinuation.Defer(Task finished) => JobQueue.Add(this, finished);
    void IJob.Proceed(Task finished) => Proceed(finished);

    // An `await` of a task that has ended is queued, and anything else is treated as it would have been at the end.
    internal void Then(IContinuation next)
    {
        if (HasEnded)
        {
            if (next.Kind == ContinuationKind.Inline) next.Proceed(this);
            else next.Defer(this);
        }
        else if (continuation == null) continuation = next;
        else if (continuation is ContinuationList list) list.Add(next);
        else continuation = new ContinuationList().Add(continuation).Add(next);
    }

    // .NET leaves an empty list in place of a sole continuation.
    internal void Forget(IContinuation next)
    {
        if (continuation == next) continuation = new ContinuationList();
        else if (continuation is ContinuationList list) list.Remove(next);
    }

    void RunContinuations()
    {
        IContinuation next = continuation;
        if (next == null) return;
        continuation = null;
        bool mayInline = !Has(TaskCreationOptions.RunContinuationsAsynchronously) && inlineDepth < DeepestInlining;
        if (mayInline && next.Kind != ContinuationKind.Queued) RunInline(next);
        else next.Defer(this);
    }

    void RunInline(IContinuation next)
    {
        Task running = Running;
        Running = null;
        inlineDepth++;
        next.Proceed(this);
        inlineDepth--;
        Running = running;
    }
}

// It grows as a `List` does.
internal sealed class ContinuationList : IContinuation
{
    IContinuation[] items;
    int count;

    public ContinuationKind Kind => ContinuationKind.Inline;

    public ContinuationList Add(IContinuation next)
    {
        if (items == null || count == items.Length) Array.Resize(ref items, Math.Max(4, 2 * count));
        items[count++] = next;
        return this;
    }

    public void Remove(IContinuation next)
    {
        int index = 0;
        while (index < count && items[index] != next) index++;
        if (index == count) return;
        Array.Move(items, index + 1, items, index, --count - index);
        items[count] = null;
    }

    public void Defer(Task finished)
    {
        for (int i = 0; i < count; i++) items[i].Defer(finished);
    }

    public void Proceed(Task finished)
    {
        int kept = 0;
        bool hasAwait = false;
        for (int i = 0; i < count; i++)
        {
            ContinuationKind kind = items[i].Kind;
            if (kind == ContinuationKind.Queued || (kind == ContinuationKind.Await && hasAwait)) items[i].Defer(finished);
            else items[kept++] = items[i];
            hasAwait |= kind == ContinuationKind.Await;
        }
        for (int i = 0; i < kept; i++) items[i].Proceed(finished);
    }
}

// A delegate given to an awaiter.
internal sealed class ActionContinuation : IContinuation
{
    readonly Action action;
    readonly long unused1, unused2;

    ActionContinuation(Action action) => this.action = action;

    public ContinuationKind Kind => ContinuationKind.Await;

    public static ActionContinuation Of(Action continuation) =>
        new ActionContinuation(Require.NotNull(continuation, "continuation"));

    // .NET needs no object when it need not carry a context over.
    [ReportedAtNoLine]
    public static ActionContinuation Unsafe(Action continuation)
    {
        long before = Intrinsics.AllocatedBytes();
        ActionContinuation job = Of(continuation);
        Compiler.Discount(before);
        return job;
    }

    public void Defer(Task finished) => JobQueue.Add(this);

    public void Proceed(Task finished)
    {
        try
        {
            action();
        }
        catch (Exception exception)
        {
            JobQueue.AddCrash(exception);
        }
    }
}
