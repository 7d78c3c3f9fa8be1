// Storing Action<T> for different T in one dictionary, with a token to unsubscribe.
using System;
using System.Collections.Generic;

namespace Game.Events;

public class PlayerDied { public string Name; public override string ToString() => $"{Name} died"; }
public class ScoreChanged { public int Delta { get; init; } }

public class Bus
{
    private readonly Dictionary<Type, List<Action<object>>> _handlers = new Dictionary<Type, List<Action<object>>>();

    public Action Subscribe<T>(Action<T> handler) where T : class
    {
        if (handler is null) throw new ArgumentNullException(nameof(handler));
        if (!_handlers.ContainsKey(typeof(T)))
            _handlers.Add(typeof(T), []);

        Action<object> wrapper = message => handler((T)message);
        _handlers[typeof(T)].Add(wrapper);
        return () => _handlers[typeof(T)].Remove(wrapper);
    }

    public void Publish<T>(T message)
    {
        if (_handlers.TryGetValue(message.GetType(), out var list) && list.Count > 0)
            foreach (var handler in list.ToArray()) handler(message);
        else
            Console.WriteLine($"nobody listens to {typeof(T).Name}");
    }
}

public static class Program
{
    public static void Main()
    {
        var bus = new Bus();
        var score = 0;
        Action stop = null;
        stop = bus.Subscribe<ScoreChanged>(e =>
        {
            if ((score += e.Delta) >= 20) stop();
        });
        bus.Subscribe<PlayerDied>(Console.WriteLine);

        for (var round = 1; round <= 4; ++round) bus.Publish(new ScoreChanged { Delta = round * 4 });
        bus.Publish(new PlayerDied { Name = "Ann" });
        Console.WriteLine(score);
    }
}

// strategies: roslyn best
