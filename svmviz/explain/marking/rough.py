"""Numbers that are known only to some digits, as a student's rounded answers are."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.text import Number, number, to_float

FLOAT_NOISE = Fraction(1, 10**14)  # the last digits of a number that a program printed mean nothing
SOLVER_NOISE = Fraction(1, 10**9)  # an irrational optimum is in floats, and is trusted this far


@dataclass(frozen=True)
class Rough:
    """Any number within `rounding` + `noise` of `value`. The first is hers, and the second float64's."""

    value: Fraction
    rounding: Fraction = Fraction(0)
    noise: Fraction = Fraction(0)

    @classmethod
    def of(cls, x: Number, size: Number = 0) -> "Rough":
        """A computed number. A float is in doubt by a share of itself, or of the `size` of its fellows."""
        if not isinstance(x, float):
            return cls(Fraction(x))
        return cls(Fraction(x), noise=SOLVER_NOISE * Fraction(max(abs(x), size)))

    @property
    def low(self) -> Fraction:
        return self.value - self.rounding - self.noise

    @property
    def high(self) -> Fraction:
        return self.value + self.rounding + self.noise

    @property
    def sign(self) -> int:
        """+1 or −1 where the sign is sure, and 0 where the number may be 0."""
        return (self.low > 0) - (self.high < 0)

    @property
    def unrounded(self) -> "Rough":
        """The number taken at its word."""
        return Rough(self.value, noise=self.noise)

    @property
    def printed(self) -> Number:
        """A fraction if it is exact, and else a float, so that it is shown as a decimal."""
        return to_float(self.value) if self.rounding or self.noise else self.value

    def __add__(self, other: "Rough") -> "Rough":
        return Rough(self.value + other.value, self.rounding + other.rounding, self.noise + other.noise)

    def __sub__(self, other: "Rough") -> "Rough":
        return self + other * -1

    def __mul__(self, factor: Fraction | int) -> "Rough":
        size = abs(Fraction(factor))
        return Rough(self.value * factor, self.rounding * size, self.noise * size)

    def __str__(self) -> str:
        return number(self.printed)

    def may_be(self, other: "Rough") -> bool:
        return not (self - other).sign

    def may_lie_in(self, ends: tuple[Number | None, Number | None], size: Number = 0) -> bool:
        """Whether it may be between two computed numbers, of which None is infinite."""
        low, high = (None if end is None or abs(end) == math.inf else Rough.of(end, size) for end in ends)
        return (low is None or self.high >= low.low) and (high is None or self.low <= high.high)


ZERO = Rough(Fraction(0))


def rounding_of(written: str) -> Fraction:
    """Half a unit in a decimal's last place: 0.33 stands for 0.325 to 0.335. A whole number is exact."""
    digits = Decimal(written)
    place = int(digits.as_tuple().exponent)
    if place >= 0 and not re.search(r"\.\d", written):
        return Fraction(0)
    return max(Fraction(10) ** place / 2, FLOAT_NOISE * abs(Fraction(digits)))


def computed(values: Sequence[Number] | Array) -> list[Rough]:
    """The parts of a computed vector, whose floats all share the doubt of the largest."""
    size = np.abs(np.array(values)).max(initial=0)
    return [Rough.of(x, size) for x in values]


def product(matrix: Array, vector: Sequence[Rough]) -> list[Rough]:
    """matrix · vector. The matrix holds Fractions, or else floats."""
    columns = np.array([[x.value, x.rounding, x.noise] for x in vector], dtype=matrix.dtype)
    values, doubts = matrix @ columns[:, 0], abs(matrix) @ abs(columns)
    share = 0 if matrix.dtype == object else SOLVER_NOISE
    return [
        Rough(Fraction(value), Fraction(rounding), Fraction(noise) + share * Fraction(size))
        for value, (size, rounding, noise) in zip(values, doubts, strict=True)
    ]
