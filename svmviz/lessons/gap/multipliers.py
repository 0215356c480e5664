"""Moving α by hand inside the dual's feasible set: 0 ≤ α ≤ cap, Σ αᵢyᵢ = 0 with the offset, and Σα ≥ ν."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmviz.lessons.gap.programs import NOISE, Programs
from svmviz.model.kernels import Array
from svmviz.solver.decision import Polynomial


def start(programs: Programs) -> Array:
    """α = 0, or in the ν form the least α, spread evenly."""
    groups = programs.groups
    return np.sum([members * programs.nu / len(groups) / max(members.sum(), 1) for members in groups], axis=0)


def feasible(programs: Programs, wish: Sequence[float] | Array) -> Array:
    """The wished α if it is feasible, else one like it. A wish for another scene's points is ignored."""
    alpha = np.array(wish, dtype=float) if len(wish) == len(programs.y) else start(programs)
    alpha = alpha.clip(0, programs.cap)
    total = min(alpha[members].sum() for members in programs.groups)
    return _balanced(programs, alpha, max(total, programs.nu / len(programs.groups)))


def reach(programs: Programs, alpha: Array, i: int) -> tuple[float, float]:
    """The values that αᵢ may take while the rest of its class stays as it is."""
    groups = programs.groups
    rest = next(alpha[members].sum() for members in groups if members[i]) - alpha[i]
    fewest = min(int(members.sum()) for members in groups)
    low, high = programs.nu / len(groups) - rest, (fewest * programs.cap if fewest else 0) - rest
    return float(np.clip(low, 0, alpha[i])), float(np.clip(high, alpha[i], programs.cap))


def with_value(programs: Programs, alpha: Array, i: int, value: float) -> Array:
    """α with αᵢ as near the value as it may be, and the other class scaled to balance it."""
    moved = alpha.copy()
    moved[i] = np.clip(value, *reach(programs, alpha, i))
    return _balanced(programs, moved, next(moved[members].sum() for members in programs.groups if members[i]))


def _balanced(programs: Programs, alpha: Array, total: float) -> Array:
    """α with this total in each group."""
    for members in programs.groups:
        alpha[members] = _scaled(alpha[members], total, programs.cap)
    alpha[alpha >= programs.cap * (1 - NOISE)] = programs.cap
    alpha[alpha <= NOISE * alpha.max()] = 0
    return alpha


def _scaled(part: Array, total: float, cap: float) -> Array:
    """The part in proportion up to the cap. What is then left over goes evenly to its zeros."""
    if not part.size or math.isclose(part.sum(), total, rel_tol=1e-14):
        return part
    wanted = total * part / part.sum() if part.any() else np.full(len(part), total / len(part))
    full = wanted > cap
    if full.any():
        wanted[full], wanted[~full] = cap, _scaled(part[~full], total - cap * full.sum(), cap)
    return wanted


@dataclass(frozen=True)
class Polygon:
    """The feasible set of three points with the offset.

    Two points share a class, and their α are the coordinates. The lone point's α is their sum, which lies
    between `low` and the cap.
    """

    programs: Programs
    pair: tuple[int, int]
    lone: int

    @classmethod
    def of(cls, programs: Programs) -> "Polygon | None":
        y = programs.y
        if len(y) != 3 or abs(y.sum()) != 1 or not programs.offset:
            return None
        j, k = np.flatnonzero(y == y.sum()).tolist()
        return cls(programs, (j, k), 3 - j - k)

    @property
    def low(self) -> float:
        return self.programs.nu / 2

    def corners(self, high: float) -> Array:
        """The closed outline, cut off where the sum is `high`."""
        return np.array([(self.low, 0), (high, 0), (0, high), (0, self.low), (self.low, 0)])

    def nearest(self, first: float, second: float) -> Array:
        """The feasible α nearest to these coordinates."""
        total = float(np.clip(max(first, 0) + max(second, 0), self.low, self.programs.cap))
        is_free = total == max(first, 0) + max(second, 0)
        first = max(first, 0) if is_free else float(np.clip((first - second + total) / 2, 0, total))
        return np.array([first, total - first, total])[np.argsort([*self.pair, self.lone])]

    def objective(self) -> Polynomial:
        """D as a quadratic in the two coordinates."""
        p, directions = self.programs, np.eye(3)[list(self.pair)] + np.eye(3)[self.lone]
        V = np.array([p.v(direction) for direction in directions])
        H, slope = p.norm_weight * V @ V.T, 2 * p.weight * p.target
        coefficients = [[0, slope, -H[1, 1] / 2], [slope, -H[0, 1], 0], [-H[0, 0] / 2, 0, 0]]
        return Polynomial(np.zeros(2), np.array(coefficients))
