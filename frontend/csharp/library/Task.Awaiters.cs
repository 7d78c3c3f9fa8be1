// What `await` makes of a task, and of `Task.Yield`. There is no synchronization context to go back to.
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace System.Threading.Tasks
{
    public partial class Task
    {
        public static YieldAwaitable Yield() => default;

        public TaskAwaiter GetAwaiter() => new TaskAwaiter(this);
        public ConfiguredTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) => new(this, default);
        public ConfiguredTaskAwaitable ConfigureAwait(ConfigureAwaitOptions options) => new(this, Checked(options));

        internal static ConfigureAwaitOptions Checked(ConfigureAwaitOptions options)
        {
            Require.InRange((uint)options < 8, "options", null);
            return options;
        }
    }

    public partial class Task<TResult>
    {
        public new TaskAwaiter<TResult> GetAwaiter() => new TaskAwaiter<TResult>(this);

        public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext) =>
            new(this, default);

        public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(ConfigureAwaitOptions options)
        {
            Require.InRange((Checked(options) & ConfigureAwaitOptions.SuppressThrowing) == 0, "options",
                            "Task<TResult>.ConfigureAwait does not support ConfigureAwaitOptions.SuppressThrowing. " +
                            "To suppress throwing, instead cast the Task<TResult> to its base class Task and await " +
                            "that with SuppressThrowing.");
            return new(this, options);
        }
    }
}

namespace System.Runtime.CompilerServices
{
    public interface INotifyCompletion { void OnCompleted(Action continuation); }
    public interface ICriticalNotifyCompletion : INotifyCompletion { void UnsafeOnCompleted(Action continuation); }

    // An awaiter that takes a suspended method itself, so that no delegate is made for it.
    internal interface IMachineAwaiter { void Then(IContinuation machine); }

    public readonly struct TaskAwaiter : ICriticalNotifyCompletion, IMachineAwaiter
    {
        readonly Task task;

        internal TaskAwaiter(Task task) => this.task = task;

        public bool IsCompleted => task.HasEnded;
        public void OnCompleted(Action continuation) => task.Then(ActionContinuation.Of(continuation));
        public void UnsafeOnCompleted(Action continuation) => task.Then(ActionContinuation.Unsafe(continuation));
        void IMachineAwaiter.Then(IContinuation machine) => task.Then(machine);

        public void GetResult()
        {
            if (!task.HasSucceeded) task.AwaitSuccess();
        }
    }

    public readonly struct TaskAwaiter<TResult> : ICriticalNotifyCompletion, IMachineAwaiter
    {
        readonly Task<TResult> task;

        internal TaskAwaiter(Task<TResult> task) => this.task = task;

        public bool IsCompleted => task.HasEnded;
        public void OnCompleted(Action continuation) => task.Then(ActionContinuation.Of(continuation));
        public void UnsafeOnCompleted(Action continuation) => task.Then(ActionContinuation.Unsafe(continuation));
        void IMachineAwaiter.Then(IContinuation machine) => task.Then(machine);

        public TResult GetResult()
        {
            if (!task.HasSucceeded) task.AwaitSuccess();
            return task.Value;
        }
    }

    public readonly struct ConfiguredTaskAwaitable
    {
        readonly ConfiguredTaskAwaiter awaiter;

        internal ConfiguredTaskAwaitable(Task task, ConfigureAwaitOptions options) => awaiter = new(task, options);

        public ConfiguredTaskAwaiter GetAwaiter() => awaiter;

        public readonly struct ConfiguredTaskAwaiter : ICriticalNotifyCompletion, IMachineAwaiter
        {
            readonly Task task;
            readonly ConfigureAwaitOptions options;

            internal ConfiguredTaskAwaiter(Task task, ConfigureAwaitOptions options) =>
                (this.task, this.options) = (task, options);

            public bool IsCompleted => task.HasEnded && (options & ConfigureAwaitOptions.ForceYielding) == 0;
            public void OnCompleted(Action continuation) => task.GetAwaiter().OnCompleted(continuation);
            public void UnsafeOnCompleted(Action continuation) => task.GetAwaiter().UnsafeOnCompleted(continuation);
            void IMachineAwaiter.Then(IContinuation machine) => task.Then(machine);

            public void GetResult()
            {
                if (!task.HasSucceeded) task.AwaitSuccess((options & ConfigureAwaitOptions.SuppressThrowing) == 0);
            }
        }
    }

    public readonly struct ConfiguredTaskAwaitable<TResult>
    {
        readonly ConfiguredTaskAwaiter awaiter;

        internal ConfiguredTaskAwaitable(Task<TResult> task, ConfigureAwaitOptions options) =>
            awaiter = new(task, options);

        public ConfiguredTaskAwaiter GetAwaiter() => awaiter;

        public readonly struct ConfiguredTaskAwaiter : ICriticalNotifyCompletion, IMachineAwaiter
        {
            readonly Task<TResult> task;
            readonly ConfigureAwaitOptions options;

            internal ConfiguredTaskAwaiter(Task<TResult> task, ConfigureAwaitOptions options) =>
                (this.task, this.options) = (task, options);

            public bool IsCompleted => task.HasEnded && (options & ConfigureAwaitOptions.ForceYielding) == 0;
            public TResult GetResult() => task.GetAwaiter().GetResult();
            public void OnCompleted(Action continuation) => task.GetAwaiter().OnCompleted(continuation);
            public void UnsafeOnCompleted(Action continuation) => task.GetAwaiter().UnsafeOnCompleted(continuation);
            void IMachineAwaiter.Then(IContinuation machine) => task.Then(machine);
        }
    }

    public readonly struct YieldAwaitable
    {
        public YieldAwaiter GetAwaiter() => default;

        public readonly struct YieldAwaiter : ICriticalNotifyCompletion, IMachineAwaiter
        {
            readonly long unused; // In a state machine, .NET's single byte takes a word.

            public bool IsCompleted => false;
            public void GetResult() { }
            public void OnCompleted(Action continuation) => JobQueue.Add(ActionContinuation.Of(continuation));
            public void UnsafeOnCompleted(Action continuation) => JobQueue.Add(ActionContinuation.Of(continuation));
            void IMachineAwaiter.Then(IContinuation machine) => JobQueue.Add(machine);
        }
    }
}
