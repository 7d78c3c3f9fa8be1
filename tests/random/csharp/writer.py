"""Expands the grammar's forms into expressions, statements and function bodies."""
import collections
import itertools
import random
import re
from dataclasses import replace

import grammar
from kinds import Bindings, Type, Universe, parse
from scope import Scope, Variable
from tree import Node

VOID = Type("void")

# What a block or an expression within a form may do, beyond or short of what the form may.
CONTEXTS = {"loop": ("jump", ""), "guarded": ("", "yield"), "catch": ("rethrow", "yield"), "filter": ("", "await"),
            "finally": ("", "yield return jump rethrow"), "lock": ("", "yield await")}


class Unavailable(Exception):
    """A form asks for a variable that is not in scope."""


class Writer:
    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.universe = Universe(self.dice)
        self.forms: dict[str, list[grammar.Form]] = collections.defaultdict(list)  # By the name of their type.
        self.digests = grammar.read("digests.txt")
        self.numbers = itertools.count()
        self.learn(grammar.read("expressions.txt") + grammar.read("statements.txt"))

    def learn(self, forms: list[grammar.Form]) -> None:
        for form in forms:
            self.forms[form.result.name].append(form)

    def name(self, prefix: str) -> str:
        return f"{prefix}{next(self.numbers)}"

    def choose(self, wanted: Type, scope: Scope, only_leaves: bool) -> Node:
        allowed = scope.allows | {"leaf"}
        candidates = [form for name in (wanted.name, *self.universe.letters_for(wanted)) for form in self.forms[name]
                      if form.needs <= allowed and (form.is_leaf or not only_leaves)
                      and (not form.result.arguments or self.universe.match(form.result, wanted, {}))]
        while candidates:
            [form] = self.dice.choices(candidates, [each.weight for each in candidates])
            bindings = {"R": scope.result}
            self.universe.match(form.result, wanted, bindings)
            try:
                return self.expand(form.template, scope, bindings)
            except Unavailable:
                candidates.remove(form)
        return Node([f"default({wanted})"])

    def expression(self, wanted: Type, scope: Scope) -> Node:
        variables = [variable.name for variable in scope.variables if variable.type == wanted]
        is_last = scope.expression_depth <= 0
        if variables and self.dice.random() < (0.85 if is_last else 0.35):
            return Node([self.dice.choice(variables)])
        node = self.choose(wanted, replace(scope, expression_depth=scope.expression_depth - 1), is_last)
        if not is_last:
            node.simplest = str(self.choose(wanted, Scope(expression_depth=0, statement_depth=0), True))
        return node

    def statements(self, scope: Scope, most: int = 3) -> Node:
        """The variables that they declare join `scope`."""
        inner = replace(scope, statement_depth=scope.statement_depth - 1)
        chosen = [self.choose(VOID, inner, scope.statement_depth <= 0) for _ in range(self.dice.randint(1, most))]
        return Node([Node([each, "\n"], simplest="") for each in chosen])

    def body(self, scope: Scope, parameters: list[Variable], returned: Type, most: int = 3) -> Node:
        """The result's type decides whether it is `async`, an iterator, both or neither."""
        kinds = {"Task": "await return", "ValueTask": "await return", "Seq": "yield", "Stream": "await yield"}
        result = returned.arguments[0] if returned.name in kinds else returned
        inner = scope.function(parameters, result, kinds.get(returned.name, "plain return"))
        ending = "yield return `R`;" if "yield" in inner.allows else "return `R`;"
        return Node(["{\n", self.statements(inner, most), self.expand(ending, inner, {"R": result}), "\n}"])

    def parameters(self, types: list[Type]) -> list[Variable]:
        return [Variable(self.name("p"), each, each.is_data) for each in types]

    def function(self, types: list[Type], scope: Scope, is_local: bool) -> Node:
        """A lambda, or a local function's parameters and body. The last of `types` is its result."""
        *taken, returned = types
        parameters = self.parameters(taken)
        head = "(" + ", ".join(f"{each.type} {each.name}" for each in parameters) + ")"
        if is_local:
            return Node([head, " ", self.body(scope, parameters, returned)])
        if returned.name == "Task":
            return Node(["async ", head, " => ", self.body(scope, parameters, returned)])
        if returned.name != "Seq" and scope.statement_depth > 0 and self.dice.random() < 0.3:
            inner = replace(scope, statement_depth=scope.statement_depth - 1)
            return Node([head, " => ", self.body(inner, parameters, returned)])
        return Node([head, " => ", self.expression(returned, scope.function(parameters, returned, "plain"))])

    def digest(self, of: Type, value: "Node | str") -> Node:
        """A `long` that depends on the whole of `value`, which is evaluated once."""
        for form in self.digests:
            bindings: Bindings = {}
            if self.universe.match(form.result, of, bindings):
                before, after = form.template.split("@")
                scope = Scope(expression_depth=0, statement_depth=0)
                return Node([self.expand(before, scope, bindings), value, self.expand(after, scope, bindings)])
        raise LookupError(f"no digest for {of}")

    def expand(self, template: str, scope: Scope, bindings: Bindings) -> Node:
        names = {name: self.name("v") for name in sorted(set(re.findall(r"\$[a-z]", template)))}
        pieces = re.sub(r"\$[a-z]", lambda found: names[found[0]], template).split("`")
        return Node([self.hole(piece.split(), scope, bindings) if index % 2 else piece
                     for index, piece in enumerate(pieces)])

    def hole(self, words: list[str], scope: Scope, bindings: Bindings) -> "Node | str":
        def fill(pattern: str) -> Type:
            return self.universe.fill(parse(pattern), bindings)

        def variable(word: str) -> Variable:
            name, mark, pattern = re.split("([:=&])", word)
            return Variable(name, fill(pattern), mark != ":" and fill(pattern).is_data, mark != "&")

        def within(words: list[str]) -> Scope:
            inner = scope.inner(*(variable(word) for word in words if re.search("[:=&]", word)))
            for allowing, forbidding in (CONTEXTS[word] for word in words if word in CONTEXTS):
                inner = inner.inner(allowing=allowing, forbidding=forbidding)
            return inner.function([], VOID, "plain") if "clause" in words else inner

        match words:
            case ["type", pattern]:
                return str(fill(pattern))
            case ["number", low, high]:
                return str(self.dice.randint(int(low), int(high)))
            case ["one", *choices]:
                return self.dice.choice(choices)
            case ["variable" | "place" as kind, pattern]:
                found = [each for each in scope.variables if (each.is_writable or kind == "variable")
                         and self.universe.match(parse(pattern), each.type, dict(bindings))]
                if not found:
                    raise Unavailable
                chosen = self.dice.choice(found)
                self.universe.match(parse(pattern), chosen.type, bindings)
                return chosen.name
            case ["declare", word]:
                scope.variables.append(variable(word))
                return ""
            case ["lambda" | "local" as kind, *patterns]:
                return self.function([fill(each) for each in patterns], scope, kind == "local")
            case ["digest", pattern, text]:
                return self.digest(fill(pattern), text)
            case ["seen", pattern]:
                value = self.hole(["variable", pattern], scope, bindings)
                return self.digest(fill(pattern), value)
            case ["block", *rest]:
                return Node(["{\n", self.statements(within(rest)), "}"])
            case _:
                return self.expression(fill(words[0]), within(words[1:]))
