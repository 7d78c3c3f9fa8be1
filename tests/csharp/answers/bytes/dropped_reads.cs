// A read that the C# compiler folds away captures nothing. One that it merely ignores still captures.
static class Program
{
    static object kept;

    static void Discarded(int n) => kept = () => { _ = n; };
    static void CertainType(int n) => kept = () => n is int;
    static void TimesZero(int n) => kept = () => 0 * n;
    static void ShortCircuit(bool b) => kept = () => false && b;
    static void DeadBranch(int n) => kept = () => true ? 1 : n;

    static void Main()
    {
        Action[] cases = { () => Discarded(1), () => CertainType(1), () => TimesZero(1), () => ShortCircuit(true), () => DeadBranch(1) };
        foreach (Action run in cases)
        {
            run();
            long before = GC.GetAllocatedBytesForCurrentThread();
            run();
            Console.WriteLine(GC.GetAllocatedBytesForCurrentThread() - before);
        }
    }
}
