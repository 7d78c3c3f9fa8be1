// A router that looks up its rules only now and then. Its lambda captures nothing, so no call allocates.
var router = new Router();
long total = 0;
for (int id = 0; id < 100_000; id++) total += router.Route(id);
Console.WriteLine(total);

class Router
{
    readonly List<int> _rules = [0, 100, 200];

    public int Route(int id)
    {
        if (id % 100 != 0) return 0;
        return Count(static (rule, id) => rule < id, id);
    }

    int Count<TState>(Func<int, TState, bool> fits, TState state)
    {
        int count = 0;
        foreach (int rule in _rules)
            if (fits(rule, state)) count++;
        return count;
    }
}
