// Helpers that .NET has for sharing between threads. A program here has one thread.
using System.Threading;

namespace System
{
    public class Lazy<T>
    {
        // An unfinished Lazy has one. It stands for .NET's lock, so those that need none share one for each mode.
        class Gate
        {
            public Exception Failure;
            public bool Retries;
        }

        static Gate unlocked, retrying;

        Gate gate;
        Func<T> factory;
        T value;

        public Lazy() : this(() => Compiler.Create<T>()) { }
        public Lazy(T value) => this.value = value;
        public Lazy(Func<T> valueFactory) : this(valueFactory, LazyThreadSafetyMode.ExecutionAndPublication) { }

        public Lazy(Func<T> valueFactory, bool isThreadSafe)
            : this(valueFactory, isThreadSafe ? LazyThreadSafetyMode.ExecutionAndPublication
                                              : LazyThreadSafetyMode.None) { }

        public Lazy(Func<T> valueFactory, LazyThreadSafetyMode mode)
        {
            if (valueFactory == null)
                Intrinsics.Raise("ArgumentNullException", "Value cannot be null. (Parameter 'valueFactory')");
            factory = valueFactory;
            if (mode == LazyThreadSafetyMode.None) gate = unlocked ??= new Gate();
            else if (mode == LazyThreadSafetyMode.PublicationOnly) gate = retrying ??= new Gate { Retries = true };
            else gate = new Gate();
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

        // Lets go of the factory, and so of what it captured.
        void Create()
        {
            if (gate.Failure != null) throw gate.Failure;
            Func<T> make = factory;
            bool retries = gate.Retries;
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

    public static class Interlocked
    {
        public static int Increment(ref int location) => ++location;
        public static long Increment(ref long location) => ++location;
        public static int Decrement(ref int location) => --location;
        public static long Decrement(ref long location) => --location;
        public static int Add(ref int location1, int value) => location1 += value;
        public static long Add(ref long location1, long value) => location1 += value;

        public static T Exchange<T>(ref T location1, T value)
        {
            T old = location1;
            location1 = value;
            return old;
        }

        public static T CompareExchange<T>(ref T location1, T value, T comparand)
        {
            T old = location1;
            if (Intrinsics.IsReference<T>() ? Intrinsics.Same(old, comparand) : Intrinsics.Equal(old, comparand))
                location1 = value;
            return old;
        }
    }

    public static class Volatile
    {
        public static T Read<T>(ref T location) => location;
        public static void Write<T>(ref T location, T value) => location = value;
    }
}
