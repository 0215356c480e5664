"""A parsed formula is a tree of these nodes."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Number:
    """A decimal that is not negative, and how it was written."""

    value: Fraction
    written: str


@dataclass(frozen=True)
class Variable:
    name: str


@dataclass(frozen=True)
class Operation:
    """One of `operations.OPERATIONS`, applied to its arguments. π and e take none."""

    name: str
    arguments: tuple["Node", ...] = ()


Node = Number | Variable | Operation


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it."""
    yield node
    if isinstance(node, Operation):
        for argument in node.arguments:
            yield from walk(argument)


def is_constant(node: Node) -> bool:
    return not any(isinstance(part, Variable) for part in walk(node))


def renamed(node: Node, names: dict[str, str]) -> Node:
    """The same formula in other variables."""
    if isinstance(node, Operation):
        return Operation(node.name, tuple(renamed(argument, names) for argument in node.arguments))
    return Variable(names.get(node.name, node.name)) if isinstance(node, Variable) else node
