// The exceptions that name a parameter.
using System.Runtime.CompilerServices;

namespace System;

public class ArgumentException : SystemException
{
    const string NamePrefix = " (Parameter '", NameSuffix = "')";
    readonly string paramName;

    public ArgumentException() : this(null, null, null) { }
    public ArgumentException(string message) : this(message, null, null) { }
    public ArgumentException(string message, Exception innerException) : this(message, null, innerException) { }
    public ArgumentException(string message, string paramName) : this(message, paramName, null) { }

    public ArgumentException(string message, string paramName, Exception innerException)
        : base(message ?? "Value does not fall within the expected range.", innerException)
    {
        this.paramName = paramName;
        Code = 0x80070057;
    }

    public virtual string ParamName => paramName;

    public override string Message =>
        string.IsNullOrEmpty(paramName) ? base.Message : base.Message + NamePrefix + paramName + NameSuffix;

    public static void ThrowIfNullOrEmpty(
        string argument, [CallerArgumentExpression("argument")] string paramName = null)
    {
        if (Require.NotNull(argument, paramName).Length == 0)
            throw new ArgumentException("The value cannot be an empty string.", paramName);
    }

    public static void ThrowIfNullOrWhiteSpace(
        string argument, [CallerArgumentExpression("argument")] string paramName = null)
    {
        if (string.IsNullOrWhiteSpace(Require.NotNull(argument, paramName)))
            throw new ArgumentException(
                "The value cannot be an empty string or composed entirely of whitespace.", paramName);
    }

    // `Intrinsics.Raise` makes these classes with `Raised`, from a whole message that may end in the parameter's name.
    internal static ArgumentException Raised(string message) => new ArgumentException(TextOf(message), NameIn(message));

    internal static string TextOf(string message) => string.Copy(message, 0, TextLength(message));

    internal static string NameIn(string message)
    {
        int start = TextLength(message) + NamePrefix.Length;
        return start > message.Length ? null : string.Copy(message, start, message.Length - NameSuffix.Length - start);
    }

    static int TextLength(string message)
    {
        for (int i = 1; i < message.Length - 1; i++)
            if (message[i] == '(' && message[i + 1] == 'P') return i - 1;
        return message.Length;
    }
}

public class ArgumentNullException : ArgumentException
{
    const string IsNull = "Value cannot be null.";

    public ArgumentNullException() : this(null, IsNull) { }
    public ArgumentNullException(string paramName) : this(paramName, IsNull) { }
    public ArgumentNullException(string paramName, string message) : base(message ?? IsNull, paramName) =>
        Code = 0x80004003;
    public ArgumentNullException(string message, Exception innerException) : base(message ?? IsNull, innerException) =>
        Code = 0x80004003;

    // Generic, since .NET's JIT removes the box that a parameter of type `object` asks for.
    public static void ThrowIfNull<T>(T argument, [CallerArgumentExpression("argument")] string paramName = null) =>
        Require.NotNull(argument, paramName);

    public static void ThrowIfNull(object argument, [CallerArgumentExpression("argument")] string paramName = null) =>
        Require.NotNull(argument, paramName);

    internal static new ArgumentNullException Raised(string message) => new ArgumentNullException(NameIn(message));
}

public class ArgumentOutOfRangeException : ArgumentException
{
    const string IsOutside = "Specified argument was out of the range of valid values.";
    readonly object actualValue;

    public ArgumentOutOfRangeException() : this(null, null, null) { }
    public ArgumentOutOfRangeException(string paramName) : this(paramName, null, null) { }
    public ArgumentOutOfRangeException(string paramName, string message) : this(paramName, null, message) { }

    public ArgumentOutOfRangeException(string message, Exception innerException)
        : base(message ?? IsOutside, innerException) => Code = 0x80131502;

    public ArgumentOutOfRangeException(string paramName, object actualValue, string message)
        : base(message ?? IsOutside, paramName)
    {
        this.actualValue = actualValue;
        Code = 0x80131502;
    }

    public virtual object ActualValue => actualValue;

    public override string Message =>
        actualValue == null ? base.Message : base.Message + "\nActual value was " + actualValue.ToString() + ".";

    public static void ThrowIfZero<T>(T value, [CallerArgumentExpression("value")] string paramName = null)
    {
        if (Intrinsics.Equal(value, default(T))) throw Broken(paramName, value, "be a non-zero value");
    }

    public static void ThrowIfNegative<T>(T value, [CallerArgumentExpression("value")] string paramName = null)
    {
        if (Intrinsics.Compare(value, default(T)) < 0) throw Broken(paramName, value, "be a non-negative value");
    }

    public static void ThrowIfNegativeOrZero<T>(T value, [CallerArgumentExpression("value")] string paramName = null)
    {
        if (Intrinsics.Compare(value, default(T)) <= 0)
            throw Broken(paramName, value, "be a non-negative and non-zero value");
    }

    public static void ThrowIfLessThan<T>(T value, T other, [CallerArgumentExpression("value")] string paramName = null)
    {
        if (Intrinsics.Compare(value, other) < 0)
            throw Broken(paramName, value, $"be greater than or equal to '{other}'");
    }

    public static void ThrowIfLessThanOrEqual<T>(
        T value, T other, [CallerArgumentExpression("value")] string paramName = null)
    {
        if (Intrinsics.Compare(value, other) <= 0) throw Broken(paramName, value, $"be greater than '{other}'");
    }

    public static void ThrowIfGreaterThan<T>(
        T value, T other, [CallerArgumentExpression("value")] string paramName = null)
    {
        if (Intrinsics.Compare(value, other) > 0) throw Broken(paramName, value, $"be less than or equal to '{other}'");
    }

    public static void ThrowIfGreaterThanOrEqual<T>(
        T value, T other, [CallerArgumentExpression("value")] string paramName = null)
    {
        if (Intrinsics.Compare(value, other) >= 0) throw Broken(paramName, value, $"be less than '{other}'");
    }

    internal static ArgumentOutOfRangeException Broken<T>(string name, T value, string rule) =>
        new ArgumentOutOfRangeException(name, value, $"{name} ('{value}') must {rule}.");

    internal static new ArgumentOutOfRangeException Raised(string message) =>
        new ArgumentOutOfRangeException(NameIn(message), TextOf(message));
}
