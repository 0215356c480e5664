"""p* of any quadratic problem in the plane, convex or not, decided exactly."""

import math
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from flint import fmpq

from svmviz.lessons.lagrange.typed.algebraic import Exact, between, interval
from svmviz.lessons.lagrange.typed.landmarks import SQUARED_LENGTH, landmarks, limits_at_infinity
from svmviz.lessons.lagrange.typed.quadratic import Constraint, Point, Problem


class Infimum(NamedTuple):
    """p*, which is the float ∞ where nothing is feasible and −∞ where f₀ has no floor, and a minimiser."""

    value: Exact
    x: Point | None = None

    @property
    def is_finite(self) -> bool:
        return not isinstance(self.value, float)


def minimise(problem: Problem) -> Infimum:
    """The infimum of f₀ over the feasible set.

    If it is attained, the best feasible landmark has it. If not, it is −∞ or a limit at infinity. So there
    are few values that it can have, and asking for a feasible point with f₀ between two of them tells which.
    """
    if feasible_point(problem) is None:
        return Infimum(math.inf)
    f0 = problem.objective
    best = min(filter(problem.is_feasible, landmarks(problem)), key=f0.__call__, default=None)
    limits = [value for value, _ in groupby(sorted(limits_at_infinity(problem)))]
    values = limits if best is None else [*(value for value in limits if value < f0(best)), f0(best)]
    if not values or _reaches(problem, interval(values[0])[0] - 1):
        return Infimum(-math.inf)
    for value, following in pairwise(values):
        if _reaches(problem, between(value, following)):
            return Infimum(value)
    return Infimum(values[-1], best)


def feasible_point(problem: Problem) -> Point | None:
    """A feasible point, if there is any. A closed set has a point nearest to 0, and that is a landmark."""
    return next(filter(problem.is_feasible, landmarks(replace(problem, objective=SQUARED_LENGTH))), None)


def slater_point(problem: Problem) -> Point | None:
    """For a convex problem, a feasible x with fᵢ(x) < 0 in every constraint that is not affine, if any.

    Such an x exists if each of those constraints has room at some feasible point: take the points' mean.
    """
    curved = [constraint for constraint in problem.constraints if not constraint.f.is_affine]
    depths = [minimise(replace(problem, objective=constraint.f)) for constraint in curved]
    if any(depth.value >= 0 for depth in depths):
        return None
    affine, room = [constraint for constraint in problem.constraints if constraint.f.is_affine], fmpq(1)
    while True:
        tightened = (*affine, *(Constraint(constraint.f.plus(room)) for constraint in curved))
        x = feasible_point(replace(problem, constraints=tightened))
        if x is not None or not curved:
            return x
        room = room * room / 4


def _reaches(problem: Problem, level: fmpq) -> bool:
    """Whether some feasible x has f₀(x) ≤ level."""
    below = Constraint(problem.objective.plus(-level))
    return feasible_point(replace(problem, constraints=(below, *problem.constraints))) is not None
