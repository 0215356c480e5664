"""A classifier's primal P at any guess (w, b, ρ), its dual D at any feasible α, and the gap between them.

    P − D = ½‖w − v(α)‖² + Σ αᵢ (mᵢ − level + ξᵢ) + Σ (capᵢ − αᵢ) ξᵢ + ρ (Σα − ν)

Here mᵢ = yᵢ f(xᵢ), ξᵢ = max(0, level − mᵢ), and the level is 1, or ρ in the ν form, which alone has the last
term. With squared slack the third is Σ (αᵢ − 2Csᵢξᵢ)²/(4Csᵢ), and a penalised b counts as one more coordinate
of w. No term is negative, and each vanishes when one KKT condition holds.

P, D and the terms are computed apart, in floats, from `scene.template` and in the units of its form.
P and D also take a stack of guesses or of α, one in each row, and then give a value for each.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.solver.cholesky import pivoted_cholesky
from svmviz.solver.numbers import EPS

Values = Any  # a number, or for a stack an array with one for each row

NOISE = 1e-10  # a relative error below this is float64's


@dataclass(frozen=True)
class Guess:
    """A primal point, whose w is in the coordinates of `Objectives.features`."""

    w: Array
    b: Values = 0
    level: Values = 1
    beta: Array | None = None  # w = Σ βⱼ φ(xⱼ), where w came from an α


class Split(NamedTuple):
    """The gap's terms."""

    stationarity: float  # ½‖w − v(α)‖²
    margin: Array  # αᵢ (mᵢ − level + ξᵢ)
    slack: Array  # (capᵢ − αᵢ) ξᵢ
    budget: float  # ρ (Σα − ν)

    @property
    def totals(self) -> list[float]:
        return [float(np.sum(term)) for term in self]

    @property
    def shares(self) -> Array:
        """Each point's part of the gap."""
        return self.margin + self.slack


@dataclass(frozen=True)
class Outcome:
    """A guess and a feasible α, with both values and what lies between them."""

    guess: Guess
    alpha: Array
    primal: float
    dual: float
    split: Split
    noise: float  # what rounding alone may leave of a value that is 0

    @property
    def gap(self) -> float:
        return self.primal - self.dual

    def is_rounding(self, value: float) -> bool:
        return abs(value) <= self.noise


class Objectives:
    """Both problems of a classifier with at least one point, at points of the caller's choosing.

    >>> objectives = Objectives(Scene.from_arrays([[1, 0], [-1, 0]], [1, -1]))
    >>> print(objectives.primal(Guess(np.array([2.0, 0.0]))), objectives.dual(np.array([0.25, 0.25])))
    2.0 0.375
    """

    def __init__(self, scene: Scene) -> None:
        template = scene.template
        self.scene, self.model, self.y, self.features = scene, scene.model, scene.y, _features(scene)
        self.target, self.nu = float(template.target), float(template.nu or 0)
        self.caps = float(template.alpha_cap or math.inf) * scene.s
        self.diagonal = float(template.diagonal or 0) / scene.s  # 1/(2Csᵢ) with squared slack
        # These are 1 but in the λ form, where they are nλ, λ and 1/n.
        self.alpha_unit, self.norm_weight = float(template.alpha_unit), float(template.objective_unit)
        self.point_weight = self.norm_weight / self.alpha_unit

    @cached_property
    def groups(self) -> list[Array]:
        """Masks of the two classes, whose sums of α must agree; or without a free b, of all points as one."""
        return [self.y > 0, self.y < 0] if self.model.b_is_free else [self.y != 0]

    def v(self, alpha: Array) -> Array:
        """The w that α stands for: Σ αᵢ yᵢ φ(xᵢ), divided by nλ in the λ form."""
        return (alpha * self.y) @ self.features / self.alpha_unit

    def penalised_b(self, alpha: Array) -> Values:
        """The b that α stands for where b is penalised, and else 0."""
        return alpha @ self.y / self.alpha_unit if self.model.b_is_penalised else 0.0

    def margins(self, guess: Guess) -> Array:
        """yᵢ f(xᵢ)."""
        return self.y * (guess.w @ self.features.T + column(guess.b))

    def slack(self, guess: Guess) -> Array:
        """The least ξ that makes the guess feasible. A hard margin forgives only rounding."""
        slack = np.maximum(column(guess.level) - self.margins(guess), 0)
        return slack if self.model.is_soft else np.where(slack > NOISE, slack, 0)

    def primal(self, guess: Guess) -> Values:
        """P, which is ∞ where a hard margin is broken."""
        slack = self.slack(guess)
        losses = slack**2 / (2 * self.diagonal) if self.model.is_squared else _priced(self.caps, slack)
        loss = self.point_weight * losses.sum(axis=-1)
        return self._penalty(guess.w, guess.b) + loss - self.nu * guess.level

    def dual(self, alpha: Array) -> Values:
        """D. It is a bound on P only where α is feasible."""
        own = self.target * alpha.sum(axis=-1) - alpha**2 @ self.diagonal / 2
        return self.point_weight * own - self._penalty(self.v(alpha), self.penalised_b(alpha))

    def split(self, guess: Guess, alpha: Array) -> Split:
        """P − D, term by term."""
        slack, beyond = self.slack(guess), np.maximum(self.margins(guess) - guess.level, 0)
        if self.model.is_squared:
            mismatch = (self.diagonal * alpha - slack) ** 2 / (2 * self.diagonal)
        else:
            mismatch = _priced(self.caps - alpha, slack)
        return Split(
            self._penalty(guess.w - self.v(alpha), guess.b - self.penalised_b(alpha)),
            self.point_weight * alpha * beyond,  # max(0, m − level) is m − level + ξ
            self.point_weight * mismatch,
            guess.level * float(alpha.sum() - self.nu) if self.nu else 0.0,
        )

    def outcome(self, guess: Guess, alpha: Array) -> Outcome:
        """All of the above at once."""
        P, D = float(self.primal(guess)), float(self.dual(alpha))
        noise = NOISE * min(abs(P), abs(D)) + len(alpha) * EPS * self.point_weight * self.target * alpha.sum()
        if self.nu:  # the optimum may be 0 itself, with v's terms cancelling
            noise += len(alpha) * EPS * float(np.square(alpha @ abs(self.features)).sum())
        return Outcome(guess, alpha, P, D, self.split(guess, alpha), float(noise))

    def cases(self, alpha: Array) -> Array:
        """The KKT case that each α claims for its point."""
        return np.where(alpha == 0, "zero", np.where(alpha == self.caps, "bound", "free"))

    def _penalty(self, w: Array, b: Values) -> Values:
        """½‖w‖², with b as one more coordinate where it is penalised."""
        norm2 = (w * w).sum(axis=-1)
        return self.norm_weight * (norm2 + b * b if self.model.b_is_penalised else norm2) / 2


def column(values: Values) -> Array:
    """With one more axis, so that each value goes with its own row of a stack."""
    return np.asarray(values)[..., None]


def _features(scene: Scene) -> Array:
    """Rows whose inner products are K: the φ(xᵢ) themselves where they can be written out."""
    X, kernel = scene.X, scene.model.kernel
    if kernel.has_finite_features:
        return kernel.features(X)
    K = kernel.gram(X, X)
    try:
        return np.linalg.cholesky(K)  # ten times as quick, where K is clearly definite
    except np.linalg.LinAlgError:
        factor, order = pivoted_cholesky(K, 4 * EPS)  # K's diagonal is 1
        return factor[np.argsort(order)]


def _priced(price: Array, slack: Array) -> Array:
    """price·ξ, where no slack costs nothing even at the hard margin's price of ∞."""
    return np.where(slack > 0, price, 0) * slack
