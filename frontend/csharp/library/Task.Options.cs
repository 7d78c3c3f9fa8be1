// The states of a task, and the choices that can be made for one.
namespace System.Threading.Tasks;

public enum TaskStatus
{
    Created, WaitingForActivation, WaitingToRun, Running, WaitingForChildrenToComplete, RanToCompletion, Canceled,
    Faulted,
}

[Flags]
public enum TaskCreationOptions
{
    None = 0, PreferFairness = 1, LongRunning = 2, AttachedToParent = 4, DenyChildAttach = 8, HideScheduler = 16,
    RunContinuationsAsynchronously = 64,
}

[Flags]
public enum TaskContinuationOptions
{
    None = 0, PreferFairness = 1, LongRunning = 2, AttachedToParent = 4, DenyChildAttach = 8, HideScheduler = 16,
    LazyCancellation = 32, RunContinuationsAsynchronously = 64,
    NotOnRanToCompletion = 0x10000, NotOnFaulted = 0x20000, NotOnCanceled = 0x40000,
    OnlyOnRanToCompletion = 0x60000, OnlyOnFaulted = 0x50000, OnlyOnCanceled = 0x30000,
    ExecuteSynchronously = 0x80000,
}

[Flags]
public enum ConfigureAwaitOptions { None = 0, ContinueOnCapturedContext = 1, SuppressThrowing = 2, ForceYielding = 4 }

// There is only the default one.
public abstract class TaskScheduler
{
    sealed class Pool : TaskScheduler { }

    private TaskScheduler() { }

    public static TaskScheduler Default => Uncounted.Only<Pool>();
    public static TaskScheduler Current => Default;
}
