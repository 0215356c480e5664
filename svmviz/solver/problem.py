"""A scene's dual in the one shape that every step of the solver works on.

    minimise  ½ aᵀQa − τ Σa    subject to    0 ≤ a ≤ upper,    A a = totals

Equal points of one label are merged, and the rest sorted, so nothing depends on the scene's order.
With a = α/cap, `upper` counts the merged points and is exact in any arithmetic. The slope
g = Qa − τ + Aᵀθ is each point's distance outside its margin, y·f − level, divided by the cap.
"""

from fractions import Fraction
from functools import cached_property

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene


class Problem:
    """The merged dual of a scene with at least one point."""

    def __init__(self, scene: Scene) -> None:
        rows = np.column_stack([scene.X + 0.0, scene.y])  # adding 0.0 turns −0.0 into 0.0
        order = np.lexsort(rows.T[::-1])
        is_new = np.r_[True, np.diff(rows[order], axis=0).any(axis=1)]
        self.merged_index = np.empty(scene.n, dtype=int)  # where each of the scene's points went
        self.merged_index[order] = is_new.cumsum() - 1
        self.X, self.y = rows[order[is_new], :2], scene.y[order[is_new]]
        self.count = np.bincount(self.merged_index)
        self.n = len(self.y)

        self.kernel, self.offset, self.template = scene.model.kernel, scene.model.offset, scene.template
        self.is_soft, self.has_rho = self.template.cap is not None, self.template.nu is not None
        self.unit = self.template.cap or Fraction(1)
        self.tau = self.template.target / self.unit
        self.upper = self.count if self.is_soft else None
        self.mass = (self.template.nu or 0) / self.unit  # Σa in the ν form
        self.A, self.totals = self._equalities()

    def _equalities(self) -> tuple[Array, list[Fraction]]:
        """Σ aᵢyᵢ = 0 and Σa = mass, written so that each point is in at most one row.

        Σa ≥ mass may be an equality, because shrinking a never makes −½ aᵀQa worse.
        """
        if self.has_rho and self.offset:
            return np.array([self.y > 0, self.y < 0], dtype=int), [self.mass / 2] * 2
        if self.has_rho:
            return np.ones((1, self.n), dtype=int), [self.mass]
        if self.offset:
            return self.y[None, :], [Fraction(0)]
        return np.zeros((0, self.n), dtype=int), []

    @property
    def b_and_rho(self) -> tuple[list[Fraction], list[Fraction]]:
        """The coefficients of the multipliers θ in b and in ρ."""
        zero, one, half = Fraction(0), Fraction(1), Fraction(1, 2)
        if self.has_rho:
            return ([half, -half], [-half, -half]) if self.offset else ([zero], [-one])
        return ([one], [zero]) if self.offset else ([], [])

    @cached_property
    def clashes(self) -> Array:
        """The indices i for which points i and i + 1 are one place with both labels."""
        return np.flatnonzero((self.X[1:] == self.X[:-1]).all(axis=1))
