"""Exact real numbers such as √2, which is where two curves with rational coefficients may meet.

A number is a polynomial in a root θ of an irreducible polynomial. It is 0 only if that polynomial is, and any
other sign shows once θ is known closely enough. So every comparison is decided, and none needs a tolerance.
"""

import copyreg
from dataclasses import dataclass
from functools import total_ordering
from typing import Any

from flint import fmpq, fmpq_mat, fmpq_poly

from svmviz.solver.numbers import precision, rational

Exact = Any  # a whole number, one of FLINT's rationals, or an Irrational

FLOAT_BITS = 64  # a little more than a float holds
HALVINGS = 16  # of a root's interval, between two looks at it

copyreg.pickle(fmpq_poly, lambda p: (fmpq_poly, (p.coeffs(),)))  # answers are kept between frames


@dataclass(eq=False)
class Root:
    """The only root θ of an irreducible polynomial between `low` and `high`."""

    polynomial: fmpq_poly
    low: fmpq
    high: fmpq

    def narrow(self) -> None:
        """Shrink the interval by bisection."""
        low, high = self.low, self.high
        rises = self.polynomial(high) > 0
        for _ in range(HALVINGS):
            middle = (low + high) / 2
            low, high = (low, middle) if (self.polynomial(middle) > 0) == rises else (middle, high)
        self.low, self.high = low, high

    def into(self, polynomial: fmpq_poly) -> Exact:
        """The value of that polynomial at θ."""
        remainder = polynomial % self.polynomial
        return Irrational(remainder, self) if remainder.degree() > 0 else remainder[0]


@total_ordering
@dataclass(frozen=True, eq=False)
class Irrational:
    """The number polynomial(θ). Arithmetic needs both numbers to share their θ; comparing does not."""

    polynomial: fmpq_poly
    root: Root

    def __add__(self, other: Exact) -> Exact:
        return self.root.into(self.polynomial + self._in_theta(other))

    def __mul__(self, other: Exact) -> Exact:
        return self.root.into(self.polynomial * self._in_theta(other))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Exact:
        return self * -1

    def __sub__(self, other: Exact) -> Exact:
        return self + -other

    def __rsub__(self, other: Exact) -> Exact:
        return -self + other

    def __truediv__(self, other: Exact) -> Exact:
        return self * (fmpq(1) / other)

    def __rtruediv__(self, other: Exact) -> Exact:
        """By Euclid's algorithm: s·p + t·m = 1 and m(θ) = 0, so s(θ) is 1/p(θ)."""
        _, inverse, _ = self.polynomial.xgcd(self.root.polynomial)
        return self.root.into(inverse) * other

    def __eq__(self, other: Exact) -> bool:
        return isinstance(other, Irrational) and self._identity() == other._identity()

    def __lt__(self, other: Exact) -> bool:
        if self == other:
            return False
        while True:
            (low, high), (other_low, other_high) = interval(self), interval(other)
            if high < other_low or other_high < low:
                return bool(high < other_low)
            self.root.narrow()
            if isinstance(other, Irrational):
                other.root.narrow()

    def __float__(self) -> float:
        while True:
            low, high = interval(self)
            if (high - low) * 2**FLOAT_BITS <= abs(low):
                return float(low)
            self.root.narrow()

    def minimal_polynomial(self) -> fmpq_poly:
        """The monic polynomial of least degree that has this number as a root."""
        modulus, n = self.root.polynomial, self.root.polynomial.degree()
        products = [self.polynomial.left_shift(k) % modulus for k in range(n)]
        return fmpq_mat([[product[k] for k in range(n)] for product in products]).minpoly()

    def _identity(self) -> tuple[fmpq_poly, int]:
        """The minimal polynomial, and which of its roots this is."""
        polynomial = self.minimal_polynomial()
        roots = _isolated(polynomial)
        while True:
            low, high = interval(self)
            near = [k for k, root in enumerate(roots) if root.low <= high and low <= root.high]
            if len(near) == 1:
                return polynomial, near[0]
            for root in (self.root, *roots):
                root.narrow()

    def _in_theta(self, other: Exact) -> fmpq_poly:
        if not isinstance(other, Irrational):
            return fmpq_poly([other])
        assert other.root is self.root
        return other.polynomial


def real_roots(polynomial: fmpq_poly) -> list[Exact]:
    """Its distinct real roots."""
    roots: list[Exact] = []
    for factor, _ in polynomial.factor()[1]:
        if factor.degree() == 1:
            roots.append(-factor[0] / factor[1])
        else:
            roots += [Irrational(fmpq_poly([0, 1]), root) for root in _isolated(factor)]
    return roots


def interval(x: Exact) -> tuple[fmpq, fmpq]:
    """Two rationals that x lies between, by Horner's rule on the interval of its θ."""
    if not isinstance(x, Irrational):
        return x, x
    low = high = fmpq(0)
    for coefficient in reversed(x.polynomial.coeffs()):
        products = [value * theta for value in (low, high) for theta in (x.root.low, x.root.high)]
        low, high = min(products) + coefficient, max(products) + coefficient
    return low, high


def is_below(x: Exact, y: Exact) -> bool:
    """x < y, where either may be one of the floats ±∞."""
    if isinstance(x, float) or isinstance(y, float):
        return (x if isinstance(x, float) else 0) < (y if isinstance(y, float) else 0)
    return bool(x < y)


def between(smaller: Exact, larger: Exact) -> fmpq:
    """A rational strictly between two different numbers."""
    assert smaller < larger  # deciding that has parted their intervals
    return (interval(smaller)[1] + interval(larger)[0]) / fmpq(2)


def _isolated(irreducible: fmpq_poly) -> list[Root]:
    """Its real roots, rising. FLINT proves that each of its balls holds exactly one root."""
    with precision(FLOAT_BITS):
        balls = [root.real for root, _ in irreducible.complex_roots() if root.imag.is_zero()]
        discs = sorted((rational(ball), rational(ball.rad())) for ball in balls)
    return [Root(irreducible, centre - radius, centre + radius) for centre, radius in discs]
