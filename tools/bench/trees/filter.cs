// Search filters that are parsed from text into delegates, and run over a table: a tree of predicates.
int rounds = args.Length > 0 ? int.Parse(args[0]) : 1500;
int seed = 1;
int Next(int bound) => (seed = (seed * 75 + 74) % 65537) % bound;
var orders = Enumerable.Range(0, 1000).Select(_ => new Order(Next(100), Next(10), Next(30))).ToArray();
string[] queries =
[
    "& < p 90 & > + p q 5 | < d 29 = q 3",
    "& & > p 1 < * p q 700 & ! = d 7 | > + q d 2 < p 10",
    "| & < p 3 > q 8 & > + * q q d 1 ! < + p d 4",
    "& ! | = q 0 = d 0 & < + p * q d 300 > * p 2 + q 1",
];
var filters = queries.Select(query => new Parser(query).Test()).ToArray();
long matches = 0;
for (int round = 0; round < rounds; round++)
    foreach (var filter in filters)
        foreach (var order in orders)
            if (filter(order)) matches += order.Price;
Console.WriteLine(matches);

record Order(int Price, int Quantity, int Day);

class Parser(string text)
{
    readonly Queue<string> words = new(text.Split(' '));

    public Func<Order, bool> Test()
    {
        string word = words.Dequeue();
        if (word == "!")
        {
            var inner = Test();
            return order => !inner(order);
        }
        if (word is "&" or "|")
        {
            var first = Test();
            var second = Test();
            return word == "&" ? order => first(order) && second(order) : order => first(order) || second(order);
        }
        var left = Number();
        var right = Number();
        return word switch
        {
            "<" => order => left(order) < right(order),
            ">" => order => left(order) > right(order),
            _ => order => left(order) == right(order),
        };
    }

    Func<Order, int> Number()
    {
        string word = words.Dequeue();
        if (word == "p") return order => order.Price;
        if (word == "q") return order => order.Quantity;
        if (word == "d") return order => order.Day;
        if (int.TryParse(word, out int value)) return _ => value;
        var left = Number();
        var right = Number();
        return word == "+" ? order => left(order) + right(order) : order => left(order) * right(order);
    }
}
