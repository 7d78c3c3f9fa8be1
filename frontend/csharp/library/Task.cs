// A task's state, and the ways in which it ends.
using System.Collections.Generic;

namespace System.Threading.Tasks;

public partial class Task : IAsyncResult, IDisposable, IContinuation, IWaitable
{
    // What most tasks do without. .NET keeps it apart too.
    internal sealed class Details
    {
        public CancellationToken Token;
        public OperationCanceledException Cancellation; // The exception that canceled the task, if one did.
        public FailureList Failures;
        public TokenWatch Watch;
        public Task Parent;
        public List<Task> FailedChildren;
        public int OpenChildren;
        public bool IsSeenByParent;
        public ManualResetEvent Handle;
    }

    internal sealed class FailureList
    {
        public readonly List<Exception> All = new List<Exception>(1);
        // The room in which .NET keeps a stack trace.
        readonly long unused1, unused2, unused3, unused4, unused5, unused6, unused7, unused8, unused9, unused10;
    }

    static int latestId;

    Details details;
    int id;
    byte status, options;
    internal ushort Conditions; // The upper half of the options given to `ContinueWith`.
    internal object State;

    // A task that has no code of its own to run.
    internal Task(TaskStatus status) => this.status = (byte)status;

    public TaskStatus Status => PolledStatus;
    public bool IsCompleted => PolledStatus >= TaskStatus.RanToCompletion;
    public bool IsCompletedSuccessfully => PolledStatus == TaskStatus.RanToCompletion;
    public bool IsCanceled => Stage == TaskStatus.Canceled;
    public bool IsFaulted => Stage == TaskStatus.Faulted;
    public object AsyncState => State;
    public TaskCreationOptions CreationOptions => (TaskCreationOptions)options;
    public int Id => id != 0 ? id : id = ++latestId;
    public AggregateException Exception => IsFaulted ? AggregateException.Of(Failures.ToArray()) : null;

    internal TaskStatus Stage { get => (TaskStatus)status; set => status = (byte)value; }
    internal bool HasEnded => Stage >= TaskStatus.RanToCompletion;
    internal bool HasSucceeded => Stage == TaskStatus.RanToCompletion;
    internal CancellationToken Token => details == null ? default : details.Token;
    internal List<Exception> Failures => details.Failures.All;
    internal Details MoreDetails => details ??= new Details();
    bool IWaitable.IsReady => HasEnded;
    bool IAsyncResult.CompletedSynchronously => false;
    WaitHandle IAsyncResult.AsyncWaitHandle => MoreDetails.Handle ??= new ManualResetEvent(HasEnded);

    TaskStatus PolledStatus
    {
        get
        {
            Scheduler.Polled(HasEnded);
            return Stage;
        }
    }

    public void Dispose()
    {
        if (!HasEnded)
            Intrinsics.Raise("InvalidOperationException", "A task may only be disposed if it is in a completion " +
                                                          "state (RanToCompletion, Faulted or Canceled).");
    }

    internal bool Has(TaskCreationOptions option) => (CreationOptions & option) != 0;
    internal void AddOptions(TaskCreationOptions added) => options |= (byte)added;

    // ---- Ending. Each `Try` gives false if the task has ended already. ----

    internal bool TrySucceed()
    {
        if (HasEnded) return false;
        End(TaskStatus.RanToCompletion);
        return true;
    }

    internal bool TryFail(Exception exception)
    {
        if (HasEnded) return false;
        AddFailure(exception);
        End(TaskStatus.Faulted);
        return true;
    }

    internal bool TryFail(List<Exception> exceptions)
    {
        if (HasEnded) return false;
        foreach (Exception exception in exceptions) AddFailure(exception);
        End(TaskStatus.Faulted);
        return true;
    }

    internal bool TryCancel(CancellationToken token, OperationCanceledException cause = null)
    {
        if (HasEnded) return false;
        MoreDetails.Token = token;
        details.Cancellation = cause;
        ReleaseCode();
        End(TaskStatus.Canceled);
        return true;
    }

    // Ends as an async method does that throws.
    internal void EndByThrowing(Exception exception)
    {
        if (exception is OperationCanceledException canceled) TryCancel(canceled.CancellationToken, canceled);
        else TryFail(exception);
    }

    // Ends as another task did, whose result is taken too if this one has any.
    internal void EndLike(Task model)
    {
        if (model.IsFaulted) TryFail(model.Failures);
        else if (model.IsCanceled) TryCancel(model.Token, model.details?.Cancellation);
        else SucceedLike(model);
    }

    internal virtual void SucceedLike(Task model) => TrySucceed();

    internal void AddFailure(Exception exception) => (MoreDetails.Failures ??= new FailureList()).All.Add(exception);

    internal void End(TaskStatus outcome)
    {
        Stage = outcome;
        if (details != null)
        {
            details.Watch?.Registration.Dispose();
            details.Handle?.Set();
            details.Parent?.NoteEndOf(this);
        }
        RunContinuations();
    }
}

public partial class Task<TResult> : Task
{
    internal TResult Value;

    internal Task(TaskStatus status) : base(status) { }

    internal bool TrySucceed(TResult result)
    {
        if (!HasEnded) Value = result;
        return TrySucceed();
    }

    internal override void SucceedLike(Task model) => TrySucceed(model is Task<TResult> typed ? typed.Value : default);
}

// The result of a task that has none, where .NET keeps room for one.
internal struct VoidTaskResult
{
    readonly byte unused;
}

public class TaskCanceledException : OperationCanceledException
{
    const string Canceled = "A task was canceled.";

    public TaskCanceledException() : base(Canceled) { }
    public TaskCanceledException(string message) : base(message ?? Canceled) { }
    public TaskCanceledException(string message, Exception innerException) : base(message ?? Canceled, innerException) { }

    public TaskCanceledException(string message, Exception innerException, CancellationToken token)
        : base(message ?? Canceled, innerException, token) { }

    public TaskCanceledException(Task task) : base(Canceled, task == null ? default : task.Token) => Task = task;

    public Task Task { get; }
}
