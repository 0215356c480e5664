"""A face without its numbers: which rows are basic, and at which bound each of the others is."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.finish.active_set import Held
from svmviz.solver.numbers import rational
from svmviz.solver.problem import Problem


@dataclass(frozen=True, eq=False)
class Partition:
    """Every equality has a basic row."""

    problem: Problem
    is_basic: Array
    is_high: Array  # of the rows that are not basic

    @classmethod
    def of(cls, problem: Problem, basis: list[int], held: Held) -> "Partition":
        is_basic = held.free
        is_basic[basis] = True
        return cls(problem, is_basic, held.high & ~is_basic)

    @cached_property
    def basis(self) -> Array:
        return np.flatnonzero(self.is_basic)

    @cached_property
    def at_bounds(self) -> Array:
        """The exact a of the rows that are not basic, and 0 for those that are."""
        _, lower, upper, *_ = self.problem.exact
        a = lower if upper is None else np.where(self.is_high, upper, lower)
        return np.where(self.is_basic, rational(0), a)

    @cached_property
    def left_over(self) -> Array:
        """What each equality leaves to its basic rows."""
        a = self.at_bounds
        sums = [
            a[(row > 0) & ~self._is_zero].sum() - a[(row < 0) & ~self._is_zero].sum()
            for row in self.problem.A
        ]
        return self.problem.exact.totals - np.array(sums, dtype=object)

    @cached_property
    def _is_zero(self) -> Array:
        return self.is_basic | (~self.is_high & (self.problem.floats.lower == 0))

    @cached_property
    def counted(self) -> dict[int, Any]:
        """The exact a of each row that is the only basic one in its equality."""
        counted = {}
        for row, total in zip(self.problem.A, self.left_over, strict=True):
            if len(members := self.basis[row[self.basis] != 0]) == 1:
                counted[int(members[0])] = total * int(row[members[0]])
        return counted

    @property
    def is_feasible(self) -> bool:
        """Whether the counted rows are within their bounds."""
        _, lower, upper, *_ = self.problem.exact
        return all(lower[i] <= a and (upper is None or a <= upper[i]) for i, a in self.counted.items())

    @cached_property
    def held(self) -> Held:
        """The rows that are known to be at a bound. A counted one may be."""
        _, lower, upper, *_ = self.problem.exact
        low, high = ~self.is_basic & ~self.is_high, self.is_high.copy()
        for i, a in self.counted.items():
            low[i], high[i] = a == lower[i], upper is not None and a == upper[i]
        return Held(low, high)
