"""The duality gap between any primal guess (w, b, ρ) and any feasible α.

    P − D = ½‖w − v(α)‖² + Σ αᵢ (mᵢ − level + ξᵢ) + Σ (cap − αᵢ) ξᵢ + ρ (Σα − ν)

Here mᵢ = yᵢ f(xᵢ), ξᵢ = max(0, level − mᵢ), and the level is 1, or ρ in the ν form, which alone has the last
term. No term is negative, and each vanishes when one KKT condition holds. P, D and the terms are computed
apart, each from its own definition, and in the units of the scene's form.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.solver.decision import Decision, Expansion, Polynomial
from svmviz.solver.geometry import monomial_features, pivoted_cholesky
from svmviz.solver.problem import Problem

NOISE = 1e-10  # a relative error below this is float64's


@dataclass(frozen=True)
class Guess:
    """A primal point, whose w is in the coordinates of `Programs.features`."""

    w: Array
    b: float
    level: float
    beta: Array | None = None  # w = Σ βⱼ φ(xⱼ), where w came from an α


class Split(NamedTuple):
    """The gap's terms."""

    stationarity: float  # ½‖w − v(α)‖²
    margin: Array  # αᵢ (mᵢ − level + ξᵢ)
    slack: Array  # (cap − αᵢ) ξᵢ
    budget: float  # ρ (Σα − ν)

    @property
    def totals(self) -> list[float]:
        return [float(np.sum(term)) for term in self]


class Programs:
    """The primal and the dual of a scene with at least one point, at points of the caller's choosing."""

    def __init__(self, scene: Scene) -> None:
        template = scene.template
        self.scene, self.y, self.offset = scene, scene.y, scene.model.offset
        self.features = _features(scene)
        self.target, self.nu = template.target, float(template.nu or 0)
        self.cap = float(template.alpha_cap or math.inf)
        self.is_soft = template.cap is not None
        # These are 1 but in the λ form, where they are nλ, λ and 1/n.
        self.alpha_unit, self.norm_weight = float(template.alpha_unit), float(template.objective_unit)
        self.weight = self.norm_weight / self.alpha_unit

    def v(self, alpha: Array) -> Array:
        """The w that α stands for: Σ αᵢ yᵢ φ(xᵢ), divided by nλ in the λ form."""
        return (alpha * self.y) @ self.features / self.alpha_unit

    def margins(self, guess: Guess) -> Array:
        return self.y * (self.features @ guess.w + guess.b)

    def slack(self, guess: Guess) -> Array:
        """The least ξ that makes the guess feasible. A hard margin forgives only rounding."""
        slack = np.maximum(guess.level - self.margins(guess), 0)
        return slack if self.is_soft else np.where(slack > NOISE, slack, 0)

    def primal(self, guess: Guess) -> float:
        """P, which is ∞ where a hard margin is broken."""
        loss = self.weight * _times(self.cap, self.slack(guess)).sum()
        return float(self.norm_weight * guess.w @ guess.w / 2 + loss - self.nu * guess.level)

    def dual(self, alpha: Array) -> float:
        v = self.v(alpha)
        return float(self.weight * self.target * alpha.sum() - self.norm_weight * v @ v / 2)

    def split(self, guess: Guess, alpha: Array) -> Split:
        apart, beyond = guess.w - self.v(alpha), np.maximum(self.margins(guess) - guess.level, 0)
        return Split(
            float(self.norm_weight * apart @ apart / 2),
            self.weight * alpha * beyond,  # max(0, m − level) is m − level + ξ
            self.weight * _times(self.cap - alpha, self.slack(guess)),
            guess.level * float(alpha.sum() - self.nu) if self.nu else 0.0,
        )

    def room(self, guess: Guess, slack: float) -> Array:
        """mᵢ − level + ξ, with one ξ for all points. Slater's condition asks for room in each."""
        return self.margins(guess) - guess.level + slack * self.is_soft

    def cases(self, alpha: Array) -> Array:
        """The case that each α claims for its point."""
        return np.where(alpha == 0, "zero", np.where(alpha == self.cap, "bound", "free"))

    def completed(self, alpha: Array) -> Guess:
        """w = v(α) with its best b and ρ. For a hard margin, a w that separates is scaled to fit."""
        w, beta = self.v(alpha), alpha * self.y / self.alpha_unit
        scores = self.features @ w
        if self.is_soft:
            return Guess(w, *self._best_b_and_level(scores), beta)
        lowest = [(self.y * scores)[members].min(initial=math.inf) for members in self.groups]
        margin = float(np.mean(lowest))
        if not 0 < margin < math.inf:
            return Guess(w, *self._best_b_and_level(scores), beta)
        return Guess(w / margin, (lowest[-1] - lowest[0]) / 2 / margin, 1, beta / margin)

    @property
    def groups(self) -> list[Array]:
        """The two classes, whose sums of α must agree; or without the offset, all points as one."""
        return [self.y > 0, self.y < 0] if self.offset else [self.y != 0]

    def decision(self, guess: Guess) -> Decision:
        """f, for drawing."""
        kernel = self.scene.model.kernel
        if not kernel.is_polynomial:
            assert guess.beta is not None
            support = guess.beta != 0
            return Expansion(kernel, self.scene.X[support], guess.beta[support], guess.b)
        monomials = kernel.monomials()
        coefficients = np.zeros((max(map(sum, monomials)) + 1,) * 2)
        for (powers, c), w in zip(monomials.items(), guess.w, strict=True):
            coefficients[powers] = w * math.sqrt(c)
        coefficients[0, 0] += guess.b
        return Polynomial(np.zeros(2), coefficients)

    def _best_b_and_level(self, scores: Array) -> tuple[float, float]:
        """Σξ is piecewise linear in both, so each optimum is an order statistic."""
        level = float(self.target)
        if self.nu:
            k = math.ceil(self.nu * len(scores) / len(self.groups) * (1 - NOISE))
            edges = [np.sort((self.y * scores)[members])[k - 1] for members in self.groups]
            if np.mean(edges) >= 0:
                return float(edges[-1] - edges[0]) / 2, float(np.mean(edges))
        if not self.offset:
            return 0.0, level
        kinks, positives = np.sort(level * self.y - scores), int((self.y > 0).sum())
        return float(kinks[max(positives - 1, 0) : positives + 1].mean()), level


def _features(scene: Scene) -> Array:
    """Rows φ(xᵢ) whose inner products are K. For a linear kernel they are the points."""
    X, kernel = scene.X, scene.model.kernel
    if kernel.is_polynomial:
        return monomial_features(Problem(scene), X)
    factor, order = pivoted_cholesky(kernel.gram(X, X), 1e-15)
    return factor[np.argsort(order)]


def _times(price: float | Array, slack: Array) -> Array:
    """price·ξ, where no slack costs nothing even at the hard margin's price of ∞."""
    return np.where(slack > 0, price, 0) * slack
