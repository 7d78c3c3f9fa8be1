// What `throw` does. Each method that throws leaves for a handler, or else gives the message that the program ends with.
//
// .NET runs the `finally` blocks even when nothing catches the exception. So each of them takes a ticket while the
// search passes it, and the program ends after the one that took the last.
namespace System;

internal static class Unwinding
{
    static extern bool HasHandlers();
    static extern bool Search(object exception);
    static extern void Unwind(object exception);

    static long ticketCount, latestTicket, fatalTicket;
    static string fatalMessage;

    public static string Throw(Exception exception)
    {
        exception ??= new NullReferenceException();
        if (HasHandlers())
        {
            // A filter may throw and catch while another search is under way.
            long outer = latestTicket;
            latestTicket = 0;
            bool isCaught = Search(exception);
            long outermost = latestTicket;
            latestTicket = outer;
            if (isCaught) Unwind(exception);
            if (outermost != 0)
            {
                fatalMessage = Exception.Unhandled(exception);
                fatalTicket = outermost;
                Unwind(exception);
            }
        }
        return Exception.Unhandled(exception);
    }

    public static long NoteFinally() => latestTicket = ++ticketCount;

    public static string Resume(object exception, long ticket)
    {
        if (ticket != fatalTicket) Unwind(exception);
        return fatalMessage;
    }

    public static string ThrowNullReference() => Throw(new NullReferenceException());
    public static string ThrowIndexOutOfRange() => Throw(new IndexOutOfRangeException());
    public static string ThrowDivideByZero() => Throw(new DivideByZeroException());
    public static string ThrowOverflow() => Throw(new OverflowException());

    public static string ThrowInvalidCast(object value, string wanted) => Throw(new InvalidCastException(
        "Unable to cast object of type '" + value.GetType().Description + "' to type '" + wanted + "'."));

    static class Initialization<T>
    {
        public static Exception Failure;
    }

    public static void RequireInitializable<T>()
    {
        if (Initialization<T>.Failure is not null) throw Initialization<T>.Failure;
    }

    public static void FailInitialization<T>(object cause) =>
        throw (Initialization<T>.Failure = new TypeInitializationException(Type.Of<T>().Description, (Exception)cause));
}
