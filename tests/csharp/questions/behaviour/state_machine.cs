// A state machine made of lambdas remembers the count from the previous run.
using System;
using System.Collections.Generic;

enum State { Idle, Running, Paused, Done }
enum Trigger { Start, Tick, Pause }

class Machine
{
    public State Current { get; private set; } = State.Idle;
    public Action<State, State> OnTransition = delegate { };
    readonly Dictionary<(State, Trigger), Func<State>> table;

    public Machine(int ticksNeeded)
    {
        int ticks = 0;
        table = new()
        {
            [(State.Idle, Trigger.Start)] = () => State.Running,
            [(State.Running, Trigger.Tick)] = () => ++ticks >= ticksNeeded ? State.Done : Current,
            [(State.Running, Trigger.Pause)] = () => State.Paused,
            [(State.Paused, Trigger.Start)] = () => State.Running,
            [(State.Done, Trigger.Start)] = () => default,
        };
    }

    public void Fire(Trigger trigger)
    {
        var next = table.GetValueOrDefault((Current, trigger))?.Invoke() ?? Current;
        if (next != Current) OnTransition(Current, next);
        Current = next;
    }
}

class Program
{
    static void Main()
    {
        var machine = new Machine(3);
        var step = 0;
        machine.OnTransition += (from, to) => Console.WriteLine($"{step:D2}: {from} -> {to} ({(int)to})");
        foreach (char c in "sttpststst")
        {
            step++;
            machine.Fire(c switch { 's' => Trigger.Start, 't' => Trigger.Tick, 'p' => Trigger.Pause, _ => throw new NotSupportedException() });
        }
    }
}

// strategies: roslyn best
