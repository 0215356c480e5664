"""Kc in n log n steps, in floats or in balls.

For the points xⱼ that lie below and to the left of xᵢ, Kᵢⱼ = eⱼ/eᵢ with e = exp(γ(x₁ + x₂)). So their part of
(Kc)ᵢ is a plain sum of cⱼeⱼ over that quadrant, and the other three quadrants differ only in their signs.
To sum over a quadrant, halve the points again and again along the first axis. Each right half then gets a
running sum, up the second axis, of the left half beside it.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.columns import RUN

LARGEST_EXPONENT = 500  # of e in floats, which leaves room for the c beside it
SIGNS = tuple(product((1, -1), repeat=2))


class Halving(NamedTuple):
    """The left halves of one size, and where each point of a right half finds its sum among theirs."""

    lefts: Array  # [half, k] is the k-th lowest point of that half, or −1 for none
    places: Array  # in the flattened running sums, or −1 for none


class Quadrants:
    """For the points X, whose γX is given as `exponents` in the number type that is wanted."""

    def __init__(self, X: Array, exponents: Array) -> None:
        first, second = (np.argsort(np.argsort(X[:, axis], kind="stable")) for axis in (0, -1))
        last = len(X) - 1
        self.quadrants = [
            (
                np.exp(exponents @ np.array(signs[: X.shape[1]], dtype=exponents.dtype)),
                _halvings(first if signs[0] > 0 else last - first, second if signs[1] > 0 else last - second),
            )
            for signs in SIGNS
        ]

    def times(self, c: Array) -> Array:
        """Kc."""
        return sum((_sums_below(c * e, halvings) / e for e, halvings in self.quadrants), c)

    @staticmethod
    def roundings(n: int) -> int:
        """The most that any one term goes through, apart from those of the exponents."""
        return RUN + n // RUN + n.bit_length() + 16


def _halvings(first: Array, second: Array) -> list[Halving]:
    """For points with these ranks along the two axes."""
    n, halvings = len(first), []
    upwards = np.argsort(second)
    for level in range((n - 1).bit_length()):
        size = 2**level
        pair, is_right = np.divmod(first >> level, 2)
        order = upwards[np.argsort(pair[upwards].astype(np.int16), kind="stable")]
        is_left = is_right[order] == 0
        lefts, places = np.full((pair.max() + 1, size), -1), np.empty(n, dtype=int)
        lefts.flat[: is_left.sum()] = order[is_left]
        passed = is_left.cumsum()
        places[order] = np.where(~is_left & (passed > size * pair[order]), passed - 1, -1)
        halvings.append(Halving(lefts, places))
    return halvings


def _sums_below(terms: Array, halvings: list[Halving]) -> Array:
    """For each point, the sum of the terms of those that are before it on both axes."""
    total, nothing = np.zeros_like(terms), np.zeros_like(terms[:1])
    terms = np.concatenate([terms, nothing])
    for lefts, places in halvings:
        sums = terms[lefts].reshape(len(lefts), -1, min(RUN, lefts.shape[1])).cumsum(axis=2)
        sums[:, 1:] += sums[:, :-1, -1:].cumsum(axis=1)
        total += np.concatenate([sums.ravel(), nothing])[places]
    return total
