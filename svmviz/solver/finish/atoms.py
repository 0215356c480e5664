"""Irrational features as sums of rational multiples of *atoms*: values such as √2 or sin 3, left unevaluated.

Equal atoms cancel exactly, so an identity that holds whatever the atoms are can be proved. Relations that
the atoms do not show, such as log 4 = 2 log 2, can only leave a proof unfinished.
"""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, fmpq, fmpq_mpoly_ctx

from svmviz.model.expressions import Expression, Surd
from svmviz.model.expressions.operations import OPERATIONS
from svmviz.model.expressions.surds import NotExact
from svmviz.model.expressions.tree import Node, Number, Variable
from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish.active_set import Imprecise
from svmviz.solver.finish.elimination import TooLarge, eliminate
from svmviz.solver.numbers import rational

ONE = 0  # the number of the atom 1
ODD, EVEN = ("sin", "tanh"), ("cos",)
MOST_ATOMS, WORK = 400, 3e6  # in one matrix whose rank is asked for


class Sum:
    """Σ coefficient·atom, by the atoms' numbers."""

    def __init__(self, terms: dict[int, Any]) -> None:
        self.terms = {atom: c for atom, c in terms.items() if c != 0}

    @staticmethod
    def of(x: Any) -> "Sum":
        return x if isinstance(x, Sum) else Sum({ONE: rational(x)})

    @property
    def value(self) -> Any:
        """The rational that this is, or None."""
        return self.terms.get(ONE, fmpq(0)) if self.terms.keys() <= {ONE} else None

    @property
    def key(self) -> Hashable:
        return tuple((atom, c.p, c.q) for atom, c in sorted(self.terms.items()))

    @property
    def leading(self) -> Any:
        return self.terms[max(self.terms)]

    def at(self, values: list[Any]) -> Any:
        """The number that this is if the atoms have these values."""
        return sum((values[atom] * c for atom, c in self.terms.items()), values[ONE] * 0)

    def __add__(self, other: "Sum") -> "Sum":
        return Sum(self.terms | {atom: c + self.terms.get(atom, 0) for atom, c in other.terms.items()})

    def __mul__(self, factor: Any) -> "Sum":
        return Sum({atom: c * factor for atom, c in self.terms.items()})


class Atoms:
    """The atoms met so far, each with its ball at the working precision."""

    def __init__(self) -> None:
        self.balls, self._numbers = [arb(1)], dict[Hashable, int]()

    def column(self, feature: Expression, X: Array) -> list[Sum]:
        """The feature at each row of X."""
        return [self._evaluate(feature.root, dict(zip(feature.variables, x, strict=True))) for x in X]

    def _evaluate(self, node: Node, point: dict[str, Any]) -> Sum:
        if isinstance(node, Number):
            return Sum.of(node.value)
        if isinstance(node, Variable):
            return Sum.of(point[node.name])
        arguments = [self._evaluate(argument, point) for argument in node.arguments]
        if all(argument.value is not None for argument in arguments):
            try:
                surd = OPERATIONS[node.name].surds(*(Surd(np.array([x.value])) for x in arguments))
                return self._root(surd.radicand) * surd.rational[0]
            except NotExact:
                pass
        return self._apply(node.name, arguments)

    def _root(self, radicand: int) -> Sum:
        return Sum.of(1) if radicand == 1 else self._atom("sqrt", Sum.of(Fraction(radicand)))

    def _apply(self, name: str, arguments: list[Sum]) -> Sum:
        """An operation whose result is irrational. Signs and rational factors stay outside new atoms."""
        match name, arguments:
            case "+", [x, y]:
                return x + y
            case "-", [x, y]:
                return x + y * -1
            case "negative", [x]:
                return x * -1
            case "abs", [x]:
                return self._apply("max", [x, x * -1])
            case "min" | "max", [x, y] if x.key == y.key or not (x + y * -1).at(self.balls).contains(0):
                return x if ((x + y * -1).at(self.balls) > 0) == (name == "max") else y
            case "*", [x, y] if x.value is not None or y.value is not None:
                return x * y.value if x.value is None else y * x.value
            case "*", [x, y]:
                factors = sorted([x * (1 / x.leading), y * (1 / y.leading)], key=lambda factor: factor.key)
                return self._atom(name, *factors) * (x.leading * y.leading)
            case "/", [x, y] if y.value is not None:
                return x * (1 / y.value)
            case "/", [x, y]:
                return self._apply(
                    "*", [x, self._atom(name, Sum.of(1), y * (1 / y.leading)) * (1 / y.leading)]
                )
            case "^", [x, y] if y.value is not None and y.value.q == 1 and x.terms:
                return self._atom(name, x * (1 / x.leading), y) * x.leading ** int(y.value)
            case _, [x] if name in (*ODD, *EVEN) and x.leading < 0:
                return self._atom(name, x * -1) * (-1 if name in ODD else 1)
        return self._atom(name, *arguments)

    def _atom(self, name: str, *arguments: Sum) -> Sum:
        key = name, *(argument.key for argument in arguments)
        if key not in self._numbers:
            ball = OPERATIONS[name].balls(*(argument.at(self.balls) for argument in arguments))
            if not ball.is_finite():
                raise Imprecise
            self._numbers[key] = len(self.balls)
            self.balls.append(ball)
        return Sum({self._numbers[key]: fmpq(1)})


def has_rank_at_most(M: Array, rank: int, deadline: Deadline) -> bool:
    """Whether the rank of a matrix of Sums is proved to be no larger, whatever the atoms are."""
    for _ in range(2):
        distinct = {tuple(entry.key for entry in row): row for row in M if any(entry.terms for entry in row)}
        if len(distinct) <= rank:
            return True
        M = np.array(list(distinct.values())).T
    atoms = sorted({atom for entry in M.flat for atom in entry.terms} - {ONE})
    if len(atoms) > MOST_ATOMS:
        return False
    ring = fmpq_mpoly_ctx.get(("atom", len(atoms) + 1))
    values: Any = dict(zip(atoms, ring.gens(), strict=False)) | {ONE: ring.constant(1)}
    polynomials = np.fromiter((entry.at(values) for entry in M.flat), dtype=object).reshape(M.shape)
    simplest_first = np.argsort(
        [sum(entry.total_degree() > 0 for entry in column) for column in polynomials.T]
    )
    try:
        return len(eliminate(polynomials[:, simplest_first], WORK, deadline)[1]) <= rank
    except TooLarge:
        return False
