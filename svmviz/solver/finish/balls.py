"""Ball arithmetic, for RBF and Laplace: every number carries a radius that is proven to hold the truth.

A ball that excludes zero has a certain sign. For one that holds zero, see `signs`.
"""

from collections import defaultdict
from typing import Any

import numpy as np
from flint import arb, arb_mat

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish.active_set import Arithmetic, Face, Imprecise
from svmviz.solver.geometry import Implicit
from svmviz.solver.numbers import EPS, TINY, as_ball, as_floats, as_rationals, ball_kernel, midpoints
from svmviz.solver.problem import Problem

PRECISIONS = (192, 320, 512, 768, 1536, 4096, 8192, 16384)  # bits
ACCURACY = 24  # proven bits that each number of the answer must have: a relative 1e-7
ROUGH_FROM, ROUGH_ACCURACY = 300, 2  # from so many rows, a slope that float64 proves to so many bits will do
MOST_KEPT = 1_000_000  # entries of Q, which take about 150 MB


class Balls(Arithmetic):
    """The problem at the working precision that is set while this object is made and used."""

    def __init__(self, problem: Problem, geometry: Implicit, bits: int, deadline: Deadline) -> None:
        super().__init__(problem.A, problem.exact.converted(as_ball))
        self.problem, self.geometry, self.bits, self.deadline = problem, geometry, bits, deadline
        self.y, self.max_steps = problem.y.astype(object), 100 + 20 * problem.n
        self.slope_accuracy = ACCURACY if problem.n < ROUGH_FROM else ROUGH_ACCURACY
        self._Q: dict[int, dict[int, Any]] = defaultdict(dict)
        self._kept = 0

    def numbers(self, values: Any) -> Array:
        return as_ball(as_rationals(values))

    def row(self, i: int, columns: list[int]) -> list[Any]:
        """Q[i, columns]. An entry is computed only if it is needed, and kept while there is room."""
        if self._kept > MOST_KEPT:
            self._Q.clear()
            self._kept = 0
        known, kernel, X = self._Q[i], self.problem.kernel, self.problem.exact_X
        if missing := [j for j in columns if j not in known]:
            self.deadline.check()
            self._kept += len(missing)
            K = ball_kernel(kernel, kernel.distances(X[[i]], X[missing]))[0]
            K = K + 1 if self.problem.b_is_penalised else K
            known.update(zip(missing, np.negative(K, out=K, where=self.y[missing] != self.y[i]), strict=True))
        return [known[j] for j in columns]

    def _matrix(self, rows: Array, columns: Array) -> Any:
        wanted = columns.tolist()
        return arb_mat(len(rows), len(wanted), [q for i in rows.tolist() for q in self.row(i, wanted)])

    def block(self, rows: Array, columns: Array) -> Array:
        return _entries(self._matrix(rows, columns)).reshape(len(rows), len(columns))

    def times(self, a: Array, rows: Array) -> Array:
        support = np.flatnonzero(~(a == 0))
        vector = arb_mat(len(support), 1, a[support].tolist())
        parts = np.array_split(rows, 1 + 10 * len(rows) * len(support) // MOST_KEPT)
        return np.concatenate([_entries(self._matrix(part, support) * vector) for part in parts])

    def slope(self, face: Face) -> Array:
        """Float64 and its error bound give the balls of the rows that are well clear of the margin."""
        rough, error = self._rough_slope(face)
        clear = abs(rough) > error * 2.0 ** (self.slope_accuracy + 2)
        kind = 2 * (self.problem.y > 0) + (rough > 0)
        for members in (kind == k for k in range(4)):  # the nearest of each kind may end b's interval
            nearest = abs(rough[members & clear]).min(initial=np.inf)
            clear[members] &= abs(rough[members]) > nearest + 2 * error
        slope = np.array(
            [arb(g, error) if ok else arb(0) for g, ok in zip(rough.tolist(), clear, strict=True)]
        )
        rows = np.setdiff1d(np.flatnonzero(~clear), face.basis)
        slope[rows] = self.slope_at(face, rows)
        return slope

    def _rough_slope(self, face: Face) -> tuple[Array, float]:
        problem, geometry, a, theta = self.problem, self.geometry, as_floats(face.a), as_floats(face.theta)
        tau, _, _, diagonal, _ = problem.floats
        values, error = geometry.times(problem.y * a), geometry.times_error(a)
        if geometry.origin is not None:  # undo the centring
            total = (problem.y * a).sum()
            values += (geometry.to_origin * problem.y * a).sum() + (geometry.to_origin + 1) * total
            error += geometry.times_error(a) + 48 * EPS * abs(a).sum()
        own = np.zeros(problem.n) if diagonal is None else diagonal * a
        error += 8 * EPS * (abs(tau).max() + abs(theta).sum() + 2 * abs(a).sum() + abs(own).max()) + TINY
        error += 2 * sum(float(x.rad()) for x in (*face.a[face.basis], *face.theta))
        return problem.y * values + own - tau + theta @ problem.A, error

    def solve(self, M: Array, right: Array) -> Array:
        solution = solve_balls(M, right)
        # A search among wide balls would wander, so ask for more digits early.
        is_nothing = all(x.contains(0) for x in solution)  # which has no size of its own
        largest = max(map(arb.abs_upper, self.tau if is_nothing else solution), default=0)
        if any(not x.rad() <= largest * arb(2) ** (-self.bits // 3) for x in solution):
            raise Imprecise
        return solution

    def point(self, values: Array) -> Array:
        return midpoints(values)


def solve_balls(M: Array, right: Array, algorithm: str | None = None) -> Array:
    """M⁻¹ right, which proves M regular. The algorithm "lu" keeps tiny entries accurate beside large ones."""
    try:
        matrix = arb_mat(*M.shape, M.ravel().tolist())
        return _entries(matrix.solve(arb_mat(len(right), 1, right.tolist()), algorithm=algorithm))
    except ZeroDivisionError:
        raise Imprecise from None


def is_sharp(values: Array, bits: int = ACCURACY) -> Array:
    """Whether each ball is exactly 0, or has its sign and its leading bits."""
    return np.array([x.is_zero() or x.rel_accuracy_bits() >= bits for x in values], dtype=bool)


def _entries(matrix: Any) -> Array:
    return np.fromiter(matrix.entries(), dtype=object)
