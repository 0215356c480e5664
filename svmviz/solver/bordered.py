"""The KKT equations of hundreds or thousands of free rows, under RBF and Laplace.

    [H  Bᵀ] [c]
    [B  −E] [θ] = right,    with H = K + a diagonal, on the free rows.

H is factored once. While the free rows change only a little, the changes join the border: a new row with its
column of K, and a row that has left with the equality c = 0. A penalised b is one more equality, Σc − b = 0.
"""

import math
from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.cholesky import NARROW_PANEL, Cholesky
from svmviz.solver.columns import NEGLIGIBLE, Columns
from svmviz.solver.deadline import Deadline
from svmviz.solver.laplace import chain
from svmviz.solver.laplace.chain import Chain
from svmviz.solver.lattice import FINEST, Lattice, Woodbury
from svmviz.solver.numbers import EPS

FLOOR = 1e-30  # added to K, it keeps the factor's entries from becoming subnormal, which is slow
UNFELT = 1e-6  # of the least diagonal entry: an error in K that refinement soon takes out
COARSEST = 8  # the least exponent, in an error of exp(−exponent)
COARSEST_IF_WIDE = 14  # thousands of such errors add up in each row there, and the lattice is small
WIDE = 1000  # γ·distance between the farthest points
PILING_UP = 3  # added to the exponent, as the many entries of a row that are left out add up
LATTICE_FROM = 1000  # rows
LATTICE_COST = 1.3  # of its band's operations, against those of K's
KEPT_UP_TO = 2500  # rows; a larger factor's memory is wanted for the next

Factor = Cholesky | Woodbury | Chain


class Kept(NamedTuple):
    """A factor that outlives its frame, with the points that it is for and where they were."""

    points: Array
    X: Array
    number: float  # the diagonal that was added to K, or the bound that is proved
    factor: Cholesky


class Bordered:
    """Solves for one set of free rows after another. `index` gives each row's point among the columns."""

    def __init__(self, columns: Columns, index: Array, b_is_penalised: bool) -> None:
        self.columns, self.index, self.b_is_penalised = columns, index, b_is_penalised
        self.forget()

    def forget(self) -> None:
        """Free the factor's memory."""
        self.factor: Factor | None = None
        self._rows, self._diagonal = np.zeros(0, dtype=int), np.zeros(0)
        self._border: dict[Hashable, tuple[Array, Array]] = {}  # each column g, with H⁻¹g

    def solve(
        self,
        rows: Array,
        diagonal: Array,
        B: Array,
        E: Array,
        right: Array,
        deadline: Deadline,
        error: float = UNFELT,
    ) -> Array:
        """The rows' c, then θ. `diagonal` and B cover all rows. Raises LinAlgError and OutOfTime.

        K may be changed by `error` times the least diagonal entry, where that saves work.
        """
        n, k = len(diagonal), len(B)
        is_free, wanted, totals = np.zeros(n, dtype=bool), np.zeros(n), right[len(rows) :]
        is_free[rows], wanted[rows] = True, right[: len(rows)]
        if self.b_is_penalised:
            B, E, totals = np.vstack([B, np.ones(n)]), np.append(E, 1.0), np.append(totals, 0.0)
        factor, new, gone = self._factor_near(is_free, diagonal, error, deadline)
        G, solved = self._border_for(factor, new, gone, B)
        corner, a, first = np.zeros((len(G),) * 2), len(new), len(new) + len(gone)
        corner[:a, :a] = self._gram(new, new) + np.diag(diagonal[new])
        corner[first:, :a], corner[:a, first:], corner[first:, first:] = B[:, new], B[:, new].T, -np.diag(E)
        u = factor.solve(wanted[self._rows, None])[:, 0]
        z = np.linalg.solve(corner - G @ solved.T, np.concatenate([wanted[new], 0 * gone, totals]) - G @ u)
        c = np.zeros(n)
        c[np.delete(self._rows, gone)], c[new] = np.delete(u - z @ solved, gone), z[:a]
        return np.concatenate([c[rows], z[first : first + k]])

    def is_definite(self, rows: Array, least: float, deadline: Deadline) -> bool:
        """Whether no eigenvalue of K on these rows, with its entries as computed, is below `least`."""
        if len(rows) > KEPT_UP_TO:
            self.forget()
        rows, reach = self._band(rows, NEGLIGIBLE)
        slack = _slack(len(rows), least)
        try:
            factor = self._banded(rows, reach, np.full(len(self.index), -least - 2 * slack), deadline, True)
        except np.linalg.LinAlgError:
            return False
        if len(rows) <= KEPT_UP_TO:
            self.columns.factors["proof"] = self._kept(rows, least, factor)
        return factor.misfit < slack / 2  # the other half covers the rounding of the shifted diagonal

    def known_eigenvalue(self, rows: Array) -> float:
        """A bound as above, from an earlier frame's factor with the new points added. Or else 0.

        A part of a matrix has no smaller eigenvalue than the whole, so points that have left do no harm.
        """
        if (kept := self.columns.factors.get("proof")) is None:
            return 0.0
        points, kernel = self.index[rows], self.columns.kernel
        positions = self.columns.positions(points, kept.points, kept.X)
        X, slack = self.columns.X[points[positions < 0]], _slack(len(kept.X), kept.number)
        if len(X) > min(NARROW_PANEL, kept.factor.most_changed) or np.bincount(points).max() > 1:
            return 0.0
        corner = kernel.gram(X, X) - (kept.number + 2 * slack) * np.eye(len(X))
        with suppress(np.linalg.LinAlgError):
            if kept.factor.misfit_with(kernel.gram(kept.X, X) + FLOOR, corner) < slack / 2:
                return kept.number
        return 0.0

    def _kept(self, rows: Array, number: float, factor: Cholesky) -> Kept:
        return Kept(self.index[rows], self.columns.X[self.index[rows]], number, factor)

    def _adopt(self, rows: Array, diagonal: Array) -> None:
        """Take over an earlier frame's factor. Its points that are not among the rows get the row −1."""
        kept = self.columns.factors.get("solve")
        if kept is not None and (diagonal == kept.number).all():
            positions = self.columns.positions(self.index[rows], kept.points, kept.X)
            self.factor, self._diagonal, self._rows = kept.factor, diagonal, np.full(len(kept.X), -1)
            self._rows[positions[positions >= 0]] = rows[positions >= 0]

    def _factor_near(
        self, is_free: Array, diagonal: Array, error: float, deadline: Deadline
    ) -> tuple[Factor, Array, Array]:
        """A factor, the free rows that it lacks, and the positions of its rows that are not free."""
        rows = np.flatnonzero(is_free)
        if self.factor is None:
            self._adopt(rows, diagonal)
        is_new = is_free.copy()
        is_new[self._rows[self._rows >= 0]] = False
        new, gone = np.flatnonzero(is_new), np.flatnonzero((self._rows < 0) | ~is_free[self._rows])
        if (
            self.factor
            and len(new) + len(gone) <= self.factor.most_changed
            and np.array_equal(diagonal, self._diagonal)
        ):
            return self.factor, new, gone
        self.forget()
        self._rows, self.factor = self._factored(rows, diagonal, error, deadline)
        self._diagonal = diagonal
        if (
            isinstance(self.factor, Cholesky)
            and len(rows) <= KEPT_UP_TO
            and np.ptp(diagonal) == 0
            and error == UNFELT
        ):
            self.columns.factors["solve"] = self._kept(self._rows, diagonal[0], self.factor)
        return self.factor, new[:0], gone[:0]

    def _factored(
        self, rows: Array, diagonal: Array, error: float, deadline: Deadline
    ) -> tuple[Array, Factor]:
        """The rows in the factor's order, and whichever kind of factor is the least work."""
        coarsest = COARSEST_IF_WIDE if self.columns.largest_exponent < WIDE else COARSEST
        exponent = max(-math.log(error * diagonal[rows].min()), coarsest)
        rows, reach = self._band(rows, min(exponent + PILING_UP, NEGLIGIBLE))
        X = self.columns.X[self.index[rows]]
        if len(rows) > LATTICE_FROM and exponent < FINEST and self.columns.is_gaussian:
            lattice = Lattice(self.columns.kernel.gamma, X, exponent)
            if LATTICE_COST * lattice.work < Cholesky.work(reach):
                return rows, Woodbury(lattice, diagonal[rows], deadline)
        if self.columns.is_laplace and Chain.work(X) < Cholesky.work(reach):
            X = chain.upright(self.columns.kernel.gamma * (X - X[0]))
            order = np.argsort(X[:, 0], kind="stable")
            return rows[order], Chain(X[order], diagonal[rows[order]], deadline)
        return rows, self._banded(rows, reach, diagonal, deadline)

    def _band(self, rows: Array, exponent: float) -> tuple[Array, Array]:
        """The rows in order along their longest axis, and for each, from where on K < exp(−exponent)."""
        X = self.columns.X[self.index[rows]]
        along = X[:, X.std(axis=0).argmax()]
        order = np.argsort(along, kind="stable")
        ends = np.nextafter(along[order] + self.columns.reach(exponent), np.inf)
        return rows[order], np.searchsorted(along[order], ends, side="right")

    def _banded(
        self, rows: Array, reach: Array, diagonal: Array, deadline: Deadline, measured: bool = False
    ) -> Cholesky:
        def block(these: slice, those: slice) -> Array:
            H = self._gram(rows[those], rows[these]).T
            H[np.diag_indices(H.shape[1])] += diagonal[rows[those]]
            return np.ascontiguousarray(H)

        return Cholesky(block, reach, deadline, measured)

    def _border_for(self, factor: Factor, new: Array, gone: Array, B: Array) -> Array:
        """The border's columns g as rows, and each H⁻¹g."""
        rows, known = self._rows, self._border
        fresh = [i for i in new.tolist() if i not in known]
        missing: dict[Hashable, Array] = dict(
            zip(fresh, self._gram(np.array(fresh, dtype=int), rows), strict=True)
        )
        missing |= {
            ("gone", k): np.eye(1, len(rows), k)[0] for k in gone.tolist() if ("gone", k) not in known
        }
        missing |= {("B", k): row[rows] for k, row in enumerate(B) if ("B", k) not in known}
        if missing:
            solved = factor.solve(np.array(list(missing.values())).T).T
            known.update(zip(missing, zip(missing.values(), solved, strict=True), strict=True))
        keys = [*new.tolist(), *(("gone", k) for k in gone.tolist()), *(("B", k) for k in range(len(B)))]
        return np.array([known[key] for key in keys]).reshape(len(keys), 2, len(rows)).swapaxes(0, 1)

    def _gram(self, rows: Array, columns: Array) -> Array:
        K = self.columns.block(self.index[rows], self.index[columns])
        K += 1
        K += FLOOR
        return K


def _slack(m: int, shift: float) -> float:
    """A bound on the norm of what rounding and the band change, in m rows and up to a panel's more."""
    rows = m + NARROW_PANEL
    return 2 * Cholesky.roundings(m) * EPS * rows * (1 + abs(shift)) + rows * math.exp(-NEGLIGIBLE)
