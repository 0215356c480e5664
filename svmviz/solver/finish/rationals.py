"""Exact rationals, for linear and poly: every sign is certain, so the search is its own proof."""

from typing import Any

import numpy as np
from flint import fmpq_mat

from svmviz.model.kernels import Array
from svmviz.solver.finish.active_set import Arithmetic, Imprecise
from svmviz.solver.numbers import as_rationals, decimals
from svmviz.solver.problem import Problem


class Rationals(Arithmetic):
    """The program with Q = Z·diag(weights)·Zᵀ."""

    def __init__(self, Z: Array, weights: Any, tau: Any, upper: Array | None, A: Array, totals: Any) -> None:
        self.Z, self.weights = Z, as_rationals(weights)
        self.tau, self.A, self.totals = as_rationals([tau])[0], as_rationals(A), as_rationals(totals)
        self.upper = None if upper is None else as_rationals(upper)

    @classmethod
    def of(cls, problem: Problem) -> "Rationals":
        """The problem, with Z's rows yᵢ times the monomials of xᵢ."""
        x1, x2 = decimals(problem.X).T
        weights, y = problem.kernel.monomials(), problem.y.astype(object)
        Z = np.column_stack([y * x1**i * x2**j for i, j in weights])
        return cls(Z, list(weights.values()), problem.tau, problem.upper, problem.A, problem.totals)

    def numbers(self, values: Any) -> Array:
        return as_rationals(values)

    def block(self, rows: Array, columns: Array) -> Array:
        return product(self.Z[rows] * self.weights, self.Z[columns].T)

    def coefficients(self, a: Array) -> Array:
        """The coefficient of each monomial in Σ aᵢyᵢ K(xᵢ, ·)."""
        support = np.flatnonzero(a != 0)
        return self.weights * product(a[None, support], self.Z[support])[0]

    def times(self, a: Array, rows: Array) -> Array:
        return product(self.Z[rows], self.coefficients(a)[:, None])[:, 0]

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


def _matrix(values: Array) -> Any:
    return fmpq_mat(*values.shape, values.ravel().tolist())


def _array(matrix: Any) -> Array:
    entries = matrix.entries()
    return np.fromiter(entries, dtype=object, count=len(entries)).reshape(matrix.nrows(), matrix.ncols())
