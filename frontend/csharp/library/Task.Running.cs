// Tasks that run a delegate: making them, starting them, and the children that they wait for.
using System.Collections.Generic;

namespace System.Threading.Tasks;

// The code of a task, where that is anything but an `Action`.
internal abstract class TaskBody
{
    public abstract void Invoke(Task owner);

    // .NET keeps any kind of delegate in the task itself.
    [ReportedAtNoLine]
    public static TaskBody Of(Action<object> action)
    {
        long before = Intrinsics.AllocatedBytes();
        var body = new OfAction(Require.NotNull(action, "action"));
        Compiler.Discount(before);
        return body;
    }

    [ReportedAtNoLine]
    public static TaskBody Of<T>(Func<T> function, Func<object, T> functionOfState)
    {
        if (functionOfState == null) Require.NotNull(function, "action");
        long before = Intrinsics.AllocatedBytes();
        var body = new OfFunction<T>(function, functionOfState);
        Compiler.Discount(before);
        return body;
    }

    sealed class OfAction(Action<object> action) : TaskBody
    {
        public override void Invoke(Task owner) => action(owner.State);
    }

    sealed class OfFunction<T>(Func<T> function, Func<object, T> functionOfState) : TaskBody
    {
        public override void Invoke(Task owner) =>
            ((Task<T>)owner).Value = function != null ? function() : functionOfState(owner.State);
    }
}

// A registration that cancels a task which has not begun.
internal sealed class TokenWatch
{
    public CancellationTokenRegistration Registration;
}

public partial class Task : ICancelable
{
    internal const TaskCreationOptions AllOptions = (TaskCreationOptions)0x5F;

    // The task whose delegate this thread is in.
    internal static Task Running;

    internal Action Action;
    TaskBody body;

    public Task(Action action) : this(action, default(CancellationToken), default) { }
    public Task(Action action, CancellationToken cancellationToken) : this(action, cancellationToken, default) { }

    public Task(Action action, TaskCreationOptions creationOptions)
        : this(action, default(CancellationToken), creationOptions) { }

    public Task(Action action, CancellationToken cancellationToken, TaskCreationOptions creationOptions)
        : this(TaskStatus.Created) => Assign(action, cancellationToken, creationOptions).WatchToken(this);

    public Task(Action<object> action, object state) : this(action, state, default(CancellationToken), default) { }

    public Task(Action<object> action, object state, CancellationToken cancellationToken)
        : this(action, state, cancellationToken, default) { }

    public Task(Action<object> action, object state, TaskCreationOptions creationOptions)
        : this(action, state, default(CancellationToken), creationOptions) { }

    public Task(Action<object> action, object state, CancellationToken cancellationToken,
                TaskCreationOptions creationOptions) : this(TaskStatus.Created) =>
        Assign(TaskBody.Of(action), state, cancellationToken, creationOptions).WatchToken(this);

    public static int? CurrentId => Running?.Id;

    public void Start()
    {
        RequireUnstarted("Start");
        Enqueue();
    }

    public void Start(TaskScheduler scheduler)
    {
        Require.NotNull(scheduler, "scheduler");
        Start();
    }

    public void RunSynchronously()
    {
        RequireUnstarted("RunSynchronously");
        RunNow();
        Scheduler.Block(this, Timeout.Infinite);
    }

    internal Task Assign(Action action, CancellationToken token, TaskCreationOptions creationOptions)
    {
        Action = Require.NotNull(action, "action");
        return Assign(null, null, token, creationOptions);
    }

    internal Task Assign(TaskBody code, object state, CancellationToken token, TaskCreationOptions creationOptions)
    {
        Require.InRange((creationOptions & ~AllOptions) == 0, "creationOptions", null);
        body = code;
        State = state;
        AddOptions(creationOptions);
        if (token.CanBeCanceled) MoreDetails.Token = token;
        AttachIfAsked();
        return this;
    }

    internal void WatchToken(ICancelable listener)
    {
        if (Token.IsSet) TryCancel(Token);
        else if (Token.CanBeCanceled) details.Watch = new TokenWatch { Registration = Token.Notify(listener) };
    }

    // A task that is queued as it is made watches no token, and looks at it when its turn comes.
    internal Task Launch()
    {
        if (Token.IsSet) TryCancel(Token);
        else Enqueue();
        return this;
    }

    internal void Enqueue()
    {
        Stage = TaskStatus.WaitingToRun;
        JobQueue.Add(this);
    }

    void ICancelable.Cancel(CancellationToken token) => OnCanceled(token);

    // A task that watches a token for its own reasons overrides this.
    internal virtual void OnCanceled(CancellationToken token)
    {
        if (Stage < TaskStatus.WaitingToRun) TryCancel(token);
    }

    void RequireUnstarted(string method)
    {
        string subject = HasEnded ? "a task that has completed."
                       : body is Follower ? "a continuation task."
                       : Action == null && body == null || KindAsContinuation == ContinuationKind.Await
                           ? "a promise-style task."
                       : Stage != TaskStatus.Created ? "a task that was already started." : null;
        if (subject == null) return;
        if (method != "Start" && HasEnded) subject = "a task that has already completed.";
        else if (method != "Start" && subject == "a promise-style task.")
            subject = "a task not bound to a delegate, such as the task returned from an asynchronous method.";
        throw new InvalidOperationException(method + " may not be called on " + subject);
    }

    // A wait may have run it out of turn.
    void RunIfQueued()
    {
        if (Stage == TaskStatus.WaitingToRun) RunNow();
    }

    internal void RunNow()
    {
        if (Token.IsSet)
        {
            TryCancel(Token);
            return;
        }
        Task outer = Running;
        Running = this;
        Stage = TaskStatus.Running;
        try
        {
            if (body != null) body.Invoke(this);
            else Action();
        }
        catch (Exception exception)
        {
            if (exception is OperationCanceledException canceled && Token.IsSet && canceled.CancellationToken == Token)
                details.Cancellation = canceled;
            else AddFailure(exception);
        }
        ReleaseCode();
        Stage = TaskStatus.WaitingForChildrenToComplete;
        EndUnlessChildrenAreOpen();
        Running = outer;
    }

    // Lets go of what the delegate captured.
    void ReleaseCode()
    {
        Action = null;
        body = null;
    }

    // ---- Children ----

    internal void AttachIfAsked()
    {
        if (!Has(TaskCreationOptions.AttachedToParent) || Running == null) return;
        if (Running.Has(TaskCreationOptions.DenyChildAttach)) return;
        MoreDetails.Parent = Running;
        Running.MoreDetails.OpenChildren++;
    }

    void NoteEndOf(Task child)
    {
        if (child.IsFaulted) (details.FailedChildren ??= new List<Task>()).Add(child);
        details.OpenChildren--;
        if (Stage == TaskStatus.WaitingForChildrenToComplete) EndUnlessChildrenAreOpen();
    }

    void EndUnlessChildrenAreOpen()
    {
        if (details?.OpenChildren > 0) return;
        if (details?.FailedChildren != null)
            foreach (Task child in details.FailedChildren)
                if (!child.details.IsSeenByParent) AddFailure(child.Exception);
        End(details?.Failures != null ? TaskStatus.Faulted
            : details?.Cancellation != null ? TaskStatus.Canceled : TaskStatus.RanToCompletion);
    }
}

public partial class Task<TResult>
{
    public Task(Func<TResult> function) : this(function, default(CancellationToken), default) { }

    public Task(Func<TResult> function, CancellationToken cancellationToken)
        : this(function, cancellationToken, default) { }

    public Task(Func<TResult> function, TaskCreationOptions creationOptions)
        : this(function, default(CancellationToken), creationOptions) { }

    public Task(Func<TResult> function, CancellationToken cancellationToken, TaskCreationOptions creationOptions)
        : base(TaskStatus.Created) =>
        Assign(TaskBody.Of<TResult>(function, null), null, cancellationToken, creationOptions).WatchToken(this);

    public Task(Func<object, TResult> function, object state)
        : this(function, state, default(CancellationToken), default) { }

    public Task(Func<object, TResult> function, object state, CancellationToken cancellationToken)
        : this(function, state, cancellationToken, default) { }

    public Task(Func<object, TResult> function, object state, TaskCreationOptions creationOptions)
        : this(function, state, default(CancellationToken), creationOptions) { }

    public Task(Func<object, TResult> function, object state, CancellationToken cancellationToken,
                TaskCreationOptions creationOptions) : base(TaskStatus.Created) =>
        Assign(TaskBody.Of<TResult>(null, function), state, cancellationToken, creationOptions).WatchToken(this);
}
