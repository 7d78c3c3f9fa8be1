// A query pays for its closure, 88 bytes here, and for LINQ's own objects, which `explain` lists apart.
// `Methods` costs 192 bytes a call at any length. The `let` in `Query` adds an object for each item. `Loop` is free.
int[] prices = { 3, 14, 15, 92, 65, 35, 89, 79 };
long total = 0;
for (int i = 0; i < 100_000; i++) total += Methods(prices, i % 50) + Query(prices, i % 50) + Loop(prices, i % 50);
Console.WriteLine(total);

static int Methods(int[] prices, int floor) => prices.Where(price => price > floor).Select(price => price * 2).Sum();

static int Query(int[] prices, int floor) =>
    (from price in prices let doubled = price * 2 where price > floor select doubled).Sum();

static int Loop(int[] prices, int floor)
{
    int sum = 0;
    foreach (int price in prices)
        if (price > floor) sum += price * 2;
    return sum;
}
