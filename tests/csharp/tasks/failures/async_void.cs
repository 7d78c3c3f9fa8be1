// expect: exit 3 mentions lost
// No handler of the caller sees an exception that leaves an `async void` method.
static async void Lose() => throw new InvalidOperationException("lost");
try
{
    Lose();
    Thread.Sleep(1000);
}
catch (Exception) { }
