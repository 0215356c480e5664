"""From one optimal point to all of them. w is unique, but b, ρ and α need not be."""

from typing import Any

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish.active_set import Arithmetic, Face, Unbounded, minimise
from svmviz.solver.finish.rationals import Rationals, echelon, least_norm, product
from svmviz.solver.numbers import as_floats, as_rationals, decimals

Range = tuple[Any, Any]  # None is infinite


def centre_multipliers(qp: Arithmetic, face: Face) -> list[Range]:
    """The range of each multiplier θₖ. The face moves to each range's midpoint, or stays at its finite end.

    Shifting θₖ by t adds ±t to its points' slopes. A point below its cap must keep a slope ≥ 0, and one
    with a > 0 a slope ≤ 0. A free point does both, and pins θₖ.
    """
    positive = ~(face.a == 0)
    below_cap = np.full(len(face.a), True) if qp.upper is None else ~(face.a == qp.upper)
    ranges: list[Range] = []
    for k, row in enumerate(qp.A):
        up, down, theta = row > 0, row < 0, face.theta[k]
        if (positive & below_cap & (up | down)).any():
            ranges.append((theta, theta))
            continue
        shifts = -row * face.slope
        low = max(shifts[(up & below_cap) | (down & positive)], default=None)
        high = min(shifts[(up & positive) | (down & below_cap)], default=None)
        ranges.append((None if low is None else theta + low, None if high is None else theta + high))
        if low is not None and high is not None and low < high:
            face.theta[k] += (low + high) / 2
            face.slope += row * ((low + high) / 2)
    return ranges


def centre_alpha(qp: Rationals, face: Face, deadline: Deadline) -> Array:
    """Move a to the relative interior of the optimal set, and say which of its entries can vary.

    There, a point is at a bound only if it is so in every optimum. Only points on the margin can move,
    and they must keep w and the equalities: B a stays constant, with B = [Zᵀ; A].
    """
    varies = np.full(len(face.a), False)
    on_margin = np.flatnonzero(face.slope == 0)
    if len(on_margin) == len(face.basis):
        return varies
    B = np.vstack([qp.Z[on_margin].T, qp.A[:, on_margin]])
    a = face.a[on_margin]
    # Without a cap, take one that no step will reach.
    upper = qp.upper[on_margin] if qp.upper is not None else 0 * a + 4 * a.sum() + 1
    while (direction := _way_inward(B, a, upper, deadline)) is not None:
        moving = direction != 0
        room = np.where(direction > 0, upper - a, a)
        a = a + direction * min(room[moving] / abs(direction[moving])) / 2
    inside = (a > 0) & (a < upper)
    a[inside] = _tidy(B[:, inside], a[inside], upper[inside])
    face.a[on_margin] = a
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
    n, dimension = P.shape
    qp = Rationals(P, [1] * dimension, tau=1, upper=None, A=np.zeros((0, n), dtype=int), totals=[])
    try:
        minimise(qp, Face(as_rationals([0] * n), []), deadline)
    except Unbounded as unbounded:
        return unbounded.ray
    return None


def _tidy(B: Array, a: Array, upper: Array) -> Array:
    """An equally optimal a with shorter fractions: the most even one, or else one near a rounded a."""
    for digits in (0, 1, 2, 4):
        guess = decimals([float(f"{x:.{digits}g}") if digits and x < np.inf else 0.0 for x in as_floats(a)])
        nearest = guess + least_norm(B, product(B, (a - guess)[:, None])[:, 0])
        if ((nearest > 0) & (nearest < upper)).all():
            return nearest
    return a


def _in_some_dependency(B: Array) -> Array:
    """Whether each column takes part in some B d = 0."""
    rows, pivots = echelon(B)
    dependent = np.full(B.shape[1], True)
    dependent[pivots] = (rows != 0).sum(axis=1) > 1
    return dependent
