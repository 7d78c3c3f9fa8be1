// Blocking runs the queue and moves the clock, also inside a job.
int[] lengths = [300, 100, 500, 200, 400];
Task.WaitAll(Array.ConvertAll(lengths, n => Task.Delay(n).ContinueWith(_ => Console.Write($"{n} "))));
Console.WriteLine(Task.Run(() => Task.Run(() => Task.Run(() => 1).Result + 1).Result + 1).Result);

Task slow = Task.Run(() => { Thread.Sleep(300); Console.WriteLine("slow"); });
Task quick = Task.Run(() => { Thread.Sleep(100); Console.WriteLine("quick"); });
Task.WaitAll(slow, quick);

var turn = new AutoResetEvent(false);
var done = new CountdownEvent(2);
for (int i = 0; i < 2; i++) Task.Delay(10).ContinueWith(_ => done.Signal() && turn.Set());
Console.WriteLine($"{turn.WaitOne()} {turn.WaitOne(10)} {done.Wait(0)}");

var places = new SemaphoreSlim(1, 2);
Task entered = places.WaitAsync(), waiting = places.WaitAsync();
Console.WriteLine($"{entered.IsCompleted} {waiting.IsCompleted} {places.WaitAsync(10).Result} {places.Wait(10)}");
Console.WriteLine($"{places.Release(2)} {waiting.IsCompleted} {places.CurrentCount}");
try { places.Release(2); }
catch (SemaphoreFullException e) { Console.WriteLine(e.Message); }

object gate = new();
Monitor.Enter(gate);
Console.WriteLine($"{Monitor.TryEnter(gate)} {Task.Delay(1).ContinueWith(_ => Monitor.TryEnter(gate, 10)).Result}");

// Asking again and again is waiting too.
Task<int> polled = Task.Run(() => 7);
for (var spinner = new SpinWait(); !polled.IsCompleted;) spinner.SpinOnce();
Console.WriteLine(polled.Result);
