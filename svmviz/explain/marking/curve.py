"""A typed line or curve, such as x1 + x2 = 4."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Self

import numpy as np

from svmviz.explain.marking.rough import Rough, rounding_of
from svmviz.model.expressions import Expression, parse_relation
from svmviz.model.expressions.tree import Node, Number, Operation, is_constant
from svmviz.model.feature_maps import VARIABLES
from svmviz.model.kernels import Array
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene
from svmviz.solver.decision import Decision

Coefficients = dict[tuple[int, ...], Rough]  # by the variables' exponents


@dataclass(frozen=True, eq=False)
class Curve(Decision):
    """The places in the picture where g = left side − right side is 0."""

    g: Expression
    is_rounded: bool = True  # whether its decimals stand for all that round to them

    @classmethod
    def read(cls, scene: Scene, text: str) -> "Curve":
        """An equation in x1 and x2, in x on a line, or in x and t in regression. x and y will do too."""
        variables = ("x", "t") if scene.model.is_regression else VARIABLES[scene.dimension]
        if len(variables) == 2 and "y" in text:
            variables = ("x", "y")
        left, relation, right = parse_relation(text, variables)
        g = Expression(text.strip(), variables, Operation("-", (left.root, right.root)))
        if relation != "=":
            raise InputError("It must be an equation, with = between its sides.")
        if not g.used or ((terms := g.polynomial()) is not None and not any(map(any, terms))):
            raise InputError(f"The equation must depend on {' or '.join(variables)}.")
        return cls(g)

    @property
    def is_continuous(self) -> bool:
        return not self.g.may_be_undefined

    def __call__(self, X: Array) -> Array:
        values = self.g.floats(X[:, : len(self.g.variables)])
        return np.where(np.isfinite(values), values, np.nan)

    def grid(self, x1: Array, x2: Array) -> Array:
        return self(np.stack(np.meshgrid(x1, x2), axis=-1).reshape(-1, 2)).reshape(len(x2), len(x1))

    def minus(self, level: Any) -> Self:
        root = Operation("-", (self.g.root, Number(Fraction(level), str(level))))
        return replace(self, g=replace(self.g, root=root))

    def rounding(self, X: Array) -> Array:
        """How far the rounding of its decimals can move g at each place."""
        values = self(X)
        return sum((abs(Curve(other)(X) - values) for other in self._nudged()), np.zeros(len(X)))

    def coefficients(self) -> Coefficients | None:
        """g multiplied out, if it is a polynomial."""
        if (terms := self.g.polynomial()) is None:
            return None
        others = [other.polynomial() or {} for other in self._nudged()]
        zero = Fraction(0)
        return {
            powers: Rough(
                c := terms.get(powers, zero), sum((abs(o.get(powers, zero) - c) for o in others), zero)
            )
            for powers in set(terms).union(*others)
        }

    def _nudged(self) -> list[Expression]:
        """g with each of its decimals in turn at the top of what it stands for."""
        return [replace(self.g, root=root) for root in _nudged(self.g.root)] if self.is_rounded else []


def _nudged(node: Node) -> Iterator[Node]:
    if isinstance(node, Number) and (rounding := rounding_of(node.written)):
        yield replace(node, value=node.value + rounding)
    if isinstance(node, Operation):
        for k, argument in enumerate(node.arguments):
            if node.name == "^" and k == 1 and is_constant(argument):  # nobody rounds an exponent
                continue
            for other in _nudged(argument):
                yield replace(node, arguments=(*node.arguments[:k], other, *node.arguments[k + 1 :]))
