"""Kc under the Gaussian kernel to 25 digits, for millions of entries. Balls would take a minute over them.

A number is the sum of two floats, of which the second is what the first had to round away (Dekker).
"""

from functools import cache
from math import factorial
from typing import Any, NamedTuple

import numpy as np
from flint import arb

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.numbers import TINY, as_ball, as_floats
from svmviz.solver.tiles import tiles_of

FAR, BEYOND = 64, 2e-28  # an exponent, and a bound on the kernel's values from there on
STEPS = 1024  # of the table of exponentials, for each unit
ERROR = 1e-25  # relative, of a kernel value. The series below leaves under 2e-26, and all else under 1e-28
ROUNDING = 2.0**-100  # of a coordinate
ROWS_AT_ONCE = 16


class Doubles(NamedTuple):
    """An array of numbers high + low. Each operation is off by under 2⁻¹⁰² of its operands' size."""

    high: Array
    low: Array

    @classmethod
    def of(cls, balls: Array) -> "Doubles":
        high = as_floats(balls)
        return cls(high, as_floats(balls - as_ball(high)))

    def at(self, index: Any) -> "Doubles":
        return Doubles(self.high[index], self.low[index])

    def plus(self, other: "Doubles") -> "Doubles":
        high, low = _exact_sum(self.high, other.high)
        return _exact_sum(high, low + self.low + other.low)

    def times(self, other: "Doubles") -> "Doubles":
        (a, b), (c, d), high = _halves(self.high), _halves(other.high), self.high * other.high
        low = a * c - high + a * d + b * c + b * d
        return Doubles(high, low + (self.high * other.low + self.low * other.high))

    def row_sums(self) -> "Doubles":
        """By halves."""
        while (count := self.high.shape[1]) > 1:
            even = Doubles(*(np.pad(part, ((0, 0), (0, count % 2))) for part in self))
            self = even.at(np.s_[:, ::2]).plus(even.at(np.s_[:, 1::2]))
        return Doubles(self.high.sum(axis=1), self.low.sum(axis=1))


def gaussian_sums(U: Array, c: Array, rows: Array, deadline: Deadline) -> Array:
    """Balls around Σⱼ exp(−‖uᵢ − uⱼ‖²) cⱼ for these rows i. U and c are narrow balls, at over 110 bits."""
    points, weights, sums = Doubles.of(U), Doubles.of(c), np.empty(len(c), dtype=object)
    size, support = float(abs(points.high).max()), np.flatnonzero(weights.high)
    error, far_error = gaussian_error(points), BEYOND * float(abs(weights.high).sum()) + TINY
    others, reach = points.high[support], FAR**0.5 + 1e-15 * size
    for tile in tiles_of(points.high, rows, ROWS_AT_ONCE, np.random.default_rng(0)):
        deadline.check()
        beyond = np.maximum(points.high[tile].min(axis=0) - others, others - points.high[tile].max(axis=0))
        near = support[np.linalg.norm(beyond.clip(0), axis=1) < reach]
        K = gaussian_gram(points.at(tile), points.at(near))
        high, low = K.times(weights.at(near)).row_sums()
        radii = error * (K.high @ abs(weights.high[near])) + far_error
        sums[tile] = [arb(x, radius) + y for x, y, radius in np.column_stack([high, low, radii]).tolist()]
    return sums[rows]


def gaussian_gram(U: Doubles, V: Doubles) -> Doubles:
    """exp(−‖uᵢ − vⱼ‖²)."""
    return _decay(_squared_distances(U, V))


def gaussian_error(points: Doubles) -> float:
    """The relative error of `gaussian_gram` among these points. Each entry may be off by BEYOND besides."""
    return ERROR + 8 * FAR**0.5 * ROUNDING * float(abs(points.high).max())


def _squared_distances(U: Doubles, V: Doubles) -> Doubles:
    steps = [
        U.at(np.s_[:, k, None]).plus(Doubles(-V.high[:, k], -V.low[:, k])) for k in range(U.high.shape[1])
    ]
    squares = [step.times(step) for step in steps]
    return squares[0] if len(squares) == 1 else squares[0].plus(squares[1])


def _decay(t: Doubles) -> Doubles:
    """exp(−t) = exp(−k/STEPS)·exp(s), where s is so small that floats will do from s³ on."""
    is_near = t.high < FAR
    high = np.where(is_near, t.high, FAR)
    k = np.rint(high * STEPS)
    s = _exact_sum(k / STEPS - high, -t.low * is_near)
    square = s.times(s)
    tail = square.high * s.high * np.polyval([1 / factorial(power) for power in range(7, 2, -1)], s.high)
    series = _exact_sum(np.ones(1), s.high).plus(Doubles(square.high / 2, square.low / 2 + s.low + tail))
    return _table().at(k.astype(int)).times(series)


@cache
def _table() -> Doubles:
    """exp(−k/STEPS), up to FAR."""
    whole = Doubles.of(np.array([[arb(-k).exp()] for k in range(FAR + 1)]))
    parts = Doubles.of(np.array([arb(-k / STEPS).exp() for k in range(STEPS)]))
    return Doubles(*(part.ravel() for part in whole.times(parts)))


def _exact_sum(a: Array, b: Array) -> Doubles:
    """a + b, and what rounding takes from it (Knuth)."""
    total = a + b
    of_b = total - a
    return Doubles(total, (a - (total - of_b)) + (b - of_b))


def _halves(a: Array) -> tuple[Array, Array]:
    """Two floats of 26 bits that add up to a, so that their products are exact (Veltkamp)."""
    scaled = a * (2.0**27 + 1)
    high = scaled - (scaled - a)
    return high, a - high
