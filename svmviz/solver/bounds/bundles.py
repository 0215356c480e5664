"""The rows that cvxpy gets. Each is one of the problem's, or the weighted mean of a few neighbours.

A mean of margin constraints is itself one, and holds wherever they all do. So thousands of free rows, whose
Gram matrix would take cvxpy several GB, go in bundles. Only the proportions within a bundle come from the
finish. Were they wrong, both programs would miss the optimum, and the gap would show it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.cholesky import any_cholesky
from svmviz.solver.geometry import Explicit, Implicit
from svmviz.solver.problem import Problem
from svmviz.solver.tiles import tiles_of

ROWS_FOR_A_MEMBER = 600  # each so many make the largest bundle one larger
FINEST_PIVOT = 1e-15  # of the largest K(x, x); a coarser cut gives wrong objectives with a tiny gap
WIDTH_STEP = 32  # columns of a factor; few different widths mean few programs to compile

# Takes δ and coefficients c, and gives ⟨w, φ(xᵢ)⟩ for every i, and ‖w‖², where w = δ + Σ cⱼ φ(xⱼ).
Evaluator = Callable[[Array, Array], tuple[Array, float]]


class Bundles(NamedTuple):
    """The rows, one bundle after another. A bundle's have one sign, and their shares add up to 1."""

    members: Array
    sizes: Array
    shares: Array

    @classmethod
    def singly(cls, rows: Array) -> "Bundles":
        return cls(rows, np.ones(len(rows), dtype=int), np.ones(len(rows)))

    @classmethod
    def of_neighbours(cls, problem: Problem, rows: Array, a: Array, coarseness: int) -> "Bundles":
        """Under a thousand of them, with shares in proportion to a > 0."""
        size, rng = coarseness * (2 + len(rows) // ROWS_FOR_A_MEMBER), np.random.default_rng(0)
        sides = (rows[problem.y[rows] == sign] for sign in (-1, 1))
        tiles = [tile for side in sides for tile in tiles_of(problem.X, side, size, rng) if len(tile)]
        shares = [a[tile] / a[tile].sum() for tile in tiles]
        return cls(np.concatenate(tiles), np.array(list(map(len, tiles))), np.concatenate(shares))

    def after(self, rows: Array) -> "Bundles":
        """With these single rows put first."""
        return Bundles._make(map(np.concatenate, zip(self.singly(rows), self, strict=True)))

    def means(self, values: Array) -> Array:
        """Each bundle's, from a value for every row of the problem."""
        return np.add.reduceat(self.shares * values[self.members], self.sizes.cumsum() - self.sizes)

    def spread(self, totals: Array, n: int) -> Array:
        """A value for each of the problem's n rows, from each bundle's total."""
        return np.bincount(self.members, self.shares * totals.repeat(self.sizes), n)


def factor(geometry: Explicit | Implicit, rows: Bundles, diagonal: Array | None) -> tuple[Array, Evaluator]:
    """F with K = FFᵀ among the bundles, and the evaluator for vectors δ in F's coordinates.

    Where the features are not written out, FFᵀ takes in the diagonal too.
    """
    if isinstance(geometry, Implicit):
        return _by_cholesky(geometry, rows, diagonal)

    def evaluate(delta: Array, c: Array) -> tuple[Array, float]:
        w = delta + geometry.weights(c)
        return geometry.features @ w, float(w @ w)

    return geometry.features[rows.members], evaluate  # such rows are never bundled


def _by_cholesky(geometry: Implicit, rows: Bundles, diagonal: Array | None) -> tuple[Array, Evaluator]:
    n, count = len(geometry.index), len(rows.sizes)
    if count == len(rows.members):
        K = geometry.gram(rows.members, rows.members)
    else:
        K = np.array([rows.means(geometry.times(rows.spread(unit, n))) for unit in np.eye(count)])
    if diagonal is not None:
        K.flat[:: count + 1] += rows.means(diagonal * rows.spread(np.ones(count), n))
    L, order = any_cholesky(K, FINEST_PIVOT * geometry.size)
    rank = L.shape[1]
    F = np.zeros((count, min(count, WIDTH_STEP * (rank // WIDTH_STEP + 1))))
    F[order, :rank] = L

    def evaluate(delta: Array, c: Array) -> tuple[Array, float]:
        totals = np.zeros(count)
        if delta.any():
            totals[order[:rank]] = np.linalg.solve(L[:rank].T, delta[:rank])
        beta = c + rows.spread(totals, n)  # w as Σ βⱼ φ(xⱼ), so that the true kernel can judge it
        values = geometry.times(beta)
        return values, float(beta @ values)

    return F, evaluate
