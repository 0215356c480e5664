"""The search for a classifier's support vectors where float64 has too few digits, as when α is 10²⁰ margins.

Hundreds of rows may have to enter and leave (Lawson and Hanson's method). So the inverse of the KKT matrix is
kept, in many digits but with no error bounds, and each change of the basis is one update of rank 1.
"""

from typing import Any

import numpy as np
from flint import arb_mat

from svmviz.model.kernels import Array
from svmviz.solver.feasible import towards
from svmviz.solver.finish.active_set import Face, Imprecise
from svmviz.solver.finish.balls import Balls
from svmviz.solver.numbers import TINY, as_floats
from svmviz.solver.problem import Problem
from svmviz.solver.program import Program

NEGLIGIBLE = 1e-9  # of the margin; smaller faults are left to the proof
SPARE_SLOTS = 16
PENDING = 32  # updates; one product of matrices then applies them all, which is many times quicker
USABLE = 0.48  # of the bits: solving loses as many as a has, and summing the margins as many again
EMPTY = -1


def find_support_vectors(qp: Balls, face: Face) -> None:
    """Move `face` to one that is optimal, or nearly. On Imprecise, it is the last one reached."""
    rows, a, upper = np.array(face.basis, dtype=int), as_floats(face.a).copy(), Program.of(qp.problem).upper
    if qp.upper is None and not a[rows].all():  # then the basis is only a guess
        rows, a = _positive_part(qp, rows), 0 * a
    elif _is_optimal(qp, a, rows, upper):
        return
    tableau = Tableau(qp, a, rows)
    for _ in range(qp.max_steps):
        qp.deadline.check()
        slots, solution = np.flatnonzero(tableau.rows != EMPTY), _array(tableau.solution)[:, 0]
        rows, target = tableau.rows[slots], as_floats(solution[slots])
        if not np.isfinite(target).all():
            face.a, face.basis = 0 * a, sorted(rows.tolist())  # beyond float64; the active-set method goes on
            return
        is_needed = len(rows) <= len(qp.A)
        a[rows], stopped = towards(a[rows], target.clip(0, upper[rows]) if is_needed else target, upper[rows])
        if stopped is not None:
            tableau.remove(int(slots[stopped]), a[rows[stopped]])
            continue
        face.a, face.basis, margin = a.copy(), sorted(rows.tolist()), margin_of(qp.problem, solution)
        if not is_usable(a.max() / margin, qp.bits):
            raise Imprecise
        if not len(wrong := _wrong(a, rows, as_floats(tableau.slopes) / margin)):
            return
        tableau.add(row := tableau.best_of(wrong), a[row])
    raise Imprecise


def margin_of(problem: Problem, theta: Array) -> float:
    """The size of y·f on the margin. θ may be far larger, and so is summed in its own type."""
    rho = sum(float(share) * t for share, t in zip(problem.b_and_rho[1], theta, strict=False))
    return abs(float(problem.floats.tau[0]) + float(rho)) + TINY


def is_usable(a: float, bits: int) -> bool:
    """Whether so many bits leave enough for the margins, beside an a that is so many times as large."""
    return bool(np.log2(1 + a) <= USABLE * bits)


def _wrong(a: Array, basis: Array, slopes: Array) -> Array:
    """The rows at a bound that are on the wrong side of their margin."""
    return np.setdiff1d(np.flatnonzero(np.where(a > 0, slopes, -slopes) > NEGLIGIBLE), basis)


def _held(qp: Balls, a: Array, basis: Array) -> Array:
    """a with 0 for the basic rows, and so with only the caps left."""
    held = qp.zeros(len(a)) if qp.upper is None else np.where(a > 0, qp.point(qp.upper), qp.zeros(1))
    held[basis] = qp.zeros(len(basis))
    return held


def _on_margin(qp: Balls, a: Array, rows: Array) -> Face:
    """The a and θ that put these rows on their margins, with no error bounds."""
    qp.deadline.check()
    face = Face(_held(qp, a, rows), rows.tolist())
    solution = _solve(qp.kkt_matrix(rows), _matrix(qp.kkt_right(face.a, rows)[:, None]))
    face.a[rows], face.theta = np.split(_array(solution)[:, 0], [len(rows)])
    return face


def _is_optimal(qp: Balls, a: Array, rows: Array, upper: Array) -> bool:
    """Whether these are the free rows. That is far quicker to see than to make a tableau."""
    face = _on_margin(qp, a, rows)
    if towards(a[rows], as_floats(face.a[rows]), upper[rows])[1] is not None:
        return False
    slopes = as_floats(qp.slope_at(face, np.arange(qp.problem.n)))
    return not len(_wrong(a, rows, slopes / margin_of(qp.problem, face.theta)))


def _positive_part(qp: Balls, rows: Array) -> Array:
    """Those of the rows that keep a ≥ 0 when all of them are put on the margin, and again, until all do."""
    while len(rows) > len(qp.A):
        a = as_floats(_on_margin(qp, np.zeros(qp.problem.n), rows).a[rows])
        if not len(falling := np.flatnonzero(a < 0)):
            break
        # Of close neighbours, a alternates in sign, and some that fall would rise without the others.
        rows = np.delete(rows, falling[np.argsort(a[falling])[: len(falling) // 2 + 1]])
    return rows


class Inverse:
    """A symmetric matrix, as base + UV. U and V hold the latest updates of rank 1."""

    def __init__(self, base: Any) -> None:
        self.base, self._pending = base, 0
        self._U, self._V = arb_mat(base.nrows(), PENDING), arb_mat(PENDING, base.nrows())

    def times(self, vector: Any) -> Any:
        return (self.base * vector + self._U * (self._V * vector)).mid()

    def whole(self) -> Any:
        return (self.base + self._U * self._V).mid() if self._pending else self.base

    def updated(self, vector: Any, factor: Any) -> "Inverse":
        """With factor·vector·vectorᵀ added."""
        for s, (u, v) in enumerate(zip(vector.entries(), (vector * factor).mid().entries(), strict=True)):
            self._U[s, self._pending], self._V[self._pending, s] = u, v
        self._pending += 1
        return self if self._pending < PENDING else Inverse(self.whole())


class Tableau:
    """The KKT matrix's inverse and solution, and every row's slope and curvature if it were to enter.

    Each basic row has a slot, after those of θ. On the empty slots the inverse is 0, but for rounding.
    """

    def __init__(self, qp: Balls, a: Array, basis: Array) -> None:
        self.qp, self.everyone, k = qp, np.arange(qp.problem.n), len(qp.A)
        self.rows = np.concatenate([np.full(k, EMPTY), basis])
        columns = qp.point(np.hstack([qp.A.T, qp.block(basis, self.everyone).T]))  # of [Aᵀ Q]
        theta_first = np.roll(np.arange(len(self.rows)), k)
        M = qp.kkt_matrix(basis)[np.ix_(theta_first, theta_first)]
        self.inverse, self.columns = Inverse(_solve(M, _matrix(np.eye(len(M))))), _matrix(columns)
        held = _held(qp, a, basis)
        wanted = qp.point(qp.tau - qp.times(held, self.everyone))
        self.solution = self.inverse.times(_vector([*(qp.totals - qp.A @ held), *wanted[basis]]))
        self.slopes = _array(self.columns * self.solution)[:, 0] - wanted
        own = qp.row(0, [0])[0]  # the same for all rows
        self.curvatures = own - (_array(self.columns * self.inverse.base) * columns).sum(axis=1)

    def best_of(self, rows: Array) -> int:
        """The row that would gain most. The one that is farthest inside its margin is seldom that."""
        gains = self.slopes[rows] * self.slopes[rows] / self.qp.point(self.curvatures[rows])
        return int(rows[self.qp.point(gains).argmax()])

    def add(self, row: int, a: float) -> None:
        """Free a row that is held at this a."""
        k = len(self.qp.A)
        if not (self.rows[k:] == EMPTY).any():
            self._grow()
        slot = k + int(np.flatnonzero(self.rows[k:] == EMPTY)[0])
        if not (curvature := self.curvatures[row].mid()) > 0:
            raise Imprecise
        response = self.inverse.times(_vector([self.columns[row, s] for s in range(len(self.rows))]))
        for i, q in enumerate(self.qp.row(row, self.everyone.tolist())):
            self.columns[i, slot] = q.mid()
        response[slot, 0], self.rows[slot] = -1, row
        self._update(response, 1 / curvature, self.slopes[row])
        self.solution[slot, 0] += a

    def remove(self, slot: int, a: float) -> None:
        """Hold a basic row at this a."""
        column = self.inverse.times(_vector([int(s == slot) for s in range(len(self.rows))]))
        self._update(column, -1 / column[slot, 0], self.solution[slot, 0] - a)
        self.rows[slot], self.solution[slot, 0] = EMPTY, 0

    def _update(self, vector: Any, factor: Any, amount: Any) -> None:
        """Add factor·vector·vectorᵀ to the inverse, and factor·amount·vector to the solution."""
        factor, step = factor.mid(), (factor * amount).mid()
        self.inverse = self.inverse.updated(vector, factor)
        self.solution = (self.solution + vector * step).mid()
        change = _array(self.columns * vector)[:, 0]
        self.slopes, self.curvatures = self.slopes + change * step, self.curvatures - change * change * factor

    def _grow(self) -> None:
        grown = len(self.rows) + SPARE_SLOTS
        self.rows = np.r_[self.rows, [EMPTY] * SPARE_SLOTS]
        self.inverse = Inverse(self._padded(self.inverse.whole(), grown, grown))
        self.solution = self._padded(self.solution, grown, 1)
        self.columns = self._padded(self.columns, len(self.everyone), grown)

    def _padded(self, matrix: Any, *shape: int) -> Any:
        padded = self.qp.zeros(shape)
        padded[: matrix.nrows(), : matrix.ncols()] = _array(matrix)
        return _matrix(padded)


def _solve(M: Array, right: Any) -> Any:
    try:
        return _matrix(M).solve(right, algorithm="approx")
    except ZeroDivisionError:
        raise Imprecise from None


def _matrix(values: Array) -> Any:
    return arb_mat(*values.shape, values.ravel().tolist())


def _vector(entries: list[Any]) -> Any:
    return arb_mat(len(entries), 1, entries)


def _array(matrix: Any) -> Array:
    return np.fromiter(matrix.entries(), dtype=object).reshape(matrix.nrows(), matrix.ncols())
