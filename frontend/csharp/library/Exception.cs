// The base of all exceptions, and those that carry more than a message. None records a stack trace.
using System.Collections;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Threading;

namespace System
{
    public class Exception
    {
        readonly string message;
        readonly Exception inner;
        IDictionary data;
        internal uint Code = 0x80131500;
        // The room that .NET keeps for the stack trace and the like.
        readonly long unused1, unused2, unused3, unused4, unused5, unused6, unused7, unused8;

        public Exception() { }
        public Exception(string message) => this.message = message;

        public Exception(string message, Exception innerException)
        {
            this.message = message;
            inner = innerException;
        }

        public virtual string Message => message ?? "Exception of type '" + GetType().ToString() + "' was thrown.";
        public Exception InnerException => inner;
        public virtual IDictionary Data => data ??= new Dictionary<object, object>();
        public virtual string HelpLink { get; set; }
        public int HResult { get => (int)Code; set => Code = (uint)value; }

        public virtual Exception GetBaseException()
        {
            Exception cause = this;
            while (cause.inner != null) cause = cause.inner;
            return cause;
        }

        public override string ToString()
        {
            string type = GetType().ToString(), text = Message, cause = inner?.ToString();
            int mark = Runtime.Begin();
            Runtime.AppendText(type);
            if (!string.IsNullOrEmpty(text)) AppendBetween(": ", text, "");
            if (inner != null) AppendBetween("\n ---> ", cause, "\n   --- End of inner exception stack trace ---");
            return Runtime.End(mark);
        }

        static void AppendBetween(string before, string text, string after)
        {
            Runtime.AppendText(before);
            Runtime.AppendText(text);
            Runtime.AppendText(after);
        }

        internal static string Unhandled(Exception e) =>
            "Unhandled exception. " + e.GetType().ToString() + ": " + e.Message;
    }

    public sealed class TypeInitializationException : SystemException
    {
        readonly string typeName;

        public TypeInitializationException(string fullTypeName, Exception innerException)
            : base("The type initializer for '" + fullTypeName + "' threw an exception.", innerException)
        {
            typeName = fullTypeName;
            Code = 0x80131534;
        }

        public string TypeName => typeName ?? "";
    }

    public class ObjectDisposedException : InvalidOperationException
    {
        readonly string objectName;

        public ObjectDisposedException(string objectName) : this(objectName, (string)null) { }

        public ObjectDisposedException(string objectName, string message) : this(message, (Exception)null) =>
            this.objectName = objectName;

        public ObjectDisposedException(string message, Exception innerException)
            : base(message ?? "Cannot access a disposed object.", innerException) => Code = 0x80131622;

        public string ObjectName => objectName ?? "";

        public override string Message =>
            ObjectName == "" ? base.Message : base.Message + "\nObject name: '" + objectName + "'.";

        public static void ThrowIf(bool condition, object instance) => ThrowIf(condition, instance?.GetType());

        public static void ThrowIf(bool condition, Type type)
        {
            if (condition) throw new ObjectDisposedException(type?.FullName);
        }
    }

    public class OperationCanceledException : SystemException
    {
        public OperationCanceledException() : this(null, null, default) { }
        public OperationCanceledException(string message) : this(message, null, default) { }
        public OperationCanceledException(CancellationToken token) : this(null, null, token) { }
        public OperationCanceledException(string message, CancellationToken token) : this(message, null, token) { }

        public OperationCanceledException(string message, Exception innerException)
            : this(message, innerException, default) { }

        public OperationCanceledException(string message, Exception innerException, CancellationToken token)
            : base(message ?? "The operation was canceled.", innerException)
        {
            CancellationToken = token;
            Code = 0x8013153B;
        }

        public CancellationToken CancellationToken { get; }
    }

    public class AggregateException : Exception
    {
        readonly Exception[] causes;
        ReadOnlyCollection<Exception> view;

        public AggregateException() : this((string)null) { }
        public AggregateException(string message) : this(Array.Empty<Exception>(), message) { }
        public AggregateException(IEnumerable<Exception> innerExceptions) : this(null, innerExceptions) { }
        public AggregateException(params Exception[] innerExceptions) : this(null, innerExceptions) { }

        public AggregateException(string message, Exception innerException)
            : this(new[] { innerException ?? throw new ArgumentNullException("innerException") }, message) { }

        public AggregateException(string message, IEnumerable<Exception> innerExceptions)
            : this(new List<Exception>(Require.NotNull(innerExceptions, "innerExceptions")).ToArray(), message) { }

        public AggregateException(string message, params Exception[] innerExceptions)
            : this(Array.Resized(Require.NotNull(innerExceptions, "innerExceptions"), innerExceptions.Length),
                   message) { }

        AggregateException(Exception[] causes, string message)
            : base(message ?? "One or more errors occurred.", causes.Length > 0 ? causes[0] : null)
        {
            foreach (Exception cause in causes)
                if (cause == null) throw new ArgumentException("An element of innerExceptions was null.");
            this.causes = causes;
        }

        // Takes the array over.
        internal static AggregateException Of(Exception[] causes) => new AggregateException(causes, (string)null);

        public ReadOnlyCollection<Exception> InnerExceptions => view ??= new ReadOnlyCollection<Exception>(causes);

        public override string Message
        {
            get
            {
                string text = base.Message;
                foreach (Exception cause in causes) text = text + " (" + cause.Message + ")";
                return text;
            }
        }

        public override Exception GetBaseException() =>
            causes.Length != 1 ? this : causes[0] is AggregateException nested ? nested.GetBaseException() : causes[0];

        public void Handle(Func<Exception, bool> predicate)
        {
            Require.NotNull(predicate, "predicate");
            List<Exception> unhandled = null;
            foreach (Exception cause in causes)
                if (!predicate(cause)) (unhandled ??= new List<Exception>()).Add(cause);
            if (unhandled != null) throw new AggregateException(unhandled.ToArray(), Message);
        }

        // Breadth first.
        public AggregateException Flatten()
        {
            var leaves = new List<Exception>();
            var groups = new List<AggregateException> { this };
            for (int i = 0; i < groups.Count; i++)
                foreach (Exception cause in groups[i].causes)
                {
                    if (cause is AggregateException group) groups.Add(group);
                    else leaves.Add(cause);
                }
            return new AggregateException(leaves.ToArray(), base.Message);
        }

        public override string ToString()
        {
            string text = base.ToString();
            for (int i = 1; i < causes.Length; i++)
                if (causes[i] != InnerException) text += $"\n ---> (Inner Exception #{i}) {causes[i]}<---\n";
            return text;
        }
    }
}

namespace System.Runtime.CompilerServices
{
    public sealed class SwitchExpressionException : InvalidOperationException
    {
        const string NoMatch = "Non-exhaustive switch expression failed to match its input.";

        public SwitchExpressionException() : base(NoMatch) { }
        public SwitchExpressionException(object unmatchedValue) : base(NoMatch) => UnmatchedValue = unmatchedValue;
        public SwitchExpressionException(string message) : base(message ?? NoMatch) { }

        public object UnmatchedValue { get; }

        public override string Message =>
            UnmatchedValue == null ? base.Message : $"{base.Message}\nUnmatched value was {UnmatchedValue}.";
    }
}
