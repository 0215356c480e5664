"""The active-set method, written once for any arithmetic.

    minimise  ½ aᵀQa − τ Σa    subject to    0 ≤ a ≤ upper,    A a = totals

It keeps a *basis*: the points whose a may move, chosen so that their KKT equations have one solution.
It solves those equations, and then mends one broken condition at a time. A basic point that would leave
its box stops at the bound and leaves the basis. A point on the wrong side of its margin enters.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline


class Imprecise(Exception):
    """This arithmetic has too few digits for the problem."""


class Unbounded(Exception):
    """The objective falls for ever along a ≥ 0 in the direction `ray`."""

    def __init__(self, ray: Array) -> None:
        self.ray = ray


@dataclass
class Face:
    """The method's state: a feasible a and its basis; at the end, θ and the slope Qa − τ + Aᵀθ too."""

    a: Array
    basis: list[int]
    theta: Array = field(default_factory=lambda: np.zeros(0))
    slope: Array = field(default_factory=lambda: np.zeros(0))


class Arithmetic:
    """The quadratic program in one number type."""

    tau: Any
    upper: Array | None
    A: Array
    totals: Array
    max_steps = 10**9

    def numbers(self, values: Any) -> Array:
        """Integers, floats or Fractions in this type."""
        raise NotImplementedError

    def block(self, rows: Array, columns: Array) -> Array:
        """Q[rows, columns]."""
        raise NotImplementedError

    def times(self, a: Array, rows: Array) -> Array:
        """(Q a)[rows]."""
        raise NotImplementedError

    def solve(self, M: Array, right: Array) -> Array:
        """M⁻¹ right."""
        raise NotImplementedError

    def slope(self, face: Face) -> Array:
        """Qa − τ + Aᵀθ."""
        return self.times(face.a, np.arange(len(face.a))) - self.tau + face.theta @ self.A

    def sign(self, values: Array, terms: Any) -> Array:
        """−1, 1, or 0 where this arithmetic cannot tell. The values are sums of `terms` that may cancel."""
        return (values > 0).astype(int) - (values < 0)

    def point(self, values: Array) -> Array:
        """The values without their error bounds, so that any two can be compared."""
        return values

    def kkt_matrix(self, basis: Array) -> Array:
        """[[Q, Aᵀ], [A, 0]] on the basis."""
        A = self.A[:, basis]
        corner = self.numbers(np.zeros((len(A), len(A)), dtype=int))
        return np.vstack([np.hstack([self.block(basis, basis), A.T]), np.hstack([A, corner])])


def minimise(qp: Arithmetic, face: Face, deadline: Deadline) -> None:
    """Move `face` until the arithmetic sees no broken KKT condition."""
    stalled = False
    for _ in range(qp.max_steps):
        deadline.check()
        basis = np.array(face.basis, dtype=int)
        M = qp.kkt_matrix(basis)
        target, face.theta = _stationary_point(qp, face.a, basis, M)
        if (outside := _outside_box(qp, target, basis)).any():
            _move(qp, face, basis, target - face.a[basis], may_block=outside)
            continue
        face.a[basis] = target
        face.slope = qp.slope(face)
        face.slope[basis] = qp.numbers(np.zeros(len(basis), dtype=int))
        if (j := _entering(qp, face, stalled)) is None:
            return
        stalled = _enter(qp, face, j, M)
    raise Imprecise


def _stationary_point(qp: Arithmetic, a: Array, basis: Array, M: Array) -> tuple[Array, Array]:
    """The basis's a, and θ, that put every basic point on the margin while the others stay."""
    others = a.copy()
    others[basis] = qp.numbers(np.zeros(len(basis), dtype=int))
    left_over = qp.totals - qp.A @ others
    solution = qp.solve(M, np.concatenate([qp.tau - qp.times(others, basis), left_over]))
    for row, total in zip(qp.A[:, basis], left_over, strict=True):
        if len(members := np.flatnonzero(row != 0)) == 1:  # alone in its equality, so known without rounding
            solution[members] = total * row[members]
    return solution[: len(basis)], solution[len(basis) :]


def _outside_box(qp: Arithmetic, a: Array, basis: Array) -> Array:
    below = qp.sign(a, a) < 0
    return below if qp.upper is None else below | (qp.sign(qp.upper[basis] - a, a) < 0)


def _entering(qp: Arithmetic, face: Face, stalled: bool) -> int | None:
    """The point that most wants to move and can; after a step of length 0 the first, so as not to cycle."""
    sign = qp.sign(face.slope, np.append(face.theta, qp.tau))
    at_cap = False if qp.upper is None else face.a == qp.upper
    wanting = np.flatnonzero(((sign > 0) & ~(face.a == 0)) | ((sign < 0) & ~np.asarray(at_cap)))
    if not len(wanting):
        return None
    return int(wanting[0 if stalled else abs(qp.point(face.slope[wanting])).argmax()])


def _enter(qp: Arithmetic, face: Face, j: int, M: Array) -> bool:
    """Move aⱼ downhill, with the basis following so as to stay on the margin. Says whether nothing moved."""
    moving = np.array([*face.basis, j])
    q = qp.block(np.array([j]), moving)[0]
    column = np.concatenate([q[:-1], qp.A[:, j]])
    response = -qp.solve(M, column)
    terms = np.append(column * response, q[-1])
    curvature = terms.sum(keepdims=True)
    downhill = -1 if face.slope[j] > 0 else 1
    direction = downhill * np.concatenate([response[: len(face.basis)], qp.numbers([1])])
    # With no curvature the objective is linear along this line, and only a bound can end the step.
    best = qp.point(abs(face.slope[[j]]) / curvature)[0] if qp.sign(curvature, terms)[0] > 0 else None
    face.basis.append(j)
    return _move(qp, face, moving, direction, qp.sign(direction, direction) != 0, best)


def _move(
    qp: Arithmetic, face: Face, moving: Array, direction: Array, may_block: Array, step: Any = None
) -> bool:
    """Go `step` along the direction, or until a point meets its bound and so leaves the basis."""
    a, direction = qp.point(face.a[moving]), qp.point(direction)
    bound = qp.numbers(np.zeros(len(a), dtype=int))
    if qp.upper is None:
        may_block = may_block & (direction < 0)
    else:
        bound = np.where(direction > 0, qp.upper[moving], bound)
        may_block = may_block & (direction != 0)
    blockers = np.flatnonzero(may_block)
    reach = qp.point((bound - a)[blockers] / direction[blockers])
    first = min(zip(reach, moving[blockers], blockers, strict=True), default=None)
    if first is None and step is None:
        ray = qp.numbers(np.zeros(len(face.a), dtype=int))
        ray[moving] = direction
        raise Unbounded(ray)
    if first is None or (step is not None and step < first[0]):
        face.a[moving] = qp.point(a + step * direction)
        return False
    step, point, position = first
    face.a[moving] = qp.point(a + step * direction) if step > 0 else a
    face.a[point] = bound[position]
    face.basis.remove(point)
    return not step > 0
