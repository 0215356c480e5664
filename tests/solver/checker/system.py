"""Linear equations whose entries are sums of c·e^(−d), and the signs of their solution, however small.

With a narrow kernel, C − α can be e^(−10⁸) while α is near 1, and no precision will show it. So the terms
with d past some cut are dropped, at a cut that leaves the quantity exactly 0, and brought back as a series
in their e^(−d). mpmath's exponents have no bound, so nothing underflows. The series' remainder is solved for
too, so each partial sum gives a true enclosure.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, total_ordering
from itertools import chain
from typing import Any, NamedTuple

from tests.solver.checker.algebra import Factors
from tests.solver.checker.reals import NeedsDigits, Real, exp, real, sign

ONE = 0  # the unknown that is 1, which carries the constants
MOST_ORDERS = 12  # of a series; after that, more digits are tried


class Term(NamedTuple):
    """factor·e^(−distance), in one entry of the matrix."""

    row: int
    column: int
    factor: Any
    distance: Fraction


class System:
    """Unknowns, each with one equation Σ terms·unknowns = 0. All are added before any is asked for."""

    def __init__(self):
        self.size, self.terms = 1, [Term(ONE, ONE, Fraction(1), Fraction(0))]
        self.one = Form(self, {ONE: Fraction(1)})
        self._ties, self._series = {}, {}

    def unknown(self):
        self.size += 1
        return Form(self, {self.size - 1: Fraction(1)})

    def add(self, equation, form, factor=1, distance=0):
        """Add form·factor·e^(−distance) to the equation of an unknown."""
        (row,) = equation.weights
        self.terms += [
            Term(row, j, weight * factor, Fraction(distance)) for j, weight in form.weights.items()
        ]

    def define(self, terms):
        """A new unknown that equals the sum of these (form, factor, distance)."""
        total = self.unknown()
        self.add(total, total, -1)
        for term in terms:
            self.add(total, *term)
        return total

    @cached_property
    def distances(self):
        return sorted({term.distance for term in self.terms})

    @cached_property
    def factors(self):
        return self._factors(math.inf, _value)

    @cached_property
    def solution(self):
        return self.factors.solve(self._right_side())

    def enclosures(self, form):
        """The form's value, and then other ways to compute it, which may give narrower intervals."""
        yield form.at(self.solution)
        if len(self.distances) == 1 or not self._is_zero(form, 0):
            return
        levels = range(len(self.distances))
        level = bisect_left(levels, True, key=lambda k: not self._is_zero(form, k)) - 1
        for cut in sorted({self.distances[level], 0}, reverse=True):
            total = 0
            for exponent, coefficients, remainder in self._orders(cut):
                total = form.at(coefficients) * exp(-exponent) + total
                yield total + form.at(remainder)

    def _right_side(self):
        return [1] + [0] * (self.size - 1)

    def _factors(self, cut, value):
        rows = [defaultdict(int) for _ in range(self.size)]
        for term in self.terms:
            if term.distance <= cut:
                rows[term.row][term.column] += value(term)
        return Factors(rows)

    def _is_zero(self, form, level):
        """Whether the form is exactly 0 once the terms past that one of the distances are dropped."""
        if level not in self._ties:
            self._ties[level] = self._factors(self.distances[level], _residue).solve(self._right_side())
        return not form.at(self._ties[level])

    def _orders(self, cut):
        """The series at this cut, computed only as far as it is read."""
        known, more = self._series.setdefault(cut, ([], self._expand(cut)))
        for order in chain(known.copy(), more):
            if not known or order[0] > known[-1][0]:
                known.append(order)
            yield order

    def _expand(self, cut):
        """z = Σ zₑ e^(−e), where near·zₑ = −Σ far_d·z_(e−d): each e, its zₑ, and what is left of z."""
        near, far = self._factors(cut, _value), [term for term in self.terms if term.distance > cut]
        pending = {Fraction(0): dict(enumerate(self._right_side()))}
        for _ in range(MOST_ORDERS):
            exponent = min(pending, default=None)
            if exponent is None:
                return
            right = pending.pop(exponent)
            z = near.solve(right.get(i, 0) for i in range(self.size))
            for row, column, factor, distance in far:
                if z[column]:
                    later = pending.setdefault(exponent + distance, defaultdict(int))
                    later[row] -= factor * z[column]
            pending = {e: right for e, right in pending.items() if any(right.values())}
            rest = [0] * self.size
            for e, right in pending.items():
                for row, value in right.items():
                    rest[row] += exp(-e) * value
            yield exponent, z, self.factors.solve(rest)


def _value(term):
    return exp(-term.distance) * term.factor if term.distance else term.factor


def _residue(term):
    return Real(real(_value(term)).residue, math.nan)


@total_ordering
class Form:
    """A rational combination of a system's unknowns. It compares as the number that it is."""

    def __init__(self, system, weights):
        self.system, self.weights = system, {j: weight for j, weight in weights.items() if weight}

    def at(self, z):
        return sum(z[j] * weight for j, weight in self.weights.items() if z[j])

    @property
    def value(self):
        return self.at(self.system.solution)

    def sign(self):
        return self._decide(sign)

    def is_near(self, centre, radius):
        """Whether |form − centre| ≤ radius."""
        return self._decide(lambda value: centre - radius <= value <= centre + radius)

    def _decide(self, question):
        for value in self.system.enclosures(self):
            with suppress(NeedsDigits):
                return question(value)
        raise NeedsDigits

    def __add__(self, other):
        other = other if isinstance(other, Form) else self.system.one * other
        both = self.weights | other.weights
        return Form(self.system, {j: self.weights.get(j, 0) + other.weights.get(j, 0) for j in both})

    def __mul__(self, factor):
        return Form(self.system, {j: weight * factor for j, weight in self.weights.items()})

    def __truediv__(self, divisor):
        return self * (1 / Fraction(divisor))

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other

    def __eq__(self, other):
        return not (self - other).value

    def __lt__(self, other):
        return (self - other).sign() < 0

    __radd__, __rmul__ = __add__, __mul__
