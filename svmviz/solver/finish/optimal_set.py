"""From one optimal point to all of them. w is unique, but b, ρ and α need not be."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish.active_set import Arithmetic, Face, Held, Unbounded, minimise
from svmviz.solver.finish.rationals import Rationals, echelon, least_norm, product, projection
from svmviz.solver.numbers import as_floats, as_rationals, decimals
from svmviz.solver.problem import Constants

Range = tuple[Any, Any]  # None is infinite


@dataclass(frozen=True, eq=False)
class Proof:
    """A face that is proved optimal, in the middle of the optimal set. On the margin, the slope is 0."""

    qp: Arithmetic
    face: Face
    held: Held
    ranges: list[Range]  # of each θ
    varies: Array | bool = False  # whether each row's a differs between optima
    beta: Array | None = None  # in balls, Σ aᵢyᵢ at each place
    b: Any = None  # in balls, where it is known better than θ gives it


def centre_multipliers(qp: Arithmetic, face: Face, held: Held) -> list[Range]:
    """The range of each multiplier θₖ. The face moves to each range's midpoint, or to its finite end.

    Shifting θₖ by t adds ±t to its rows' slopes. A row that can rise must keep a slope ≥ 0, and one
    that can fall a slope ≤ 0. A free row does both, and pins θₖ.
    """
    ranges: list[Range] = []
    for k, row in enumerate(qp.A):
        theta = face.theta[k]
        if (row[held.free] != 0).any():
            ranges.append((theta, theta))
            continue
        up, down, shifts = row > 0, row < 0, -row * face.slope
        lows, highs = (
            shifts[(up & held.low) | (down & held.high)],
            shifts[(up & held.high) | (down & held.low)],
        )
        low = lows[qp.point(lows).argmax()] if len(lows) else None
        high = highs[qp.point(highs).argmin()] if len(highs) else None
        ranges.append((None if low is None else theta + low, None if high is None else theta + high))
        ends = [end for end in (low, high) if end is not None]
        face.theta[k] += (shift := sum(ends) / len(ends))
        face.slope += row * shift
    return ranges


def centre_alpha(qp: Rationals, face: Face, deadline: Deadline, tidy: bool) -> Array:
    """Move a to the relative interior of the optimal set, and say which of its entries can vary.

    There, a point is at a bound only if it is so in every optimum. Only points on the margin can move,
    and they must keep w and the equalities: B a stays constant, with B = [Zᵀ; A].
    """
    varies = np.full(len(face.a), False)
    on_margin = np.flatnonzero(face.slope == 0)
    if len(on_margin) == len(face.basis) or qp.diagonal is not None:
        return varies
    B = np.vstack([qp.Z[on_margin].T, qp.A[:, on_margin]])
    lower = qp.lower[on_margin]
    a = face.a[on_margin] - lower
    # Without a cap, take one that no step will reach.
    upper = qp.upper[on_margin] - lower if qp.upper is not None else 0 * a + 4 * a.sum() + 1
    while (direction := _way_inward(B, a, upper, deadline)) is not None:
        moving = direction != 0
        room = np.where(direction > 0, upper - a, a)
        a = a + direction * min(room[moving] / abs(direction[moving])) / 2
    inside = (a > 0) & (a < upper)
    if tidy:
        a[inside] = _tidy(B[:, inside], a[inside], upper[inside])
    face.a[on_margin] = a + lower
    varies[on_margin[inside]] = _in_some_dependency(B[:, inside])
    return varies


def _way_inward(B: Array, a: Array, upper: Array, deadline: Deadline) -> Array | None:
    """A direction d with B d = 0 that takes some points off their bounds and none through them."""
    inside = (a > 0) & (a < upper)
    if inside.all():
        return None
    inward = np.where(a[~inside] == 0, 1, -1).astype(object)
    pushes = B[:, ~inside] * inward
    # The inside points can absorb any push within their span. What is left of the pushes must cancel.
    rows, pivots = echelon(np.hstack([B[:, inside], pushes]))
    weights = _cancelling_weights(rows[pivots >= inside.sum(), inside.sum() :].T, deadline)
    if weights is None:
        return None
    direction = 0 * a
    direction[~inside] = inward * weights
    direction[inside] = least_norm(B[:, inside], -product(pushes, weights[:, None])[:, 0])
    return direction


def _cancelling_weights(P: Array, deadline: Deadline) -> Array | None:
    """λ ≥ 0, not all zero, with Σ λᵢ pᵢ = 0 for the rows pᵢ of P.

    This is a hard margin again: unless some w has ⟨w, pᵢ⟩ ≥ 1 for all i, the dual's ray is such a λ.
    """
    if (vanishing := (P == 0).all(axis=1)).any():
        return as_rationals(vanishing.astype(int))
    try:
        separating_direction(P, deadline)
    except Unbounded as unbounded:
        return unbounded.ray
    return None


def separating_direction(P: Array, deadline: Deadline) -> Array:
    """A z with P z ≥ 1. Raises Unbounded if there is none."""
    n, dimension = P.shape
    ones, zeros = as_rationals([1] * n), as_rationals([0] * n)
    constants = Constants(tau=ones, lower=zeros, upper=None, diagonal=None, totals=zeros[:0])
    qp = Rationals(P, as_rationals([1] * dimension), np.zeros((0, n), dtype=int), constants)
    minimise(qp, face := Face(zeros.copy(), []), deadline)
    return qp.coefficients(face.a)


def _tidy(B: Array, a: Array, upper: Array) -> Array:
    """An equally optimal a with shorter fractions: the most even one, or else one near a rounded a."""
    rough, along_rows = as_floats(a).tolist(), projection(B)
    for digits in (0, 1, 2, 4):
        guess = decimals([float(f"{x:.{digits}g}") if digits and x < np.inf else 0.0 for x in rough])
        nearest = guess + along_rows(a - guess)
        if ((nearest > 0) & (nearest < upper)).all():
            return nearest
    return a


def _in_some_dependency(B: Array) -> Array:
    """Whether each column takes part in some B d = 0."""
    rows, pivots = echelon(B)
    dependent = np.full(B.shape[1], True)
    dependent[pivots] = (rows != 0).sum(axis=1) > 1
    return dependent
