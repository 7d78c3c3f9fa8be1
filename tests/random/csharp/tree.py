"""A program as a tree of text, which can shrink."""
from collections.abc import Callable, Iterator
from dataclasses import dataclass


@dataclass
class Node:
    parts: list["Node | str"]
    simplest: str | None = None  # What may stand in its place.

    def __str__(self) -> str:
        return "".join(map(str, self.parts))

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            if isinstance(part, Node):
                yield from part.walk()


def shrink(program: Node, still_fails: Callable[[str], bool]) -> None:
    """Simplifies each part that the failure does not need. A use goes before what it uses can, so it goes twice."""
    for _ in range(2):
        for node in program.walk():
            if node.simplest is None or len(node.simplest) >= len(str(node)):
                continue
            parts, node.parts = node.parts, [node.simplest]
            if not still_fails(str(program)):
                node.parts = parts
