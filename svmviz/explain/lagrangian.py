"""The Lagrangian of a scene's primal at chosen multipliers, in the pieces that regrouping gives:

    L = a bowl in w  +  a line or bowl in b  +  one in each ξᵢ  +  a line in ρ  +  the rest

A bowl is written from its bottom, so its least value is 0. A line's is −∞ unless it is level. So the
infimum of L is the rest where every line is level, and −∞ elsewhere. All values are floats, in the form's
own units, and `derivation` says the same in symbols.
"""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmviz.model.kernels import Array, Kernel
from svmviz.model.scene import Scene
from svmviz.model.text import NOISE


class Piece(NamedTuple):
    """The part of L that depends on one unknown u: ½ curvature·(u − bottom)² + slope·u."""

    curvature: float = 0.0
    bottom: float = 0.0
    slope: float = 0.0

    def __call__(self, u: ArrayLike) -> Array:
        return self.curvature / 2 * (np.asarray(u) - self.bottom) ** 2 + self.slope * np.asarray(u)

    @property
    def depth(self) -> float:
        """How far a bowl's bottom lies below its height at u = 0."""
        return float(self.curvature / 2 * self.bottom**2)

    @property
    def is_bounded(self) -> bool:
        """Whether it has a least value: it is a bowl, or a level line."""
        return self.slope == 0


class Lagrangian:
    """L at multipliers α ≥ 0 (with a sign, in regression), and μ ≥ 0 for the constraints ξ ≥ 0.

    Without `mu`, each μ does its best to level its line. So does the multiplier of ρ ≥ 0 in the ν form.
    """

    def __init__(self, scene: Scene, alpha: ArrayLike, mu: ArrayLike | None = None) -> None:
        self.scene, self.model, template = scene, scene.model, scene.template
        self.alpha = np.asarray(alpha, dtype=float)
        self.stiffness = float(template.objective_unit)  # the weight of ½‖w‖² in the primal
        self.unit = float(template.objective_unit / template.alpha_unit)  # of α and μ in L
        self.beta = self.alpha * scene.y / float(template.alpha_unit)  # the bowl's bottom is w = Σ βᵢ φ(xᵢ)
        self.price = float((template.cost or 0) * template.alpha_unit) * scene.s
        self.mu = np.maximum(self.price - abs(self.alpha), 0) if mu is None else np.asarray(mu, dtype=float)

    @cached_property
    def w(self) -> Array | None:
        """The bottom of the bowl in w, where the features can be written out."""
        kernel = self.model.kernel
        return self.beta @ kernel.features(self.scene.X) if kernel.has_finite_features else None

    @cached_property
    def norm2(self) -> float:
        """‖w‖² at the bottom of the bowl."""
        if self.w is not None:
            return float(self.w @ self.w)
        return float(self.beta @ _gram(self.model.kernel, self.scene.inputs) @ self.beta)

    def in_w(self, w: ArrayLike) -> Array:
        """The bowl's height at w, or at each row of an array of them. It needs finitely many features."""
        return self.stiffness / 2 * ((np.asarray(w) - self.w) ** 2).sum(axis=-1)

    @cached_property
    def in_b(self) -> Piece | None:
        """None where the model has no b."""
        if self.model.b_is_penalised:
            return Piece(self.stiffness, float(self.beta.sum()))
        return self._line(*(-self.alpha * self.scene.y)) if self.model.has_b else None

    @cached_property
    def in_slack(self) -> list[Piece]:
        """One piece for each ξᵢ, or none for the hard margin."""
        if self.model.is_squared:
            return [Piece(2 * c, a / (2 * c)) for c, a in zip(self.price, self.alpha, strict=True)]
        terms = zip(self.price, -abs(self.alpha), -self.mu, strict=True)
        return [self._line(*each) for each in terms] if self.model.is_soft else []

    @cached_property
    def in_rho(self) -> Piece | None:
        """None where the model has no ρ."""
        if self.model.margin_is_rho:
            surplus = max(self.alpha.sum() - self.model.nu, 0)
            return self._line(*self.alpha, -self.model.nu, -surplus)
        return self._line(*self.alpha, -1) if self.model.has_rho else None

    @cached_property
    def constant(self) -> float:
        """L where every unknown is 0: Σα in the usual forms."""
        linear = float(self.scene.template.target) * abs(self.alpha).sum()
        if self.scene.t is not None:
            linear += self.scene.t @ self.alpha
        return float(self.unit * linear)

    @cached_property
    def rest(self) -> float:
        """The constant less the depth of each bowl. This is the dual's objective."""
        depth = self.stiffness / 2 * self.norm2
        if self.model.b_is_penalised:
            depth += self.stiffness / 2 * float(self.beta.sum()) ** 2
        if self.model.is_squared:
            depth += float((self.alpha**2 / (4 * self.price)).sum())
        return self.constant - depth

    @property
    def infimum(self) -> float:
        """The dual function: the least value of L over all the primal's unknowns."""
        pieces = (self.in_b, self.in_rho, *self.in_slack)
        return self.rest if all(piece is None or piece.is_bounded for piece in pieces) else -math.inf

    def _line(self, *terms: float) -> Piece:
        """The line whose slope is the sum of the terms. It is level where they cancel up to rounding."""
        slope = math.fsum(terms)
        return Piece() if abs(slope) <= NOISE * sum(map(abs, terms)) else Piece(slope=self.unit * slope)


@lru_cache(maxsize=1)  # a curve asks for many α on one scene
def _gram(kernel: Kernel, inputs: tuple[tuple[float, ...], ...]) -> Array:
    X = np.array(inputs, dtype=float)
    return kernel.gram(X, X)
