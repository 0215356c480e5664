"""The float proof for hundreds or thousands of free rows. It needs no inverse.

Let r be the free rows' true slopes at the computed point, and λ the least eigenvalue of H = Q + D on them.
The exact solution with these free rows is δ away, where

    ‖δ‖ ≤ ‖r‖/λ    and    δᵀHδ ≤ ‖r‖²/λ,

and by Cauchy and Schwarz the second bounds the change of every other slope. So the cases are right if λ is
large enough. Under squared slack D shows that it is, under the Laplace kernel the points' gaps do, and else a
Cholesky factor of H − λI. The few rows for which these bounds are too crude get sharper ones. Where too many
are left, r is measured more closely, and so is the factor's rounding.
"""

from contextlib import suppress

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.bordered import KEPT_UP_TO
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.feasible import room
from svmviz.solver.finish.active_set import Face
from svmviz.solver.finish.exchanges import Exchanges
from svmviz.solver.finish.floats import Floats
from svmviz.solver.finish.optimal_set import Proof
from svmviz.solver.geometry import Implicit
from svmviz.solver.laplace.floor import floor
from svmviz.solver.numbers import EPS, TINY

MEASURES = (False, *[True] * 5)  # whether each try measures the slopes closely
MOST_SHARPENED = 200  # rows
INVERSE_ITERATIONS, OVERESTIMATE = 3, 8  # so few may give an eigenvalue so many times the least
GENEROUS = 1000  # times the λ that is needed: what is proved then serves a gesture's later frames too
FOR_ISOLATED = 1e-4  # a ‖δ‖ that seldom leaves an isolated row in doubt
MEASURED_BELOW, MEASURED_ROUNDING = 1e-8, 5e-14  # a λ for which the factor's rounding is measured; and that
ROWS_AT_ONCE = 256


def prove(qp: Floats, a: Array, deadline: Deadline) -> tuple[Face | None, Proof | None]:
    """The face that looks optimal, if a few exchanges lead to one from a; and its proof, if there is one."""
    attempt, face = Attempt(qp, a, deadline), None
    with suppress(np.linalg.LinAlgError, OutOfTime):
        for closely in MEASURES if attempt.can_measure_closely else [False]:
            if closely:
                attempt.measure_closely()
            if not attempt.settle():
                break
            point = attempt.point
            slope = np.where(point.held.free, 0.0, point.slope)
            face = Face(point.rounded, attempt.free.tolist(), point.theta, slope)
            if (distance := attempt.proven_distance()) is not None:
                return face, attempt.proof(face, distance)
    if isinstance(qp.geometry, Implicit):
        qp.geometry.bordered.forget()
    return face, None


class Attempt(Exchanges):
    """Tries to prove the face at which the exchanges have ended."""

    @property
    def is_laplace(self) -> bool:
        return isinstance(self.geometry, Implicit) and self.geometry.columns.is_laplace

    @property
    def can_measure_closely(self) -> bool:
        return self.is_laplace or (isinstance(self.geometry, Implicit) and self.geometry.columns.is_gaussian)

    def proven_distance(self) -> float | None:
        """A bound on ‖δ‖, if the exact solution with these free rows has every row strictly on its side."""
        point, free, geometry = self.point, self.free, self.geometry
        largest = geometry.size + geometry.noise + point.diagonal[free].max()
        least, stiffness = self._floor()
        r, spare = self._residual_and_spare(largest)
        if not spare.min() > 0:
            return None
        # θ moves as a free row's slope does, so a held slope has both their changes. One 2 is to spare.
        length = 2 * np.linalg.norm(r / stiffness**0.5) + TINY**0.5
        needs = largest * (2 * length / np.maximum(spare - 2 * r.max(), 0)) ** 2
        needs[free] = length / (spare[free] * stiffness**0.5)
        wanted = max(needs.max(), length / FOR_ISOLATED if len(self.isolated.rows) else 0.0)
        entries = len(free) * (geometry.noise + 8 * EPS * largest)  # the norm of their errors
        known = eigenvalue = least
        if wanted > least and isinstance(geometry, Implicit) and not self.is_laplace:
            known = eigenvalue = least + max(geometry.bordered.known_eigenvalue(free) - entries, 0.0)
            if wanted > known:
                wanted *= GENEROUS if len(free) <= KEPT_UP_TO else 1
                eigenvalue = max(known, min(wanted, self._least_eigenvalue() / OVERESTIMATE))
        close = np.flatnonzero(needs > eigenvalue)
        balls_are_quicker = self.is_laplace and len(free) > KEPT_UP_TO
        if not eigenvalue > 0 or len(close) > (0 if balls_are_quicker else MOST_SHARPENED):
            return None
        distance = float(length / eigenvalue)
        if len(close) and not (2 * self._sharp_bounds(close, r, distance) < spare[close]).all():
            return None
        return distance if eigenvalue <= known or self._is_definite(eigenvalue - least, entries) else None

    def _is_definite(self, least: float, entries: float) -> bool:
        """Whether K has no eigenvalue below `least` on the free rows. Floats are off by `entries`."""
        assert isinstance(self.geometry, Implicit)
        if self.geometry.bordered.is_definite(self.free, least + entries, self.deadline):
            return True
        is_possible = self.geometry.columns.is_gaussian and least < MEASURED_BELOW
        return is_possible and self.point.close_floor(least + MEASURED_ROUNDING, self.deadline) >= least

    def _floor(self) -> tuple[float, Array]:
        """λ and s ≥ 1 with H ⪰ λ·diag(s), from D, and under the Laplace kernel from the points' gaps."""
        problem, free = self.qp.problem, self.free
        d = self.point.diagonal[free] * (1 - 8 * EPS)
        if not self.is_laplace:
            return d.min(), np.ones(len(d))
        d += floor(
            (problem.exact_X if problem.scene.has_fractions else problem.X)[free], problem.kernel.gamma
        )
        return d.min(), d / d.min()

    def _residual_and_spare(self, largest: float) -> tuple[Array, Array]:
        """A bound on |r|; and the least that each free a is from its bounds, and each held slope from 0."""
        point, a, held = self.point, self.point.a + self.point.step, self.point.held
        # A move of this length takes out the equalities' excess. It counts as error, and then Aδ = 0.
        excess = abs(point.excess).sum() + len(point.excess) * point.excess_error
        error = point.error + largest * excess + self.isolated.effect
        rooms = np.minimum(room(a, self.qp.constants), abs(a)) - excess - 8 * EPS * (abs(a) - self.qp.lower)
        spare = np.where(held.free, rooms, np.where(held.low, point.slope, -point.slope) - error)
        spare[self.isolated.rows] = np.inf
        return (abs(point.slope) + error)[held.free], spare

    def proof(self, face: Face, distance: float) -> Proof | None:
        """The proof, once the isolated rows have their sides too."""
        rows, held = self.isolated.rows, self.point.held
        if len(rows):
            if (t := self.isolated.pushes(face.a, distance, self.deadline)) is None:
                return None
            held.high[rows], face.slope[rows] = t < 0, np.minimum(t, 0)
            face.a[rows] -= np.maximum(t, 0)
            face.basis = self.free.tolist()
        return Proof(self.qp, face, held, [(theta, theta) for theta in face.theta])

    def _least_eigenvalue(self) -> float:
        """An estimate from above."""
        v = np.cos(np.arange(len(self.free)) ** 2)  # any that is like no eigenvector
        for _ in range(INVERSE_ITERATIONS):
            v = self.solve(v / np.linalg.norm(v), np.zeros(len(self.qp.A)))[0]
        return float(1 / np.linalg.norm(v))

    def _sharp_bounds(self, rows: Array, r: Array, distance: float) -> Array:
        """How far δ, of length at most `distance`, can change each free row's a and each held row's slope.

        Each is ℓᵀδ + kᵀδθ. For any v and t, that is vᵀr + (ℓ − Hv − Aᵀt)ᵀδ + (k − Av)ᵀδθ.
        """
        qp, free, is_free, diagonal = (
            self.qp,
            self.free,
            self.point.held.free[rows],
            self.point.diagonal[self.free],
        )
        L = np.where(is_free[:, None], rows[:, None] == free, qp.block(rows, free))
        K, A = np.where(is_free[:, None], 0.0, qp.A[:, rows].T), qp.A[:, free]
        V, T = map(np.array, zip(*map(self.solve, L, K), strict=True))
        left = L - T @ A - V * diagonal
        for start in range(0, len(free), ROWS_AT_ONCE):
            self.deadline.check()
            left[:, start : start + ROWS_AT_ONCE] -= V @ qp.block(free[start : start + ROWS_AT_ONCE], free).T
        largest, sizes = self.geometry.size + diagonal.max(), 1 + abs(V).sum(axis=1) + abs(T).sum(axis=1)
        rounding = (self.geometry.noise + (len(free) + 12) * EPS * largest) * sizes
        of_delta = (np.linalg.norm(left, axis=1) + len(free) ** 0.5 * rounding) * distance
        turn = r.max() + (largest * np.linalg.norm(r) * distance) ** 0.5  # bounds each δθ
        return abs(V) @ r + of_delta + (abs(K - V @ A.T).sum(axis=1) + 2 * rounding) * turn
