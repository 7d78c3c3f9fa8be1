"""The types of random C# programs, and the patterns that the grammar writes them with."""
import functools
import random
import re
from typing import NamedTuple

SPELLINGS = {"Array": "{}[]", "Pair": "({}, {})", "Maybe": "{}?", "Seq": "IEnumerable<{}>",
             "Stream": "IAsyncEnumerable<{}>"}


class Type(NamedTuple):
    name: str
    arguments: tuple["Type", ...] = ()

    def __str__(self) -> str:
        if self.name in SPELLINGS:
            return SPELLINGS[self.name].format(*self.arguments)
        return f"{self.name}<{', '.join(map(str, self.arguments))}>" if self.arguments else self.name

    @property
    def pattern(self) -> str:
        """What `parse` reads back as this type."""
        inner = ",".join(argument.pattern for argument in self.arguments)
        return f"{self.name}<{inner}>" if inner else self.name

    @property
    def is_variable(self) -> bool:
        return len(self.name) == 1

    @property
    def is_data(self) -> bool:
        """Only data is assigned, so no delegate or sequence can come to run itself."""
        return self.name not in ("Func", "Seq") and all(argument.is_data for argument in self.arguments)


@functools.cache
def parse(text: str) -> Type:
    """Reads a pattern such as `Func<T,List<int>>`."""
    tokens = re.findall(r"\w+|[<>]", text)[::-1]

    def read() -> Type:
        name, arguments = tokens.pop(), []
        if tokens and tokens[-1] == "<":
            tokens.pop()
            while tokens[-1] != ">":
                arguments.append(read())
            tokens.pop()
        return Type(name, tuple(arguments))

    return read()


def types(text: str) -> list[Type]:
    return [parse(word) for word in text.split()]


WHOLE = types("int int int long long uint ulong")
VALUES = WHOLE + types("byte short char double decimal bool bool Color")
FIXED_RANGES = {"N": WHOLE, "S": types("byte sbyte short ushort char"), "F": types("double double float decimal"),
                "K": types("int int long string string bool char Color Pair<int,bool>")}
TRANSIENT = {"Task", "ValueTask", "Stream", "void"}  # No variable has one of these types.
COMPOSITES = types("List<P> List<T> Array<P> Array<T> Pair<T,U> Maybe<V> Func<T> Func<T> Func<T,U> Func<T,U> Seq<T> "
                   "Seq<T> Seq<int> Dictionary<K,P> Box<P>")

Bindings = dict[str, Type]


class Universe:
    """The types that a program has so far. A one-letter name in a pattern is a variable over some of them.

    T, U: any. P: data. K: keys. N: whole numbers that arithmetic keeps. S: narrow ones. F: real numbers.
    V: value types. W: those that print the same on every run.
    """

    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.structs: list[Type] = []
        self.classes: list[Type] = []
        self.parameters: list[Type] = []

    def range_of(self, letter: str) -> list[Type]:
        if letter in FIXED_RANGES:
            return FIXED_RANGES[letter]
        values = VALUES + self.structs * 2
        printable = values + [Type("string")] * 3 + self.classes * 2 + self.parameters * 6
        return values if letter == "V" else printable if letter == "W" else [*printable, Type("object")]

    def admits(self, letter: str, found: Type) -> bool:
        if letter in "TUP":
            return found.name not in TRANSIENT and (letter != "P" or found.is_data)
        return found in self.range_of(letter)

    def letters_for(self, found: Type) -> list[str]:
        return [letter for letter in "TPKNSFVW" if self.admits(letter, found)]

    def draw(self, letter: str, depth: int = 1) -> Type:
        if letter not in "TUP" or depth == 0 or self.dice.random() < 0.65:
            return self.dice.choice(self.range_of(letter))
        drawn = self.fill(self.dice.choice(COMPOSITES), {}, depth - (self.dice.random() < 0.8))
        return drawn if self.admits(letter, drawn) else self.draw(letter, depth)

    def fill(self, pattern: Type, bindings: Bindings, depth: int = 1) -> Type:
        """Replaces the pattern's variables, and draws those that are not bound yet."""
        if not pattern.is_variable:
            return Type(pattern.name, tuple(self.fill(each, bindings, depth) for each in pattern.arguments))
        if pattern.name not in bindings:
            bindings[pattern.name] = self.draw(pattern.name, depth)
        return bindings[pattern.name]

    def match(self, pattern: Type, found: Type, bindings: Bindings) -> bool:
        if pattern.is_variable:
            return self.admits(pattern.name, found) and bindings.setdefault(pattern.name, found) == found
        return (pattern.name, len(pattern.arguments)) == (found.name, len(found.arguments)) and all(
            self.match(each, other, bindings) for each, other in zip(pattern.arguments, found.arguments))
