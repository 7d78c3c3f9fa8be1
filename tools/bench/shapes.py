"""Writes closure-heavy programs of about a given number of lines."""
from collections.abc import Callable

LIBRARY = """\
record Account(balance: int);
fn Account.deposit(self, n) { self.balance += n; self.balance }
fn compose(f, g) { x => g(f(x)) }
fn twice(f, x) { f(f(x)) }
fn sum(n, f) { var total = 0; for i in 0..n { total += f(i); } total }
"""


def closure_lines(number: int) -> str:
    """Eight lines that work out a new `seed` from the old one. Their lambdas meet all others in the library."""
    return f"""\
  var count = seed + {number};
  let step = n => {{ count += n; count }};
  let scale = k => n => n * k + seed;
  fn down(n) {{ if n <= 0 {{ count }} else {{ down(n - 1) + 1 }} }}
  let both = compose(step, scale({number % 7 + 2}));
  let deposit = Account(seed).deposit;
  let total = sum(3, i => both(i) + deposit(i));
  let seed = (twice(step, total) + down(2)) % 1000;
"""


def many_functions(lines: int) -> str:
    count = lines // 11
    functions = "".join(f"fn part{n}(seed) {{\n{closure_lines(n)}  seed }}\n" for n in range(count))
    calls = "".join(f"  seed = part{n}(seed);\n" for n in range(count))
    return f"{LIBRARY}{functions}fn main() {{\n  var seed = arg(0, 1);\n{calls}  print(seed);\n}}\n"


def one_function(lines: int) -> str:
    body = "".join(closure_lines(n) for n in range(lines // 8))
    return f"{LIBRARY}fn main() {{\n  let seed = arg(0, 1);\n{body}  print(seed);\n}}\n"


def call_chain(lines: int) -> str:
    """Each function wraps its argument in a further closure, and hands that to the next."""
    count = lines // 4
    links = "".join(f"fn link{n}(f, x) {{\n  let offset = f(0) % {n + 2};\n"
                    f"  link{n + 1}(y => if y > 0 {{ f(y) }} else {{ offset }} + x, x + 1)\n}}\n" for n in range(count))
    return f"{links}fn link{count}(f, x) {{ f(x) }}\nfn main() {{ print(link0(y => y, arg(0, 1))); }}\n"


def one_table(lines: int) -> str:
    """Every lambda is stored in one array, so every call may reach every lambda."""
    count = lines // 5
    handlers = "".join(f"fn register{n}(base) {{\n  let previous = table[{n}];\n"
                       f"  table[{n + 1}] = x => previous(x) + base * {n};\n}}\n" for n in range(count))
    calls = "".join(f"  register{n}(base);\n" for n in range(count))
    return (f"let table = array({count + 1}, x => x);\n{handlers}"
            f"fn main() {{\n  let base = arg(0, 1);\n{calls}  print(table[{count}](1));\n}}\n")


CSHARP_LIBRARY = """\
class Account(int balance) { public int Deposit(int n) => balance += n; }
static class Library {
  public static Func<int, int> Compose(Func<int, int> f, Func<int, int> g) => x => g(f(x));
  public static int Sum(int n, Func<int, int> f) => n == 0 ? 0 : f(n - 1) + Sum(n - 1, f);
}
"""


def many_methods(lines: int) -> str:
    count = lines // 11
    methods = "".join(f"""\
  static int Part{n}(int seed) {{
    int count = seed + {n};
    Func<int, int> step = n => count += n;
    Func<int, Func<int, int>> scale = k => n => n * k + seed;
    int Down(int n) => n <= 0 ? count : Down(n - 1) + 1;
    var both = Library.Compose(step, scale({n % 7 + 2}));
    Func<int, int> deposit = new Account(seed).Deposit;
    var found = new List<int> {{ 1, 2, 3 }}.FindAll(i => both(i) % 2 == 0);
    return (Library.Sum(found.Count, i => both(i) + deposit(i)) + Down(2)) % 1000;
  }}
""" for n in range(count))
    calls = "".join(f"    seed = Part{n}(seed);\n" for n in range(count))
    return (f"using System;\nusing System.Collections.Generic;\n{CSHARP_LIBRARY}static class Program {{\n{methods}"
            f"  static void Main(string[] args) {{\n    int seed = args.Length;\n{calls}"
            "    Console.WriteLine(seed);\n  }\n}\n")


def one_event(lines: int) -> str:
    """Top-level statements that add every lambda to one multicast delegate."""
    body = "".join(f"""\
int weight{n} = args.Length + {n};
changed += value => {{
  total += value * weight{n};
  if (total % 7 == 0) Console.WriteLine($"handler {n}: {{total}}");
}};
""" for n in range(lines // 5))
    return f"using System;\nlong total = 0;\nAction<int> changed = null;\n{body}changed(3);\n"


def service(lines: int) -> str:
    """Code as people write it at work: records, queries, interpolated text, exceptions and `async`."""
    count = lines // 25
    classes = "".join(f"""\
record Item{n}(int Id, string Name, double Price);
class Shop{n}(int stock) : IShop {{
  readonly List<Item{n}> items = Enumerable.Range(1, stock).Select(i => new Item{n}(i, $"no. {{i}}", i * 1.5)).ToList();
  readonly Dictionary<string, int> sold = new();
  public async Task<string> Report(int limit) {{
    int failures = 0;
    foreach (var item in items.Where(each => each.Price < limit + {n})) {{
      try {{
        await Sell(item, count => count > {n % 3 + 1});
      }} catch (InvalidOperationException) {{
        failures++;
      }}
    }}
    var dearest = items.FirstOrDefault(each => each.Id == limit % stock);
    return $"shop {n}: {{sold.Values.Sum()}} sold, {{failures}} failed, {{dearest?.Name ?? "nothing"}}";
  }}
  Task Sell(Item{n} item, Func<int, bool> isTooMany) {{
    sold.TryGetValue(item.Name, out int count);
    if (isTooMany(count + item.Id % 4)) throw new InvalidOperationException("sold out");
    sold[item.Name] = count + 1;
    return Task.CompletedTask;
  }}
}}

""" for n in range(count))
    shops = "".join(f"  new Shop{n}({n % 5 + 3}),\n" for n in range(count))
    return (f"IShop[] shops = [\n{shops}];\nforeach (var shop in shops) Console.WriteLine(await shop.Report(6));\n"
            f"interface IShop {{ Task<string> Report(int limit); }}\n{classes}")


def late_break(lines: int) -> str:
    """One loop that may be left near its end."""
    body = "".join(closure_lines(n) for n in range(lines // 8))
    return (f"{LIBRARY}fn main() {{\n  var last = arg(0, 1);\n  for turn in 0..3 {{\n  let seed = last;\n{body}"
            "  last = seed;\n  if seed == 1000 { break; }\n  }\n  print(last);\n}\n")


SHAPES: dict[str, Callable[[int], str]] = {
    "functions.lam": many_functions, "block.lam": one_function, "chain.lam": call_chain, "table.lam": one_table,
    "loop.lam": late_break, "service.cs": service, "methods.cs": many_methods, "event.cs": one_event}
