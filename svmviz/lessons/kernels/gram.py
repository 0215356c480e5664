"""The Gram matrix K = [K(xᵢ, xⱼ)] and its eigenvalues."""

from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.numbers import EPS


class Spectrum(NamedTuple):
    """A symmetric matrix's eigenvalues, largest first. Within `rounding` of 0, their signs are unknown."""

    values: Array
    rounding: float

    @property
    def positive(self) -> Array:
        return self.values > self.rounding

    @property
    def negative(self) -> Array:
        return self.values < -self.rounding


def spectrum(K: Array) -> Spectrum:
    """cᵀKc = ‖Σ cᵢ φ(xᵢ)‖² for each unit eigenvector c, so a true kernel has no negative eigenvalue."""
    values = np.linalg.eigvalsh(K)[::-1]
    return Spectrum(values, 16 * len(K) * EPS * float(abs(values).max(initial=0)))
