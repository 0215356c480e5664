"""The three kinds of small problem. Each knows the few places where its infima can lie."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmviz.lessons.lagrange.duality import FAR, Problem
from svmviz.model.kernels import Array


@dataclass(frozen=True)
class OnALine(Problem):
    """f₀ and f₁ are c₀ + c₁x + c₂x², on an interval. Infima lie at its ends, turning points or roots."""

    objective: tuple[float, float, float]
    constraint: tuple[float, float, float]
    domain: tuple[float, float] = (-FAR, FAR)

    @property
    def is_convex(self) -> bool:
        return self.objective[2] >= 0 and self.constraint[2] >= 0

    def f0(self, x: Array) -> Array:
        return _quadratic(self.objective, x[0])

    def f1(self, x: Array) -> Array:
        return _quadratic(self.constraint, x[0])

    def stationary(self, alpha: float) -> Array | None:
        found = self._turning_points(np.add(self.objective, np.multiply(alpha, self.constraint)))
        return np.array(found) if found else None

    def places_for_dual(self, alpha: float) -> Array:
        x = self.stationary(alpha)
        return np.array([[*self.domain, *(() if x is None else x)]])

    def places_for_primal(self, u: float) -> Array:
        turns = [x for f in (self.objective, self.constraint) for x in self._turning_points(np.array(f))]
        return np.array([[*self.domain, *turns, *self._roots(np.subtract(self.constraint, (u, 0, 0)))]])

    def _turning_points(self, coefficients: Array) -> list[float]:
        return self._roots(np.array([coefficients[1], 2 * coefficients[2], 0]))

    def _roots(self, coefficients: Array) -> list[float]:
        """Those that are real and in the domain."""
        c0, c1, c2 = coefficients.tolist()
        if not c2:
            roots = [-c0 / c1] if c1 else []
        else:
            discriminant = c1**2 - 4 * c2 * c0
            roots = [(sign * discriminant**0.5 - c1) / (2 * c2) for sign in (-1, 1) if discriminant >= 0]
        return [x for x in roots if self.domain[0] <= x <= self.domain[1]]


@dataclass(frozen=True)
class NearestOnALine(Problem):
    """f₀ = ‖x‖², with the equality ⟨normal, x⟩ − level = 0."""

    normal: tuple[float, float]
    level: float
    is_equality = True

    def f0(self, x: Array) -> Array:
        return (x**2).sum(axis=0)

    def f1(self, x: Array) -> Array:
        return self.normal[0] * x[0] + self.normal[1] * x[1] - self.level

    def stationary(self, alpha: float) -> Array:
        return -alpha * np.array(self.normal) / 2

    def places_for_dual(self, alpha: float) -> Array:
        return self.stationary(alpha)[:, None]

    def places_for_primal(self, u: float) -> Array:
        """The foot of the perpendicular from the origin."""
        normal = np.array(self.normal)
        return (normal * (self.level + u) / (normal @ normal))[:, None]


class Escaping(Problem):
    """f₀ = exp(−x₁) and f₁ = x₁²/x₂, on x₂ > 0. Its infima run off, so a geometric grid follows them."""

    reach = (100.0, FAR)

    def f0(self, x: Array) -> Array:
        return np.exp(-x[0])

    def f1(self, x: Array) -> Array:
        return x[0] ** 2 / x[1]

    def stationary(self, alpha: float) -> None:
        """∂L/∂x₂ = 0 needs αx₁ = 0, and then ∂L/∂x₁ = −exp(−x₁) < 0."""

    def places_for_dual(self, alpha: float) -> Array:
        return self._grid

    def places_for_primal(self, u: float) -> Array:
        return self._grid

    def feasible_places(self, u: float = 0) -> Array:
        return self._grid[:, self.f1(self._grid) <= u]

    @cached_property
    def _grid(self) -> Array:
        """x₂ = 1 comes first, so that a tie goes to a point nearby."""
        x1, x2 = (np.geomspace(1 / end, end, 9) for end in self.reach)
        return np.reshape(np.meshgrid(np.r_[0, x1, -x1], np.r_[1, x2]), (2, -1))


def _quadratic(c: tuple[float, float, float], x: Array) -> Array:
    return c[0] + x * (c[1] + x * c[2])
