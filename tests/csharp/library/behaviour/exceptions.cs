// The exception classes, and the state of the library's objects after they have thrown.
Exception[] defaults =
{
    new Exception(), new SystemException(), new ApplicationException(), new ArithmeticException(), new DivideByZeroException(),
    new OverflowException(), new NullReferenceException(), new IndexOutOfRangeException(), new InvalidCastException(),
    new ArrayTypeMismatchException(), new FormatException(), new InvalidOperationException(), new NotImplementedException(),
    new NotSupportedException(), new TimeoutException(), new KeyNotFoundException(), new OperationCanceledException(),
    new ArgumentException(), new ArgumentNullException("p"), new ArgumentOutOfRangeException("p", 5, "m"),
    new ObjectDisposedException("o"), new TypeInitializationException("T", new Exception("")), new AggregateException(),
    new System.Runtime.CompilerServices.SwitchExpressionException(), new Custom(),
};
foreach (Exception e in defaults) Console.WriteLine($"{e.HResult:X} {e is SystemException} {e}");

var nested = new AggregateException(new Exception("a"), new AggregateException(new FormatException("b", new Exception("c"))));
Console.WriteLine(nested);
Console.WriteLine($"{nested.Flatten().Message} {nested.InnerExceptions[1].GetBaseException().Message}");
nested.Data["key"] = 1;
Console.WriteLine($"{nested.Data["key"]} {nested.Data.Contains("other")}");

int calls = 0;
var cached = new Lazy<int>(() => throw new Exception("call " + ++calls));
var retried = new Lazy<int>(() => ++calls < 3 ? throw new Exception("call " + calls) : calls, LazyThreadSafetyMode.PublicationOnly);
Lazy<int> circular = null;
circular = new Lazy<int>(() => circular.Value);
foreach (Lazy<int> lazy in new[] { cached, cached, retried, retried, circular })
{
    try { Console.WriteLine(lazy.Value); }
    catch (Exception e) { Console.WriteLine(e.Message + " " + lazy.IsValueCreated); }
}

try { _ = new List<int>()[0]; }
catch (ArgumentException e) { Console.WriteLine(e.ParamName); }

Console.WriteLine($"outer {Recover()} text");

static string Recover()
{
    try { return $"lost {new Custom():x}{Fail()}"; }
    catch (Custom) { return "recovered"; }
}

static int Fail() => throw new Custom();

class Custom : Exception { }
