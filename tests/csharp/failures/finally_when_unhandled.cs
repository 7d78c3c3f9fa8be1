// expect: exit 3 line 2 mentions InvalidOperationException: nobody catches this
try
{
    throw new InvalidOperationException("nobody catches this");
}
catch (FormatException) { }
finally { Console.WriteLine("still runs"); }
