"""Ball arithmetic, for RBF and Laplace: every number carries a radius that is proven to hold the truth.

A ball that excludes zero has a certain sign. One that holds zero needs more digits, until it is smaller
than `tie`: no number of digits can show that two transcendental sums are equal, so that counts as equal.
"""

from collections import defaultdict
from typing import Any

import numpy as np
from flint import arb, arb_mat

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.decision import Expansion
from svmviz.solver.finish.active_set import Arithmetic, Face, Imprecise
from svmviz.solver.geometry import EPS, input_error
from svmviz.solver.numbers import as_ball, as_floats, as_rationals, ball_kernel, decimals, midpoints
from svmviz.solver.problem import Problem

PRECISIONS = (192, 512, 1536, 4096, 8192, 16384)  # bits
TIE_DIGITS = (1000, 4500)  # at least, and at most
ACCURACY = 24  # proven bits that each number of the answer must have: a relative 1e-7


class Balls(Arithmetic):
    """The problem at the working precision that is set while this object is made and used."""

    def __init__(self, problem: Problem, bits: int, deadline: Deadline) -> None:
        self.problem, self.bits, self.deadline = problem, bits, deadline
        self.X, self.y = decimals(problem.X), problem.y.astype(object)
        self.tau, self.A, self.totals = (
            self.numbers([problem.tau])[0],
            self.numbers(problem.A),
            self.numbers(problem.totals),
        )
        self.upper = None if problem.upper is None else self.numbers(problem.upper)
        self.max_steps = 100 + 20 * problem.n
        # Far below the smallest K(x, z), whose square can still decide a case.
        diagonal = problem.kernel.distances(problem.X.min(axis=0)[None], problem.X.max(axis=0)[None]).item()
        self.tie = arb(10) ** -int(np.clip(problem.kernel.gamma * diagonal + 100, *TIE_DIGITS))
        self._Q: dict[int, dict[int, Any]] = defaultdict(dict)

    def numbers(self, values: Any) -> Array:
        return as_ball(as_rationals(values))

    def _row(self, i: int, columns: list[int]) -> list[Any]:
        """Q[i, columns]. Each entry is computed once, and only if it is needed."""
        known, kernel = self._Q[i], self.problem.kernel
        if missing := [j for j in columns if j not in known]:
            self.deadline.check()
            K = ball_kernel(kernel, kernel.distances(self.X[[i]], self.X[missing]))[0]
            known.update(zip(missing, K * (self.y[i] * self.y[missing]), strict=True))
        return [known[j] for j in columns]

    def _matrix(self, rows: Array, columns: Array) -> Any:
        wanted = columns.tolist()
        return arb_mat(len(rows), len(wanted), [q for i in rows.tolist() for q in self._row(i, wanted)])

    def block(self, rows: Array, columns: Array) -> Array:
        return _entries(self._matrix(rows, columns)).reshape(len(rows), len(columns))

    def times(self, a: Array, rows: Array) -> Array:
        support = np.flatnonzero(~(a == 0))
        return _entries(self._matrix(rows, support) * arb_mat(len(support), 1, a[support].tolist()))

    def slope(self, face: Face) -> Array:
        """Float64 and its error bound give the balls of the points that are well clear of the margin."""
        rough, error = self._rough_slope(face)
        clear = abs(rough) > error * 2.0 ** (ACCURACY + 2)
        kind = 2 * (self.problem.y > 0) + (face.a == 0)
        for members in (kind == k for k in range(4)):  # the nearest of each kind may end b's interval
            clear[members] &= (
                abs(rough[members]) > abs(rough[members & clear]).min(initial=np.inf) + 2 * error
            )
        slope = np.array([arb(g, error) if ok else None for g, ok in zip(rough.tolist(), clear, strict=True)])
        rows = np.setdiff1d(np.flatnonzero(~clear), face.basis)
        slope[rows] = self.times(face.a, rows) - self.tau + face.theta @ self.A[:, rows]
        return slope

    def _rough_slope(self, face: Face) -> tuple[Array, float]:
        problem, a, theta = self.problem, as_floats(face.a), as_floats(face.theta)
        support, tau = np.flatnonzero(a), float(problem.tau)
        f = Expansion(problem.kernel, problem.X[support], (problem.y * a)[support], 0.0)
        error = ((len(support) + 8) * EPS + input_error(problem)) * abs(a).sum()
        error += 4 * EPS * (tau + abs(theta).sum()) + 1e-300
        error += sum(float(x.rad()) for x in (*face.a[face.basis], *face.theta))
        return problem.y * f(problem.X) - tau + theta @ problem.A, error

    def solve(self, M: Array, right: Array) -> Array:
        try:
            matrix = arb_mat(*M.shape, M.ravel().tolist())
            solution = _entries(matrix.solve(arb_mat(len(right), 1, right.tolist())))
        except ZeroDivisionError:
            raise Imprecise from None
        # A search among wide balls would wander, so ask for more digits early.
        largest = max(map(arb.abs_upper, solution), default=0)
        if any(not x.rad() <= largest * arb(2) ** (-self.bits // 3) for x in solution):
            raise Imprecise
        return solution

    def point(self, values: Array) -> Array:
        return midpoints(values)

    def prove(self, face: Face) -> None:
        """Make the ties exact, or raise Imprecise if any sign or leading digit is still in doubt."""
        face.slope[self.ties(face.slope)] = arb(0)
        face.a[self.ties(face.a)] = arb(0)
        if self.upper is not None:
            at_cap = self.ties(self.upper - face.a)
            face.a[at_cap] = self.upper[at_cap]

    def ties(self, values: Array) -> Array:
        """Which balls are zero to within `tie`. All others must be accurate, or this raises Imprecise."""
        tied = np.array([x.abs_upper() < self.tie for x in values], dtype=bool)
        if any(x.rel_accuracy_bits() < ACCURACY for x in values[~tied]):
            raise Imprecise
        return tied


def _entries(matrix: Any) -> Array:
    return np.fromiter(matrix.entries(), dtype=object)
