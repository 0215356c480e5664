"""The decision function f(x) = ⟨w, φ(x)⟩ + b, in forms that stay accurate when it is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from flint import arb_mat, fmpq_mpoly_ctx
from numpy.polynomial.polynomial import polygrid2d, polyval2d

from svmviz.model.kernels import Array, Kernel
from svmviz.solver.numbers import as_ball, as_floats, ball_kernel, decimals, precision, rational


@dataclass(frozen=True, eq=False)
class Polynomial:
    """f(x) = Σ cᵢⱼ (x₁ − centre₁)ⁱ (x₂ − centre₂)ʲ, for linear and poly."""

    centre: Array
    coefficients: Array

    @classmethod
    def around(cls, centre: Array, terms: Mapping[tuple[int, int], Any], b: Any) -> "Polynomial":
        """b + Σ termsᵢⱼ x₁ⁱ x₂ʲ, re-expanded exactly: far from the origin its own terms would cancel."""
        ring = fmpq_mpoly_ctx.get(("x", 2))
        f = ring.from_dict({powers: rational(c) for powers, c in terms.items()}) + rational(b)
        shifted = f.compose(*(x + c for x, c in zip(ring.gens(), decimals(centre), strict=True)))
        coefficients = np.zeros((max(map(sum, terms)) + 1,) * 2)
        for (i, j), c in zip(shifted.monoms(), as_floats(shifted.coeffs()), strict=True):
            coefficients[int(i), int(j)] = c
        return cls(centre, coefficients)

    def __call__(self, X: Array) -> Array:
        """f at each row of X."""
        x1, x2 = (X - self.centre).T
        return np.asarray(polyval2d(x1, x2, self.coefficients))

    def grid(self, x1: Array, x2: Array) -> Array:
        """[j, i] ↦ f(x1[i], x2[j])."""
        return np.asarray(polygrid2d(x1 - self.centre[0], x2 - self.centre[1], self.coefficients)).T


@dataclass(frozen=True, eq=False)
class Expansion:
    """f(x) = Σ βⱼ K(xⱼ, x) + b, for RBF and Laplace.

    Under a flat kernel β is huge and the sum cancels. Then `bits` is set, and β and b are rationals.
    """

    kernel: Kernel
    points: Array
    beta: Array
    b: Any
    bits: int = 0

    def __call__(self, X: Array) -> Array:
        """f at each row of X."""
        if not self.bits:
            parts = np.array_split(X, 1 + len(X) * len(self.points) // 2**15)  # each fits the cache
            return (
                np.concatenate([self.kernel.gram(part, self.points) @ self.beta for part in parts]) + self.b
            )
        with precision(self.bits):
            K = ball_kernel(self.kernel, self.kernel.distances(decimals(X), decimals(self.points)))
            return as_floats(K @ as_ball(self.beta) + self.b)

    def grid(self, x1: Array, x2: Array) -> Array:
        """[j, i] ↦ f(x1[i], x2[j]). K factors by axis, so the whole grid is one matrix product."""
        axes = ((x1, self.points[:, 0]), (x2, self.points[:, 1]))
        if not self.bits:
            E1, E2 = (np.exp(-self.kernel.gamma * self.kernel.axis_distances(u, v)) for u, v in axes)
            return (E2 * self.beta) @ E1.T + self.b
        with precision(self.bits):
            E1, E2 = (ball_kernel(self.kernel, self.kernel.axis_distances(*map(decimals, uv))) for uv in axes)
            product = arb_mat((E2 * self.beta).tolist()) * arb_mat(E1.T.tolist())
            return as_floats(np.array(product.tolist()) + self.b)


Decision = Polynomial | Expansion
