// The objects in which async methods are suspended. The front end makes one at a method's first real wait, and the
// state-machine pass adds the saved variables to it. `Tag` gives each method a class of its own.
//
// As on .NET, the object is the method's task too. There the state, a builder and the variables follow the task as one
// struct, which starts on a word boundary. So do the fields of each class that extends `Machine`.
using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

internal abstract class Machine<T> : Task<T>
{
    protected Machine() : base(TaskStatus.WaitingForActivation) { }

    internal sealed override ContinuationKind KindAsContinuation => ContinuationKind.Await;

    public void AwaitOwn<A>(ref A awaiter) where A : IMachineAwaiter => awaiter.Then(this);

    public void AwaitCritical<A>(ref A awaiter) where A : ICriticalNotifyCompletion
    {
        try
        {
            awaiter.UnsafeOnCompleted(Resumption);
        }
        catch (Exception exception)
        {
            JobQueue.AddCrash(exception);
        }
    }

    public void Await<A>(ref A awaiter) where A : INotifyCompletion
    {
        try
        {
            awaiter.OnCompleted(Resumption);
        }
        catch (Exception exception)
        {
            JobQueue.AddCrash(exception);
        }
    }

    Action Resumption => Action ??= GoOn;

    void GoOn() => Proceed(null);

    // The machine is null if the method never waited.
    protected static Task<T> Failed(Task<T> machine, Exception exception)
    {
        machine ??= NewPromise<T>();
        machine.EndByThrowing(exception);
        return machine;
    }
}

// The room of .NET's builder, and the result of a task that has none.
internal struct Word
{
    readonly long unused;
}

internal sealed class TaskMachine<Tag> : Machine<Word>
{
    internal int Point;
    readonly Word builder;

    public Task Pending => this;

    public static Task Fail(TaskMachine<Tag> machine, Exception exception) => Failed(machine, exception);

    public static Task Finish(TaskMachine<Tag> machine)
    {
        if (machine == null) return CompletedTask;
        machine.TrySucceed();
        return machine;
    }

    internal override void Proceed(Task finished) => Runtime.Resume(this, Point, false);
}

internal sealed class ValueTaskMachine<Tag> : Machine<Word>
{
    internal int Point;
    readonly Word builder;

    public ValueTask Pending => new ValueTask(this);

    public static ValueTask Fail(ValueTaskMachine<Tag> machine, Exception exception) =>
        new ValueTask(Failed(machine, exception));

    public static ValueTask Finish(ValueTaskMachine<Tag> machine)
    {
        machine?.TrySucceed();
        return default;
    }

    internal override void Proceed(Task finished) => Runtime.Resume(this, Point, false);
}

internal sealed class VoidMachine<Tag> : Machine<Word>
{
    internal int Point;
    readonly Word builder, context;

    public static void Fail(VoidMachine<Tag> machine, Exception exception) => JobQueue.AddCrash(exception);
    public static void Finish(VoidMachine<Tag> machine) { }

    internal override void Proceed(Task finished) => Runtime.Resume(this, Point, false);
}

internal sealed class TaskMachine<T, Tag> : Machine<T>
{
    internal int Point;
    readonly Word builder;

    public Task<T> Pending => this;

    public static Task<T> Fail(TaskMachine<T, Tag> machine, Exception exception) => Failed(machine, exception);

    public static Task<T> Finish(TaskMachine<T, Tag> machine, T result)
    {
        if (machine == null) return FromResult(result);
        machine.TrySucceed(result);
        return machine;
    }

    internal override void Proceed(Task finished) => Runtime.Resume(this, Point, false);
}

internal struct WordAndResult<T>
{
    readonly object unused;
    readonly T result;
}

internal sealed class ValueTaskMachine<T, Tag> : Machine<T>
{
    internal int Point;
    readonly WordAndResult<T> builder;

    public ValueTask<T> Pending => new ValueTask<T>(this);

    public static ValueTask<T> Fail(ValueTaskMachine<T, Tag> machine, Exception exception) =>
        new ValueTask<T>(Failed(machine, exception));

    public static ValueTask<T> Finish(ValueTaskMachine<T, Tag> machine, T result)
    {
        machine?.TrySucceed(result);
        return new ValueTask<T>(result);
    }

    internal override void Proceed(Task finished) => Runtime.Resume(this, Point, false);
}
