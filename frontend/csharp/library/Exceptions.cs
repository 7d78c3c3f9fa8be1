// The common exceptions. Nothing catches one, so all that it needs is its message.
namespace System
{
    public class Exception(string message = null)
    {
        Type type;

        public string Message => message ?? "Exception of type 'System.Exception' was thrown.";

        public Type GetType() => type ?? typeof(Exception);
        public override string ToString() => Message == "" ? $"{GetType()}" : $"{GetType()}: {Message}";

        // What converting another exception to this class gives, since there is no inheritance.
        internal static Exception StandingFor(Type type, string message) => new(message) { type = type };

        internal static string Unhandled(Exception thrown) =>
            "Unhandled exception. " + thrown.GetType().FullName + ": " + thrown.Message;
    }

    public class ApplicationException(string message = "Error in the application.")
    {
        public string Message => message ?? "Exception of type 'System.ApplicationException' was thrown.";
    }

    public class DivideByZeroException(string message = null)
    {
        public string Message => message ?? "Attempted to divide by zero.";
    }

    public class FormatException(string message = null)
    {
        public string Message => message ?? "One of the identified items was in an invalid format.";
    }

    public class IndexOutOfRangeException(string message = null)
    {
        public string Message => message ?? "Index was outside the bounds of the array.";
    }

    public class InvalidCastException(string message = null)
    {
        public string Message => message ?? "Specified cast is not valid.";
    }

    public class InvalidOperationException(string message = null)
    {
        public string Message => message ?? "Operation is not valid due to the current state of the object.";
    }

    public class NotImplementedException(string message = null)
    {
        public string Message => message ?? "The method or operation is not implemented.";
    }

    public class NotSupportedException(string message = null)
    {
        public string Message => message ?? "Specified method is not supported.";
    }

    public class NullReferenceException(string message = null)
    {
        public string Message => message ?? "Object reference not set to an instance of an object.";
    }

    public class OverflowException(string message = null)
    {
        public string Message => message ?? "Arithmetic operation resulted in an overflow.";
    }

    public class TimeoutException(string message = null)
    {
        public string Message => message ?? "The operation has timed out.";
    }

    public class ObjectDisposedException(string objectName)
    {
        public string Message =>
            "Cannot access a disposed object." +
            (string.IsNullOrEmpty(objectName) ? "" : $"\nObject name: '{objectName}'.");
    }

    public class ArgumentException(string message = null, string paramName = null)
    {
        public string Message => Describe(message ?? "Value does not fall within the expected range.", paramName);

        internal static string Describe(string message, string paramName) =>
            string.IsNullOrEmpty(paramName) ? message : message + " (Parameter '" + paramName + "')";
    }

    public class ArgumentNullException(string paramName = null, string message = null)
    {
        public string Message => ArgumentException.Describe(message ?? "Value cannot be null.", paramName);

        public static void ThrowIfNull<T>(T argument, string paramName = null)
        {
            if (Intrinsics.IsNull(argument)) throw new ArgumentNullException(paramName);
        }
    }

    public class ArgumentOutOfRangeException(string paramName, object actualValue, string message)
    {
        public ArgumentOutOfRangeException(string paramName = null, string message = null)
            : this(paramName, null, message) { }

        public string Message =>
            ArgumentException.Describe(
                message ?? "Specified argument was out of the range of valid values.", paramName) +
            (actualValue == null ? "" : $"\nActual value was {actualValue}.");

        public static void ThrowIfNegative(int value, string paramName = null) => Require.NotNegative(value);

        public static void ThrowIfNegative(long value, string paramName = null) =>
            Require.NotNegative(Math.Sign(value));
    }

    // The checks that several classes make.
    internal static class Require
    {
        public static void NotNull<T>(T value)
        {
            if (Intrinsics.IsNull(value)) Intrinsics.Raise("ArgumentNullException", "Value cannot be null.");
        }

        public static void NotNegative(int value)
        {
            if (value < 0) Intrinsics.Raise("ArgumentOutOfRangeException", "Non-negative number required.");
        }

        public static void Index(int index, int count)
        {
            if (index < 0 || index >= count)
                Intrinsics.Raise(
                    "ArgumentOutOfRangeException",
                    "Index was out of range. Must be non-negative and less than the size of the collection.");
        }

        public static void Range(int index, int count, int length)
        {
            NotNegative(index | count);
            if (count > length - index)
                Intrinsics.Raise("ArgumentException", "The range goes past the end of the collection.");
        }

        public static void Unmodified(int version, int expected)
        {
            if (version != expected)
                Intrinsics.Raise("InvalidOperationException",
                                 "Collection was modified; enumeration operation may not execute.");
        }
    }
}

namespace System.Collections.Generic
{
    public class KeyNotFoundException(string message = null)
    {
        public string Message => message ?? "The given key was not present in the dictionary.";
    }
}
