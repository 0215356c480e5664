"""Exact arithmetic on columns of numbers q√r, where the rationals q share one whole number r."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt
from typing import Any

import numpy as np
from flint import arb, fmpq
from numpy.typing import NDArray

from svmviz.model.exact import decimal

_SMALL_SQUARES = [p * p for p in (2, 3, 5, 7, 11, 13)]  # taken out of a root, so that √8 is 2√2


class NotExact(ArithmeticError):
    """The result is not a column of this kind, or is undefined somewhere."""


@dataclass(frozen=True, eq=False)
class Surd:
    """The numbers rational·√radicand. A constant is a column of length 1. The radicand is 1 or no square."""

    rational: NDArray  # of FLINT's fmpq
    radicand: int = 1

    @staticmethod
    def constant(x: Fraction | int) -> "Surd":
        return Surd(np.array([fmpq(x.numerator, x.denominator)], dtype=object))

    @staticmethod
    def root(x: Fraction) -> "Surd":
        """√x, as √(pq)/q for x = p/q ≥ 0."""
        outside, inside = 1, x.numerator * x.denominator
        if isqrt(inside) ** 2 == inside:
            outside, inside = isqrt(inside), 1
        for square in _SMALL_SQUARES:
            while inside % square == 0:
                outside, inside = outside * isqrt(square), inside // square
        return Surd(Surd.constant(Fraction(outside, x.denominator)).rational, inside)

    @property
    def is_zero(self) -> bool:
        return not any(self.rational)

    def as_fraction(self) -> Fraction:
        """The one rational value that the whole column has."""
        if not len(self.rational) or (self.rational != self.rational[0]).any():
            raise NotExact
        return _fraction(self.over(1)[0])

    def scaled(self, factors: Any) -> "Surd":
        return Surd(self.rational * factors, self.radicand)

    def spread(self, n: int) -> "Surd":
        """A constant as a column of n."""
        return Surd(np.broadcast_to(self.rational, n).copy(), 1 if self.is_zero else self.radicand)

    def balls(self) -> NDArray:
        """The numbers as balls, at the working precision."""
        balls = np.frompyfunc(arb, 1, 1)(self.rational)
        return balls if self.radicand == 1 else balls * arb(self.radicand).sqrt()

    def over(self, radicand: int) -> NDArray:
        """The rationals that give the same numbers with another root."""
        if radicand == self.radicand or self.is_zero:
            return self.rational
        ratio = Surd.root(Fraction(self.radicand, radicand))
        if ratio.radicand != 1:
            raise NotExact
        return self.rational * ratio.rational

    def combined(self, other: "Surd", operation: Callable[[NDArray, NDArray], NDArray]) -> "Surd":
        """A sum, difference, minimum or maximum: an operation that a common factor passes through."""
        radicand = other.radicand if self.is_zero else self.radicand
        return Surd(operation(self.over(radicand), other.over(radicand)), radicand)

    def __neg__(self) -> "Surd":
        return Surd(-self.rational, self.radicand)

    def __abs__(self) -> "Surd":
        return Surd(abs(self.rational), self.radicand)

    def __mul__(self, other: "Surd") -> "Surd":
        product = self.rational * other.rational
        if 1 in (self.radicand, other.radicand):
            return Surd(product, self.radicand * other.radicand)
        return Surd.root(Fraction(self.radicand * other.radicand)).scaled(product)

    def __truediv__(self, other: "Surd") -> "Surd":
        if not all(other.rational):
            raise NotExact
        return self * Surd(1 / (other.rational * other.radicand), other.radicand)

    def __pow__(self, exponent: "Surd") -> "Surd":
        p, q = exponent.as_fraction().as_integer_ratio()
        if q > 2:
            raise NotExact
        base = self.sqrt() if q == 2 else self
        if p < 0:
            base, p = Surd.constant(1) / base, -p
        powers = base.rational**p
        if base.radicand == 1:
            return Surd(powers)
        return Surd(powers * base.radicand ** (p // 2), base.radicand if p % 2 else 1)

    def sqrt(self) -> "Surd":
        values = self.over(1)
        if (values < 0).any():
            raise NotExact
        radicand = Surd.root(_fraction(next((x for x in values if x), fmpq(1)))).radicand
        return Surd(np.array([_rational_root(x / radicand) for x in values], dtype=object), radicand)


def rationals(points: Sequence[Sequence[float]]) -> NDArray:
    """The exact coordinates, in fmpq."""
    return np.array([[fmpq(*decimal(x).as_integer_ratio()) for x in point] for point in points], dtype=object)


def _fraction(x: Any) -> Fraction:
    return Fraction(int(x.p), int(x.q))


def _rational_root(x: Any) -> Any:
    root = fmpq(x.p.isqrt(), x.q.isqrt())
    if root * root != x:
        raise NotExact
    return root
