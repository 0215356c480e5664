"""All that can be proved about a typed problem: p*, d*, the multipliers, and whether Slater and KKT hold."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from svmviz.lessons.lagrange.typed.algebraic import Exact, is_below
from svmviz.lessons.lagrange.typed.dual import Enclosure, enclosures
from svmviz.lessons.lagrange.typed.primal import Infimum, minimise, slater_point
from svmviz.lessons.lagrange.typed.quadratic import ONE, ZERO, Lowest, Point, Problem, Quadratic

CLOSE = 1e-6  # relative; four digits are shown


@dataclass(frozen=True)
class Analysis:
    """Both optima, each found from its own problem."""

    problem: Problem
    primal: Infimum
    dual: Enclosure
    kkt: Sequence[Exact] | None  # multipliers that meet the KKT conditions at the minimiser; None if none do
    slater: Point | None  # looked for only in a convex problem

    @classmethod
    def of(cls, problem: Problem) -> "Analysis":
        primal = minimise(problem)
        slater = slater_point(problem) if problem.is_convex else None
        multipliers = [] if primal.x is None else list(kkt_multipliers(problem, primal.x))
        for alpha in multipliers:
            g = problem.g(alpha)
            if isinstance(g, Lowest) and g.value == primal.value:  # by weak duality, no α does better
                return cls(problem, primal, Enclosure(g.value, g.value, alpha), alpha, slater)
        return cls(problem, primal, _dual(problem, primal), next(iter(multipliers), None), slater)

    @property
    def is_dual_attained(self) -> bool:
        """Whether the dual's α is proved to be a best one."""
        return self.dual.alpha is not None and self.dual.lower == self.dual.upper

    @property
    def only_approaches(self) -> bool:
        """A convex quadratic problem with a minimiser has d* = p*, and a best α would meet KKT there."""
        return self.problem.is_convex and self.primal.x is not None and self.kkt is None

    @property
    def best_multipliers(self) -> Sequence[Exact] | None:
        """An α at which g is d*, or agrees with it in the digits shown."""
        is_found = are_close(self.dual.lower, self.dual.upper) and not self.only_approaches
        return self.dual.alpha if is_found else None

    @property
    def has_gap(self) -> bool:
        """Whether d* < p* is proved."""
        return is_below(self.dual.upper, self.primal.value)


def kkt_multipliers(problem: Problem, x: Point) -> Iterator[list[Exact]]:
    """Allowed α with ∇ₓL(x, α) = 0, and αᵢ = 0 wherever constraint i has room.

    If there are any, some of them use at most two gradients, as the plane has only two dimensions.
    """
    pull = [-part for part in problem.objective.gradient(x)]
    active = {i: each.f.gradient(x) for i, each in enumerate(problem.constraints) if each.f(x) == 0}
    for size in range(3):
        for chosen in combinations(active, size):
            shares = dict(zip(chosen, _shares(pull, [active[i] for i in chosen]), strict=False))
            alpha = [shares.get(i, ZERO) for i in range(len(problem.constraints))]
            if problem.allows(alpha) and problem.lagrangian(alpha).gradient(x) == (0, 0):
                yield alpha


def are_close(low: Exact, high: Exact) -> bool:
    """Whether two finite bounds agree in all the digits that are shown."""
    ends = float(low), float(high)
    return math.isfinite(sum(ends)) and math.isclose(*ends, rel_tol=CLOSE, abs_tol=CLOSE**2)


def _dual(problem: Problem, primal: Infimum) -> Enclosure:
    """Bounds on d*, where the KKT conditions did not settle it. By weak duality p* is one of them."""
    if primal.value == -math.inf:
        return Enclosure(upper=-math.inf)
    is_endless = primal.value == math.inf and _has_rising_ray(problem)
    for found in enclosures(problem):
        if is_endless and found.alpha is not None:
            return Enclosure(lower=math.inf)
        if is_below(primal.value, found.upper):
            found = found._replace(upper=primal.value)
        if are_close(found.lower, found.upper):
            break
    return found


def _has_rising_ray(problem: Problem) -> bool:
    """Whether some Σ βᵢ fᵢ stays above a positive number. Adding ever more of β to α lifts g without end."""
    bounds = enclosures(replace(problem, objective=Quadratic()), limit=ONE)  # β's size does not matter
    return any(is_below(ZERO, found.lower) for found in bounds)


def _shares(target: Sequence[Exact], vectors: Sequence[Point]) -> list[Exact]:
    """The weights of one or two independent vectors whose sum comes nearest the target; else none."""
    if len(vectors) == 1:
        ((u1, u2),) = vectors
        length = u1 * u1 + u2 * u2
        return [] if length == 0 else [(target[0] * u1 + target[1] * u2) / length]
    if len(vectors) == 2 and (area := _cross(*vectors)) != 0:
        return [_cross(target, vectors[1]) / area, _cross(vectors[0], target) / area]
    return []


def _cross(u: Sequence[Exact], v: Sequence[Exact]) -> Exact:
    return u[0] * v[1] - u[1] * v[0]
