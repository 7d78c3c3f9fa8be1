"""Reads the forms that programs are written from. `expressions.txt` describes the notation."""
from dataclasses import dataclass
from pathlib import Path

from kinds import Type, parse


@dataclass(frozen=True)
class Form:
    result: Type
    weight: int
    needs: frozenset[str]
    template: str

    @property
    def is_leaf(self) -> bool:
        return "leaf" in self.needs


def form(line: str) -> Form:
    head, template = line.split(" :: ")
    result, weight, *needs = head.split()
    return Form(parse(result), int(weight), frozenset(needs), template)


def read(name: str) -> list[Form]:
    lines = Path(__file__).with_name(name).read_text().splitlines()
    return [form(line) for line in lines if line and not line.startswith("#")]
