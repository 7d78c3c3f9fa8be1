// Making a task and queueing it in one step.
namespace System.Threading.Tasks;

public partial class Task
{
    public static TaskFactory Factory => Uncounted.Only<TaskFactory>();

    public static Task Run(Action action, CancellationToken cancellationToken = default) =>
        Factory.StartNew(action, cancellationToken, TaskCreationOptions.DenyChildAttach, TaskScheduler.Default);

    public static Task<TResult> Run<TResult>(Func<TResult> function, CancellationToken cancellationToken = default) =>
        Factory.StartNew(Require.NotNull(function, "function"), cancellationToken, TaskCreationOptions.DenyChildAttach,
                         TaskScheduler.Default);

    public static Task Run(Func<Task> function, CancellationToken cancellationToken = default)
    {
        Require.NotNull(function, "function");
        if (cancellationToken.IsSet) return FromCanceled(cancellationToken);
        return new Unwrapped<Task, VoidTaskResult>(Run<Task>(function, cancellationToken), true);
    }

    public static Task<TResult> Run<TResult>(Func<Task<TResult>> function, CancellationToken cancellationToken = default)
    {
        Require.NotNull(function, "function");
        if (cancellationToken.IsSet) return FromCanceled<TResult>(cancellationToken);
        return new Unwrapped<Task<TResult>, TResult>(Run<Task<TResult>>(function, cancellationToken), true);
    }
}

public partial class Task<TResult>
{
    public static new TaskFactory<TResult> Factory => Uncounted.Only<TaskFactory<TResult>>();
}

public partial class TaskFactory
{
    readonly CancellationToken token;
    readonly long unused1, unused2;

    public TaskFactory() { }
    public TaskFactory(CancellationToken cancellationToken) => token = cancellationToken;
    public TaskFactory(TaskScheduler scheduler) { }

    public CancellationToken CancellationToken => token;

    public Task StartNew(Action action) => StartNew(action, token, default, TaskScheduler.Default);

    public Task StartNew(Action action, CancellationToken cancellationToken) =>
        StartNew(action, cancellationToken, default, TaskScheduler.Default);

    public Task StartNew(Action action, TaskCreationOptions creationOptions) =>
        StartNew(action, token, creationOptions, TaskScheduler.Default);

    public Task StartNew(
        Action action, CancellationToken cancellationToken, TaskCreationOptions creationOptions,
        TaskScheduler scheduler) =>
        Unstarted(scheduler).Assign(action, cancellationToken, creationOptions).Launch();

    public Task StartNew(Action<object> action, object state) =>
        StartNew(action, state, token, default, TaskScheduler.Default);

    public Task StartNew(Action<object> action, object state, CancellationToken cancellationToken) =>
        StartNew(action, state, cancellationToken, default, TaskScheduler.Default);

    public Task StartNew(Action<object> action, object state, TaskCreationOptions creationOptions) =>
        StartNew(action, state, token, creationOptions, TaskScheduler.Default);

    public Task StartNew(
        Action<object> action, object state, CancellationToken cancellationToken, TaskCreationOptions creationOptions,
        TaskScheduler scheduler) =>
        Unstarted(scheduler).Assign(TaskBody.Of(action), state, cancellationToken, creationOptions).Launch();

    public Task<TResult> StartNew<TResult>(Func<TResult> function) =>
        StartNew(function, token, default, TaskScheduler.Default);

    public Task<TResult> StartNew<TResult>(Func<TResult> function, CancellationToken cancellationToken) =>
        StartNew(function, cancellationToken, default, TaskScheduler.Default);

    public Task<TResult> StartNew<TResult>(Func<TResult> function, TaskCreationOptions creationOptions) =>
        StartNew(function, token, creationOptions, TaskScheduler.Default);

    public Task<TResult> StartNew<TResult>(
        Func<TResult> function, CancellationToken cancellationToken, TaskCreationOptions creationOptions,
        TaskScheduler scheduler) =>
        (Task<TResult>)Unstarted<TResult>(scheduler)
            .Assign(TaskBody.Of<TResult>(function, null), null, cancellationToken, creationOptions).Launch();

    public Task<TResult> StartNew<TResult>(Func<object, TResult> function, object state) =>
        StartNew(function, state, token, default, TaskScheduler.Default);

    public Task<TResult> StartNew<TResult>(
        Func<object, TResult> function, object state, CancellationToken cancellationToken) =>
        StartNew(function, state, cancellationToken, default, TaskScheduler.Default);

    public Task<TResult> StartNew<TResult>(
        Func<object, TResult> function, object state, TaskCreationOptions creationOptions) =>
        StartNew(function, state, token, creationOptions, TaskScheduler.Default);

    public Task<TResult> StartNew<TResult>(
        Func<object, TResult> function, object state, CancellationToken cancellationToken,
        TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
        (Task<TResult>)Unstarted<TResult>(scheduler)
            .Assign(TaskBody.Of<TResult>(null, function), state, cancellationToken, creationOptions).Launch();

    static Task Unstarted(TaskScheduler scheduler)
    {
        Require.NotNull(scheduler, "scheduler");
        return new Task(TaskStatus.Created);
    }

    static Task Unstarted<T>(TaskScheduler scheduler)
    {
        Require.NotNull(scheduler, "scheduler");
        return new Task<T>(TaskStatus.Created);
    }
}

public class TaskFactory<TResult>
{
    readonly CancellationToken token;
    readonly long unused1, unused2;

    public TaskFactory() { }
    public TaskFactory(CancellationToken cancellationToken) => token = cancellationToken;

    public Task<TResult> StartNew(Func<TResult> function) => StartNew(function, token, default, TaskScheduler.Default);

    public Task<TResult> StartNew(Func<TResult> function, CancellationToken cancellationToken) =>
        StartNew(function, cancellationToken, default, TaskScheduler.Default);

    public Task<TResult> StartNew(Func<TResult> function, TaskCreationOptions creationOptions) =>
        StartNew(function, token, creationOptions, TaskScheduler.Default);

    public Task<TResult> StartNew(
        Func<TResult> function, CancellationToken cancellationToken, TaskCreationOptions creationOptions,
        TaskScheduler scheduler) =>
        Task.Factory.StartNew(function, cancellationToken, creationOptions, scheduler);

    public Task<TResult> StartNew(Func<object, TResult> function, object state) =>
        StartNew(function, state, token, default, TaskScheduler.Default);

    public Task<TResult> StartNew(Func<object, TResult> function, object state, CancellationToken cancellationToken) =>
        StartNew(function, state, cancellationToken, default, TaskScheduler.Default);

    public Task<TResult> StartNew(Func<object, TResult> function, object state, TaskCreationOptions creationOptions) =>
        StartNew(function, state, token, creationOptions, TaskScheduler.Default);

    public Task<TResult> StartNew(
        Func<object, TResult> function, object state, CancellationToken cancellationToken,
        TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
        Task.Factory.StartNew(function, state, cancellationToken, creationOptions, scheduler);
}
