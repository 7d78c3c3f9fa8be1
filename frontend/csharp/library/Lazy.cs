// Values that are made when first asked for.
using System.Threading;

namespace System
{
    public class Lazy<T>
    {
        // An unfinished Lazy has one. It stands for .NET's lock, so those that need none share one for each mode.
        class Gate
        {
            public Exception Failure;
            public int Maker; // The thread that runs the factory.
            public bool Retries;
        }

        static Gate unlocked, retrying;

        Gate gate;
        Func<T> factory;
        T value;

        public Lazy() : this(LazyThreadSafetyMode.ExecutionAndPublication) { }
        public Lazy(T value) => this.value = value;
        public Lazy(bool isThreadSafe) : this(ModeOf(isThreadSafe)) { }
        public Lazy(Func<T> valueFactory) : this(valueFactory, LazyThreadSafetyMode.ExecutionAndPublication) { }
        public Lazy(Func<T> valueFactory, bool isThreadSafe) : this(valueFactory, ModeOf(isThreadSafe)) { }
        public Lazy(LazyThreadSafetyMode mode) : this(static () => Compiler.Create<T>(), mode) { }

        public Lazy(Func<T> valueFactory, LazyThreadSafetyMode mode)
        {
            if (valueFactory == null)
                Intrinsics.Raise("ArgumentNullException", "Value cannot be null. (Parameter 'valueFactory')");
            factory = valueFactory;
            if (mode == LazyThreadSafetyMode.None) gate = unlocked ??= new Gate();
            else if (mode == LazyThreadSafetyMode.PublicationOnly) gate = retrying ??= new Gate { Retries = true };
            else if (mode == LazyThreadSafetyMode.ExecutionAndPublication) gate = new Gate();
            else
                Intrinsics.Raise("ArgumentOutOfRangeException",
                                 "The mode argument specifies an invalid value. (Parameter 'mode')");
        }

        public bool IsValueCreated => gate == null;

        public T Value
        {
            get
            {
                if (gate != null) Create();
                return value;
            }
        }

        public override string ToString() => IsValueCreated ? Intrinsics.Show(value) : "Value is not created.";

        static LazyThreadSafetyMode ModeOf(bool isThreadSafe) =>
            isThreadSafe ? LazyThreadSafetyMode.ExecutionAndPublication : LazyThreadSafetyMode.None;

        // Lets go of the factory, and so of what it captured.
        void Create()
        {
            if (gate.Failure != null) throw gate.Failure;
            Func<T> make = factory;
            bool retries = gate.Retries;
            if (make != null) gate.Maker = Scheduler.Depth;
            else if (gate != unlocked && gate.Maker != Scheduler.Depth) Intrinsics.Fail(Scheduler.Overlap);
            if (!retries) factory = null;
            try
            {
                if (make == null)
                    Intrinsics.Raise("InvalidOperationException",
                                     "ValueFactory attempted to access the Value property of this instance.");
                T made = make();
                if (gate != null || !retries) value = made;
            }
            catch (Exception failure)
            {
                if (!retries) gate = new Gate { Failure = failure };
                throw;
            }
            factory = null;
            gate = null;
        }
    }
}

namespace System.Threading
{
    public enum LazyThreadSafetyMode { None, PublicationOnly, ExecutionAndPublication }

    public static class LazyInitializer
    {
        public static T EnsureInitialized<T>(ref T target) where T : class => target ??= Compiler.Create<T>();

        public static T EnsureInitialized<T>(ref T target, Func<T> valueFactory) where T : class
        {
            if (target != null) return target;
            T made = valueFactory() ?? throw new InvalidOperationException("ValueFactory returned null.");
            return target ??= made;
        }
    }
}
