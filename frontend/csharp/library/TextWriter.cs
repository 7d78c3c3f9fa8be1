// Writers of text, to the console or to a string.
using System.Text;

namespace System.IO;

public abstract class TextWriter : IDisposable
{
    readonly long unused1, unused2, unused3; // Give the object .NET's size.

    // A program's own writer would have to name an encoding, which the library lacks.
    internal TextWriter() { }

    public virtual string NewLine => "\n";

    public virtual void Flush() { }
    public virtual void Close() => Dispose(true);
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) { }

    public abstract void Write(char value);
    public abstract void Write(string value);
    public virtual void Write(bool value) => Write(value.ToString());
    public virtual void Write(int value) => Write(value.ToString());
    public virtual void Write(uint value) => Write(value.ToString());
    public virtual void Write(long value) => Write(value.ToString());
    public virtual void Write(ulong value) => Write(value.ToString());
    public virtual void Write(float value) => Write(value.ToString());
    public virtual void Write(double value) => Write(value.ToString());
    public virtual void Write(decimal value) => Write(value.ToString());
    public virtual void Write(object value) => Write(Intrinsics.Show(value));
    public virtual void Write(string format, object arg0) => Write(string.Format(format, arg0));
    public virtual void Write(string format, object arg0, object arg1) => Write(string.Format(format, arg0, arg1));
    public virtual void Write(string format, params object[] arg) => Write(string.Format(format, arg));

    public virtual void Write(string format, object arg0, object arg1, object arg2) =>
        Write(string.Format(format, arg0, arg1, arg2));

    public virtual void WriteLine() => Write('\n');
    public virtual void WriteLine(char value) { Write(value); WriteLine(); }
    public virtual void WriteLine(string value) { Write(value); WriteLine(); }
    public virtual void WriteLine(bool value) => WriteLine(value.ToString());
    public virtual void WriteLine(int value) => WriteLine(value.ToString());
    public virtual void WriteLine(uint value) => WriteLine(value.ToString());
    public virtual void WriteLine(long value) => WriteLine(value.ToString());
    public virtual void WriteLine(ulong value) => WriteLine(value.ToString());
    public virtual void WriteLine(float value) => WriteLine(value.ToString());
    public virtual void WriteLine(double value) => WriteLine(value.ToString());
    public virtual void WriteLine(decimal value) => WriteLine(value.ToString());
    public virtual void WriteLine(object value) => WriteLine(Intrinsics.Show(value));
    public virtual void WriteLine(string format, object arg0) => WriteLine(string.Format(format, arg0));
    public virtual void WriteLine(string format, params object[] arg) => WriteLine(string.Format(format, arg));

    public virtual void WriteLine(string format, object arg0, object arg1) =>
        WriteLine(string.Format(format, arg0, arg1));

    public virtual void WriteLine(string format, object arg0, object arg1, object arg2) =>
        WriteLine(string.Format(format, arg0, arg1, arg2));
}

internal sealed class ConsoleWriter : TextWriter
{
    public override void Write(char value) => Console.Write(value);
    public override void Write(string value) => Console.Write(value);
}

public class StringWriter : TextWriter
{
    readonly StringBuilder builder;
    readonly long unused; // Gives the object .NET's size.
    bool isClosed;

    public StringWriter() : this(new StringBuilder()) { }
    public StringWriter(StringBuilder sb) => builder = Require.NotNull(sb, "sb");

    StringBuilder Open => isClosed ? throw new ObjectDisposedException(null, "Cannot write to a closed TextWriter.")
                                   : builder;

    public virtual StringBuilder GetStringBuilder() => builder;
    public override string ToString() => builder.ToString();
    public override void Write(char value) => Open.Append(value);
    public override void Write(string value) => Open.Append(value);
    protected override void Dispose(bool disposing) => isClosed = true;
}
