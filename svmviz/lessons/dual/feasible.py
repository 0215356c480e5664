"""Multipliers that keep every line of the Lagrangian level, for any model."""

import numpy as np

from svmviz.explain import multipliers
from svmviz.explain.objectives import Objectives
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import NOISE


class Balanced:
    """A classifier's: when one α moves, the other class is scaled to match."""

    def __init__(self, scene: Scene) -> None:
        self.objectives = Objectives(scene)

    def near(self, wish: Array) -> Array:
        return multipliers.feasible(self.objectives, wish)

    def reach(self, alpha: Array, i: int) -> tuple[float, float]:
        return multipliers.reach(self.objectives, alpha, i)

    def with_value(self, alpha: Array, i: int, value: float) -> Array:
        return multipliers.with_value(self.objectives, alpha, i, value)


class FixedTotal:
    """Without labels Σα is fixed, if it is constrained at all: when one α moves, all the others shift."""

    def __init__(self, scene: Scene) -> None:
        model, template = scene.model, scene.template
        self.high = float(template.alpha_cap or 0) * scene.s
        self.low = -self.high if model.is_regression else np.zeros(scene.n)
        self.total = float(template.balance) if model.b_is_free or model.has_rho else None

    def near(self, wish: Array) -> Array:
        return self._shifted(wish, self.low, self.high)

    def reach(self, alpha: Array, i: int) -> tuple[float, float]:
        if self.total is None:
            return self.low[i], self.high[i]
        least, most = (self.total - np.delete(ends, i).sum() for ends in (self.high, self.low))
        return max(self.low[i], least), min(self.high[i], most)

    def with_value(self, alpha: Array, i: int, value: float) -> Array:
        low, high = self.low.copy(), self.high.copy()
        low[i] = high[i] = np.clip(value, *self.reach(alpha, i))
        return self._shifted(alpha, low, high)

    def _shifted(self, alpha: Array, low: Array, high: Array) -> Array:
        """clip(α + t) with the right total, which is piecewise linear in t."""
        alpha = alpha.clip(low, high)
        if self.total is None:
            return alpha
        bends = np.unique([low - alpha, high - alpha])
        totals = (alpha + bends[:, None]).clip(low, high).sum(axis=1)
        shift = np.interp(self.total, totals, bends)
        cancels = abs(alpha + shift) <= NOISE * abs(shift)
        return np.where(cancels, 0, alpha + shift).clip(low, high)


Feasible = Balanced | FixedTotal


def feasible_set(scene: Scene) -> Feasible:
    """The dual must have a feasible point, which it has unless ν is too large."""
    return Balanced(scene) if scene.model.is_classifier else FixedTotal(scene)
