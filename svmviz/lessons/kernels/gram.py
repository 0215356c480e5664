"""The Gram matrix K = [K(xᵢ, xⱼ)]: its eigenvalues, and the features that it stands for."""

from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array, Kernel
from svmviz.solver.geometry import EPS

QUADRATIC = Kernel("poly", gamma=1, degree=2, coef0=0)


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


def sigmoid_gram(X: Array, slope: float, shift: float) -> Array:
    """[tanh(slope·⟨xᵢ, xⱼ⟩ + shift)], which need not be any features' inner products."""
    return np.tanh(slope * X @ X.T + shift)


def lift(X: Array) -> Array:
    """φ(x) = (x₁² − x₂², 2x₁x₂, x₁² + x₂²)/√2, for which ⟨φ(x), φ(z)⟩ = ⟨x, z⟩².

    This is the usual (x₁², √2 x₁x₂, x₂²), turned so that the height is the squared radius.
    """
    x1, x2 = X.T
    return np.column_stack([x1**2 - x2**2, 2 * x1 * x2, x1**2 + x2**2]) / 2**0.5
