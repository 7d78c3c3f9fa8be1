// `WhenAll` and `WhenAny`. They copy their arguments where .NET does.
using System.Collections.Generic;

namespace System.Threading.Tasks;

public partial class Task
{
    public static Task WhenAll(params Task[] tasks) => WhenAll(new ReadOnlySpan<Task>(Require.NotNull(tasks, "tasks")));
    public static Task WhenAll(IEnumerable<Task> tasks) => WhenAll(Gather(Require.NotNull(tasks, "tasks")));

    public static Task WhenAll(params ReadOnlySpan<Task> tasks) =>
        WithoutNulls(tasks).Length switch { 0 => CompletedTask, 1 => tasks[0], _ => new AllEnded(tasks) };

    public static Task<TResult[]> WhenAll<TResult>(params Task<TResult>[] tasks) =>
        WhenAll(new ReadOnlySpan<Task<TResult>>(Require.NotNull(tasks, "tasks")));

    public static Task<TResult[]> WhenAll<TResult>(params ReadOnlySpan<Task<TResult>> tasks) =>
        AllResults<TResult>.Of(tasks.ToArray());

    public static Task<TResult[]> WhenAll<TResult>(IEnumerable<Task<TResult>> tasks)
    {
        if (Require.NotNull(tasks, "tasks") is not ICollection<Task<TResult>> collection)
            return AllResults<TResult>.Of(Listed(tasks).ToArray());
        Task<TResult>[] copy = collection.Count == 0 ? Array.Empty<Task<TResult>>() : new Task<TResult>[collection.Count];
        collection.CopyTo(copy, 0);
        return AllResults<TResult>.Of(copy);
    }

    public static Task<Task> WhenAny(Task task1, Task task2) => FirstOf(task1, task2);
    public static Task<Task> WhenAny(params ReadOnlySpan<Task> tasks) => FirstOf(tasks);
    public static Task<Task> WhenAny(params Task[] tasks) => FirstOf<Task>(tasks);
    public static Task<Task> WhenAny(IEnumerable<Task> tasks) => FirstOf(tasks);

    public static Task<Task<TResult>> WhenAny<TResult>(Task<TResult> task1, Task<TResult> task2) =>
        FirstOf(task1, task2);

    public static Task<Task<TResult>> WhenAny<TResult>(params ReadOnlySpan<Task<TResult>> tasks) => FirstOf(tasks);
    public static Task<Task<TResult>> WhenAny<TResult>(params Task<TResult>[] tasks) => FirstOf<Task<TResult>>(tasks);
    public static Task<Task<TResult>> WhenAny<TResult>(IEnumerable<Task<TResult>> tasks) => FirstOf(tasks);

    // .NET gathers a sequence of unknown length in buffers from its stack and its pool.
    internal static ReadOnlySpan<Task> Gather(IEnumerable<Task> tasks)
    {
        if (tasks is Task[] array) return array;
        if (tasks is List<Task> list) return new ReadOnlySpan<Task>(list.Items, 0, list.Count);
        Task[] buffer = null;
        int count = 0;
        foreach (Task task in tasks)
        {
            buffer = Uncounted.WithRoom(buffer, count);
            buffer[count++] = task;
        }
        return new ReadOnlySpan<Task>(buffer, 0, count);
    }

    internal static ReadOnlySpan<T> WithoutNulls<T>(ReadOnlySpan<T> tasks) where T : Task
    {
        foreach (T task in tasks)
            if (task == null) throw new ArgumentException(NullAmongTasks, "tasks");
        return tasks;
    }

    static List<T> Listed<T>(IEnumerable<T> tasks)
    {
        var list = new List<T>();
        foreach (T task in tasks) list.Add(task);
        return list;
    }

    static Task<T> FirstOf<T>(T task1, T task2) where T : Task
    {
        Require.NotNull(task1, "task1");
        Require.NotNull(task2, "task2");
        return task1.HasEnded ? FromResult(task1) : task2.HasEnded ? FromResult(task2) : new FirstOfTwo<T>(task1, task2);
    }

    static Task<T> FirstOf<T>(ReadOnlySpan<T> tasks) where T : Task =>
        tasks.Length == 2 ? FirstOf(tasks[0], tasks[1]) : new FirstOfMany<T>(tasks.ToArray(), tasks.Length);

    static Task<T> FirstOf<T>(T[] tasks) where T : Task => FirstOf(new ReadOnlySpan<T>(Require.NotNull(tasks, "tasks")));

    static Task<T> FirstOf<T>(IEnumerable<T> tasks) where T : Task
    {
        if (Require.NotNull(tasks, "tasks") is T[] array) return FirstOf<T>(array);
        if (tasks is List<T> list) return FirstOf(new ReadOnlySpan<T>(list.Items, 0, list.Count));
        if (tasks is ICollection<T> collection)
        {
            var copy = new T[collection.Count];
            collection.CopyTo(copy, 0);
            return new FirstOfMany<T>(copy, copy.Length);
        }
        list = Listed(tasks);
        return new FirstOfMany<T>(list.Items, list.Count);
    }

    // For `WhenAll`: keeps a part's exceptions, or its cancellation if that is the first. Gives the outcome so far.
    internal TaskStatus Absorb(Task part, TaskStatus outcome)
    {
        if (part.IsFaulted)
            foreach (Exception exception in part.Failures) AddFailure(exception);
        else if (part.IsCanceled && outcome == TaskStatus.RanToCompletion)
            (MoreDetails.Token, details.Cancellation) = (part.Token, part.details.Cancellation);
        return part.Stage > outcome ? part.Stage : outcome;
    }
}

// Its exceptions come in the order in which the tasks failed.
internal sealed class AllEnded : Task
{
    int open;
    TaskStatus outcome = TaskStatus.RanToCompletion;

    public AllEnded(ReadOnlySpan<Task> tasks) : base(TaskStatus.WaitingForActivation)
    {
        open = tasks.Length;
        foreach (Task task in tasks) task.Then(this);
    }

    internal override void Proceed(Task finished)
    {
        outcome = Absorb(finished, outcome);
        if (--open == 0) End(outcome);
    }
}

// Its exceptions come in the order of the tasks.
internal sealed class AllResults<T> : Task<T[]>
{
    Task<T>[] tasks;
    int open;

    AllResults(Task<T>[] tasks) : base(TaskStatus.WaitingForActivation)
    {
        this.tasks = tasks;
        open = tasks.Length;
        foreach (Task<T> task in tasks) task.Then(this);
    }

    public static Task<T[]> Of(Task<T>[] tasks) =>
        WithoutNulls<Task<T>>(tasks).IsEmpty ? FromResult(Array.Empty<T>()) : new AllResults<T>(tasks);

    internal override void Proceed(Task finished)
    {
        if (--open > 0) return;
        var results = new T[tasks.Length];
        TaskStatus outcome = TaskStatus.RanToCompletion;
        for (int i = 0; i < results.Length; i++)
        {
            results[i] = tasks[i].Value;
            outcome = Absorb(tasks[i], outcome);
        }
        tasks = null;
        if (outcome == TaskStatus.RanToCompletion) Value = results;
        End(outcome);
    }
}

internal sealed class FirstOfTwo<T> : Task<T> where T : Task
{
    T first, second;

    public FirstOfTwo(T first, T second) : base(TaskStatus.WaitingForActivation)
    {
        (this.first, this.second) = (first, second);
        first.Then(this);
        second.Then(this);
    }

    internal override void Proceed(Task finished)
    {
        if (HasEnded) return;
        (finished == first ? second : first).Forget(this);
        first = second = null;
        TrySucceed((T)finished);
    }
}

internal sealed class FirstOfMany<T> : Task<T> where T : Task
{
    T[] tasks;
    readonly int count;

    public FirstOfMany(T[] tasks, int count) : base(TaskStatus.WaitingForActivation)
    {
        if (count == 0) throw new ArgumentException("The tasks argument contains no tasks.", "tasks");
        WithoutNulls(new ReadOnlySpan<T>(tasks, 0, count));
        (this.tasks, this.count) = (tasks, count);
        for (int i = 0; i < count && !HasEnded; i++) tasks[i].Then(this);
    }

    internal override void Proceed(Task finished)
    {
        if (!TrySucceed((T)finished)) return;
        for (int i = 0; i < count; i++) tasks[i].Forget(this);
        tasks = null;
    }
}
