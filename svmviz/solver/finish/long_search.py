"""The search for a hard margin's support vectors where float64 has too few digits, as when α is 10²⁰.

Hundreds of rows may have to enter and leave (Lawson and Hanson's method). So the inverse of the KKT matrix is
kept, in many digits but with no error bounds, and each change of the basis is one update of rank 1.
"""

from typing import Any

import numpy as np
from flint import arb_mat

from svmviz.model.kernels import Array
from svmviz.solver.finish.active_set import Face, Imprecise
from svmviz.solver.finish.balls import Balls
from svmviz.solver.numbers import as_floats

NEGLIGIBLE = 1e-9  # of the margin; smaller faults are left to the proof
SPARE_SLOTS = 16
PENDING = 32  # updates; one product of matrices then applies them all, which is many times quicker
USABLE = 0.48  # of the bits: solving loses as many as a has, and summing the margins as many again
EMPTY = -1


def find_support_vectors(qp: Balls, face: Face) -> None:
    """Move `face` to one that is optimal, or nearly. On Imprecise, it is the last one reached."""
    rows, a = np.array(face.basis, dtype=int), as_floats(face.a).copy()
    if not a[rows].all():  # then the basis is only a guess
        rows, a = _positive_part(qp, rows), 0 * a
    elif _is_optimal(qp, rows):
        return
    tableau = Tableau(qp, rows)
    for _ in range(qp.max_steps):
        qp.deadline.check()
        slots = np.flatnonzero(tableau.rows != EMPTY)
        rows, target = tableau.rows[slots], as_floats(tableau.solution.entries())[slots]
        if len(falling := np.flatnonzero(target < 0)) and len(rows) > len(qp.A):
            reach = a[rows[falling]] / (a[rows] - target)[falling]
            first = falling[reach.argmin()]
            a[rows] = np.maximum(a[rows] + reach.min() * (target - a[rows]), 0)
            a[rows[first]] = 0
            tableau.remove(int(slots[first]))
            continue
        face.basis = sorted(rows.tolist())
        if not np.isfinite(target).all():
            face.a = 0 * a  # beyond float64; the active-set method goes on
            return
        a[rows], slopes = np.maximum(target, 0), as_floats(tableau.slopes)
        face.a, slopes[rows] = a.copy(), 0
        if not is_usable(a.max(), qp.bits):
            raise Imprecise
        if not len(inside := np.flatnonzero(slopes < -NEGLIGIBLE)):
            return
        tableau.add(tableau.best_of(inside))
    raise Imprecise


def is_usable(a: float, bits: int) -> bool:
    """Whether so many bits leave enough for the margins, beside an a of this size."""
    return bool(np.log2(1 + a) <= USABLE * bits)


def _on_margin(qp: Balls, rows: Array) -> Face:
    """The a and θ that put these rows on their margins, with no error bounds."""
    qp.deadline.check()
    solution = _array(_solve(qp.kkt_matrix(rows), _vector([1] * len(rows) + [0] * len(qp.A))))[:, 0]
    face = Face(qp.zeros(qp.problem.n), rows.tolist(), solution[len(rows) :])
    face.a[rows] = solution[: len(rows)]
    return face


def _is_optimal(qp: Balls, rows: Array) -> bool:
    """Whether these are the support vectors. That is far quicker to see than to make a tableau."""
    face = _on_margin(qp, rows)
    if (as_floats(face.a) < 0).any():
        return False
    return bool((as_floats(qp.slope_at(face, np.arange(qp.problem.n))) >= -NEGLIGIBLE).all())


def _positive_part(qp: Balls, rows: Array) -> Array:
    """Those of the rows that keep a ≥ 0 when all of them are put on the margin, and again, until all do."""
    while len(rows) > len(qp.A):
        a = as_floats(_on_margin(qp, rows).a[rows])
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

    def __init__(self, qp: Balls, basis: Array) -> None:
        self.qp, self.everyone, k = qp, np.arange(qp.problem.n), len(qp.A)
        self.rows = np.concatenate([np.full(k, EMPTY), basis])
        columns = qp.point(np.hstack([qp.A.T, qp.block(basis, self.everyone).T]))  # of [Aᵀ Q]
        theta_first = np.roll(np.arange(len(self.rows)), k)
        M = qp.kkt_matrix(basis)[np.ix_(theta_first, theta_first)]
        self.inverse, self.columns = Inverse(_solve(M, _matrix(np.eye(len(M))))), _matrix(columns)
        self.solution = self.inverse.times(_vector([0] * k + [1] * len(basis)))
        self.slopes = _array(self.columns * self.solution)[:, 0] - 1
        own = qp.row(0, [0])[0]  # the same for all rows
        self.curvatures = own - (_array(self.columns * self.inverse.base) * columns).sum(axis=1)

    def best_of(self, rows: Array) -> int:
        """The row that would gain most. The one that is farthest inside its margin is seldom that."""
        gains = self.slopes[rows] * self.slopes[rows] / self.qp.point(self.curvatures[rows])
        return int(rows[self.qp.point(gains).argmax()])

    def add(self, row: int) -> None:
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

    def remove(self, slot: int) -> None:
        column = self.inverse.times(_vector([int(s == slot) for s in range(len(self.rows))]))
        self._update(column, -1 / column[slot, 0], self.solution[slot, 0])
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
