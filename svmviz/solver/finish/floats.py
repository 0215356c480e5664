"""Float64: quick, and a proof whenever every inequality holds by more than its error bound."""

from typing import Any

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.finish.active_set import Arithmetic, Face, Imprecise
from svmviz.solver.geometry import EPS, Geometry, pivoted_cholesky
from svmviz.solver.problem import Problem


class Floats(Arithmetic):
    """The problem on its centred float64 features."""

    def __init__(self, problem: Problem, geometry: Geometry) -> None:
        self.problem, self.geometry, self.y = problem, geometry, problem.y
        self.tau, self.A, self.totals = (
            float(problem.tau),
            self.numbers(problem.A),
            self.numbers(problem.totals),
        )
        self.upper = None if problem.upper is None else self.numbers(problem.upper)
        self.max_steps = 50 + 4 * problem.n

    def numbers(self, values: Any) -> Array:
        return np.array(values, dtype=float)

    def block(self, rows: Array, columns: Array) -> Array:
        return self.y[rows, None] * self.geometry.gram(rows, columns) * self.y[columns]

    def times(self, a: Array, rows: Array) -> Array:
        return self.y[rows] * self.geometry.times(self.y * a, rows)

    def solve(self, M: Array, right: Array) -> Array:
        try:
            solution = np.linalg.solve(M, right)
        except np.linalg.LinAlgError:
            raise Imprecise from None
        if not np.isfinite(solution).all():
            raise Imprecise
        return solution

    def slope(self, face: Face) -> Array:
        slope = super().slope(face)
        return np.where(abs(slope) > 8 * EPS * self.geometry.size * face.a.sum(), slope, 0.0)

    def sign(self, values: Array, terms: Any) -> Array:
        return np.where(abs(values) > 1e-11 * abs(terms).max(initial=0), np.sign(values), 0)

    def basis_for(self, a: Array, order: Array) -> list[int]:
        """Independent points among those strictly inside their box, and one at least from each equality.

        The KKT matrix is regular when A has full rank on the basis and Q + AᵀA is positive definite there.
        """
        free = np.flatnonzero((a > 0) & (a < (np.inf if self.upper is None else self.upper)))
        if self.problem.kernel.is_polynomial:  # few can be independent, so a sample of them holds a basis
            free = free[:: 1 + len(free) // 200]
        size, A = self.geometry.size, self.A[:, free]
        cut = max(1e-12 * size, 100 * self.geometry.noise)
        L, pivots = pivoted_cholesky(self.block(free, free) + size * A.T @ A, cut)
        basis = free[pivots[: L.shape[1]]].tolist()
        return basis + [int(order[row[order] != 0][0]) for row in self.A if not row[basis].any()]

    def proves(self, face: Face) -> bool:
        """Whether the exact solution on this basis is certain to keep every inequality strictly."""
        basis, a = np.array(face.basis, dtype=int), face.a
        a_error, slope_error = self._error_bounds(face, basis)
        room = a if self.upper is None else np.minimum(a, self.upper - a)
        basic_ok = (room[basis] > a_error) | self._counted(basis)
        # Points outside the basis must be at a bound, and clear of the margin on that bound's side.
        others_ok = (room == 0) & (np.where(a == 0, face.slope, -face.slope) > slope_error)
        others_ok[basis] = True
        return bool(basic_ok.all() and others_ok.all())

    def _counted(self, basis: Array) -> Array:
        """The basic points that are alone in an equality with a whole total: their a is an exact integer."""
        rows = zip(self.A[:, basis] != 0, self.problem.totals, strict=True)
        alone = [members for members, total in rows if members.sum() == 1 and total.denominator == 1]
        return np.any([np.zeros(len(basis), dtype=bool), *alone], axis=0)

    def _error_bounds(self, face: Face, basis: Array) -> tuple[Array, Array]:
        """|δa| ≤ |M⁻¹| r and |δg| ≤ |[Q Aᵀ] M⁻¹| r + rounding, where r bounds the true residual."""
        m, mass, terms = len(basis), abs(face.a).sum(), np.count_nonzero(face.a) + 4
        noise = self.geometry.noise + terms * EPS * self.geometry.size
        rounding = noise * mass + 4 * EPS * (self.tau + abs(face.theta).sum())
        rows = np.hstack([self.block(np.arange(len(face.a)), basis), self.A.T])
        inverse = self.solve(M := self.kkt_matrix(basis), np.eye(len(M)))
        if m * noise * abs(inverse[:m, :m]).sum(axis=1).max(initial=0) > 0.1:
            return np.full(m, np.inf), np.full(len(face.a), np.inf)  # the true M might be singular
        stationarity = abs(self.times(face.a, basis) - self.tau + face.theta @ self.A[:, basis]) + rounding
        residual = np.concatenate([stationarity, abs(self.A @ face.a - self.totals) + terms * EPS * mass])
        a_error = 2 * abs(inverse[:m]) @ residual
        knock_on = noise * a_error.sum()  # M's own error, acting on δa
        residual[:m] += knock_on
        return a_error, 2 * (abs(rows @ inverse) @ residual + rounding + knock_on)
