"""Exact rationals, for rational features: every sign is certain, so the search is its own proof."""

from collections.abc import Callable
from typing import Any

import numpy as np
from flint import fmpq_mat

from svmviz.model.kernels import Array
from svmviz.solver.features import Factors
from svmviz.solver.finish.active_set import Arithmetic, Imprecise
from svmviz.solver.numbers import as_rationals, rational
from svmviz.solver.problem import Constants, Problem


class Rationals(Arithmetic):
    """The program with Q = Z·diag(weights)·Zᵀ."""

    is_exact = True  # false where Z only approximates irrational features

    def __init__(self, Z: Array, weights: Array, A: Array, constants: Constants) -> None:
        super().__init__(A, constants)
        self.Z, self.weights, self._Z = Z, weights, _matrix(Z)

    @classmethod
    def of(cls, problem: Problem, factors: Factors) -> "Rationals":
        """The problem, with Z's rows yᵢ times the features of xᵢ."""
        Z = factors.R.copy()
        Z[problem.y < 0] = -Z[problem.y < 0]
        return cls(Z, factors.weights, problem.A, problem.exact)

    def numbers(self, values: Any) -> Array:
        return as_rationals(values)

    def block(self, rows: Array, columns: Array) -> Array:
        return product(self.Z[rows] * self.weights, self.Z[columns].T)

    def coefficients(self, a: Array) -> Array:
        """The coefficient of each column of R in Σ aᵢyᵢ K(xᵢ, ·)."""
        return self.weights * _array(_matrix(a[None]) * self._Z)[0]

    def times(self, a: Array, rows: Array) -> Array:
        Z = self._Z if len(rows) == len(a) and (np.diff(rows) > 0).all() else _matrix(self.Z[rows])
        return _array(Z * _matrix(self.coefficients(a)[:, None]))[:, 0]

    def solve_kkt(self, basis: Array, right: Array) -> Array:
        """With D the basis can be large, so solve for w and θ, which are few: a = D⁻¹(right − Zw − Aᵀθ)."""
        m, features = len(basis), len(self.weights)
        if self.diagonal is None or m <= features:
            return super().solve_kkt(basis, right)
        G, d = np.hstack([self.Z[basis], self.A[:, basis].T]), self.diagonal[basis]
        sums = product(G.T, np.column_stack([G, right[:m]]) / d[:, None])
        sums[np.diag_indices(features)] += rational(1) / self.weights
        sums[features:, -1] -= right[m:]
        w_and_theta = self.solve(sums[:, :-1], sums[:, -1])
        a = (right[:m] - product(G, w_and_theta[:, None])[:, 0]) / d
        return np.concatenate([a, w_and_theta[features:]])

    def solve(self, M: Array, right: Array) -> Array:
        try:
            return _array(_matrix(M).solve(_matrix(right[:, None])))[:, 0]
        except ZeroDivisionError:
            raise Imprecise from None  # float64 chose a basis that is not one


def product(left: Array, right: Array) -> Array:
    """left @ right."""
    return _array(_matrix(left) * _matrix(right))


def echelon(M: Array) -> tuple[Array, Array]:
    """The non-zero rows of M's reduced row echelon form, and the column of each one's pivot."""
    reduced, rank = _matrix(M).rref()
    rows = _array(reduced)[:rank]
    return rows, np.array([np.flatnonzero(row != 0)[0] for row in rows], dtype=int)


def least_norm(M: Array, right: Array) -> Array:
    """The shortest x with M x = right, which must have a solution."""
    rows, _ = echelon(np.column_stack([M, right]))
    R, r = _matrix(rows[:, :-1]), _matrix(rows[:, -1:])
    return _array(R.transpose() * (R * R.transpose()).solve(r))[:, 0]


def projection(M: Array) -> Callable[[Array], Array]:
    """x ↦ its part in the span of M's rows."""
    R = _matrix(echelon(M)[0])
    gram = R * R.transpose()
    return lambda x: _array(R.transpose() * gram.solve(R * _matrix(x[:, None])))[:, 0]


def _matrix(values: Array) -> Any:
    return fmpq_mat(*values.shape, values.ravel().tolist())


def _array(matrix: Any) -> Array:
    entries = matrix.entries()
    return np.fromiter(entries, dtype=object, count=len(entries)).reshape(matrix.nrows(), matrix.ncols())
