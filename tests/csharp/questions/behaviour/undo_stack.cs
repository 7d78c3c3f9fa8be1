// Undo restores the wrong value when I build the commands in a while loop.
using System;
using System.Collections.Generic;

sealed class History
{
    private readonly Stack<(string Name, Action Undo, Action Redo)> _done = new();
    private readonly Stack<(string Name, Action Undo, Action Redo)> _undone = new();

    public void Do(string name, Action redo, Action undo)
    {
        redo();
        _done.Push((name, undo, redo));
        _undone.Clear();
    }

    public bool TryUndo()
    {
        if (!_done.TryPop(out var command)) return false;
        command.Undo();
        _undone.Push(command);
        return true;
    }

    public void RedoAll()
    {
        while (_undone.Count > 0)
        {
            var (name, _, redo) = _undone.Pop();
            Console.Write(name + ' ');
            redo();
        }
        Console.WriteLine();
    }
}

static class Program
{
    static void Main()
    {
        int[] cells = [1, 2, 3];
        var history = new History();
        int old, i = 0;
        while (i < cells.Length)
        {
            int at = i++;
            old = cells[at];
            history.Do($"set{at}", redo: () => cells[at] *= 10, undo: () => cells[at] = old);
        }
        Dump();
        while (history.TryUndo()) Dump();
        history.RedoAll();
        Dump();

        void Dump() => Console.WriteLine("[" + string.Join(", ", cells) + "]");
    }
}

// strategies: roslyn best
