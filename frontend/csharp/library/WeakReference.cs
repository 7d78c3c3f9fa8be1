// References that keep nothing alive. A full collection, such as `GC.Collect` asks for, clears them.
namespace System;

public class WeakReference
{
    long handle;

    public WeakReference(object target) { handle = WeakHandle.To(target); }
    public WeakReference(object target, bool trackResurrection) : this(target) { }

    public virtual bool IsAlive => WeakHandle.Read(handle) is not null;

    public virtual object Target
    {
        get => WeakHandle.Read(handle);
        set => handle = WeakHandle.To(value);
    }
}

public sealed class WeakReference<T> where T : class
{
    long handle;

    public WeakReference(T target) { SetTarget(target); }
    public WeakReference(T target, bool trackResurrection) : this(target) { }

    public void SetTarget(T target) => handle = WeakHandle.To(target);
    public bool TryGetTarget(out T target) => (target = (T)WeakHandle.Read(handle)) is not null;
}

// The box of a delegate dies at once, so the handle is to the delegate itself. Its upper half then says how to box
// that again.
internal abstract class WeakHandle
{
    static extern long NewWeak<T>(T target);
    static extern T ReadWeak<T>(long handle);

    static WeakHandle latestReader;
    WeakHandle previous;
    long number;

    protected abstract object ReadDelegate(long handle);

    sealed class Reader<D> : WeakHandle
    {
        public static WeakHandle Instance;

        protected override object ReadDelegate(long handle) => ReadWeak<D>(handle);
    }

    public static long To(object target)
    {
        if (target is DisplayClass) Intrinsics.Fail("a weak reference to the target of a lambda is not supported");
        return target is null ? 0 : target is Delegate boxed ? boxed.Weaken() : NewWeak(target);
    }

    [ReportedAtNoLine]
    public static long ToDelegate<D>(D target)
    {
        long before = Intrinsics.AllocatedBytes();
        Reader<D>.Instance ??=
            latestReader = new Reader<D> { previous = latestReader, number = (latestReader?.number ?? 0) + 1 };
        Compiler.Discount(before);
        return Reader<D>.Instance.number << 32 | NewWeak(target);
    }

    public static object Read(long handle)
    {
        if (handle >> 32 == 0) return handle == 0 ? null : ReadWeak<object>(handle);
        WeakHandle reader = latestReader;
        while (reader.number != handle >> 32) reader = reader.previous;
        return reader.ReadDelegate((uint)handle);
    }
}
