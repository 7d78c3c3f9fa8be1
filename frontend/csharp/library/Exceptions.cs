// The exceptions that add only a default message and an HResult to their base class.
namespace System
{
    public class SystemException : Exception
    {
        public SystemException() : this("System error.", null) { }
        public SystemException(string message) : this(message, null) { }
        public SystemException(string message, Exception innerException)
            : base(message, innerException) => Code = 0x80131501;
    }

    public class ApplicationException : Exception
    {
        public ApplicationException() : this("Error in the application.", null) { }
        public ApplicationException(string message) : this(message, null) { }
        public ApplicationException(string message, Exception innerException)
            : base(message, innerException) => Code = 0x80131600;
    }

    public class ArithmeticException : SystemException
    {
        public ArithmeticException() : this(null, null) { }
        public ArithmeticException(string message) : this(message, null) { }
        public ArithmeticException(string message, Exception innerException)
            : base(message ?? "Overflow or underflow in the arithmetic operation.", innerException) =>
            Code = 0x80070216;
    }

    public class DivideByZeroException : ArithmeticException
    {
        public DivideByZeroException() : this(null, null) { }
        public DivideByZeroException(string message) : this(message, null) { }
        public DivideByZeroException(string message, Exception innerException)
            : base(message ?? "Attempted to divide by zero.", innerException) => Code = 0x80020012;
    }

    public class OverflowException : ArithmeticException
    {
        public OverflowException() : this(null, null) { }
        public OverflowException(string message) : this(message, null) { }
        public OverflowException(string message, Exception innerException)
            : base(message ?? "Arithmetic operation resulted in an overflow.", innerException) => Code = 0x80131516;
    }

    public class NullReferenceException : SystemException
    {
        public NullReferenceException() : this(null, null) { }
        public NullReferenceException(string message) : this(message, null) { }
        public NullReferenceException(string message, Exception innerException)
            : base(message ?? "Object reference not set to an instance of an object.", innerException) =>
            Code = 0x80004003;
    }

    public sealed class IndexOutOfRangeException : SystemException
    {
        public IndexOutOfRangeException() : this(null, null) { }
        public IndexOutOfRangeException(string message) : this(message, null) { }
        public IndexOutOfRangeException(string message, Exception innerException)
            : base(message ?? "Index was outside the bounds of the array.", innerException) => Code = 0x80131508;
    }

    public class InvalidCastException : SystemException
    {
        public InvalidCastException() : this(null, null) { }
        public InvalidCastException(string message) : this(message, null) { }
        public InvalidCastException(string message, Exception innerException)
            : base(message ?? "Specified cast is not valid.", innerException) => Code = 0x80004002;
    }

    public class ArrayTypeMismatchException : SystemException
    {
        public ArrayTypeMismatchException() : this(null, null) { }
        public ArrayTypeMismatchException(string message) : this(message, null) { }
        public ArrayTypeMismatchException(string message, Exception innerException)
            : base(message ?? "Attempted to access an element as a type incompatible with the array.",
                   innerException) => Code = 0x80131503;
    }

    public class RankException : SystemException
    {
        public RankException() : this(null, null) { }
        public RankException(string message) : this(message, null) { }
        public RankException(string message, Exception innerException)
            : base(message ?? "Attempted to operate on an array with the incorrect number of dimensions.",
                   innerException) => Code = 0x80131517;
    }

    public class FormatException : SystemException
    {
        public FormatException() : this(null, null) { }
        public FormatException(string message) : this(message, null) { }
        public FormatException(string message, Exception innerException)
            : base(message ?? "One of the identified items was in an invalid format.", innerException) =>
            Code = 0x80131537;
    }

    public class InvalidOperationException : SystemException
    {
        public InvalidOperationException() : this(null, null) { }
        public InvalidOperationException(string message) : this(message, null) { }
        public InvalidOperationException(string message, Exception innerException)
            : base(message ?? "Operation is not valid due to the current state of the object.", innerException) =>
            Code = 0x80131509;
    }

    public class NotImplementedException : SystemException
    {
        public NotImplementedException() : this(null, null) { }
        public NotImplementedException(string message) : this(message, null) { }
        public NotImplementedException(string message, Exception inner)
            : base(message ?? "The method or operation is not implemented.", inner) => Code = 0x80004001;
    }

    public class NotSupportedException : SystemException
    {
        public NotSupportedException() : this(null, null) { }
        public NotSupportedException(string message) : this(message, null) { }
        public NotSupportedException(string message, Exception innerException)
            : base(message ?? "Specified method is not supported.", innerException) => Code = 0x80131515;
    }

    public class TimeoutException : SystemException
    {
        public TimeoutException() : this(null, null) { }
        public TimeoutException(string message) : this(message, null) { }
        public TimeoutException(string message, Exception innerException)
            : base(message ?? "The operation has timed out.", innerException) => Code = 0x80131505;
    }

    public class OutOfMemoryException : SystemException
    {
        public OutOfMemoryException() : this(null, null) { }
        public OutOfMemoryException(string message) : this(message, null) { }
        public OutOfMemoryException(string message, Exception innerException)
            : base(message ?? "Insufficient memory to continue the execution of the program.", innerException) =>
            Code = 0x8007000E;
    }

    public sealed class StackOverflowException : SystemException
    {
        public StackOverflowException() : this(null, null) { }
        public StackOverflowException(string message) : this(message, null) { }
        public StackOverflowException(string message, Exception innerException)
            : base(message ?? "Operation caused a stack overflow.", innerException) => Code = 0x800703E9;
    }

    public class UnauthorizedAccessException : SystemException
    {
        public UnauthorizedAccessException() : this(null, null) { }
        public UnauthorizedAccessException(string message) : this(message, null) { }
        public UnauthorizedAccessException(string message, Exception inner)
            : base(message ?? "Attempted to perform an unauthorized operation.", inner) => Code = 0x80070005;
    }
}

namespace System.Collections.Generic
{
    public class KeyNotFoundException : SystemException
    {
        public KeyNotFoundException() : this(null, null) { }
        public KeyNotFoundException(string message) : this(message, null) { }
        public KeyNotFoundException(string message, Exception innerException)
            : base(message ?? "The given key was not present in the dictionary.", innerException) => Code = 0x80131577;
    }
}

namespace System.IO
{
    public class IOException : SystemException
    {
        public IOException() : this("I/O error occurred.", null) { }
        public IOException(string message) : this(message, null) { }
        public IOException(string message, Exception innerException)
            : base(message, innerException) => Code = 0x80131620;
    }
}

namespace System.Diagnostics
{
    public sealed class UnreachableException : Exception
    {
        public UnreachableException() : this(null, null) { }
        public UnreachableException(string message) : this(message, null) { }
        public UnreachableException(string message, Exception innerException)
            : base(message ?? "The program executed an instruction that was thought to be unreachable.",
                   innerException) => Code = 0x80131500;
    }
}
