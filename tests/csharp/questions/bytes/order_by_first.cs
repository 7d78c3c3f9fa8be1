// OrderBy(...).First() against MinBy and List.Sort, for the cheapest product.
var products = new List<Product>();
for (int i = 0; i < 40; i++)
    products.Add(new Product { Name = "p" + i, Price = (i * 37 % 23) + 0.5m, Stock = i % 4 });
Measure("OrderBy.First", () => products.OrderBy(p => p.Price).First().Name);
Measure("OrderBy.ThenBy.First", () => products.OrderBy(p => p.Price).ThenByDescending(p => p.Stock).First().Name);
Measure("OrderBy.Take", () => products.OrderBy(p => p.Price).Take(3).Last().Name);
Measure("OrderBy.ToList", () => products.OrderBy(p => p.Price).ToList()[0].Name);
Measure("MinBy", () => products.MinBy(p => p.Price).Name);
Measure("Aggregate", () => products.Aggregate((a, b) => b.Price < a.Price ? b : a).Name);
Measure("Sort", () =>
{
    var copy = new List<Product>(products);
    copy.Sort((a, b) => a.Price.CompareTo(b.Price));
    return copy[0].Name;
});

static void Measure(string name, Func<string> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    string result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}

class Product
{
    public string Name { get; init; }
    public decimal Price { get; init; }
    public int Stock { get; init; }
}
