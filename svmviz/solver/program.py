"""A problem in plain floats, as every search takes it; and what a search gives back."""

from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.problem import Problem


class Found(NamedTuple):
    """Where the search ended."""

    a: Array
    theta: Array
    outside: Array  # u
    converged: bool


class Program(NamedTuple):
    """A problem in floats, or a part of one. A missing cap is ∞, and a missing D is 0."""

    y: Array
    A: Array
    tau: Array
    lower: Array
    upper: Array
    diagonal: Array
    totals: Array

    @classmethod
    def of(cls, problem: Problem) -> "Program":
        tau, lower, upper, diagonal, totals = problem.floats
        upper = np.full(problem.n, np.inf) if upper is None else upper
        diagonal = np.zeros(problem.n) if diagonal is None else diagonal
        return cls(problem.y, problem.A.astype(float), tau, lower, upper, diagonal, totals)

    def part(self, rows: Array, a: Array, of_others: Array) -> "Program":
        """The program for these rows, while the others stay at their a and add `of_others` to Qa here."""
        y, A, tau, lower, upper, diagonal = (vector[..., rows] for vector in self[:-1])
        return Program(y, A, tau - of_others, lower, upper, diagonal, self.totals - self.A @ a + A @ a[rows])

    def sample(self, stride: int) -> "Program":
        """Hold all but one row in `stride` at 0. Those that are kept take over the weight, sign by sign."""
        factor = np.zeros(len(self.y))
        weight = np.where(self.upper < np.inf, self.upper - self.lower, 1.0)
        for members in (np.flatnonzero(self.y == sign) for sign in (-1, 1)):
            if len(kept := members[::stride]):
                factor[kept] = weight[members].sum() / weight[kept].sum()
        return self._replace(
            lower=self.lower * factor,
            upper=np.where(factor > 0, self.upper * factor, 0.0),
            diagonal=self.diagonal / np.where(factor > 0, factor, 1.0),
        )

    def free(self, a: Array) -> Array:
        """The indices of the rows that are strictly between their bounds."""
        return ((a > self.lower) & (a < self.upper)).nonzero()[0]

    def sides(self, a: Array) -> Array:
        """0 for a free row, 1 at its cap, and less than 0 at its lower bound."""
        return (a >= self.upper).view(np.int8) - (a <= self.lower).view(np.int8) * np.int8(2)
