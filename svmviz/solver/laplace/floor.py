"""A diagonal matrix below K, from the gaps between the points alone: cᵀKc ≥ Σ dᵢcᵢ² for every c.

On a line K⁻¹ is tridiagonal, and Gershgorin's theorem gives 1/dᵢ = 1 + Σ 1/(exp(γ·gap) − 1) over the gaps on
either side of xᵢ. In the plane K is the entrywise product of two such matrices. By Schur's theorem the first
may give way to its d, which parts the points into columns, and then the second to its d within each column.
"""

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.numbers import EPS, as_floats

LARGEST_EXPONENT = 40  # a wider gap counts as this wide


def floor(X: Array, gamma: float) -> Array:
    """d for these points, given as rationals or as the floats of decimals. It is 0 where two coincide."""
    if X.shape[1] == 1:
        return _along(X[:, 0], np.zeros(len(X)), gamma)
    return (_by_columns(X[:, 0], X[:, 1], gamma) + _by_columns(X[:, 1], X[:, 0], gamma)) / 2


def _by_columns(across: Array, up: Array, gamma: float) -> Array:
    columns, column = np.unique(across, return_inverse=True)
    return _along(columns, np.zeros(len(columns)), gamma)[column] * _along(up, column, gamma)


def _along(x: Array, line: Array, gamma: float) -> Array:
    """d for points on several lines that have nothing to do with each other."""
    x = as_floats(x)
    order, d = np.lexsort((x, line)), np.empty(len(x))
    gaps = np.maximum(np.diff(x[order]) - 4 * EPS * abs(x).max(), 0)
    exponents = np.where(np.diff(line[order]) == 0, gamma * gaps, np.inf).clip(max=LARGEST_EXPONENT)
    with np.errstate(divide="ignore"):
        pulls = np.concatenate([[0], 1 / np.expm1(exponents), [0]])
    d[order] = (1 - 256 * EPS) / (1 + pulls[:-1] + pulls[1:])
    return d
