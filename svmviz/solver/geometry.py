"""The points' features in float64, for cvxpy and for the first step of the finish.

With the offset b, moving all features by one vector changes only b. So the features are centred on one of
the points, which keeps a scene that lies far from the origin well conditioned.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.problem import Problem

EPS = float(np.finfo(float).eps)
ALL = slice(None)
WHOLE_GRAM_UP_TO = 400  # beyond this, computing only the support vectors' columns is quicker

# Takes δ and coefficients c, and gives ⟨w, φ(xᵢ)⟩ for every i, and ‖w‖², where w = δ + Σ cⱼ φ(xⱼ).
Evaluator = Callable[[Array, Array], tuple[Array, float]]


class Geometry(Protocol):
    """Inner products of the centred features."""

    origin: int | None  # the point that is the centre
    size: float  # the largest K(x, x)
    noise: float  # a bound on the error of any one K(x, z), the rounding of the decimals included

    def gram(self, rows: Array, columns: Array) -> Array:
        """K[rows, columns]."""

    def times(self, c: Array, rows: Array | slice = ALL) -> Array:
        """(K c)[rows]."""

    def norm2(self, c: Array) -> float:
        """cᵀK c."""

    def factor(self, rows: Array) -> tuple[Array, Evaluator]:
        """F with K[rows, rows] = FFᵀ, and the evaluator for vectors δ in F's coordinates."""


def geometry(problem: Problem) -> Geometry:
    """The geometry of the problem's kernel."""
    nearest_to_mean = int(((problem.X - problem.X.mean(axis=0)) ** 2).sum(axis=1).argmin())
    origin = nearest_to_mean if problem.offset else None
    return Explicit(problem, origin) if problem.kernel.is_polynomial else Implicit(problem, origin)


def monomial_features(problem: Problem, X: Array) -> Array:
    """φ(x) = (√cᵢⱼ x₁ⁱ x₂ʲ), for linear and poly."""
    weights = problem.kernel.monomials()
    return np.column_stack([float(c) ** 0.5 * X[:, 0] ** i * X[:, 1] ** j for (i, j), c in weights.items()])


class Explicit:
    """Linear and poly, whose features can be written out."""

    def __init__(self, problem: Problem, origin: int | None) -> None:
        raw = monomial_features(problem, problem.X)
        self.origin = origin
        self.features = raw if origin is None else raw - raw[origin]
        self.size = float((self.features**2).sum(axis=1).max())
        feature_error = (2 * problem.kernel.degree + 8) * EPS * float(np.linalg.norm(raw, axis=1).max())
        rounding = raw.shape[1] * EPS * self.size
        self.noise = feature_error * (2 * self.size**0.5 + feature_error) + rounding

    def gram(self, rows: Array, columns: Array) -> Array:
        return self.features[rows] @ self.features[columns].T

    def times(self, c: Array, rows: Array | slice = ALL) -> Array:
        return self.features[rows] @ (c @ self.features)

    def norm2(self, c: Array) -> float:
        return float(((c @ self.features) ** 2).sum())

    def factor(self, rows: Array) -> tuple[Array, Evaluator]:
        def evaluate(delta: Array, c: Array) -> tuple[Array, float]:
            w = delta + c @ self.features
            return self.features @ w, float(w @ w)

        return self.features[rows], evaluate


class Implicit:
    """RBF and Laplace, known only through K."""

    def __init__(self, problem: Problem, origin: int | None) -> None:
        self.X, self.kernel, self.origin = problem.X, problem.kernel, origin
        self.everyone = np.arange(problem.n)
        self.to_origin = None if origin is None else self._minus_one(self.everyone, np.array([origin]))[:, 0]
        self.size = 1.0 if self.to_origin is None else -2 * float(self.to_origin.min())
        self.noise = 16 * EPS * self.size + 4 * input_error(problem)
        self._last = np.zeros(problem.n), np.zeros(problem.n)
        self.whole: Array | None = None
        if problem.n <= WHOLE_GRAM_UP_TO:
            self.whole = self.gram(self.everyone, self.everyone)

    def _minus_one(self, rows: Array, columns: Array) -> Array:
        """K − 1, which keeps its digits when the kernel is flat."""
        return np.expm1(-self.kernel.gamma * self.kernel.distances(self.X[rows], self.X[columns]))

    def gram(self, rows: Array, columns: Array) -> Array:
        if self.whole is not None:
            return self.whole[rows][:, columns]
        if self.to_origin is None:
            return self.kernel.gram(self.X[rows], self.X[columns])
        return self._minus_one(rows, columns) - self.to_origin[rows, None] - self.to_origin[columns]

    def times(self, c: Array, rows: Array | slice = ALL) -> Array:
        if self.whole is not None:
            return (self.whole @ c)[rows]
        rows, support = self.everyone[rows], np.flatnonzero(c)
        parts = np.array_split(support, 1 + len(support) * len(rows) // 2**15)  # each fits the cache
        return sum((c[part] @ self.gram(part, rows) for part in parts), np.zeros(len(rows)))

    def norm2(self, c: Array) -> float:
        return float(c[c != 0] @ self.times(c, np.flatnonzero(c)))

    def factor(self, rows: Array) -> tuple[Array, Evaluator]:
        # A coarser cut than this gives wrong objectives with a tiny gap.
        L, order = pivoted_cholesky(self.gram(rows, rows), 1e-15 * self.size)
        rank = L.shape[1]
        F = np.zeros((len(rows), len(rows)))  # square whatever the rank, so that compiled programs fit it
        F[order, :rank] = L

        def evaluate(delta: Array, c: Array) -> tuple[Array, float]:
            beta = c.copy()  # w as Σ βⱼ φ(xⱼ), so that the true kernel can judge it
            beta[rows[order[:rank]]] += np.linalg.solve(L[:rank].T, delta[:rank])
            values = self._times_again(beta)
            return values, float(beta @ values)

        return F, evaluate

    def _times_again(self, c: Array) -> Array:
        """K c. From one working set to the next, few coefficients change, so add only their columns."""
        last, values = self._last
        if self.whole is None and 2 * np.count_nonzero(c - last) < np.count_nonzero(c):
            values = values + self.times(c - last)
        else:
            values = self.times(c)
        self._last = c, values
        return values


def input_error(problem: Problem) -> float:
    """How far an RBF or Laplace K(x, z) can move when the decimals are rounded to floats."""
    diameter = float(np.ptp(problem.X, axis=0).sum())
    return 4 * EPS * float(abs(problem.X).max()) * problem.kernel.steepness(diameter)


def pivoted_cholesky(K: Array, cut: float) -> tuple[Array, Array]:
    """L and an order with K[order][:, order] ≈ LLᵀ, where L has a column for each pivot above `cut`."""
    left = K.diagonal().copy()  # what the columns so far leave of the diagonal
    columns, pivots = np.zeros(K.shape), list[int]()
    while left.max(initial=0) > cut:
        i, rank = int(left.argmax()), len(pivots)
        columns[rank] = (K[i] - columns[:rank, i] @ columns[:rank]) / left[i] ** 0.5
        left -= columns[rank] ** 2
        left[i] = -np.inf
        pivots.append(i)
    order = np.r_[pivots, np.flatnonzero(left != -np.inf)].astype(int)
    return np.tril(columns[: len(pivots), order].T), order
