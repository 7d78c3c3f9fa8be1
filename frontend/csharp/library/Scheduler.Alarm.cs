// A job that runs when the virtual clock reaches a time. Those that are set form a binary heap.
namespace System.Threading;

internal sealed class Alarm(IJob job)
{
    const int Unset = -1;

    static Alarm[] heap;
    static int count;
    static long latestTicket;

    long due, ticket; // The ticket orders alarms that are due together.
    int place = Unset;
    readonly long unused1, unused2, unused3, unused4, unused5, unused6; // These give the size of .NET's timer.

    public static long NextDue => count == 0 ? Scheduler.Never : heap[0].due;

    // Gives null for a time that is never reached.
    public static Alarm After(long milliseconds, IJob job)
    {
        if (milliseconds < 0) return null;
        var alarm = new Alarm(job);
        alarm.Set(milliseconds);
        return alarm;
    }

    public static void RingNext() => heap[0].Ring();

    // A negative time is never reached.
    public void Set(long milliseconds)
    {
        Clear();
        if (milliseconds < 0) return;
        due = Scheduler.Now + milliseconds;
        ticket = ++latestTicket;
        heap = Uncounted.WithRoom(heap, count);
        Settle(count++);
    }

    public void Clear()
    {
        if (place == Unset) return;
        Alarm last = heap[--count];
        heap[count] = null;
        if (last != this) last.Settle(place);
        place = Unset;
    }

    void Ring()
    {
        Clear();
        job.Proceed(null);
    }

    bool Precedes(Alarm other) => due != other.due ? due < other.due : ticket < other.ticket;

    // Moves a hole in the heap up or down to where this alarm belongs, and fills it.
    void Settle(int hole)
    {
        while (hole > 0 && Precedes(heap[(hole - 1) / 2])) hole = heap[(hole - 1) / 2].MoveTo(hole);
        for (int child = 2 * hole + 1; child < count; child = 2 * hole + 1)
        {
            if (child + 1 < count && heap[child + 1].Precedes(heap[child])) child++;
            if (Precedes(heap[child])) break;
            hole = heap[child].MoveTo(hole);
        }
        MoveTo(hole);
    }

    // Gives the place that it left.
    int MoveTo(int hole)
    {
        int left = place;
        heap[place = hole] = this;
        return left;
    }
}
