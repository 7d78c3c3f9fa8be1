// expect: exit 3 line 4 mentions can never end
var source = new TaskCompletionSource<int>();
Task.Delay(10).ContinueWith(_ => Console.WriteLine("not what is waited for"));
Console.WriteLine(source.Task.Result);
