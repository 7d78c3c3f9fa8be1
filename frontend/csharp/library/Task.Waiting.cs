// Blocking until tasks end, and the exceptions that report how they did.
using System.Collections.Generic;

namespace System.Threading.Tasks;

public partial class Task
{
    internal const string NullAmongTasks = "The tasks argument included a null value.";
    const string NullInArray = "The tasks array included at least one null element.";

    public void Wait() => Wait(Timeout.Infinite, default);
    public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);
    public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, default);
    public bool Wait(TimeSpan timeout) => Wait(Timeout.OfWait(timeout), default);

    public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) =>
        Wait(Timeout.OfWait(timeout), cancellationToken);

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken)
    {
        if (!Block(Timeout.Checked(millisecondsTimeout, "millisecondsTimeout"), cancellationToken)) return false;
        if (HasSucceeded) return true;
        if (IsCanceled) cancellationToken.ThrowIfCancellationRequested();
        var exceptions = new List<Exception>();
        ReportTo(exceptions);
        throw AggregateException.Of(exceptions.ToArray());
    }

    public static void WaitAll(params Task[] tasks) => WaitAll(tasks, Timeout.Infinite, default);
    public static void WaitAll(params ReadOnlySpan<Task> tasks) => WaitAll(TaskGroup.Copy(tasks));
    public static bool WaitAll(Task[] tasks, int millisecondsTimeout) => WaitAll(tasks, millisecondsTimeout, default);
    public static bool WaitAll(Task[] tasks, TimeSpan timeout) => WaitAll(tasks, Timeout.OfWait(timeout), default);

    public static void WaitAll(Task[] tasks, CancellationToken cancellationToken) =>
        WaitAll(tasks, Timeout.Infinite, cancellationToken);

    public static void WaitAll(IEnumerable<Task> tasks, CancellationToken cancellationToken = default) =>
        WaitAll(TaskGroup.Copy(Require.NotNull(tasks, "tasks")), cancellationToken);

    public static bool WaitAll(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken)
    {
        if (!BlockOnGroup(tasks, true, millisecondsTimeout, cancellationToken)) return false;
        List<Exception> exceptions = null;
        bool hasFault = false;
        foreach (Task task in tasks)
        {
            if (!task.HasSucceeded) task.ReportTo(exceptions ??= new List<Exception>());
            hasFault |= task.IsFaulted;
        }
        if (exceptions == null) return true;
        if (!hasFault) cancellationToken.ThrowIfCancellationRequested();
        throw AggregateException.Of(exceptions.ToArray());
    }

    public static int WaitAny(params Task[] tasks) => WaitAny(tasks, Timeout.Infinite, default);
    public static int WaitAny(Task[] tasks, int millisecondsTimeout) => WaitAny(tasks, millisecondsTimeout, default);
    public static int WaitAny(Task[] tasks, TimeSpan timeout) => WaitAny(tasks, Timeout.OfWait(timeout), default);

    public static int WaitAny(Task[] tasks, CancellationToken cancellationToken) =>
        WaitAny(tasks, Timeout.Infinite, cancellationToken);

    public static int WaitAny(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken)
    {
        BlockOnGroup(tasks, false, millisecondsTimeout, cancellationToken);
        return TaskGroup.FirstEnded(tasks);
    }

    // What `await` does with a task that has not succeeded, or not yet.
    internal void AwaitSuccess(bool throws = true)
    {
        Block(Timeout.Infinite, default);
        if (HasSucceeded || !throws) return;
        throw IsFaulted ? Failures[0] : details.Cancellation ?? new TaskCanceledException(this);
    }

    // A job runs the task that it waits for out of turn, as on .NET. That keeps unrelated jobs from covering it.
    bool Block(int timeout, CancellationToken token)
    {
        if (Scheduler.Depth > 0 && timeout == Timeout.Infinite && !token.CanBeCanceled) RunIfQueued();
        if (HasEnded) return true;
        long start = Scheduler.Now;
        bool hasEnded = token.Block(this, timeout);
        if (Scheduler.Now > start) new WaitSignal().PrepareToSleep();
        return hasEnded;
    }

    static bool BlockOnGroup(Task[] tasks, bool needsAll, int timeout, CancellationToken token)
    {
        Require.NotNull(tasks, "tasks");
        Timeout.Checked(timeout, "millisecondsTimeout");
        token.ThrowIfCancellationRequested();
        foreach (Task task in tasks)
            if (task == null) throw new ArgumentException(NullInArray, "tasks");
        TaskGroup group = TaskGroup.Of(tasks, needsAll);
        if (!needsAll || group.IsReady) return token.Block(group, timeout);
        GC.KeepAlive(new List<Task>(tasks.Length)); // .NET lists the unfinished ones.
        var signal = new WaitSignal();
        long start = Scheduler.Now;
        bool hasEnded = token.Block(group, timeout);
        if (Scheduler.Now > start) signal.PrepareToSleep();
        return hasEnded;
    }

    void ReportTo(List<Exception> exceptions)
    {
        if (IsCanceled) exceptions.Add(new TaskCanceledException(this));
        else exceptions.AddRange(Failures);
        if (details.Parent == Running) details.IsSeenByParent = true;
    }
}

public partial class Task<TResult>
{
    public TResult Result
    {
        get
        {
            if (!HasSucceeded) Wait();
            return Value;
        }
    }
}

// What a blocked thread allocates on .NET: an event, and a lock for it once spinning has not been enough.
internal sealed class WaitSignal
{
    object gate;
    readonly long unused1, unused2;

    public void PrepareToSleep() => gate = new object();
}

// What `WaitAll` and `WaitAny` block on.
internal sealed class TaskGroup(Task[] tasks, bool needsAll) : IWaitable
{
    int endedPrefix;

    public bool IsReady
    {
        get
        {
            while (endedPrefix < tasks.Length && tasks[endedPrefix].HasEnded) endedPrefix++;
            return endedPrefix == tasks.Length || (!needsAll && FirstEnded(tasks) >= 0);
        }
    }

    public static int FirstEnded(Task[] tasks)
    {
        for (int i = 0; i < tasks.Length; i++)
            if (tasks[i].HasEnded) return i;
        return -1;
    }

    [ReportedAtNoLine]
    public static TaskGroup Of(Task[] tasks, bool needsAll)
    {
        long before = Intrinsics.AllocatedBytes();
        var group = new TaskGroup(tasks, needsAll);
        Compiler.Discount(before);
        return group;
    }

    public static Task[] Copy(ReadOnlySpan<Task> tasks)
    {
        Task[] copy = Runtime.NewUncountedArray<Task>(tasks.Length);
        tasks.CopyTo(copy);
        return copy;
    }

    public static Task[] Copy(IEnumerable<Task> tasks) =>
        tasks as Task[] ?? Copy(Task.Gather(tasks as List<Task> ?? new List<Task>(tasks)));
}
