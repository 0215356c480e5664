"""The kernels, as scikit-learn defines them.

They come in two families. Linear and poly are finite sums of monomials, so rational arithmetic is exact
for them. RBF and Laplace are exp(−γ·distance), which is positive definite on distinct points.
"""

from fractions import Fraction
from math import comb
from typing import Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from svmviz.model.limits import MAX_DEGREE, MAX_PARAMETER, MIN_PARAMETER, check_range
from svmviz.model.text import decimal

Array = NDArray[Any]
KernelName = Literal["linear", "poly", "rbf", "laplace"]

PARAMETERS: dict[KernelName, tuple[str, ...]] = {
    "linear": (),
    "poly": ("gamma", "degree", "coef0"),
    "rbf": ("gamma",),
    "laplace": ("gamma",),
}


class Kernel(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """K(x, z). A kernel keeps the parameters that it does not use, so that switching back restores them."""

    name: KernelName = "linear"
    gamma: float = 1.0
    degree: int = 2
    coef0: float = 1.0

    def __post_init__(self) -> None:
        check_range("gamma", self.gamma, MIN_PARAMETER, MAX_PARAMETER)
        check_range("degree", self.degree, 1, MAX_DEGREE)
        check_range("coef0", self.coef0, 0, MAX_PARAMETER)

    @property
    def is_polynomial(self) -> bool:
        return self.name in ("linear", "poly")

    def gram(self, X: Array, Z: Array) -> Array:
        """[K(xᵢ, zⱼ)]."""
        if self.name == "linear":
            return X @ Z.T
        if self.name == "poly":
            return (self.gamma * X @ Z.T + self.coef0) ** self.degree
        return np.exp(-self.gamma * self.distances(X, Z))

    def monomials(self) -> dict[tuple[int, int], Fraction]:
        """The weights cᵢⱼ > 0 in K(x, z) = Σ cᵢⱼ (x₁z₁)ⁱ (x₂z₂)ʲ, for linear and poly."""
        if self.name == "linear":
            return {(1, 0): Fraction(1), (0, 1): Fraction(1)}
        gamma, coef0, d = decimal(self.gamma), decimal(self.coef0), self.degree
        return {
            (k - j, j): comb(d, k) * comb(k, j) * gamma**k * coef0 ** (d - k)
            for k in range(0 if coef0 else d, d + 1)
            for j in range(k + 1)
        }

    def axis_distances(self, u: Array, v: Array) -> Array:
        """[(uᵢ − vⱼ)²] for RBF and [|uᵢ − vⱼ|] for Laplace, in the number type of u and v."""
        difference = u[:, None] - v[None, :]
        return difference * difference if self.name == "rbf" else abs(difference)

    def distances(self, X: Array, Z: Array) -> Array:
        """[d(xᵢ, zⱼ)] in K = exp(−γ d), for RBF and Laplace."""
        return self.axis_distances(X[:, 0], Z[:, 0]) + self.axis_distances(X[:, 1], Z[:, 1])

    def steepness(self, diameter: float) -> float:
        """A bound on |∂K/∂xₖ| between points at most `diameter` apart, for RBF and Laplace."""
        return min(self.gamma**0.5, 2 * self.gamma * diameter) if self.name == "rbf" else self.gamma
