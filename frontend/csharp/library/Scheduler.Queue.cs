// The jobs that are ready to run, oldest first.
using System.Threading.Tasks;

namespace System.Threading;

internal static class JobQueue
{
    struct Entry
    {
        public IJob Job;
        public Task Finished;
    }

    static Entry[] ring;
    static int first, count;

    public static bool HasJobs => count > 0;

    public static void Add(IJob job, Task finished = null)
    {
        if (ring == null || count == ring.Length)
        {
            // The entries that had wrapped round move into the new half.
            ring = Uncounted.WithRoom(ring, count);
            for (int i = 0; i < first; i++) (ring[count + i], ring[i]) = (ring[i], default(Entry));
        }
        ring[(first + count++) & (ring.Length - 1)] = new Entry { Job = job, Finished = finished };
    }

    // Ends the program from another thread, so the caller goes on until it blocks.
    public static void AddCrash(Exception exception) => Add(new CrashJob(exception));

    public static void RunNext()
    {
        Entry entry = ring[first];
        ring[first] = default;
        first = (first + 1) & (ring.Length - 1);
        count--;
        entry.Job.Proceed(entry.Finished);
    }

    sealed class CrashJob(Exception exception) : IJob
    {
        public void Proceed(Task finished) => Scheduler.Crash(exception);
    }
}
