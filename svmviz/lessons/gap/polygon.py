"""The whole dual of three points, which fits in a plane."""

from dataclasses import dataclass

import numpy as np

from svmviz.explain.objectives import Objectives
from svmviz.model.kernels import Array
from svmviz.solver.decision import Polynomial

POWERS = ((1, 0), (0, 1), (2, 0), (1, 1), (0, 2))  # of the two coordinates, in D's terms


@dataclass(frozen=True)
class Polygon:
    """The feasible set of three points with a free b, where all three have one cap.

    Two points share a class, and their α are the coordinates. The lone point's α is their sum, which lies
    between `low` and the cap.
    """

    objectives: Objectives
    pair: tuple[int, int]
    lone: int

    @classmethod
    def of(cls, objectives: Objectives) -> "Polygon | None":
        y, caps = objectives.y, objectives.caps
        if len(y) != 3 or abs(y.sum()) != 1 or not objectives.model.b_is_free or (caps != caps[0]).any():
            return None
        j, k = np.flatnonzero(y == y.sum()).tolist()
        return cls(objectives, (j, k), 3 - j - k)

    @property
    def low(self) -> float:
        return self.objectives.nu / 2

    def corners(self, high: float) -> Array:
        """The closed outline, cut off where the sum is `high`."""
        return np.array([(self.low, 0), (high, 0), (0, high), (0, self.low), (self.low, 0)])

    def alpha(self, first: float, second: float) -> Array:
        """All three α, from the two coordinates."""
        return np.array([first, second, first + second])[np.argsort([*self.pair, self.lone])]

    def nearest(self, first: float, second: float) -> Array:
        """The feasible α nearest to these coordinates."""
        wished = max(first, 0) + max(second, 0)
        total = float(np.clip(wished, self.low, self.objectives.caps[0]))
        first = max(first, 0) if total == wished else float(np.clip((first - second + total) / 2, 0, total))
        return np.array([first, total - first, total])[np.argsort([*self.pair, self.lone])]

    def dual(self, scale: float) -> Polynomial:
        """D in the two coordinates. It is a quadratic that is 0 at 0, so five values at this scale fix it."""
        places, powers = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1)]), np.array(POWERS)
        values = [self.objectives.dual(self.alpha(*place)) for place in scale * places]
        fitted = np.linalg.solve((places[:, None] ** powers).prod(axis=2), values) / scale ** powers.sum(
            axis=1
        )
        return Polynomial.around(np.zeros(2), dict(zip(POWERS, fitted.tolist(), strict=True)), 0.0)
