// A router that looks up its rules only now and then. Each call pays for a display class all the same.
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
        return Count(rule => rule < id);
    }

    int Count(Func<int, bool> fits)
    {
        int count = 0;
        foreach (int rule in _rules)
            if (fits(rule)) count++;
        return count;
    }
}
