"""Declares a random program's types and functions. Each adds forms, so code can call only what came before it."""
from pathlib import Path

import grammar
from kinds import Type, parse
from scope import Scope, Variable
from tree import Node
from writer import Writer

USINGS = ["", ".Collections.Generic", ".Linq", ".Runtime.CompilerServices", ".Text", ".Threading.Tasks"]
RESULTS = "T T T Seq<T> Seq<T> Task<T> Task<T> ValueTask<T> Stream<T> Func<T,U>".split()


def holes(variables: list[Variable]) -> str:
    return ", ".join(f"`{each.type.pattern}`" for each in variables)


def declared(variables: list[Variable]) -> str:
    return ", ".join(f"{each.type} {each.name}" for each in variables)


class Signature:
    def __init__(self, writer: Writer) -> None:
        self.name = writer.name("M")
        self.result = writer.universe.fill(parse(writer.dice.choice(RESULTS)), {})
        self.parameters = writer.parameters([writer.universe.draw("T") for _ in range(writer.dice.randint(0, 2))])

    def __str__(self) -> str:
        return f"{self.result} {self.name}({declared(self.parameters)})"


class Program:
    def __init__(self, seed: int) -> None:
        self.writer = Writer(seed)
        self.dice, self.universe = self.writer.dice, self.writer.universe

    def offer(self, *lines: str) -> None:
        self.writer.learn([grammar.form(line) for line in lines])

    def method(self, modifiers: str, signature: Signature, members: list[Variable]) -> Node:
        scope = Scope(expression_depth=2, statement_depth=self.dice.choice([0, 1, 1]))
        body = self.writer.body(scope, members + signature.parameters, signature.result)
        body.simplest = "{ yield break; }" if signature.result.name in ("Seq", "Stream") else "{ return default; }"
        is_async = signature.result.name in ("Task", "ValueTask", "Stream")
        return Node([f"{modifiers} {'async ' * is_async}{signature} ", body, "\n"])

    def offer_call(self, signature: Signature, receiver: str) -> None:
        """As an expression, and as a statement, since code seldom asks for just the type that a method gives."""
        call, result = f"{receiver}.{signature.name}({holes(signature.parameters)})", signature.result
        self.offer(f"{result.pattern} 20 :: {call}")
        if result.name in ("Task", "ValueTask"):
            call, result = f"Run.Wait({call}{'.AsTask()' * (result.name == 'ValueTask')})", result.arguments[0]
        if result.name == "Stream":
            item = result.arguments[0].pattern
            self.offer(f"void 12 await :: await foreach (var $a in {call}) `block loop $a:{item}`")
        else:
            kind = result.pattern
            self.offer(f"void 6 :: var $a = {call};`declare $a={kind}` Run.See(`digest {kind} $a`);")

    def fields(self, can_be_captured: bool) -> list[Variable]:
        return [Variable(self.writer.name("f"), self.universe.draw(self.dice.choice("WWP")), True, can_be_captured)
                for _ in range(self.dice.randint(1, 3))]

    def state(self, name: str, own: list[Variable], inherited: list[Variable]) -> Node:
        """Fields, a constructor, and a `ToString` that shows them all."""
        base = f" : base({', '.join(each.name for each in inherited)})" * bool(inherited)
        parts: list[Node | str] = [f"public {each.type} {each.name};\n" for each in own]
        parts += [f"public {name}({declared(inherited + own)}){base} {{ ",
                  *(f"this.{each.name} = {each.name}; " for each in own), "}\n",
                  'public override string ToString() => "', name, '" + (0']
        for each in inherited + own:
            parts += [" + ", self.writer.digest(each.type, each.name)]
        return Node([*parts, ");\n"])

    def offer_fields(self, name: str, fields: list[Variable], receiver: str) -> None:
        for each in fields:
            self.offer(f"{each.type.pattern} 4 :: `{name}`.{each.name}",
                       f"{each.type.pattern} 10 leaf :: `variable {name}`.{each.name}")
            self.offer(f"void 3 leaf :: `{receiver} {name}`.{each.name} = `{each.type.pattern}`;")

    def structure(self) -> Node:
        name, fields, signature = self.writer.name("Struct"), self.fields(False), Signature(self.writer)
        keyword = self.dice.choice(["struct", "record struct"])
        node = Node([f"interface I{name} {{ {signature}; }}\n{keyword} {name} : I{name}\n{{\n",
                     self.state(name, fields, []), self.method("public", signature, fields), "}\n"])
        self.universe.structs.append(Type(name))
        self.offer(f"{name} 30 leaf :: new {name}({holes(fields)})",
                   f"{name} 6 :: (`{name}` with {{ {fields[0].name} = {holes(fields[:1])} }})")
        self.offer_fields(name, fields, "place")
        self.offer_call(signature, self.dice.choice([f"`{name}`", f"`{name}`", f"Run.Id<I{name}>(`{name}`)"]))
        return node

    def hierarchy(self) -> Node:
        base, inherited, signature = self.writer.name("Class"), self.fields(True), Signature(self.writer)
        keyword = self.dice.choice(["class", "class", "record"])
        parts: list[Node | str] = [f"{keyword} {base}\n{{\n", self.state(base, inherited, []),
                                   self.method("public virtual", signature, inherited), "}\n"]
        makers = [f"{base} 20 leaf :: new {base}({holes(inherited)})"]
        for _ in range(self.dice.randint(1, 2)):
            name, own = self.writer.name("Class"), self.fields(True)
            parts += [f"{self.dice.choice(['', 'sealed '])}{keyword} {name} : {base}\n{{\n",
                      self.state(name, own, inherited),
                      self.method("public override", signature, inherited + own), "}\n"]
            makers += [f"{base} 20 leaf :: (({base})new {name}({holes(inherited + own)}))",
                       f"bool 2 :: (`{base}` is {name})",
                       f"T 1 :: (`{base}` is {name} {{ {own[0].name}: var $a }} ? `T $a:{own[0].type.pattern}` : `T`)"]
        self.universe.classes.append(Type(base))
        self.offer(*makers, f"{base} 1 :: (Run.Trip() ? null : `{base}`)")
        self.offer_fields(base, inherited, "variable")
        self.offer_call(signature, f"`{base}`")
        return Node(parts)

    def function(self) -> Node:
        """Half are in a generic class, whose type argument is drawn at each call."""
        name, is_generic = self.writer.name("Static"), self.dice.random() < 0.5
        self.universe.parameters = [Type("Item")] * is_generic
        signature = Signature(self.writer)
        signature.parameters += self.writer.parameters(self.universe.parameters)
        node = Node([f"static class {name}{'<Item>' * is_generic}\n{{\n",
                     self.method("public static", signature, []), "}\n"])
        self.universe.parameters = []
        signature.result = parse(signature.result.pattern.replace("Item", "W"))
        signature.parameters = [Variable(each.name, parse(each.type.pattern.replace("Item", "W")))
                                for each in signature.parameters]
        self.offer_call(signature, name + "<`type W`>" * is_generic)
        return node

    def case(self) -> Node:
        name, result = self.writer.name("Case"), parse(self.dice.choice(["long", "long", "Task<long>"]))
        body = self.writer.body(Scope(expression_depth=self.dice.choice([2, 3])), [], result, most=5)
        call = f"() => Run.Wait({name}())" if result.arguments else name
        return Node([f'Run.Case("{name}", {call});\nstatic {"async " * len(result.arguments)}{result} {name}() ', body,
                     "\n"], simplest="")

    def write(self) -> Node:
        declarers = [self.structure, self.hierarchy, self.function, self.function]
        self.dice.shuffle(declarers)
        declarations = [declare() for declare in declarers]
        for each in declarations:
            each.simplest = ""
        cases = [self.case() for _ in range(3)]
        support = Path(__file__).with_name("support.txt").read_text()
        return Node([*(f"using System{each};\n" for each in USINGS), *cases, *declarations, support])
