"""Quadratics in two variables, and problems made of them. A problem in one variable never mentions x₂."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from svmviz.lessons.lagrange.typed.algebraic import Exact

Point = tuple[Exact, Exact]

ZERO, ONE = fmpq(0), fmpq(1)
ORIGIN: Point = (ZERO, ZERO)
POWERS = ((2, 0), (1, 1), (0, 2), (1, 0), (0, 1), (0, 0))  # of x₁ and x₂, for each coefficient
RING = fmpq_mpoly_ctx.get(("x1", "x2", "t"))  # t stands for a value of the objective


class Lowest(NamedTuple):
    """The least value of a function, and a point that has it."""

    value: Exact
    x: Point


class Descent(NamedTuple):
    """A direction in which a quadratic falls to −∞, from any start."""

    direction: Point


class Quadratic(NamedTuple):
    """a x₁² + b x₁x₂ + c x₂² + d x₁ + e x₂ + r."""

    a: Exact = ZERO
    b: Exact = ZERO
    c: Exact = ZERO
    d: Exact = ZERO
    e: Exact = ZERO
    r: Exact = ZERO

    def __call__(self, x: Point) -> Exact:
        return self.curvature(x) + self.slope(x) + self.r

    def curvature(self, x: Point) -> Exact:
        """The part of degree two, xᵀPx."""
        return self.a * x[0] * x[0] + self.b * x[0] * x[1] + self.c * x[1] * x[1]

    def slope(self, x: Point) -> Exact:
        """The part of degree one, qᵀx."""
        return self.d * x[0] + self.e * x[1]

    def gradient(self, x: Point) -> Point:
        return 2 * self.a * x[0] + self.b * x[1] + self.d, self.b * x[0] + 2 * self.c * x[1] + self.e

    def plus(self, constant: Exact) -> "Quadratic":
        return self._replace(r=self.r + constant)

    def added(self, weight: Exact, other: "Quadratic") -> "Quadratic":
        """self + weight · other."""
        return Quadratic(*[own + weight * k for own, k in zip(self, other, strict=True)])

    @property
    def is_affine(self) -> bool:
        return bool(self.a == self.b == self.c == 0)

    @property
    def is_convex(self) -> bool:
        return bool(self.a >= 0 and self.c >= 0 and 4 * self.a * self.c >= self.b * self.b)

    @property
    def polynomial(self) -> fmpq_mpoly:
        return RING.from_dict({(*powers, 0): value for powers, value in zip(POWERS, self, strict=True)})

    @property
    def least(self) -> Exact:
        """The infimum's value alone, which may be the float −∞."""
        found = self.lowest()
        return found.value if isinstance(found, Lowest) else -math.inf

    def lowest(self) -> Lowest | Descent:
        """The infimum over the whole plane, r − ¼ qᵀP⁺q or −∞, by completing the squares."""
        a, b, c, d, e, _ = self
        if a < 0:
            return Descent((ONE, ZERO))
        if a == 0 and b != 0:
            return Descent((-(c + 1) / b, ONE))  # the curvature that way is −1
        if a == 0 and d != 0:
            return Descent((-d, ZERO))
        # For each x₂ the best x₁ is start + tilt·x₂, which leaves a parabola in x₂.
        start, tilt = ORIGIN if a == 0 else (-d / (2 * a), -b / (2 * a))
        bend, rise = c + b * tilt / 2, e + b * start
        if bend < 0:
            return Descent((tilt, ONE))
        if bend == 0 and rise != 0:
            return Descent((-rise * tilt, -rise))
        x2 = ZERO if bend == 0 else -rise / (2 * bend)
        x = (start + tilt * x2, x2)
        return Lowest(self(x), x)


class Constraint(NamedTuple):
    """f(x) ≤ 0, or f(x) = 0."""

    f: Quadratic
    is_equality: bool = False

    def holds(self, x: Point) -> bool:
        return bool(self.f(x) == 0 if self.is_equality else self.f(x) <= 0)

    def allows(self, multiplier: Exact) -> bool:
        """Only an equality's multiplier may be negative."""
        return self.is_equality or bool(multiplier >= 0)

    @property
    def is_convex(self) -> bool:
        return self.f.is_affine if self.is_equality else self.f.is_convex


@dataclass(frozen=True)
class Problem:
    """Minimise the objective f₀ subject to the constraints."""

    objective: Quadratic
    constraints: tuple[Constraint, ...]

    @property
    def functions(self) -> list[Quadratic]:
        """f₀, f₁, f₂ and so on."""
        return [self.objective, *(constraint.f for constraint in self.constraints)]

    @property
    def dimension(self) -> int:
        return 1 if all(f.b == f.c == f.e == 0 for f in self.functions) else 2

    @property
    def is_convex(self) -> bool:
        return self.objective.is_convex and all(constraint.is_convex for constraint in self.constraints)

    def is_feasible(self, x: Point) -> bool:
        return all(constraint.holds(x) for constraint in self.constraints)

    def allows(self, alpha: Sequence[Exact]) -> bool:
        """Dual feasibility."""
        return all(constraint.allows(a) for constraint, a in zip(self.constraints, alpha, strict=True))

    def lagrangian(self, alpha: Sequence[Exact]) -> Quadratic:
        """L(·, α) = f₀ + Σ αᵢ fᵢ."""
        L = self.objective
        for weight, constraint in zip(alpha, self.constraints, strict=True):
            L = L.added(weight, constraint.f)
        return L

    def g(self, alpha: Sequence[Exact]) -> Lowest | Descent:
        """The dual function."""
        return self.lagrangian(alpha).lowest()
