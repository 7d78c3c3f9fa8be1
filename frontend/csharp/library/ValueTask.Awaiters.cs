// What `await` makes of a `ValueTask`.
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

public readonly struct ValueTaskAwaiter : ICriticalNotifyCompletion, IMachineAwaiter
{
    readonly ValueTask task;

    internal ValueTaskAwaiter(ValueTask task) => this.task = task;

    public bool IsCompleted => task.HasEnded;
    public void GetResult() => task.AwaitSuccess();
    public void OnCompleted(Action continuation) => Awaited.GetAwaiter().OnCompleted(continuation);
    public void UnsafeOnCompleted(Action continuation) => Awaited.GetAwaiter().UnsafeOnCompleted(continuation);
    void IMachineAwaiter.Then(IContinuation machine) => Awaited.Then(machine);
    internal Task Awaited => task.Awaited;
}

public readonly struct ValueTaskAwaiter<TResult> : ICriticalNotifyCompletion, IMachineAwaiter
{
    readonly ValueTask<TResult> task;

    internal ValueTaskAwaiter(ValueTask<TResult> task) => this.task = task;

    public bool IsCompleted => task.WithoutResult().HasEnded;
    public TResult GetResult() => task.Result;
    public void OnCompleted(Action continuation) => Awaited.GetAwaiter().OnCompleted(continuation);
    public void UnsafeOnCompleted(Action continuation) => Awaited.GetAwaiter().UnsafeOnCompleted(continuation);
    void IMachineAwaiter.Then(IContinuation machine) => Awaited.Then(machine);
    internal Task Awaited => task.WithoutResult().Awaited;
}

public readonly struct ConfiguredValueTaskAwaitable
{
    readonly ValueTask task;

    internal ConfiguredValueTaskAwaitable(ValueTask task) => this.task = task;

    public ConfiguredValueTaskAwaiter GetAwaiter() => new ConfiguredValueTaskAwaiter(task.GetAwaiter());

    public readonly struct ConfiguredValueTaskAwaiter : ICriticalNotifyCompletion, IMachineAwaiter
    {
        readonly ValueTaskAwaiter plain;

        internal ConfiguredValueTaskAwaiter(ValueTaskAwaiter plain) => this.plain = plain;

        public bool IsCompleted => plain.IsCompleted;
        public void GetResult() => plain.GetResult();
        public void OnCompleted(Action continuation) => plain.OnCompleted(continuation);
        public void UnsafeOnCompleted(Action continuation) => plain.UnsafeOnCompleted(continuation);
        void IMachineAwaiter.Then(IContinuation machine) => plain.Awaited.Then(machine);
    }
}

public readonly struct ConfiguredValueTaskAwaitable<TResult>
{
    readonly ValueTask<TResult> task;

    internal ConfiguredValueTaskAwaitable(ValueTask<TResult> task) => this.task = task;

    public ConfiguredValueTaskAwaiter GetAwaiter() => new ConfiguredValueTaskAwaiter(task.GetAwaiter());

    public readonly struct ConfiguredValueTaskAwaiter : ICriticalNotifyCompletion, IMachineAwaiter
    {
        readonly ValueTaskAwaiter<TResult> plain;

        internal ConfiguredValueTaskAwaiter(ValueTaskAwaiter<TResult> plain) => this.plain = plain;

        public bool IsCompleted => plain.IsCompleted;
        public TResult GetResult() => plain.GetResult();
        public void OnCompleted(Action continuation) => plain.OnCompleted(continuation);
        public void UnsafeOnCompleted(Action continuation) => plain.UnsafeOnCompleted(continuation);
        void IMachineAwaiter.Then(IContinuation machine) => plain.Awaited.Then(machine);
    }
}
