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
SPARE_SLOTS = 12
EMPTY = -1


def support_vectors(qp: Balls, candidates: Array) -> Face:
    """A face that is optimal, or nearly, starting from the rows that float64 thinks may have a > 0."""
    tableau, a = Tableau(qp, _positive_part(qp, candidates)), np.zeros(qp.problem.n)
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
        if not np.isfinite(target).all():
            return Face(np.zeros(len(a)), rows.tolist())  # beyond float64; the active-set method goes on
        a[rows], slopes = np.maximum(target, 0), as_floats(tableau.slopes)
        slopes[rows] = 0
        if not len(inside := np.flatnonzero(slopes < -NEGLIGIBLE)):
            return Face(a, sorted(rows.tolist()))
        # Twice what each would gain. The row that is farthest inside is seldom the best.
        gains = tableau.slopes[inside] * tableau.slopes[inside] / tableau.curvatures[inside]
        tableau.add(int(inside[qp.point(gains).argmax()]))
    raise Imprecise


def _positive_part(qp: Balls, rows: Array) -> Array:
    """Those of the rows that keep a ≥ 0 when all of them are put on the margin, and again, until all do."""
    while len(rows) > len(qp.A):
        qp.deadline.check()
        a = as_floats(_solve(qp.kkt_matrix(rows), _vector([1] * len(rows) + [0] * len(qp.A))).entries())
        falling = np.flatnonzero(a[: len(rows)] < 0)
        if not len(falling):
            break
        # Of close neighbours, a alternates in sign, and some that fall would rise without the others.
        rows = np.delete(rows, falling[np.argsort(a[falling])[: len(falling) // 2 + 1]])
    return rows


class Tableau:
    """The KKT matrix's inverse and solution, and every row's slope and curvature if it were to enter.

    Each basic row has a slot, after those of θ. The inverse is 0 on the empty slots.
    """

    def __init__(self, qp: Balls, basis: Array) -> None:
        self.qp, self.everyone, k = qp, np.arange(qp.problem.n), len(qp.A)
        self.rows = np.concatenate([np.full(k, EMPTY), basis])
        columns = np.hstack([qp.A.T, qp.block(basis, self.everyone).T])  # of [Aᵀ Q]
        theta_first = np.roll(np.arange(len(self.rows)), k)
        M = qp.kkt_matrix(basis)[np.ix_(theta_first, theta_first)]
        self.inverse, self.columns = _solve(M, _matrix(np.eye(len(M)))), _matrix(columns)
        self.solution = (self.inverse * _vector([0] * k + [1] * len(basis))).mid()
        self.slopes = _array(self.columns * self.solution)[:, 0] - 1
        own = qp.block(self.everyone[:1], self.everyone[:1])[0, 0]  # the same for all rows
        self.curvatures = own - (_array(self.columns * self.inverse) * columns).sum(axis=1)

    def add(self, row: int) -> None:
        k = len(self.qp.A)
        if not (self.rows[k:] == EMPTY).any():
            self._grow()
        slot = k + int(np.flatnonzero(self.rows[k:] == EMPTY)[0])
        if not (curvature := self.curvatures[row].mid()) > 0:
            raise Imprecise
        response = (self.inverse * _vector([self.columns[row, s] for s in range(len(self.rows))])).mid()
        for i, q in enumerate(self.qp.row(row, self.everyone.tolist())):
            self.columns[i, slot] = q
        response[slot, 0], self.rows[slot] = -1, row
        self._update(response, 1 / curvature, self.slopes[row])

    def remove(self, slot: int) -> None:
        column = _vector([self.inverse[s, slot] for s in range(len(self.rows))])
        self._update(column, -1 / column[slot, 0], self.solution[slot, 0])
        self.rows[slot], self.solution[slot, 0] = EMPTY, 0
        for s in range(len(self.rows)):
            self.inverse[s, slot] = self.inverse[slot, s] = 0

    def _update(self, vector: Any, factor: Any, amount: Any) -> None:
        """Add factor·vector·vectorᵀ to the inverse, and factor·amount·vector to the solution."""
        factor, step = factor.mid(), (factor * amount).mid()
        self.inverse = (self.inverse + (vector * factor) * vector.transpose()).mid()
        self.solution = (self.solution + vector * step).mid()
        change = _array(self.columns * vector)[:, 0]
        self.slopes, self.curvatures = self.slopes + change * step, self.curvatures - change * change * factor

    def _grow(self) -> None:
        grown = len(self.rows) + SPARE_SLOTS
        self.rows = np.r_[self.rows, [EMPTY] * SPARE_SLOTS]
        self.inverse = self._padded(self.inverse, grown, grown)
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
