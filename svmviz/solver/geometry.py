"""The rows' features in float64, for the search, for the float64 proof and for cvxpy.

With a free b and Σ aᵢyᵢ = 0, moving all features by one vector changes only b. So the features may then be
centred on one of the points, which keeps a flat kernel, or a scene far from the origin, well conditioned.
"""

from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.bordered import Bordered
from svmviz.solver.columns import Columns
from svmviz.solver.deadline import Deadline
from svmviz.solver.features import Features
from svmviz.solver.laplace.quadrants import LARGEST_EXPONENT, Quadrants
from svmviz.solver.numbers import EPS, TINY
from svmviz.solver.problem import Problem

BORDERED_FROM = 300  # free rows
CROWD = 2500  # rows; with more, the Laplace kernel's products go by quadrants
FEW_COLUMNS = 100  # are quicker still
FLATTEST_CROWD = 1e-6  # γ·distance between the farthest points, below which even a crowd is centred


class Geometry(Protocol):
    """Inner products of the centred features. With a penalised b, they are K + 1."""

    origin: int | None  # the row that is the centre
    size: float  # the largest K(x, x)
    noise: float  # a bound on the error of any one K(x, z), the rounding of the decimals included
    lengths: Array  # ℓ with |Kᵢⱼ| ≤ ℓᵢℓⱼ
    relative_noise: float  # the error of Kᵢⱼ is at most this times ℓᵢℓⱼ

    def gram(self, rows: Array, columns: Array) -> Array:
        """K[rows, columns]."""

    def times(self, c: Array) -> Array:
        """K c."""

    def times_error(self, c: Array) -> Array | float:
        """A bound on the error of each entry of `times`."""

    def norm2(self, c: Array) -> float:
        """cᵀK c."""


def geometry(problem: Problem, in_gesture: bool = False) -> "Explicit | Implicit":
    """The geometry of the problem's kernel."""
    return Explicit(problem) if problem.kernel.has_finite_features else Implicit(problem, in_gesture)


def _origin(problem: Problem) -> int | None:
    """The row nearest the middle, if the features may be centred."""
    if not problem.b_is_free or problem.template.balance:
        return None
    return int(np.argmin(sum((axis - axis.mean()) ** 2 for axis in problem.X.T)))


class Explicit(Geometry):
    """A kernel whose features can be written out."""

    def __init__(self, problem: Problem) -> None:
        self.source, self.origin = Features(problem), _origin(problem)
        raw, errors = self.source.floats()
        self.centre = np.zeros(raw.shape[1]) if self.origin is None else raw[self.origin]
        self.features = raw - self.centre
        squares = np.einsum("ij,ij->i", self.features, self.features)
        self.size = float(squares.max())
        self.lengths = squares**0.5 + ((squares**0.5).mean() + errors.max() + TINY**0.5)
        error = float((errors / self.lengths).max())
        self.relative_noise = 4 * error * (1 + error) + (raw.shape[1] + 2) * EPS
        self.noise = self.relative_noise * float(self.lengths.max()) ** 2

    def gram(self, rows: Array, columns: Array) -> Array:
        return self.features[rows] @ self.features[columns].T

    def weights(self, c: Array) -> Array:
        """Σ cⱼ φ(xⱼ). numpy adds along the last axis by halves, which rounds little."""
        return np.asarray(np.multiply(self.features.T, c, order="C").sum(axis=1))

    def times(self, c: Array) -> Array:
        return self.features @ self.weights(c)

    def times_error(self, c: Array) -> Array:
        return (self.relative_noise + _roundings_by_halves(c) * EPS) * (self.lengths @ abs(c)) * self.lengths

    def norm2(self, c: Array) -> float:
        return float((self.weights(c) ** 2).sum())

    def solve(self, rows: Array, diagonal: Array, B: Array, right: Array, deadline: Deadline) -> Array:
        """c and θ with (K + diagonal)c + Bᵀθ and Bc equal to `right`, on these rows, by way of w."""
        m, width = len(rows), self.features.shape[1]
        G, weights = np.hstack([self.features[rows], B[:, rows].T]), 1 / diagonal[rows]
        normal = (G.T * weights) @ G + np.diag(np.arange(G.shape[1]) < width)
        w_and_theta = np.linalg.solve(
            normal, (weights * right[:m]) @ G - np.append(np.zeros(width), right[m:])
        )
        return np.concatenate([weights * (right[:m] - G @ w_and_theta), w_and_theta[width:]])


class Implicit(Geometry):
    """A kernel exp(−γ·distance), as Kᵢⱼ = Eᵢⱼ − oᵢ − oⱼ + constant, where o is the centre's column of E.

    Only a flat kernel gains by centring. Without it, `bordered` can solve for many free rows.
    """

    def __init__(self, problem: Problem, in_gesture: bool) -> None:
        if in_gesture:  # in the scene's order, which a drag does not change
            self.columns, self.index = Columns.continued(problem.kernel, problem.scene.X), problem.point
        else:  # in sorted order, so that not even the rounding depends on the scene's
            self.columns = Columns(problem.kernel, problem.X[problem.first_at_place])
            self.index = problem.place
        is_crowd = self.columns.is_laplace and problem.n > CROWD
        many_are_free = problem.template.is_squared and problem.n > BORDERED_FROM
        many_are_free |= is_crowd and self.columns.largest_exponent > FLATTEST_CROWD
        self.origin = _origin(problem) if self.columns.is_flat and not many_are_free else None
        self.to_origin, self.constant = np.zeros(problem.n), 2.0 if problem.b_is_penalised else 1.0
        if self.origin is not None:
            self.to_origin = self.columns.times(self.index[[self.origin]], np.ones(1))[self.index]
            self.constant = 0.0
        self.size = self.constant - 2 * float(self.to_origin.min())
        input_error = _input_error(problem, float(self.columns.spread.sum()))
        self.noise = 16 * EPS * self.size + input_error + TINY
        self.lengths = np.full(problem.n, (self.size + TINY) ** 0.5)
        self.relative_noise = self.noise / (self.size + TINY)
        self.bordered = Bordered(self.columns, self.index, problem.b_is_penalised)
        self.is_crowd, self.X = is_crowd, problem.X

    @cached_property
    def quadrants(self) -> Quadrants | None:
        """For products with many columns, where the kernel allows them."""
        columns, X = self.columns, self.X
        if not (self.is_crowd and self.origin is None and columns.largest_exponent < 2 * LARGEST_EXPONENT):
            return None
        return Quadrants(X, columns.kernel.gamma * (X - (X.min(axis=0) + X.max(axis=0)) / 2))

    def is_bordered(self, free: int) -> bool:
        """Whether so many free rows are solved for by `bordered`."""
        return self.origin is None and free > BORDERED_FROM

    def gram(self, rows: Array, columns: Array) -> Array:
        E = self.columns.block(self.index[rows], self.index[columns])
        E += self.constant if self.origin is None else -self.to_origin[rows, None] - self.to_origin[columns]
        return E

    def times(self, c: Array) -> Array:
        support = (c != 0).nonzero()[0]
        if len(support) > FEW_COLUMNS and self.quadrants:
            unit = 2.0 ** np.frexp(abs(c).max())[1]  # so that no term that matters underflows
            return unit * self.quadrants.times(c / unit) + (self.constant - 1) * c.sum()
        values = self.columns.times(self.index[support], c[support])[self.index]
        if self.origin is None:
            return values + self.constant * c.sum()
        return values - (self.to_origin * c.sum() + (self.to_origin * c).sum())

    def times_error(self, c: Array) -> float:
        count = int(np.count_nonzero(c))
        roundings: float = max(self.columns.roundings(count), _roundings_by_halves(c))
        if count > FEW_COLUMNS and self.quadrants:
            roundings = self.quadrants.roundings(len(c)) + 2 * self.columns.largest_exponent
        return float((self.noise + roundings * EPS * (self.size + min(1, 2 * self.size)) / 2) * abs(c).sum())

    def norm2(self, c: Array) -> float:
        return float(c @ self.times(c))

    def solve(self, rows: Array, diagonal: Array, B: Array, right: Array, deadline: Deadline) -> Array:
        """As for `Explicit`. The kernel must not be centred."""
        return self.bordered.solve(rows, diagonal, B, np.zeros(len(B)), right, deadline)


class Tabulated(NamedTuple):
    """A few rows, by their Gram matrix."""

    K: Array
    size: float

    def gram(self, rows: Array, columns: Array) -> Array:
        return self.K.take(rows, axis=0).take(columns, axis=1)

    def times(self, c: Array) -> Array:
        return self.K @ c


class RunningProduct:
    """K c for one c after another. Where few entries have changed, only their columns are added."""

    def __init__(self, geometry: Explicit | Implicit | Tabulated) -> None:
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


def _input_error(problem: Problem, diameter: float) -> float:
    """How far exp(−γ·distance) can move when four exact coordinates are each rounded to a float.

    The centring adds nothing to this: it is a change of b, for the exact points as for the rounded ones.
    """
    moved = 2.5 * EPS * float(abs(problem.X).max())
    return moved * problem.kernel.steepness(diameter + moved)
