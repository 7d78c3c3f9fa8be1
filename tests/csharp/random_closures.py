#!/usr/bin/env python3
"""Prints a random C# program that measures its own closures, to run on both .NET and `funarg run -s roslyn`.

Each line of its output is a method's name, its bytes on the first and second calls, and a checksum of what it computed.
"""
import argparse
import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace

SUPPORT = """
class Slot
{
    public Func<long> Field;
    public Func<long> Property { get; set; }
    public event Func<long> Event;
    public Func<long>[] Array = new Func<long>[1];
    public long Take(Func<long> f) => Run.Use(f);

    public void Flush()
    {
        var stored = Field ?? Event ?? Array[0] ?? Property;
        Field = Property = Event = Array[0] = null;
        Run.Use(stored);
    }
}

static class Run
{
    public static long Sum;
    public static object Boxed, Object;
    public static Func<long> Kept;
    public static Slot Slot;
    public static int[] Pair;
    public static List<int> List;
    public static (int, int)[] Tuples;
    static int turns, flips, fuel;

    public static long Use(Func<long> f) => f == null ? 0 : Sum = (Sum * 31 + (Kept = f)()) % 1000003;
    public static long Pass(Func<int, long> f) => f(1) + f(2);
    public static long Named(int a, Func<long> f) => a + Use(f);
    public static bool Flip() => ++flips % 3 != 0;
    public static bool Again() => ++turns % 3 != 0 && --fuel > 0;
    public static bool Get(out int value) { value = flips; return Flip(); }
    public static bool Get(out int value, Func<long> f) => Get(out value) && Use(f) > 0;
    public static long Constant() => 7;
    public static long Twice(this string text) => 2 * text.Length;

    public static void Measure(string name, Action work) => Console.WriteLine(
        name + " " + Bytes(work).ToString("D") + " " + Bytes(work).ToString("D") + " " + Sum.ToString("D"));

    static long Bytes(Action work)
    {
        fuel = 20;
        long before = GC.GetAllocatedBytesForCurrentThread();
        work();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
"""


@dataclass
class Scope:
    """What code at some point may mention."""

    depth: int
    has_this: bool
    readable: list[str] = field(default_factory=list)
    assignable: list[str] = field(default_factory=list)
    functions: list[str] = field(default_factory=list)

    def inner(self, *readable: str) -> "Scope":
        return replace(self, depth=self.depth - 1, readable=[*self.readable, *readable],
                       assignable=[*self.assignable], functions=[*self.functions])


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.numbers = itertools.count()

    def name(self, prefix: str) -> str:
        return f"{prefix}{next(self.numbers)}"

    def pick(self, *choices: Callable[[], str]) -> str:
        return self.random.choice(choices)()

    def value(self, scope: Scope) -> str:
        terms = [*scope.readable, *(f"{name}()" for name in scope.functions), *["member"] * scope.has_this]
        count = min(len(terms), self.random.choice([0, 1, 1, 1, 2, 2]))
        return " + ".join(["1L", *self.random.sample(terms, count)])

    def body(self, scope: Scope) -> str:
        return f"{{ {self.statements(scope)} return {self.value(scope)}; }}"

    def delegate(self, scope: Scope) -> str:
        groups = ["Run.Constant", '"ab".Twice', *["Method"] * scope.has_this, *scope.functions * 2]
        simple = [lambda: f"() => {self.value(scope)}"] * 4
        nested = [lambda: f"() => {self.body(scope.inner())}", lambda: f"delegate {self.body(scope.inner())}",
                  lambda: f"() => Run.Use({self.delegate(scope.inner())})"] * (scope.depth > 0)
        return self.pick(*simple, *nested, lambda: self.random.choice(groups),
                         lambda: self.pick(lambda: f"new Func<long>({self.random.choice(groups)})", *simple))

    def use(self, scope: Scope) -> str:
        """An expression of type `long` that makes a delegate."""
        forms = ["Run.Use(@)"] * 8 + [
            "Run.Named(f: @, a: turn++)", "(Run.Slot?.Take(@) ?? 0)", "Run.Use(Run.Flip() ? @ : null)",
            "Run.Use(new Slot { Field = @ }.Field)", "(Run.Flip() switch { true => Run.Use(@), false => 0 })",
            "Run.Use(new Func<long>[] { @ }[0])", "Run.Use(new List<Func<long>> { @ }[0])", "(Run.Use(@), 1).Item1",
            "(Run.Use(@) is > 0 and < 9 ? 1 : 0)", "Run.Use((Func<long>)null ?? (@))",
            "Run.Use(Run.Slot.Property = @)", "(Run.Get(out _, @) ? 1 : 0)", "(Run.Use(@) is long ? 1 : 0)",
            "Run.Use((_ = (Func<long>)@))", '$"{Run.Use(@) % 7}".Length', "Run.Use(((Func<long>)@).Invoke)"]
        if scope.depth > 0 and self.random.random() < 0.15:
            name = self.name("a")
            inner = scope.inner(name)
            return self.pick(lambda: f"Run.Pass({name} => {self.use(inner)})",
                             lambda: f"Run.Pass({name} => {self.body(inner)})",
                             lambda: f"Run.Pass(delegate (int {name}) {self.body(inner)})")
        return self.random.choice(forms).replace("@", f"({self.delegate(scope)})")

    def store(self, scope: Scope) -> str:
        place = self.random.choice(["Run.Slot.Field", "Run.Slot.Property", "Run.Slot.Array[0]", "Run.Slot.Event"])
        operator = "+=" if place.endswith("Event") else self.random.choice(["=", "+=", "??="])
        return f"{{ {place} {operator} {self.delegate(scope)}; Run.Slot.Flush(); }}"

    def declare(self, scope: Scope) -> str:
        name, kind = self.name("v"), self.random.choice(["int", "long", "byte"])
        value = self.pick(lambda: self.value(scope), lambda: self.value(scope), lambda: self.use(scope))
        scope.readable.append(name)
        scope.assignable.append(name)
        return f"{kind} {name} = ({kind})(turn + {value});"

    def declare_by_pattern(self, scope: Scope) -> str:
        name = self.name("v")
        form = self.random.choice(["Run.Get(out var @);", "if (Run.Boxed is not long @) throw new Exception();",
                                   "var (@, _) = (turn, 2);", "const int @ = 3;"])
        scope.readable.append(name)
        return form.replace("@", name)

    def declare_delegate(self, scope: Scope) -> str:
        name = self.name("d")
        text = f"Func<long> {name} = {self.delegate(scope)};"
        scope.readable.append(f"{name}()")
        return text

    def local_function(self, scope: Scope) -> str:
        name = self.name("F")
        modifier, suffix = self.random.choice([("", ""), ("", ""), ("", ""), ("static ", ""), ("", "<T>")])
        body = self.body(Scope(scope.depth - 1, has_this=False) if modifier else scope.inner())
        scope.functions.append(name + suffix.replace("T", "int"))
        declaration, call = f"{modifier}long {name}{suffix}() {body}", f"{scope.functions[-1]}();"
        return self.random.choice([f"{declaration} {call}", f"{call} {declaration}", declaration + call * bool(suffix)])

    def block(self, scope: Scope, *declared: str) -> str:
        inner = scope.inner(*declared)
        return self.pick(lambda: f"{{ {self.statements(inner)} }}", lambda: f"{{ {self.statements(inner)} }}",
                         lambda: f"Run.Sum += {self.use(inner)};")

    def compound(self, scope: Scope) -> str:
        name = self.name("i")
        return self.pick(
            lambda: f"{{ {self.statements(scope.inner())} }}",
            lambda: f"if (Run.Flip()) {self.block(scope)}",
            lambda: f"if (Run.Flip()) {self.block(scope)} else {self.block(scope)}",
            lambda: f"if (Run.Boxed is long {name} && Run.Flip()) {self.block(scope, name)}",
            lambda: f"{{ var ({name}, d{name}) = (turn, (Func<long>)({self.delegate(scope)})); Run.Use(d{name}); }}",
            lambda: f"while (Run.Again()) {{ if (Run.Flip()) continue; {self.statements(scope.inner())} }}",
            lambda: f"while (true) {{ {self.statements(scope.inner())} if (!Run.Again()) break; }}",
            lambda: f"do {{ {self.statements(scope.inner())} }} while (false);",
            lambda: f"if (false) {self.block(scope)}",
            lambda: f"for (; Run.Get(out int {name}) && Run.Again();) {self.block(scope, name)}",
            lambda: f"foreach (var ({name}, _) in Run.Tuples) {self.block(scope, name)}",
            lambda: f"if (Run.Get(out int {name})) {self.block(scope, name)}",
            lambda: f"while (Run.Again()) {self.block(scope)}",
            lambda: f"while (Run.Get(out int {name}) && Run.Again()) {self.block(scope, name)}",
            lambda: f"do {self.block(scope)} while (Run.Again() && Run.Flip());",
            lambda: f"for (int {name} = 0; {name} < 2; {name}++) {self.block(scope, name)}",
            lambda: f"for (int {name} = 0; {name} < 2; {name}++, Run.Use({self.delegate(scope.inner(name))})) {{ }}",
            lambda: f"foreach (var {name} in Run.Pair) {self.block(scope, name)}",
            lambda: f"foreach (var {name} in Run.List) {self.block(scope, name)}",
            lambda: f"lock (Run.Slot) {self.block(scope)}",
            lambda: f"switch (turn++ % 2) {{ case 0: {self.statements(scope.inner())} break; "
                    f"default: {self.statements(scope.inner())} break; }}",
            lambda: f"switch (turn++) {{ case int {name} when Run.Flip(): "
                    f"{self.statements(scope.inner(name))} break; }}",
            lambda: f"Run.Sum += turn++ switch {{ var {name} when Run.Flip() => "
                    f"{self.use(scope.inner(name))}, _ => 0 }};")

    def statement(self, scope: Scope) -> str:
        simple = [self.declare] * 4 + [self.declare_by_pattern, self.declare_delegate, self.store]
        simple += [lambda scope: f"Run.Sum += {self.use(scope)};"] * 4
        simple += [lambda scope: f"{self.random.choice(scope.assignable)}++;"] * bool(scope.assignable)
        nesting = [self.compound] * 8 + [self.local_function] * 3
        return self.random.choice(simple + nesting * (scope.depth > 0))(scope)

    def statements(self, scope: Scope) -> str:
        return " ".join(self.statement(scope) for _ in range(self.random.randint(1, 3)))

    def case(self, name: str, depth: int) -> tuple[str, str]:
        """A class with one random member, and the statement that runs it."""
        has_this, member, call = self.random.choice([
            (True, "public void Work(int p) { STATEMENTS }", "TYPE.It.Work(1)"),
            (False, "public static void Work(int p) { STATEMENTS }", "TYPE.Work(1)"),
            (True, "public void Work<U>(int p) { STATEMENTS }", "TYPE.It.Work<int>(1)"),
            (True, "public long Work(int p) => USE;", "TYPE.It.Work(1)"),
            (True, "public int this[int p] { get => 0; set { STATEMENTS } }", "TYPE.It[1] = 2"),
            (True, "public NAME(int p) { STATEMENTS }", "TYPE.It = new(1)"),
            (False, "public NAME(int p) : this(USE, 0) { STATEMENTS } NAME(long a, int b) { }", "TYPE.It = new(1)"),
            (False, "static int p; long initialized = USE;", "TYPE.It = new()"),
            (False, "public class Inner(int p) { long initialized = USE; }", "Run.Object = new TYPE.Inner(1)"),
            (False, "public class Inner(int p) { public long Work() => USE; }",
             "Run.Sum += ((TYPE.Inner)(Run.Object = new TYPE.Inner(1))).Work()"),
            (False, "public class Inner { static int p; static Inner() { STATEMENTS } public static void Work() { } }",
             "TYPE.Inner.Work()")])
        scope = Scope(depth, has_this, ["p"], ["p"])
        member = member.replace("NAME", name).replace("USE", self.use(scope))
        member = member.replace("STATEMENTS", f"{self.statements(scope)} {self.statements(scope)}")
        parameters, arguments = self.random.choice([("", ""), ("", ""), ("<V>", "<int>")])
        return (f"class {name}{parameters}\n{{\n"
                f"    public static {name}{parameters} It; static int turn; long member;\n"
                f"    public {name}() {{ }} long Method() => ++member;\n    {member}\n}}",
                f'TYPE.It = new(); Run.Measure("{name}", () => {call});'.replace("TYPE", name + arguments))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--methods", type=int, default=200)
    parser.add_argument("--depth", type=int, default=2)
    options = parser.parse_args()
    generator = Generator(options.seed)
    classes, calls = zip(*(generator.case(f"Case{index}", options.depth) for index in range(options.methods)))
    print("Run.Slot = new Slot(); Run.Pair = new[] { 1, 2 }; Run.List = new List<int> { 3, 4 };")
    print("Run.Tuples = new[] { (5, 6), (7, 8) };")
    print("new List<Func<long>>().Clear(); lock (Run.Slot) Run.Boxed = 5L;")
    print('Run.Object = $"{Run.Sum} warms up the formatter";')
    print(*calls, *classes, SUPPORT, sep="\n")


if __name__ == "__main__":
    main()
