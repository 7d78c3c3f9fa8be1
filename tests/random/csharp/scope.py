"""What the code at one point of a program may mention and do."""
from dataclasses import dataclass, field, replace

from kinds import Type


@dataclass(frozen=True)
class Variable:
    name: str
    type: Type
    is_writable: bool = False
    can_be_captured: bool = True


@dataclass
class Scope:
    variables: list[Variable] = field(default_factory=list)
    allows: frozenset[str] = frozenset({"plain"})  # Of plain, await, yield, return, jump and rethrow.
    result: Type = Type("void")  # What `return` or `yield return` takes.
    expression_depth: int = 3
    statement_depth: int = 2

    def inner(self, *added: Variable, allowing: str = "", forbidding: str = "") -> "Scope":
        allows = self.allows.union(allowing.split()).difference(forbidding.split())
        return replace(self, variables=[*self.variables, *added], allows=allows)

    def function(self, parameters: list[Variable], result: Type, allows: str) -> "Scope":
        captured = [variable for variable in self.variables if variable.can_be_captured]
        return replace(self, variables=captured + parameters, result=result, allows=frozenset(allows.split()))
