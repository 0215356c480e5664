"""Float64: quick, and a proof whenever every inequality holds by more than its error bound."""

from typing import Any

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.cholesky import any_cholesky
from svmviz.solver.feasible import repair, room
from svmviz.solver.finish.active_set import Arithmetic, Face, Held, Imprecise
from svmviz.solver.finish.optimal_set import Proof, centre_multipliers
from svmviz.solver.finish.partition import Partition
from svmviz.solver.geometry import Explicit, Implicit, RunningProduct
from svmviz.solver.numbers import EPS, TINY
from svmviz.solver.problem import Problem

NEGLIGIBLE = 1e-11  # of the terms of a sum: the search takes less for 0, and leaves it to the proof
DEPENDENT = 1e-12  # of the largest K(x, x): a row with a smaller pivot adds nothing to a basis
MOST_CANDIDATES = 200  # for a basis among finitely many features
SURELY_INSIDE = 1e-6  # of its box: rounding cannot have moved a counted row so far


class Floats(Arithmetic):
    """The problem on its centred float64 features."""

    def __init__(self, problem: Problem, geometry: Explicit | Implicit) -> None:
        super().__init__(problem.A, problem.floats)
        self.problem, self.geometry, self.y = problem, geometry, problem.y
        self.max_steps = 50 + 4 * min(problem.n, 100)
        # ℓ with |Q + D|ᵢⱼ ≤ ℓᵢℓⱼ
        self.lengths = (
            geometry.lengths if self.diagonal is None else (geometry.lengths**2 + self.diagonal) ** 0.5
        )
        self._product = RunningProduct(geometry)

    def numbers(self, values: Any) -> Array:
        return np.array(values, dtype=float)

    def zeros(self, shape: Any) -> Array:
        return np.zeros(shape)

    def block(self, rows: Array, columns: Array) -> Array:
        return self.y[rows, None] * self.geometry.gram(rows, columns) * self.y[columns]

    def times(self, a: Array, rows: Array) -> Array:
        return (self.y * self._product(self.y * a))[rows]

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
        return np.where(abs(slope) > 8 * EPS * self.geometry.size * abs(face.a).sum(), slope, 0.0)

    def sign(self, values: Array, terms: Any) -> Array:
        return np.where(abs(values) > NEGLIGIBLE * abs(terms).max(initial=0), np.sign(values), 0)

    def face_near(self, a: Array, outside: Array) -> Face:
        """A feasible face near a. Each equality gets a basic row: if need be, the nearest to its margin."""
        a = repair(a, self.A, self.constants)
        basis = self._independent(np.flatnonzero(room(a, self.constants) > 0))
        for row in self.A:
            if not row[basis].any():
                basis.append(int(np.where(row != 0, np.nan_to_num(abs(outside)), np.inf).argmin()))
        return Face(a, basis)

    def _independent(self, free: Array) -> list[int]:
        """The KKT matrix is regular when A has full rank on the basis and Q + D + AᵀA is definite there."""
        if self.diagonal is not None:
            return free.tolist()
        if isinstance(self.geometry, Explicit):  # few can be independent, so a sample of them holds a basis
            free = free[:: 1 + len(free) // MOST_CANDIDATES]
        size, A = self.geometry.size, self.A[:, free]
        cut = max(DEPENDENT * size, 100 * self.geometry.noise)
        gram = self.block(free, free) + size * A.T @ A
        L, pivots = any_cholesky(gram, cut)
        return sorted(free[pivots[: L.shape[1]]].tolist())

    def prove(self, face: Face) -> Proof | None:
        """The proof that the exact solution with these free rows keeps every inequality strictly."""
        if (counted := self._counted(face)) is None:
            return None
        a, held = counted
        free = held.free.nonzero()[0]
        if len(free) > len(face.basis):
            return None
        # An equality with no free row holds by counting. Its θ can be chosen, so it has no error.
        pinned = np.asarray(self.A[:, free].any(axis=1))
        theta, inverse = np.where(pinned, face.theta, 0.0), self._inverse(free, pinned)
        # One step of Newton's method takes out what the search has left.
        step = inverse @ np.concatenate(
            [self._slope_afresh(a, theta)[free], (self.A @ a - self.totals)[pinned]]
        )
        a[free] -= step[: len(free)]
        theta[pinned] -= step[len(free) :]
        slope = self._slope_afresh(a, theta)
        residual, slope[free] = abs(slope[free]), 0.0
        proven = Face(a, free.tolist(), theta, slope)
        ranges = centre_multipliers(self, proven, held)

        if self.problem.scene.model.has_rho and isinstance(self.geometry, Explicit) and not slope.any():
            return None  # all are on the margin, so w may be exactly 0
        inward = np.where(held.low, slope, -slope)
        for row, ends in zip(self.A, ranges, strict=True):
            if None in ends:  # θ is at its only end, where one row is on its margin
                inward[np.flatnonzero((row != 0) & (slope == 0))[:1]] = np.inf
        inward[free] = np.inf
        is_proved = self._exceeds_errors(proven, inward, residual, inverse, pinned)
        return Proof(self, proven, held, ranges) if is_proved else None

    def _inverse(self, free: Array, pinned: Array) -> Array:
        """The KKT matrix's. It is balanced first, so that its rounding goes by each row's own length."""
        M, lengths = self.kkt_matrix(free), self.lengths[free]
        if not pinned.all():
            kept = np.concatenate([np.full(len(free), True), pinned])
            M = M[kept][:, kept]
        scale = np.concatenate(
            [1 / lengths, np.full(len(M) - len(free), lengths.min(initial=self.lengths.max()))]
        )
        return scale[:, None] * self.solve(scale[:, None] * M * scale, np.eye(len(M))) * scale

    def _slope_afresh(self, a: Array, theta: Array) -> Array:
        slope = self.y * self.geometry.times(self.y * a) - self.tau + theta @ self.A
        return slope if self.diagonal is None else slope + self.diagonal * a

    def _counted(self, face: Face) -> tuple[Array, Held] | None:
        """a, and who is at a bound. An equality with under two free rows is counted out exactly."""
        a, held = face.a.copy(), self.held(face.a)
        inside = room(a, self.constants) > SURELY_INSIDE * (1 if self.upper is None else self.upper.max())
        if all(row[inside].any() for row in self.A):
            return a, held
        partition = Partition.of(self.problem, face.basis, held)
        if not partition.is_feasible:
            return None
        low, high = partition.held
        a[low] = self.lower[low]
        if self.upper is not None:
            a[high] = self.upper[high]
        return a, partition.held

    def _exceeds_errors(
        self, face: Face, inward: Array, residual: Array, inverse: Array, pinned: Array
    ) -> bool:
        """|δa| ≤ |M⁻¹| r and |δg| ≤ |[Q Aᵀ] M⁻¹| r + rounding, where r bounds the true residual.

        M's own error, and its inversion's, is at most noise·ℓℓᵀ. Acting on δa, it adds to r.
        """
        a, free, A, geometry = face.a, np.array(face.basis, dtype=int), self.A[pinned], self.geometry
        m, sizes, lengths, spread = len(free), abs(a), self.lengths, abs(inverse)
        terms = abs(self.tau).max() + abs(face.theta).sum() + geometry.lengths * (geometry.lengths @ sizes)
        terms = terms if self.diagonal is None else terms + self.diagonal * sizes
        rounding = geometry.times_error(a) + 8 * EPS * terms + TINY
        noise, reach = geometry.relative_noise + (m + 8) * EPS, lengths[free] @ spread[:m]
        if not noise * (reach[:m] @ lengths[free]) < 0.1:
            return False  # the true M might be singular
        unbalanced = abs((A * a).sum(axis=1) - self.totals[pinned]) + 48 * EPS * sizes.sum()
        residual = np.concatenate([residual + rounding[free], unbalanced])
        knock_on = 2 * noise * (reach @ residual) * lengths
        residual[:m] += knock_on[free]
        errors, rounding = 2 * spread @ residual, rounding + knock_on
        rooms = np.minimum(room(a, self.constants), sizes)  # an a of either sign must not be 0
        if not ((rooms - 8 * EPS * (sizes - self.lower))[free] > errors[:m]).all():
            return False
        # A crude bound clears most rows cheaply. Where θ is at an end, that end has such an error too.
        crude = lengths * (lengths[free] @ errors[:m]) + errors[m:].sum() + rounding
        at_end = 2 * crude.max() if np.count_nonzero(np.isinf(inward)) > m else 0.0
        close = (~(inward > 4 * crude + at_end)).nonzero()[0]
        if not len(close):
            return True
        rows = np.hstack([self.block(free, close).T, A[:, close].T])
        return bool((inward[close] > 2 * (abs(rows @ inverse) @ residual + rounding[close]) + at_end).all())
