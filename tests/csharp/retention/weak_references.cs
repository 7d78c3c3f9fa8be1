// A weak reference shows whether a subscription, or a delegate, keeps an object alive.
using System.Runtime.CompilerServices;

static class Program
{
    static event Action Changed;
    static Action kept;

    class View { public void Refresh() { } }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference Open(bool unsubscribes)
    {
        var view = new View();
        Changed += view.Refresh;
        if (unsubscribes) Changed -= view.Refresh;
        return new WeakReference(view);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference<Action> Watch(int value, bool keeps)
    {
        Action action = () => Console.WriteLine(value);
        if (keeps) kept = action;
        return new WeakReference<Action>(action);
    }

    static void Main()
    {
        WeakReference closed = Open(true), leaked = Open(false);
        WeakReference<Action> dropped = Watch(1, false), held = Watch(2, true);
        GC.Collect();
        Console.WriteLine($"{closed.IsAlive} {leaked.IsAlive} {leaked.Target is View} {dropped.TryGetTarget(out _)}");
        if (held.TryGetTarget(out Action action)) action();
        Console.WriteLine(action == kept && Changed != null);
    }
}
