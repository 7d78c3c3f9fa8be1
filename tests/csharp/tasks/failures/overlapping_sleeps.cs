// expect: exit 3 line 5 mentions not supported
// On .NET this prints "main" first, which one thread cannot do: the job sleeps on top of the main program.
Task job = Task.Run(() =>
{
    Thread.Sleep(200);
    Console.WriteLine("job");
});
Thread.Sleep(100);
Console.WriteLine("main");
job.Wait();
