"""The sign of f = Σ βⱼ exp(−eⱼ) + b, where the sum itself underflows.

With P the sum of the positive terms and N that of the negative ones, log P − log N has the sign of f, and
is nearly linear across f = 0. The constant b is one more term, whose exponent is 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from flint import arb

from svmviz.model.kernels import Array

FLOOR = -300.0  # below this log a factor counts as 0: the product of two such would be subnormal
SAFE = -250.0  # a sum whose log is above this has lost nothing to FLOOR
UNSEEN = 40.0  # a term whose log is this far below another's is lost in its rounding
TIE = 2e-14  # a relative difference between two logs that is only rounding
TILE = 32  # grid lines along a side of the part of a grid that shares one list of terms
NO_TERMS = -1e100  # the log of an empty sum, kept finite so that it can be interpolated


@dataclass(frozen=True, eq=False)
class Terms:
    """The signs of β₁, …, βₘ and b, and the logs of their sizes as shares of the largest."""

    signs: Array
    logs: Array

    @classmethod
    def of_floats(cls, values: Array) -> "Terms":
        with np.errstate(divide="ignore"):
            return cls(np.sign(values), np.log(abs(values) / (abs(values).max() or 1)))

    @classmethod
    def of_balls(cls, values: Sequence[Any]) -> "Terms":
        """A ball that holds 0 counts as 0."""
        balls = [arb(x) for x in values]
        signs = np.array([int(x > 0) - int(x < 0) for x in balls])
        logs = np.array([NO_TERMS if x.contains(0) else float(abs(x).log()) for x in balls])
        return cls(signs, logs - logs.max())

    def log_ratio(self, exponents: Array) -> Array:
        """log P − log N, for each row of exponents eⱼ."""
        logs = self.logs - _with_constant(exponents)
        return _difference(*(_log_sum(logs.T[self.signs == side]) for side in (1, -1)))

    def log_ratio_grid(self, across: Array, up: Array) -> Array:
        """[k, i] ↦ log P − log N, where eⱼ = across[i, j] + up[k, j]."""
        A, B = -_with_constant(across), self.logs - _with_constant(up)
        sides = (self.signs == 1, self.signs == -1)
        return _difference(*(_log_sum_grid(A[:, side], B[:, side]) for side in sides))


def _with_constant(exponents: Array) -> Array:
    return np.column_stack([exponents, np.zeros(len(exponents))])


def _difference(log_P: Array, log_N: Array) -> Array:
    """Symmetry can make f vanish on a whole region, where rounding must not give it a sign."""
    difference = log_P - log_N
    return np.where(abs(difference) > TIE * (1 + abs(np.maximum(log_P, log_N))), difference, 0.0)


def _log_sum(logs: Array) -> Array:
    """log Σ exp, along the first axis."""
    if not len(logs):
        return np.full(logs.shape[1:], NO_TERMS)
    largest = logs.max(axis=0)
    return largest + np.log(np.exp(np.maximum(logs - largest, FLOOR)).sum(axis=0))


def _log_sum_grid(A: Array, B: Array) -> Array:
    """[k, i] ↦ log Σⱼ exp(A[i, j] + B[k, j]): one matrix product, mended on the tiles where it underflows."""
    if not A.shape[1]:
        return np.full((len(B), len(A)), NO_TERMS)
    logs = np.log(np.exp(np.maximum(B, FLOOR)) @ np.exp(np.maximum(A, FLOOR)).T)
    rows, columns = (np.arange(0, len(lines), TILE) for lines in (B, A))
    lowest = np.minimum.reduceat(np.minimum.reduceat(logs, columns, axis=1), rows)
    if not (underflows := lowest < SAFE).any():
        return logs
    across, up = _strips(A), _strips(B)
    for k, i in np.argwhere(underflows).tolist():
        logs[k * TILE : (k + 1) * TILE, i * TILE : (i + 1) * TILE] = _log_sum_on_tile(across[i], up[k])
    return logs


class _Strip(NamedTuple):
    """One axis's part of each term's log, along one side of a tile: [j, line], and its range for each j."""

    logs: Array
    least: Array
    most: Array


def _strips(logs: Array) -> list[_Strip]:
    parts = (logs[start : start + TILE] for start in range(0, len(logs), TILE))
    return [_Strip(part.T, part.min(axis=0), part.max(axis=0)) for part in parts]


def _log_sum_on_tile(across: _Strip, up: _Strip) -> Array:
    """Where sums are so small the kernel is narrow, so few terms count on a tile.

    The leader is the term whose least value is greatest. Another counts only if it comes near the leader
    somewhere. The ranges rule out most, and the rest are compared with it line by line.
    """
    least = across.least + up.least
    leader = least.argmax()
    near = np.flatnonzero(across.most + up.most >= least[leader] - UNSEEN)
    A, B = across.logs[near], up.logs[near]
    counts = (A - across.logs[leader]).max(axis=1) + (B - up.logs[leader]).max(axis=1) >= -UNSEEN
    terms = B[counts, :, None] + A[counts, None, :]
    return terms[0] if len(terms) == 1 else _log_sum(terms)
