// Locks. Only a blocked thread can hold one that the running thread wants, and it cannot let go until that has ended.
// So waiting for a lock is just a sleep.
namespace System.Threading;

public static class Monitor
{
    struct Hold
    {
        public object Target;
        public int Thread;
    }

    // An entry for each time that a lock was entered.
    static Hold[] holds;
    static int count;

    public static void Enter(object obj) => TryEnter(obj, Timeout.Infinite);
    public static void Enter(object obj, ref bool lockTaken) => TryEnter(obj, Timeout.Infinite, ref lockTaken);
    public static bool TryEnter(object obj) => TryEnter(obj, 0);
    public static bool TryEnter(object obj, TimeSpan timeout) => TryEnter(obj, Timeout.Valid(timeout));
    public static void TryEnter(object obj, ref bool lockTaken) => TryEnter(obj, 0, ref lockTaken);

    public static void TryEnter(object obj, TimeSpan timeout, ref bool lockTaken) =>
        TryEnter(obj, Timeout.Valid(timeout), ref lockTaken);

    public static void TryEnter(object obj, int millisecondsTimeout, ref bool lockTaken)
    {
        if (lockTaken) Intrinsics.Raise("ArgumentException", "Argument must be initialized to false (Parameter 'lockTaken')");
        lockTaken = TryEnter(obj, millisecondsTimeout);
    }

    public static bool TryEnter(object obj, int millisecondsTimeout)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeout, Timeout.Infinite, null);
        int hold = LatestHold(obj);
        if (hold >= 0 && holds[hold].Thread != Scheduler.Depth) return Scheduler.Block(null, millisecondsTimeout);
        holds = Uncounted.WithRoom(holds, count);
        holds[count++] = new Hold { Target = obj, Thread = Scheduler.Depth };
        return true;
    }

    public static bool IsEntered(object obj) => LatestHold(obj) is >= 0 and int at && holds[at].Thread == Scheduler.Depth;

    public static void Exit(object obj)
    {
        if (!IsEntered(obj)) throw new SynchronizationLockException();
        holds[LatestHold(obj)] = holds[count - 1];
        holds[--count] = default;
    }

    static int LatestHold(object obj)
    {
        if (obj == null) Intrinsics.Raise("ArgumentNullException", "Value cannot be null.");
        int at = count - 1;
        while (at >= 0 && !ReferenceEquals(holds[at].Target, obj)) at--;
        return at;
    }
}

public sealed class Lock
{
    int holder, entries;
    readonly long unused1, unused2;

    public bool IsHeldByCurrentThread => entries > 0 && holder == Scheduler.Depth;

    public void Enter() => TryEnter(Timeout.Infinite);
    public bool TryEnter() => TryEnter(0);
    public bool TryEnter(TimeSpan timeout) => TryEnter(Timeout.Valid(timeout));

    public bool TryEnter(int millisecondsTimeout)
    {
        Timeout.RequireValid(millisecondsTimeout);
        if (entries > 0 && holder != Scheduler.Depth) return Scheduler.Block(null, millisecondsTimeout);
        holder = Scheduler.Depth;
        entries++;
        return true;
    }

    public void Exit()
    {
        if (!IsHeldByCurrentThread) throw new SynchronizationLockException("The calling thread does not hold the lock.");
        entries--;
    }

    public Scope EnterScope()
    {
        Enter();
        return new Scope(this);
    }

    public ref struct Scope
    {
        Lock held;

        internal Scope(Lock held) => this.held = held;

        public void Dispose() => Interlocked.Exchange(ref held, null)?.Exit();
    }
}

public class SynchronizationLockException : SystemException
{
    public SynchronizationLockException() : this(null) { }

    public SynchronizationLockException(string message)
        : base(message ?? "Object synchronization method was called from an unsynchronized block of code.") =>
        Code = 0x80131518;
}
