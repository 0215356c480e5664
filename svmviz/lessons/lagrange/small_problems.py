"""Six small problems that between them show all that Lagrange duality can and cannot do.

The first, fourth and fifth are exercises 5.1, 5.22 and 5.21 of Boyd and Vandenberghe's Convex Optimization.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from svmviz.figure.marks import Axis
from svmviz.lessons.lagrange.duality import Problem
from svmviz.lessons.lagrange.families import Escaping, NearestOnALine, OnALine
from svmviz.model.kernels import Array

ProblemName = Literal["active", "inactive", "equality", "no multiplier", "convex gap", "not convex"]
Range = tuple[float, float]

LATTICE = 20  # places in a unit that x and α snap to, few enough for a hand to hit the answer


@dataclass(frozen=True)
class SmallProblem:
    """A problem, its formulas in TeX, and the ranges that are worth looking at."""

    problem: Problem
    objective: str
    constraint: str
    window: tuple[Range, ...]  # one for each coordinate of x
    values: Range
    multipliers: Range
    shifts: Range  # of f₁
    start: tuple[float, ...]  # a first guess at x
    domain: str = ""
    surroundings: tuple[Range, ...] = ()  # a planar window is widened to equal scales, at most to these

    @property
    def is_planar(self) -> bool:
        return len(self.window) == 2

    @property
    def axes(self) -> list[Axis]:
        """One for each coordinate of x."""
        names = ("$x₁$", "$x₂$") if self.is_planar else ("$x$",)
        return [Axis(name, *ends) for name, ends in zip(names, self.window, strict=True)]

    @cached_property
    def grid(self) -> Array:
        """Points all over the picture, whose [k] is the k-th coordinate."""
        ticks = (np.linspace(*ends, 121).round(12) for ends in self.surroundings or self.window)
        return np.array(np.meshgrid(*ticks))

    @cached_property
    def slater_point(self) -> Array | None:
        return self.problem.slater_point(self.grid.reshape(len(self.window), -1))

    def inside(self, x: tuple[float, ...]) -> Array:
        """The nearest point of the window, on the lattice."""
        x = x[: len(self.window)] if len(x) >= len(self.window) else self.start
        return np.clip((np.array(x) * LATTICE).round() / LATTICE, *np.transpose(self.window))


PROBLEMS: dict[ProblemName, SmallProblem] = {
    "active": SmallProblem(
        OnALine((1, 0, 1), (8, -6, 1)),
        "x^2 + 1",
        "(x - 2)(x - 4)",
        window=((-1, 5),),
        values=(-3, 14),
        multipliers=(-0.5, 6),
        shifts=(-2, 9),
        start=(1.5,),
    ),
    "inactive": SmallProblem(
        OnALine((1, 0, 1), (-1, 1, 0)),
        "x^2 + 1",
        "x - 1",
        window=((-2, 2),),
        values=(-2.5, 4.5),
        multipliers=(-1, 2),
        shifts=(-2.5, 1),
        start=(1.5,),
    ),
    "equality": SmallProblem(
        NearestOnALine((1, 1), 1),
        "x_1^2 + x_2^2",
        "x_1 + x_2 - 1",
        window=((-1, 2), (-1, 2)),
        values=(-1.5, 2),
        multipliers=(-3, 1),
        shifts=(-2, 1),
        start=(1, 0),
        surroundings=((-3, 4), (-3, 4)),
    ),
    "no multiplier": SmallProblem(
        OnALine((0, 1, 0), (0, 0, 1)),
        "x",
        "x^2",
        window=((-2, 2),),
        values=(-2, 2),
        multipliers=(-0.5, 10),
        shifts=(-1, 3),
        start=(-1,),
    ),
    "convex gap": SmallProblem(
        Escaping(),
        "e^{-x_1}",
        "x_1^2 / x_2",
        window=((-1, 3), (0.05, 4.05)),
        values=(-1, 2),
        multipliers=(-0.5, 3),
        shifts=(-1, 2),
        start=(1, 2),
        domain="x_2 > 0",
        surroundings=((-3, 6), (0.01, 7)),
    ),
    "not convex": SmallProblem(
        OnALine((0, 0, -1), (-0.5, 1, 0), domain=(0, 1)),
        "-x^2",
        r"x - \tfrac12",
        window=((0, 1),),
        values=(-1.2, 0.4),
        multipliers=(-0.5, 2),
        shifts=(-0.7, 0.7),
        start=(0.75,),
        domain=r"0 \le x \le 1",
    ),
}
