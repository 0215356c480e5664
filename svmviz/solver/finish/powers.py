"""A face's KKT equations with no rounding at all, for the kernels exp(−γ·distance).

The distances are whole multiples of some q, so every kernel value is a power of t = exp(−γq), and the
equations are polynomial in t. As t is transcendental, a polynomial is 0 there only if it has no terms.
Terms that cancel are thus gone before anything is rounded, and what is left is accurate however small.
"""

import math
from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from flint import arb, fmpq, fmpq_mat, fmpq_mpoly_ctx

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish import symmetry
from svmviz.solver.finish.active_set import Imprecise
from svmviz.solver.finish.elimination import eliminate
from svmviz.solver.finish.partition import Partition
from svmviz.solver.numbers import decimals, rational
from svmviz.solver.problem import Problem

RING = fmpq_mpoly_ctx.get(("t", 1))  # sparse, with exponents of any size


class Reference(NamedTuple):
    """A point (a, θ) and its slopes, as polynomials over a common denominator."""

    a: Array
    theta: Array
    slope: Array
    denominator: Any


class Powers:
    """Kᵢⱼ = t^exponentᵢⱼ, at the working precision that is set while this object is used."""

    def __init__(self, problem: Problem) -> None:
        self.kernel, X = problem.kernel, problem.exact_X
        scale = math.lcm(*(int(x.q) for x in X.flat))
        self.X = np.frompyfunc(int, 1, 1)(X * scale)
        steps_in_one = self.kernel.axis_distances(np.array([scale], dtype=object), np.zeros(1, dtype=object))
        self.rate = decimals([self.kernel.gamma])[0] / steps_in_one.item()  # γq
        self._exponents: dict[int, Array] = {}
        self._values: dict[Any, Any] = {}

    def exponents(self, i: int) -> Array:
        if i not in self._exponents:
            self._exponents[i] = self.kernel.distances(self.X[[i]], self.X)[0]
        return self._exponents[i]

    def value(self, polynomial: Any) -> Any:
        """The ball at t."""
        total = arb(0)
        for (exponent,), coefficient in polynomial.terms():
            if (key := int(exponent)) not in self._values:
                self._values[key] = arb(-self.rate * exponent).exp()
            total += self._values[key] * coefficient
        return total


class Equations:
    """The KKT equations of one partition."""

    def __init__(self, powers: Powers, partition: Partition, deadline: Deadline) -> None:
        self.powers, self.partition, self.problem, self.deadline = (
            powers,
            partition,
            partition.problem,
            deadline,
        )
        self.y, self.A = self.problem.y.tolist(), self.problem.A
        self.known = partition.at_bounds.copy()  # the a that needs no kernel
        for i, a in partition.counted.items():
            self.known[i] = a
        self.unknown = [i for i in partition.basis.tolist() if i not in partition.counted]
        self._terms: dict[int, dict[int, Any]] = {}

    @cached_property
    def _known_beta(self) -> list[tuple[int, Any]]:
        return [(j, a * self.y[j]) for j, a in enumerate(self.known) if a != 0]

    def known_terms(self, i: int) -> dict[int, Any]:
        """((Q + D)·known − τ)ᵢ, as each exponent's coefficient."""
        if i not in self._terms:
            self.deadline.check()
            tau, _, _, diagonal, _ = self.problem.exact
            exponents, terms = self.powers.exponents(i), defaultdict[int, Any](fmpq)
            for j, beta in self._known_beta:
                terms[exponents[j]] += beta
            if self.problem.b_is_penalised:
                terms[0] += sum(beta for _, beta in self._known_beta)
            terms[0] += self.y[i] * (-tau[i] if diagonal is None else diagonal[i] * self.known[i] - tau[i])
            self._terms[i] = {exponent: c * self.y[i] for exponent, c in terms.items() if c != 0}
        return self._terms[i]

    def _entry(self, i: int, j: int, cut: float = math.inf) -> dict[int, Any]:
        """(Q + D)ᵢⱼ, without a kernel value whose exponent is beyond the cut."""
        sign, exponent, diagonal = (
            self.y[i] * self.y[j],
            self.powers.exponents(i)[j],
            self.problem.exact.diagonal,
        )
        terms: dict[int, Any] = {0: sign if self.problem.b_is_penalised else 0}
        if exponent <= cut:
            terms[exponent] = terms.get(exponent, 0) + sign
        if i == j and diagonal is not None:
            terms[0] += diagonal[i]
        return terms

    def cuts(self) -> list[int]:
        """Exponents that keep no kernel value, the largest, the 2 largest, the 4 largest, …, and all."""
        found = {0}
        for i in self.partition.basis.tolist():
            found.update(self.powers.exponents(i)[self.unknown], self.known_terms(i))
        ordered = sorted(found)
        return sorted({0, ordered[-1], *(ordered[2**k] for k in range((len(ordered) - 1).bit_length()))})

    def reference(self, cut: int, rows: Array, work: float) -> Reference:
        """The exact solution with only the kernel values up to the cut, and the true slopes of `rows`."""
        solution, denominator = self._solve(cut, work)
        a, theta = _filled(self.known, denominator), solution[len(self.unknown) :]
        a[self.unknown] = solution[: len(self.unknown)]
        slope = _filled([0] * len(a), denominator)
        for i in rows.tolist():
            self.deadline.check()
            slope[i] = _polynomial(self.known_terms(i)) * denominator
            slope[i] += sum(_polynomial(self._entry(i, j)) * a[j] for j in self.unknown)
            slope[i] += sum(int(c) * multiplier for c, multiplier in zip(self.A[:, i], theta, strict=True))
        return Reference(a, theta, slope, denominator)

    def _solve(self, cut: int, work: float) -> tuple[Array, Any]:
        """The unknown rows' a, then θ. A counted row's equation stands in for its equality."""
        system = [
            [self._entry(i, j, cut) for j in self.unknown]
            + [{0: int(c)} for c in self.A[:, i]]
            + [{exponent: -c for exponent, c in self.known_terms(i).items() if exponent <= cut}]
            for i in self.partition.basis.tolist()
        ] + [
            [{0: int(c)} for c in row[self.unknown]] + [{}] * len(self.A) + [{0: total}]
            for row, total in zip(self.A, self.partition.left_over, strict=True)
            if row[self.unknown].any()
        ]
        size, one = len(system), RING.constant(1)
        if cut == 0:  # all are numbers
            reduced, _ = fmpq_mat(size, size + 1, [entry.get(0, 0) for row in system for entry in row]).rref()
            if size and reduced[size - 1, size - 1] != 1:
                raise Imprecise
            return _filled([reduced[i, size] for i in range(size)], one), one
        entries = (_polynomial(entry) for row in system for entry in row)
        reduced, pivots = eliminate(
            np.fromiter(entries, dtype=object).reshape(size, size + 1), work, self.deadline
        )
        if pivots != list(range(size)):
            raise Imprecise
        return reduced[:, -1], reduced[-1, -2]

    def colours(self, rows: list[int], with_equalities: bool = True) -> dict[int, int]:
        """Colours for `rows` and the unknown ones, such that rows of one colour have the same slope."""
        rows = sorted({*rows, *self.unknown})
        entries = {i: [frozenset(self._entry(i, j).items()) for j in self.unknown] for i in rows}
        looks: dict[int, Hashable] = {
            i: (frozenset(self.known_terms(i).items()), tuple(self.A[:, i]) if with_equalities else ())
            for i in rows
        }
        return symmetry.colours(looks, entries, self.unknown, self.deadline)

    def is_balanced(self) -> bool:
        """Whether b = 0 by symmetry: the solution without b has as many rows of each sign in each colour."""
        if (
            self.partition.counted
            or sum(beta for _, beta in self._known_beta) != 0
            or self.problem.template.balance
        ):
            return False
        return symmetry.is_balanced(self.colours([], with_equalities=False), self.problem.y)


def _polynomial(terms: dict[int, Any]) -> Any:
    return RING.from_dict({(exponent,): c for exponent, c in terms.items() if c != 0})


def _filled(numbers: Any, factor: Any) -> Array:
    """An array of each number times a polynomial."""
    return np.fromiter((factor * rational(number) for number in numbers), dtype=object, count=len(numbers))
