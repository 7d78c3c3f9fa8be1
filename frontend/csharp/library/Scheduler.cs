// Stands for .NET's thread pool and its blocked threads, on one thread and with a virtual clock.
//
// Jobs run in the order in which they were queued, and only while the program blocks. When none is left, the clock
// skips to the next alarm. A job that blocks runs further jobs on top of itself, so the waits form a stack, and only
// the top one can return. While the clock stands still, that is one of the orders that .NET's threads may take. If the
// clock would have to move while a covered wait is due to return, it is not, and the program ends as not supported.
using System.Threading.Tasks;

namespace System.Threading;

internal interface IJob
{
    // `finished` is the task that the job was waiting for, if any.
    void Proceed(Task finished);
}

internal interface IWaitable
{
    bool IsReady { get; }
}

internal static class Scheduler
{
    public const long Never = long.MaxValue;
    const int PollsPerMillisecond = 1 << 20, MostStalledMilliseconds = 1000;
    const string Endless = "this wait can never end: nothing that could end it is left to run";
    public const string Overlap =
        "two threads that block at once are not supported, unless the later one is the first to go on";

    struct BlockedThread
    {
        public IWaitable Condition; // Null for a sleep.
        public long Deadline;

        public bool IsReady => Condition != null && Condition.IsReady;
    }

    static BlockedThread[] blocked;
    static long polls, stalledMilliseconds;

    // Virtual milliseconds since the program began.
    public static long Now;

    // The number of blocked threads, which also tells the running thread apart from them.
    public static int Depth;

    public static void Sleep(int milliseconds) => Block(null, milliseconds);

    // Gives false if the time ran out first.
    public static bool Block(IWaitable condition, int timeout)
    {
        var thread = new BlockedThread { Condition = condition, Deadline = timeout < 0 ? Never : Now + timeout };
        long ownBytes = Intrinsics.AllocatedBytes() - Runtime.UncountedBytes - Runtime.BytesOfOtherThreads;
        while (!thread.IsReady)
        {
            if (JobQueue.HasJobs || Alarm.NextDue <= Now) RunJobAbove(thread);
            else if (thread.Deadline <= Now) break;
            else SkipTo(Math.Min(thread.Deadline, Alarm.NextDue));
        }
        Runtime.BytesOfOtherThreads = Intrinsics.AllocatedBytes() - Runtime.UncountedBytes - ownBytes;
        return thread.IsReady;
    }

    // A program that finds a flag unset again and again is waiting too, so time passes.
    public static bool Polled(bool flag)
    {
        if (!flag) Poll(1);
        return flag;
    }

    public static void Poll(int times)
    {
        if ((polls += times) < PollsPerMillisecond) return;
        polls = 0;
        if (EarliestCoveredReturn() > Now) Sleep(1);
        else if (++stalledMilliseconds > MostStalledMilliseconds) Intrinsics.Fail(Overlap);
    }

    // What an exception does that leaves a thread of the pool.
    public static void Crash(Exception exception) => Intrinsics.Fail(Exception.Unhandled(exception));

    static void SkipTo(long time)
    {
        if (EarliestCoveredReturn() < time) Intrinsics.Fail(Overlap);
        if (time == Never) Intrinsics.Fail(Endless);
        Now = time;
        stalledMilliseconds = 0;
    }

    static long EarliestCoveredReturn()
    {
        long earliest = Never;
        for (int i = 0; i < Depth; i++)
            earliest = Math.Min(earliest, blocked[i].IsReady ? Now : blocked[i].Deadline);
        return earliest;
    }

    static void RunJobAbove(BlockedThread thread)
    {
        blocked = Uncounted.WithRoom(blocked, Depth);
        blocked[Depth++] = thread;
        Task running = Task.Running;
        Task.Running = null;
        try
        {
            if (JobQueue.HasJobs) JobQueue.RunNext();
            else Alarm.RingNext();
        }
        catch (Exception exception)
        {
            Crash(exception);
        }
        Task.Running = running;
        blocked[--Depth] = default;
    }
}
