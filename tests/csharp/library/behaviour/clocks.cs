// A clock passes real time and the time that is slept, and a stopped watch stands still.
using System.Diagnostics;

var watch = Stopwatch.StartNew();
DateTime before = DateTime.UtcNow;
while (watch.ElapsedTicks == 0) { }
Thread.Sleep(50);
Console.WriteLine($"{watch.IsRunning} {watch.ElapsedMilliseconds >= 49} {(DateTime.UtcNow - before).TotalMilliseconds >= 49}");
watch.Stop();
TimeSpan stopped = watch.Elapsed;
Thread.Sleep(5);
Console.WriteLine($"{watch.IsRunning} {watch.Elapsed == stopped}");
watch.Reset();
Console.WriteLine($"{watch.Elapsed} {Stopwatch.Frequency} {before.Kind} {DateTime.Now.Kind} {before.Year > 2020}");
Console.WriteLine(DateTime.Today.TimeOfDay);
