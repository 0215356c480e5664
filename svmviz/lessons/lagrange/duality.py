"""Lagrange duality for small problems with one constraint.

    p*(u) = inf { f₀(x) : f₁(x) ≤ u }        L(x, α) = f₀(x) + α f₁(x)
    p*    = p*(0)                            g(α)    = inf L(x, α),    d* = sup g(α)

Both infima run over the domain. A problem names the few places where an infimum can lie, and the best one
wins. A place at the problem's `reach` stands for infinity: an infimum there is a limit, and is not attained.
Points are columns, so x[0] is the first coordinate of one point or of many.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array

FAR = 1e30  # stands for infinity
LARGEST_MULTIPLIER = 2.0**40  # a g that still rises here has no top
DECIMALS = 10  # beyond these, values are rounding
NOISE = 10.0**-DECIMALS


class Infimum(NamedTuple):
    """A value, and where it is attained."""

    value: float
    x: Array | None


class DualOptimum(NamedTuple):
    """d*, and the least multiplier that attains it."""

    value: float
    multiplier: float | None
    is_unique: bool


class Residuals(NamedTuple):
    """How far a pair (x, α) is from each KKT condition."""

    primal: float
    dual: float
    stationarity: float
    slackness: float


class Problem(ABC):
    """Minimise f₀(x) subject to f₁(x) ≤ 0, or to f₁(x) = 0."""

    is_equality = False
    reach: tuple[float, ...] = (FAR,)

    @property
    def is_convex(self) -> bool:
        return True

    @abstractmethod
    def f0(self, x: Array) -> Array:
        """The objective."""

    @abstractmethod
    def f1(self, x: Array) -> Array:
        """The constraint."""

    @abstractmethod
    def stationary(self, alpha: float) -> Array | None:
        """The x in the domain with ∇ₓL(x, α) = 0, if there is one."""

    @abstractmethod
    def places_for_dual(self, alpha: float) -> Array:
        """Points among which L(·, α) is least."""

    @abstractmethod
    def places_for_primal(self, u: float) -> Array:
        """Points among which p*(u) lies, and the least f₁ too."""

    def lagrangian(self, x: Array, alpha: float) -> Array:
        return self.f0(x) + alpha * self.f1(x)

    def violation(self, x: Array, u: float = 0) -> Array:
        """By how much x breaks the constraint when that is moved to u."""
        excess = self.f1(x) - u
        return abs(excess) if self.is_equality else np.maximum(excess, 0)

    def allows(self, alpha: float) -> bool:
        """Dual feasibility: only an equality's multiplier may be negative."""
        return self.is_equality or alpha >= 0

    def feasible_places(self, u: float = 0) -> Array:
        places = self.places_for_primal(u)
        return places[:, self.violation(places, u) <= (NOISE * max(abs(u), 1) if u else 0)]

    def p(self, u: float = 0) -> Infimum:
        """p*(u), which is ∞ where nothing is feasible."""
        return self._least(self.f0, self.feasible_places(u))

    def g(self, alpha: float) -> Infimum:
        """The dual function."""
        return self._least(lambda x: self.lagrangian(x, alpha), self.places_for_dual(alpha))

    @cached_property
    def dual_optimum(self) -> DualOptimum:
        """g is concave, and f₁ at L's minimiser is its slope, so bisection finds where it stops rising."""
        low, high = -LARGEST_MULTIPLIER if self.is_equality else 0.0, LARGEST_MULTIPLIER
        if self._rises(high):
            return DualOptimum(self.g(high).value, None, False)
        while high - low > NOISE / 100:
            middle = (low + high) / 2
            low, high = (middle, high) if self._rises(middle) else (low, middle)
        best = tidy(high)
        value = self.g(best).value
        return DualOptimum(value, best, self.g(best + 1).value < value - NOISE)

    def slater_point(self, tries: Array) -> Array | None:
        """Of these points, the one with the most room. An affine equality only has to hold."""
        if self.is_equality:
            return self.p().x
        best = tries[:, self.f1(tries).argmin()]
        return best if self.f1(best) < 0 else None

    def gradients(self, x: Array) -> tuple[Array, Array]:
        """∇f₀ and ∇f₁, by a complex step, which loses no digits to cancellation."""
        nudged = x[:, None] + 1j * np.eye(len(x)) / FAR
        return self.f0(nudged).imag * FAR, self.f1(nudged).imag * FAR

    def residuals(self, x: Array, alpha: float) -> Residuals:
        of_objective, of_constraint = self.gradients(x)
        sizes = (
            self.violation(x),
            0 if self.allows(alpha) else -alpha,
            math.hypot(*(of_objective + alpha * of_constraint)),
            0 if self.is_equality else abs(alpha * self.f1(x)),
        )
        return Residuals(*(tidy(size) for size in sizes))

    def _least(self, f: Callable[[Array], Array], places: Array) -> Infimum:
        if not places.size:
            return Infimum(math.inf, None)
        values = f(places)
        value, x = float(values.min()), places[:, values.argmin()]
        if (abs(x) < self.reach).all():
            return Infimum(value, x)
        return Infimum(value if value > -math.sqrt(FAR) else -math.inf, None)

    def _rises(self, alpha: float) -> bool:
        value, x = self.g(alpha)
        if x is None:
            return self.g(alpha + 1).value > value + NOISE
        return bool(self.f1(x) > 0)


def tidy(value: float | Array) -> float:
    """The value without its rounding."""
    return round(float(value), DECIMALS) + 0.0
