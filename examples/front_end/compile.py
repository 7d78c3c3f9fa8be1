#!/usr/bin/env python3
"""A front end for a small typed Lisp, which writes funarg's textual IR. docs/front-ends.md explains it.

    (define (name (parameter type)...) type body...)      (lambda ((parameter type)...) body...)
    (let name value body...)    (set! name value)    (if test then else)    (function argument...)
    type = int | bool | unit | (-> type... type)
"""
import re
import sys
from dataclasses import dataclass
from pathlib import Path

OPERATORS = {"+": "+", "-": "-", "*": "*", "<": "<", "=": "=="}


@dataclass
class Node:
    place: str  # As line:column.
    word: str  # "(" for a list.
    items: list["Node"]


def parse(text: str) -> list[Node]:
    stack: list[list[Node]] = [[]]
    for number, line in enumerate(text.splitlines(), 1):
        for token in re.finditer(r"[()]|[^\s()]+", line.partition(";")[0]):
            if token[0] == ")":
                stack.pop()
                continue
            node = Node(f"{number}:{token.start() + 1}", token[0], [])
            stack[-1].append(node)
            if node.word == "(":
                stack.append(node.items)
    return stack[0]


def type_of(node: Node) -> str:
    if not node.items:
        return "()" if node.word == "unit" else node.word
    *parameters, result = map(type_of, node.items[1:])
    return f"fn({', '.join(parameters)}) -> {result}"


def parameters(nodes: list[Node]) -> str:
    return "(" + ", ".join(f"`{node.items[0].word}`: {type_of(node.items[1])}" for node in nodes) + ")"


def block(body: list[Node], start: str = "") -> str:
    return "{ " + start + "; ".join(f"({expression(node)})" for node in body) + " }"


def expression(node: Node) -> str:
    if not node.items:
        return node.word if re.fullmatch(r"-?\d+|true|false", node.word) else f"`{node.word}`"
    head, *rest = node.items
    match head.word:
        case "lambda":
            return f"@at({node.place}) {parameters(rest[0].items)} => {block(rest[1:])}"
        case "let":
            return block(rest[2:], f"var `{rest[0].word}` = {expression(rest[1])}; ")
        case "set!":
            return f"`{rest[0].word}` = {expression(rest[1])}"
        case "if":
            return f"if {expression(rest[0])} {block(rest[1:2])} else {block(rest[2:])}"
        case word if word in OPERATORS:
            return f" {OPERATORS[word]} ".join(f"({expression(operand)})" for operand in rest)
    return f"({expression(head)})({', '.join(map(expression, rest))})"


def main() -> None:
    print("@format 1;")
    for definition in parse(Path(sys.argv[1]).read_text()):
        _, signature, result, *body = definition.items
        print(f"fn `{signature.items[0].word}`{parameters(signature.items[1:])} -> {type_of(result)} {block(body)}")


if __name__ == "__main__":
    main()
