// Where(p).First(), First(p), Find(p) or a loop: which is cheapest for a lookup by id?
var users = Enumerable.Range(0, 50).Select(i => new User(i, "user" + i)).ToList();
var byId = users.ToDictionary(u => u.Id);
Measure("Where.First", () => Lookups.WhereFirst(users, 30));
Measure("First", () => Lookups.First(users, 30));
Measure("SingleOrDefault", () => Lookups.Single(users, 30));
Measure("Find", () => Lookups.Find(users, 30));
Measure("loop", () => Lookups.Loop(users, 30));
Measure("dictionary", () => byId[30]);
Measure("Values.First", () => byId.Values.First(u => u.Id == 30));
try { Lookups.First(users, 99); } catch (InvalidOperationException e) { Console.WriteLine(e.Message); }

static void Measure(string name, Func<User> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    User result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}

record User(int Id, string Name);

static class Lookups
{
    public static User WhereFirst(List<User> users, int id) => users.Where(u => u.Id == id).First();
    public static User First(List<User> users, int id) => users.First(u => u.Id == id);
    public static User Single(List<User> users, int id) => users.SingleOrDefault(u => u.Id == id);
    public static User Find(List<User> users, int id) => users.Find(u => u.Id == id);

    public static User Loop(List<User> users, int id)
    {
        foreach (var user in users) if (user.Id == id) return user;
        return null;
    }
}
