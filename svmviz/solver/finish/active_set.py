"""The active-set method, written once for any arithmetic.

    minimise  ½ aᵀ(Q + D)a − τᵀa    subject to    lower ≤ a ≤ upper,    A a = totals

It keeps a *basis*: the rows whose a may move, chosen so that their KKT equations have one solution.
It solves those equations, and then mends one broken condition at a time. A basic row that would leave
its box stops at the bound and leaves the basis. A row on the wrong side of its margin enters.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.problem import Constants


class Imprecise(Exception):
    """This arithmetic has too few digits for the problem."""


class Unbounded(Exception):
    """The objective falls for ever along a ≥ 0 in the direction `ray`."""

    def __init__(self, ray: Array) -> None:
        self.ray = ray


@dataclass
class Face:
    """The method's state: a feasible a and its basis; at the end, θ and the slope too."""

    a: Array
    basis: list[int]
    theta: Array = field(default_factory=lambda: np.zeros(0))
    slope: Array = field(default_factory=lambda: np.zeros(0))


class Held(NamedTuple):
    """Which rows are at their lower bound, and which at their upper one."""

    low: Array
    high: Array

    @property
    def free(self) -> Array:
        return ~(self.low | self.high)


class Arithmetic:
    """The quadratic program in one number type."""

    max_steps = 10**9

    def __init__(self, A: Array, constants: Constants) -> None:
        self.A, self.constants = self.numbers(A), constants
        self.tau, self.lower, self.upper, self.diagonal, self.totals = constants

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

    def zeros(self, shape: Any) -> Array:
        return np.full(shape, self.numbers([0])[0])

    def slope(self, face: Face) -> Array:
        """(Q + D)a − τ + Aᵀθ."""
        return self.slope_at(face, np.arange(len(face.a)))

    def slope_at(self, face: Face, rows: Array) -> Array:
        slope = self.times(face.a, rows) - self.tau[rows] + face.theta @ self.A[:, rows]
        return slope if self.diagonal is None else slope + (self.diagonal * face.a)[rows]

    def sign(self, values: Array, terms: Any) -> Array:
        """−1, 1, or 0 where this arithmetic cannot tell. The values are sums of `terms` that may cancel."""
        zero = self.zeros(1)
        return (values > zero).astype(int) - (values < zero)

    def point(self, values: Array) -> Array:
        """The values without their error bounds, so that any two can be compared."""
        return values

    def held(self, a: Array) -> Held:
        a = self.point(a)
        high = np.full(len(a), False) if self.upper is None else a == self.point(self.upper)
        return Held(a == self.point(self.lower), high)

    def kkt_matrix(self, basis: Array) -> Array:
        """[[Q + D, Aᵀ], [A, 0]] on the basis."""
        m = len(basis)
        M = self.zeros((m + len(self.A),) * 2)
        M[:m, :m], M[m:, :m], M[:m, m:] = self.block(basis, basis), self.A[:, basis], self.A[:, basis].T
        if self.diagonal is not None:
            M[np.diag_indices(m)] += self.diagonal[basis]
        return M

    def kkt_right(self, a: Array, basis: Array) -> Array:
        """What the other rows leave of τ on the basis, and of the totals."""
        others = a.copy()
        others[basis] = self.zeros(len(basis))
        return np.concatenate([self.tau[basis] - self.times(others, basis), self.totals - self.A @ others])

    def solve_kkt(self, basis: Array, right: Array) -> Array:
        return self.solve(self.kkt_matrix(basis), right)


def minimise(qp: Arithmetic, face: Face, deadline: Deadline) -> None:
    """Move `face` until the arithmetic sees no broken KKT condition."""
    stalled = False
    for _ in range(qp.max_steps):
        deadline.check()
        basis = np.array(face.basis, dtype=int)
        target, face.theta = stationary_point(qp, face.a, basis)
        if (outside := _outside_box(qp, target, basis)).any():
            _move(qp, face, basis, target - face.a[basis], may_block=outside)
            continue
        face.a[basis] = target
        face.slope = qp.slope(face)
        face.slope[basis] = qp.zeros(len(basis))
        if (j := _entering(qp, face, stalled)) is None:
            return
        stalled = _enter(qp, face, j)
    raise Imprecise


def stationary_point(qp: Arithmetic, a: Array, basis: Array) -> tuple[Array, Array]:
    """The basis's a, and θ, that put every basic row on its margin while the others stay."""
    solution = qp.solve_kkt(basis, right := qp.kkt_right(a, basis))
    for row, total in zip(qp.A[:, basis], right[len(basis) :], strict=True):
        if len(members := np.flatnonzero(row != 0)) == 1:  # alone in its equality, so known without rounding
            solution[members] = total * row[members]
    return solution[: len(basis)], solution[len(basis) :]


def _outside_box(qp: Arithmetic, a: Array, basis: Array) -> Array:
    below = qp.sign(a - qp.lower[basis], a) < 0
    return below if qp.upper is None else below | (qp.sign(qp.upper[basis] - a, a) < 0)


def _entering(qp: Arithmetic, face: Face, stalled: bool) -> int | None:
    """The row that most wants to move and can; after a step of length 0 the first, so as not to cycle."""
    sign, held = qp.sign(face.slope, np.append(face.theta, qp.tau)), qp.held(face.a)
    wanting = np.flatnonzero(((sign > 0) & ~held.low) | ((sign < 0) & ~held.high))
    if not len(wanting):
        return None
    return int(wanting[0 if stalled else abs(qp.point(face.slope[wanting])).argmax()])


def _enter(qp: Arithmetic, face: Face, j: int) -> bool:
    """Move aⱼ downhill, with the basis following so as to stay on the margin. Says whether nothing moved."""
    moving = np.array([*face.basis, j])
    q = qp.block(np.array([j]), moving)[0]
    column = np.concatenate([q[:-1], qp.A[:, j]])
    response = -qp.solve_kkt(moving[:-1], column)
    terms = np.append(column * response, q[-1] if qp.diagonal is None else q[-1] + qp.diagonal[j])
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
    """Go `step` along the direction, or until a row meets its bound and so leaves the basis."""
    a, direction, bound = qp.point(face.a[moving]), qp.point(direction), qp.point(qp.lower[moving])
    if qp.upper is None:
        may_block = may_block & (direction < 0)
    else:
        bound = np.where(direction > 0, qp.point(qp.upper[moving]), bound)
        may_block = may_block & (direction != 0)
    blockers = np.flatnonzero(may_block)
    reach = qp.point((bound - a)[blockers] / direction[blockers])
    first = min(zip(reach, moving[blockers], blockers, strict=True), default=None)
    if first is None and step is None:
        ray = qp.zeros(len(face.a))
        ray[moving] = direction
        raise Unbounded(ray)
    if first is None or (step is not None and step < first[0]):
        face.a[moving] = qp.point(a + step * direction)
        return False
    step, row, position = first
    face.a[moving] = qp.point(a + step * direction) if step > 0 else a
    face.a[row] = bound[position]
    face.basis.remove(row)
    return not step > 0
