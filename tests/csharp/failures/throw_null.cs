// expect: exit 3 line 3 mentions NullReferenceException
Console.WriteLine("before");
throw null;
