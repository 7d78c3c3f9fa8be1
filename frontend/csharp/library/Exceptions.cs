// The common exceptions. Nothing catches one, so all that it needs is its message.
namespace System
{
    public class Exception(string message = "Exception of type 'System.Exception' was thrown.")
    {
        Type type;

        public string Message => message;

        public Type GetType() => type ?? typeof(Exception);
        public override string ToString() => string.IsNullOrEmpty(message) ? $"{GetType()}" : $"{GetType()}: {message}";

        // What converting another exception to this class gives, since there is no inheritance.
        internal static Exception StandingFor(Type type, string message) => new(message) { type = type };

        internal static string Unhandled(Exception thrown) =>
            "Unhandled exception. " + thrown.GetType().FullName + ": " + thrown.Message;
    }

    public class ApplicationException(string message = "Error in the application.")
    {
        public string Message => message;
    }

    public class DivideByZeroException(string message = "Attempted to divide by zero.")
    {
        public string Message => message;
    }

    public class FormatException(string message = "One of the identified items was in an invalid format.")
    {
        public string Message => message;
    }

    public class IndexOutOfRangeException(string message = "Index was outside the bounds of the array.")
    {
        public string Message => message;
    }

    public class InvalidCastException(string message = "Specified cast is not valid.")
    {
        public string Message => message;
    }

    public class InvalidOperationException(
        string message = "Operation is not valid due to the current state of the object.")
    {
        public string Message => message;
    }

    public class NotImplementedException(string message = "The method or operation is not implemented.")
    {
        public string Message => message;
    }

    public class NotSupportedException(string message = "Specified method is not supported.")
    {
        public string Message => message;
    }

    public class NullReferenceException(string message = "Object reference not set to an instance of an object.")
    {
        public string Message => message;
    }

    public class OverflowException(string message = "Arithmetic operation resulted in an overflow.")
    {
        public string Message => message;
    }

    public class TimeoutException(string message = "The operation has timed out.")
    {
        public string Message => message;
    }

    public class ObjectDisposedException(string objectName)
    {
        public string Message => "Cannot access a disposed object.\nObject name: '" + objectName + "'.";
    }

    public class ArgumentException(
        string message = "Value does not fall within the expected range.", string paramName = null)
    {
        public string Message => Describe(message, paramName);

        internal static string Describe(string message, string paramName) =>
            paramName == null ? message : message + " (Parameter '" + paramName + "')";
    }

    public class ArgumentNullException(string paramName = null, string message = "Value cannot be null.")
    {
        public string Message => ArgumentException.Describe(message, paramName);

        public static void ThrowIfNull<T>(T argument, string paramName = null)
        {
            if (Intrinsics.IsNull(argument)) throw new ArgumentNullException(paramName);
        }
    }

    public class ArgumentOutOfRangeException(
        string paramName = null, string message = "Specified argument was out of the range of valid values.")
    {
        public ArgumentOutOfRangeException(string paramName, object actualValue, string message)
            : this(paramName, message) { }

        public string Message => ArgumentException.Describe(message, paramName);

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
    public class KeyNotFoundException(string message = "The given key was not present in the dictionary.")
    {
        public string Message => message;
    }
}
