// My game calls OfType and Where every frame and the collector keeps running.
var world = new World();
for (int i = 0; i < 30; i++) world.Entities.Add(i % 3 == 0 ? new Enemy { X = i } : new Entity { X = i });
Measure("OfType", () => world.Nearby(20));
Measure("is and Cast", () => world.NearbyByCast(20));
Measure("loop", () => world.NearbyByLoop(20));
Measure("copy to iterate", () => { int n = 0; foreach (var e in world.Entities.ToList()) n++; return n; });
Measure("property", () => world.Enemies.Count() + world.Enemies.First().X);

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}

class Entity { public int X; }
class Enemy : Entity { }

class World
{
    public readonly List<Entity> Entities = new();
    public IEnumerable<Enemy> Enemies => Entities.OfType<Enemy>();
    public int Nearby(int range) => Enemies.Where(e => e.X < range).Count();
    public int NearbyByCast(int range) => Entities.Where(e => e is Enemy).Cast<Enemy>().Count(e => e.X < range);

    public int NearbyByLoop(int range)
    {
        int count = 0;
        foreach (var entity in Entities) if (entity is Enemy { X: var x } && x < range) count++;
        return count;
    }
}
