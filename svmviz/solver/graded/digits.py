"""Matrices of some 200 bits, in digits so short that float64 multiplies whole matrices of them exactly."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from flint import arb

from svmviz.model.kernels import Array
from svmviz.solver.numbers import as_floats

BITS, PLACES = 21, 10
BASE = 2.0**BITS
FLOAT_PLACES = 4  # hold a float64, also beside a row whose first digit is small
CARRY_PLACES = 1  # a sum of products overflows into this many


class Digits(NamedTuple):
    """Row i is 2^exponents[i] · Σₚ digits[p, i] / BASE^(p + 1), where no digit is much beyond ±BASE/2."""

    digits: Array
    exponents: Array

    @classmethod
    def of(cls, values: Array) -> "Digits":
        """From balls, which need BITS·PLACES bits."""
        exponents = _exponents(as_floats(values))
        rest, digits = values * np.array([arb(2) ** -e for e in exponents.tolist()])[:, None], []
        for _ in range(PLACES):
            rest = rest * BASE
            digits.append(np.rint(as_floats(rest)))
            rest = rest - digits[-1]
        return cls(np.array(digits, dtype=np.float32), exponents)

    @property
    def floats(self) -> Array:
        total = np.zeros(self.digits.shape[1:])
        for digit in self.digits[::-1]:
            total = (total + digit) / BASE
        return np.ldexp(total, self.exponents[:, None])

    def rows(self, which: Array) -> "Digits":
        return Digits(self.digits[:, which], self.exponents[which])

    def times(self, other: "Digits") -> "Digits":
        """The product, entry by entry."""

        def products(place: int) -> Array:
            return np.einsum("kij,kij->ij", self.digits[: place + 1], other.digits[place::-1], dtype=float)

        return _carried(products, self.exponents + other.exponents)

    def turned(self, U: Array) -> "Digits":
        """With U, of under 2,000 rows, applied to the first rows. U is rounded, but the product is not."""
        digits, rest = self.digits[:, : len(U)].astype(float), np.ldexp(U, self.exponents[: len(U)])
        rest, digits_of_U = np.ldexp(rest, -(exponents := _exponents(rest))[:, None]), []
        for _ in range(FLOAT_PLACES):
            digits_of_U.append(np.rint(rest * BASE))
            rest = rest * BASE - digits_of_U[-1]

        def products(place: int) -> Array:
            return np.asarray(sum(map(np.matmul, digits_of_U, digits[place::-1])))

        first, others = _carried(products, exponents), self.rows(np.arange(len(U), len(self.exponents)))
        return Digits(np.hstack([first.digits, others.digits]), np.r_[first.exponents, others.exponents])


def _exponents(values: Array) -> Array:
    """For each row, the e that brings all of it below ½ when divided by 2ᵉ."""
    return np.frexp(abs(values).max(axis=1))[1] + 1


def _carried(products: Callable[[int], Array], exponents: Array) -> Digits:
    """Long multiplication. `products(p)` sums those of all two digits whose places add up to p."""
    carry, places = np.zeros(1), []
    for place in reversed(range(-1 - CARRY_PLACES, PLACES)):
        total = products(place) + carry if place >= 0 else carry
        carry = np.rint(total / BASE)
        places.append((total - carry * BASE).astype(np.float32))
    # What has cancelled leaves leading zeros, and each row sheds its own.
    digits = np.array(places[::-1])
    zeros = digits.any(axis=2).argmax(axis=0)
    shifted = np.zeros_like(digits[:PLACES])
    for row, count in enumerate(zeros.tolist()):
        shifted[: len(digits) - count, row] = digits[count : count + PLACES, row]
    return Digits(shifted, exponents + BITS * (CARRY_PLACES - zeros))
