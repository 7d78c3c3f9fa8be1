// What `ContinueWith` leaves with a task: it starts or cancels the next task, and is that task's code.
namespace System.Threading.Tasks;

internal abstract class Follower(Task first) : TaskBody, IContinuation
{
    const TaskContinuationOptions NotOnAny = (TaskContinuationOptions)0x70000;
    const TaskContinuationOptions AllOptions = (TaskContinuationOptions)0xF007F;
    const TaskContinuationOptions SynchronousAndLong =
        TaskContinuationOptions.ExecuteSynchronously | TaskContinuationOptions.LongRunning;

    // Takes the follower off the first task when the token of the next is canceled.
    sealed class Withdrawal(Follower follower) : ICancelable
    {
        readonly long unused1, unused2;

        public void Cancel(CancellationToken token)
        {
            if (follower.next.Stage != TaskStatus.WaitingForActivation) return;
            follower.First.Forget(follower);
            follower.next.TryCancel(token);
        }
    }

    Task next;

    protected Task First => first;

    public ContinuationKind Kind =>
        Asks(TaskContinuationOptions.ExecuteSynchronously) ? ContinuationKind.Inline : ContinuationKind.Queued;

    public void Defer(Task finished)
    {
        if (Activate()) next.Enqueue();
    }

    public void Proceed(Task finished)
    {
        if (Activate()) next.RunNow();
    }

    protected void Lead(Task task, object state, CancellationToken token, TaskContinuationOptions options,
                        TaskScheduler scheduler)
    {
        Require.NotNull(scheduler, "scheduler");
        RequireSensible(options);
        next = task.Assign(this, state, token, (TaskCreationOptions)options & Task.AllOptions);
        task.Conditions = (ushort)((int)options >> 16);
        if (token.CanBeCanceled && (options & TaskContinuationOptions.LazyCancellation) == 0)
        {
            if (first.HasEnded) task.WatchToken(task);
            else task.WatchToken(new Withdrawal(this));
        }
        if (!task.HasEnded) first.Then(this);
    }

    static void RequireSensible(TaskContinuationOptions options)
    {
        const string Name = "continuationOptions";
        Require.InRange((options & SynchronousAndLong) != SynchronousAndLong, Name,
                        "The specified TaskContinuationOptions combined LongRunning and ExecuteSynchronously.  " +
                        "Synchronous continuations should not be long running.");
        Require.InRange((options & ~AllOptions) == 0, Name, null);
        Require.InRange((options & NotOnAny) != NotOnAny, Name,
                        "The specified TaskContinuationOptions excluded all continuation kinds.");
    }

    bool Asks(TaskContinuationOptions option) => (next.Conditions << 16 & (int)option) != 0;

    // Gives whether the next task is to run.
    bool Activate()
    {
        if (Asks(first.IsFaulted ? TaskContinuationOptions.NotOnFaulted
                 : first.IsCanceled ? TaskContinuationOptions.NotOnCanceled
                 : TaskContinuationOptions.NotOnRanToCompletion))
            next.TryCancel(next.Token);
        return !next.HasEnded;
    }
}

internal sealed class ActionFollower<TFirst> : Follower where TFirst : Task
{
    readonly Action<TFirst> plain;
    readonly Action<TFirst, object> ofState;

    public ActionFollower(TFirst first, Action<TFirst> plain, Action<TFirst, object> ofState) : base(first)
    {
        if (ofState == null) Require.NotNull(plain, "continuationAction");
        this.plain = plain;
        this.ofState = ofState;
    }

    public Task Follow(object state, CancellationToken token, TaskContinuationOptions options, TaskScheduler scheduler)
    {
        Task task = Task.NewPromise();
        Lead(task, state, token, options, scheduler);
        return task;
    }

    public override void Invoke(Task owner)
    {
        if (plain != null) plain((TFirst)First);
        else ofState((TFirst)First, owner.State);
    }
}

internal sealed class FunctionFollower<TFirst, T> : Follower where TFirst : Task
{
    readonly Func<TFirst, T> plain;
    readonly Func<TFirst, object, T> ofState;

    public FunctionFollower(TFirst first, Func<TFirst, T> plain, Func<TFirst, object, T> ofState) : base(first)
    {
        if (ofState == null) Require.NotNull(plain, "continuationFunction");
        this.plain = plain;
        this.ofState = ofState;
    }

    public Task<T> Follow(object state, CancellationToken token, TaskContinuationOptions options,
                          TaskScheduler scheduler)
    {
        Task<T> task = Task.NewPromise<T>();
        Lead(task, state, token, options, scheduler);
        return task;
    }

    public override void Invoke(Task owner) =>
        ((Task<T>)owner).Value = plain != null ? plain((TFirst)First) : ofState((TFirst)First, owner.State);
}
