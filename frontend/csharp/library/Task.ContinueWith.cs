// The overloads of `ContinueWith`.
namespace System.Threading.Tasks;

public partial class Task
{
    public Task ContinueWith(Action<Task> continuationAction, CancellationToken cancellationToken = default) =>
        ContinueWith(continuationAction, cancellationToken, default, TaskScheduler.Default);

    public Task ContinueWith(Action<Task> continuationAction, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationAction, default, continuationOptions, TaskScheduler.Default);

    public Task ContinueWith(Action<Task> continuationAction, TaskScheduler scheduler) =>
        ContinueWith(continuationAction, default, default, scheduler);

    public Task ContinueWith(
        Action<Task> continuationAction, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        new ActionFollower<Task>(this, continuationAction, null)
            .Follow(null, cancellationToken, continuationOptions, scheduler);

    public Task ContinueWith(
        Action<Task, object> continuationAction, object state, CancellationToken cancellationToken = default) =>
        ContinueWith(continuationAction, state, cancellationToken, default, TaskScheduler.Default);

    public Task ContinueWith(
        Action<Task, object> continuationAction, object state, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationAction, state, default, continuationOptions, TaskScheduler.Default);

    public Task ContinueWith(Action<Task, object> continuationAction, object state, TaskScheduler scheduler) =>
        ContinueWith(continuationAction, state, default, default, scheduler);

    public Task ContinueWith(
        Action<Task, object> continuationAction, object state, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        new ActionFollower<Task>(this, null, continuationAction)
            .Follow(state, cancellationToken, continuationOptions, scheduler);

    public Task<TResult> ContinueWith<TResult>(
        Func<Task, TResult> continuationFunction, CancellationToken cancellationToken = default) =>
        ContinueWith(continuationFunction, cancellationToken, default, TaskScheduler.Default);

    public Task<TResult> ContinueWith<TResult>(
        Func<Task, TResult> continuationFunction, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationFunction, default, continuationOptions, TaskScheduler.Default);

    public Task<TResult> ContinueWith<TResult>(Func<Task, TResult> continuationFunction, TaskScheduler scheduler) =>
        ContinueWith(continuationFunction, default, default, scheduler);

    public Task<TResult> ContinueWith<TResult>(
        Func<Task, TResult> continuationFunction, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        new FunctionFollower<Task, TResult>(this, continuationFunction, null)
            .Follow(null, cancellationToken, continuationOptions, scheduler);

    public Task<TResult> ContinueWith<TResult>(
        Func<Task, object, TResult> continuationFunction, object state,
        CancellationToken cancellationToken = default) =>
        ContinueWith(continuationFunction, state, cancellationToken, default, TaskScheduler.Default);

    public Task<TResult> ContinueWith<TResult>(
        Func<Task, object, TResult> continuationFunction, object state, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationFunction, state, default, continuationOptions, TaskScheduler.Default);

    public Task<TResult> ContinueWith<TResult>(
        Func<Task, object, TResult> continuationFunction, object state, TaskScheduler scheduler) =>
        ContinueWith(continuationFunction, state, default, default, scheduler);

    public Task<TResult> ContinueWith<TResult>(
        Func<Task, object, TResult> continuationFunction, object state, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        new FunctionFollower<Task, TResult>(this, null, continuationFunction)
            .Follow(state, cancellationToken, continuationOptions, scheduler);
}

public partial class Task<TResult>
{
    public Task ContinueWith(Action<Task<TResult>> continuationAction, CancellationToken cancellationToken = default) =>
        ContinueWith(continuationAction, cancellationToken, default, TaskScheduler.Default);

    public Task ContinueWith(Action<Task<TResult>> continuationAction, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationAction, default, continuationOptions, TaskScheduler.Default);

    public Task ContinueWith(Action<Task<TResult>> continuationAction, TaskScheduler scheduler) =>
        ContinueWith(continuationAction, default, default, scheduler);

    public Task ContinueWith(
        Action<Task<TResult>> continuationAction, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        new ActionFollower<Task<TResult>>(this, continuationAction, null)
            .Follow(null, cancellationToken, continuationOptions, scheduler);

    public Task ContinueWith(
        Action<Task<TResult>, object> continuationAction, object state,
        CancellationToken cancellationToken = default) =>
        ContinueWith(continuationAction, state, cancellationToken, default, TaskScheduler.Default);

    public Task ContinueWith(
        Action<Task<TResult>, object> continuationAction, object state, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationAction, state, default, continuationOptions, TaskScheduler.Default);

    public Task ContinueWith(Action<Task<TResult>, object> continuationAction, object state, TaskScheduler scheduler) =>
        ContinueWith(continuationAction, state, default, default, scheduler);

    public Task ContinueWith(
        Action<Task<TResult>, object> continuationAction, object state, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        new ActionFollower<Task<TResult>>(this, null, continuationAction)
            .Follow(state, cancellationToken, continuationOptions, scheduler);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, TNewResult> continuationFunction, CancellationToken cancellationToken = default) =>
        ContinueWith(continuationFunction, cancellationToken, default, TaskScheduler.Default);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, TNewResult> continuationFunction, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationFunction, default, continuationOptions, TaskScheduler.Default);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, TNewResult> continuationFunction, TaskScheduler scheduler) =>
        ContinueWith(continuationFunction, default, default, scheduler);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, TNewResult> continuationFunction, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        new FunctionFollower<Task<TResult>, TNewResult>(this, continuationFunction, null)
            .Follow(null, cancellationToken, continuationOptions, scheduler);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, object, TNewResult> continuationFunction, object state,
        CancellationToken cancellationToken = default) =>
        ContinueWith(continuationFunction, state, cancellationToken, default, TaskScheduler.Default);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, object, TNewResult> continuationFunction, object state,
        TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationFunction, state, default, continuationOptions, TaskScheduler.Default);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, object, TNewResult> continuationFunction, object state, TaskScheduler scheduler) =>
        ContinueWith(continuationFunction, state, default, default, scheduler);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, object, TNewResult> continuationFunction, object state, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        new FunctionFollower<Task<TResult>, TNewResult>(this, null, continuationFunction)
            .Follow(state, cancellationToken, continuationOptions, scheduler);
}
