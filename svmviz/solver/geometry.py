"""The rows' features in float64, for the search, for the float64 proof and for cvxpy.

With a free b and Σ aᵢyᵢ = 0, moving all features by one vector changes only b. So the features are then
centred on one of the points, which keeps a scene that lies far from the origin well conditioned.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.columns import Columns
from svmviz.solver.features import Features
from svmviz.solver.numbers import EPS, TINY
from svmviz.solver.problem import Problem

# Takes δ and coefficients c, and gives ⟨w, φ(xᵢ)⟩ for every i, and ‖w‖², where w = δ + Σ cⱼ φ(xⱼ).
Evaluator = Callable[[Array, Array], tuple[Array, float]]


class Geometry(Protocol):
    """Inner products of the centred features. With a penalised b, they are K + 1."""

    origin: int | None  # the row that is the centre
    size: float  # the largest K(x, x)
    noise: float  # a bound on the error of any one K(x, z), the rounding of the decimals included

    def gram(self, rows: Array, columns: Array) -> Array:
        """K[rows, columns]."""

    def times(self, c: Array) -> Array:
        """K c."""

    def times_error(self, c: Array) -> float:
        """A bound on the error of any entry of `times`."""

    def norm2(self, c: Array) -> float:
        """cᵀK c."""

    def factor(self, rows: Array) -> tuple[Array, Evaluator]:
        """F with K[rows, rows] = FFᵀ, and the evaluator for vectors δ in F's coordinates."""


def geometry(problem: Problem, in_gesture: bool = False) -> "Explicit | Implicit":
    """The geometry of the problem's kernel."""
    origin = None
    if problem.b_is_free and not problem.template.balance:
        origin = int(((problem.X - problem.X.mean(axis=0)) ** 2).sum(axis=1).argmin())
    if problem.kernel.has_finite_features:
        return Explicit(problem, origin)
    return Implicit(problem, origin, in_gesture)


class Explicit:
    """A kernel whose features can be written out."""

    def __init__(self, problem: Problem, origin: int | None) -> None:
        self.source, self.origin = Features(problem), origin
        raw, error = self.source.floats()
        self.centre = np.zeros(raw.shape[1]) if origin is None else raw[origin]
        self.features = raw - self.centre
        self.size = float((self.features**2).sum(axis=1).max())
        self.noise = 2 * error * (2 * self.size**0.5 + 2 * error) + raw.shape[1] * EPS * self.size + TINY

    def gram(self, rows: Array, columns: Array) -> Array:
        return self.features[rows] @ self.features[columns].T

    def weights(self, c: Array) -> Array:
        """Σ cⱼ φ(xⱼ). numpy adds along the last axis by halves, which rounds little."""
        return np.asarray(np.multiply(self.features.T, c, order="C").sum(axis=1))

    def times(self, c: Array) -> Array:
        return self.features @ self.weights(c)

    def times_error(self, c: Array) -> float:
        return float((self.noise + _roundings_by_halves(c) * EPS * self.size) * abs(c).sum())

    def norm2(self, c: Array) -> float:
        return float((self.weights(c) ** 2).sum())

    def factor(self, rows: Array) -> tuple[Array, Evaluator]:
        def evaluate(delta: Array, c: Array) -> tuple[Array, float]:
            w = delta + self.weights(c)
            return self.features @ w, float(w @ w)

        return self.features[rows], evaluate


class Implicit:
    """A kernel exp(−γ·distance), as Kᵢⱼ = Eᵢⱼ − oᵢ − oⱼ + constant, where o is the centre's column of E."""

    def __init__(self, problem: Problem, origin: int | None, in_gesture: bool) -> None:
        self.origin = origin
        if in_gesture:  # in the scene's order, which a drag does not change
            self.columns, self.index = Columns.continued(problem.kernel, problem.scene.X), problem.point
        else:  # in sorted order, so that not even the rounding depends on the scene's
            self.columns = Columns(problem.kernel, problem.X[problem.first_at_place])
            self.index = problem.place
        if origin is None:
            self.to_origin, self.constant = np.zeros(problem.n), 2.0 if problem.b_is_penalised else 1.0
        else:
            self.to_origin, self.constant = (
                self.columns.times(self.index[[origin]], np.ones(1))[self.index],
                0.0,
            )
        self.size = self.constant - 2 * float(self.to_origin.min())
        self.noise = 16 * EPS * self.size + input_error(problem) + TINY

    def gram(self, rows: Array, columns: Array) -> Array:
        E = self.columns.block(self.index[rows], self.index[columns])
        E -= self.to_origin[rows, None]
        E += self.constant - self.to_origin[columns]
        return E

    def column(self, i: int) -> Array:
        """K[:, i] without the centring, which no sum that keeps the equalities can tell."""
        return self.columns.column(self.index[i])[self.index] + self.constant

    def times(self, c: Array) -> Array:
        support = np.flatnonzero(c)
        values = self.columns.times(self.index[support], c[support])[self.index]
        return values + ((self.constant - self.to_origin) * c.sum() - (self.to_origin * c).sum())

    def times_error(self, c: Array) -> float:
        roundings = max(self.columns.roundings(int(np.count_nonzero(c))), _roundings_by_halves(c))
        return float((self.noise + roundings * EPS * (self.size + min(1, 2 * self.size)) / 2) * abs(c).sum())

    def norm2(self, c: Array) -> float:
        return float(c @ self.times(c))

    def factor(self, rows: Array) -> tuple[Array, Evaluator]:
        # A coarser cut than this gives wrong objectives with a tiny gap.
        L, order = pivoted_cholesky(self.gram(rows, rows), 1e-15 * self.size)
        rank = L.shape[1]
        # Few different widths mean few programs to compile.
        F = np.zeros((len(rows), min(len(rows), 32 * (rank // 32 + 1))))
        F[order, :rank] = L

        def evaluate(delta: Array, c: Array) -> tuple[Array, float]:
            beta = c.copy()  # w as Σ βⱼ φ(xⱼ), so that the true kernel can judge it
            if delta.any():
                beta[rows[order[:rank]]] += np.linalg.solve(L[:rank].T, delta[:rank])
            values = self.times(beta)
            return values, float(beta @ values)

        return F, evaluate


class RunningProduct:
    """K c for one c after another. Where few entries have changed, only their columns are added."""

    def __init__(self, geometry: Explicit | Implicit) -> None:
        self.geometry, self._c, self._values = geometry, np.zeros(1), np.zeros(1)

    def __call__(self, c: Array) -> Array:
        change = c - self._c
        if isinstance(self.geometry, Implicit) and 2 * np.count_nonzero(change) < np.count_nonzero(c):
            self._values = self._values + self.geometry.times(change)
        else:
            self._values = self.geometry.times(c)
        self._c = c
        return self._values


def _roundings_by_halves(c: Array) -> int:
    """The most roundings of any one term in numpy's sum, which adds runs of 16 and then goes by halves."""
    return min(int(np.count_nonzero(c)), 40) + 4


def input_error(problem: Problem) -> float:
    """How far exp(−γ·distance) can move when four exact coordinates are each rounded to a float.

    The centring adds nothing to this: it is a change of b, for the exact points as for the rounded ones.
    """
    moved = 2.5 * EPS * float(abs(problem.X).max())
    return moved * problem.kernel.steepness(float(np.ptp(problem.X, axis=0).sum()) + moved)


def pivoted_cholesky(K: Array, cut: float) -> tuple[Array, Array]:
    """L and an order with K[order][:, order] ≈ LLᵀ, where L has a column for each pivot above `cut`."""
    left = K.diagonal().copy()  # what the columns so far leave of the diagonal
    columns, pivots = np.zeros(K.shape), list[int]()
    while len(pivots) < len(K) and left[i := int(left.argmax())] > cut:
        rank = len(pivots)
        columns[rank] = (K[i] - columns[:rank, i] @ columns[:rank]) / left[i] ** 0.5
        left -= columns[rank] ** 2
        left[i] = -np.inf
        pivots.append(i)
    order = np.r_[pivots, np.flatnonzero(left != -np.inf)].astype(int)
    return np.tril(columns[: len(pivots), order].T), order
