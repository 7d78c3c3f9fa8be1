// Helpers that .NET has for sharing between threads. A program here has one thread.
namespace System
{
    public class Lazy<T>
    {
        // Stands for .NET's lock, which an unfinished thread-safe Lazy owns.
        class Gate
        {
            public object Failure;
            public bool IsEntered;
        }

        Gate gate;
        Func<T> factory;
        T value;

        public Lazy(Func<T> valueFactory, bool isThreadSafe = true)
        {
            Require.NotNull(valueFactory);
            factory = valueFactory;
            if (isThreadSafe) gate = new Gate();
        }

        public bool IsValueCreated => factory == null;

        public T Value
        {
            get
            {
                if (!IsValueCreated) Create();
                return value;
            }
        }

        public override string ToString() => IsValueCreated ? Intrinsics.Show(value) : "Value is not created.";

        // Lets go of the factory, and so of what it captured.
        void Create()
        {
            if (gate != null && gate.IsEntered)
                throw new InvalidOperationException(
                    "ValueFactory attempted to access the Value property of this instance.");
            if (gate != null) gate.IsEntered = true;
            value = factory();
            factory = null;
            gate = null;
        }
    }
}

namespace System.Threading
{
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
