// A join, two froms with a where, or a dictionary: matching orders to customers.
var customers = Enumerable.Range(1, 8).Select(i => new Customer(i, $"c{i}")).ToArray();
var orders = Enumerable.Range(1, 30).Select(i => new Order(i % 10, i * 3)).ToList();
Measure("join", () => (from o in orders join c in customers on o.CustomerId equals c.Id select o.Total).Sum());
Measure("from from", () => (from o in orders from c in customers where o.CustomerId == c.Id select o.Total).Sum());
Measure("Any", () => orders.Where(o => customers.Any(c => c.Id == o.CustomerId)).Sum(o => o.Total));
Measure("group join", () =>
    (from c in customers join o in orders on c.Id equals o.CustomerId into own select own.Sum(o => o.Total)).Max());
Measure("left join", () =>
    (from o in orders
     join c in customers on o.CustomerId equals c.Id into found
     from c in found.DefaultIfEmpty()
     where c is null
     select o.Total).Sum());
Measure("set", () =>
{
    var ids = customers.Select(c => c.Id).ToHashSet();
    return orders.Where(o => ids.Contains(o.CustomerId)).Sum(o => o.Total);
});

static void Measure(string name, Func<int> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    int result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}

record Customer(int Id, string Name);
record struct Order(int CustomerId, int Total);
