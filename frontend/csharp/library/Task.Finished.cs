// Tasks that have ended before anyone sees them, and .NET's cache of those with common results.
namespace System.Threading.Tasks;

public partial class Task
{
    public static Task CompletedTask => FinishedTasks<VoidTaskResult>.At(0, default);

    public static Task<TResult> FromResult<TResult>(TResult result)
    {
        int slot = CacheSlotOf(result);
        return slot < 0 ? FinishedTasks<TResult>.New(result) : FinishedTasks<TResult>.At(slot, result);
    }

    public static Task FromException(Exception exception) => Failed(NewPromise(), exception);
    public static Task<TResult> FromException<TResult>(Exception exception) => Failed(NewPromise<TResult>(), exception);
    public static Task FromCanceled(CancellationToken cancellationToken) => Canceled(NewPromise(), cancellationToken);

    public static Task<TResult> FromCanceled<TResult>(CancellationToken cancellationToken) =>
        Canceled(NewPromise<TResult>(), cancellationToken);

    internal static Task NewPromise() => new Task(TaskStatus.WaitingForActivation);
    internal static Task<T> NewPromise<T>() => new Task<T>(TaskStatus.WaitingForActivation);

    static T Failed<T>(T task, Exception exception) where T : Task
    {
        task.TryFail(Require.NotNull(exception, "exception"));
        return task;
    }

    static T Canceled<T>(T task, CancellationToken token) where T : Task
    {
        Require.InRange(token.IsSet, "cancellationToken", null);
        task.TryCancel(token);
        return task;
    }

    // .NET shares the tasks for both truth values, for the `int`s from -1 to 8, and for null and the small zeros.
    static int CacheSlotOf<T>(T result)
    {
        if (Intrinsics.IsReference<T>()) return Intrinsics.IsNull(result) ? 0 : -1;
        if (default(T) is bool && result is bool truth) return truth ? 1 : 0;
        if (default(T) is int && result is int number) return number >= -1 && number <= 8 ? number + 1 : -1;
        return Compiler.IsSmallZero(result) ? 0 : -1;
    }
}

internal static class FinishedTasks<T>
{
    const int Slots = 10;

    static Task<T>[] cache;

    public static Task<T> New(T result) => new Task<T>(TaskStatus.RanToCompletion) { Value = result };
    public static Task<T> At(int slot, T result) => cache?[slot] ?? Fill(slot, result);

    // .NET makes these when a type is first used.
    [ReportedAtNoLine]
    static Task<T> Fill(int slot, T result)
    {
        long before = Intrinsics.AllocatedBytes();
        cache ??= new Task<T>[Slots];
        cache[slot] = new Task<T>(TaskStatus.RanToCompletion) { Value = result };
        Compiler.Discount(before);
        return cache[slot];
    }
}
