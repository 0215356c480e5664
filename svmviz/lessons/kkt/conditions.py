"""The KKT conditions of the SVM, with mᵢ = yᵢ f(xᵢ). The ν form has ρ for 1, and 1/n for C.

primal feasibility        mᵢ ≥ 1 − ξᵢ,  ξᵢ ≥ 0
dual feasibility          αᵢ ≥ 0,  μᵢ ≥ 0
stationarity              w = Σ αᵢyᵢφ(xᵢ),  Σ αᵢyᵢ = 0,  αᵢ + μᵢ = C
complementary slackness   αᵢ (mᵢ − 1 + ξᵢ) = 0,  μᵢξᵢ = 0
"""

from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import to_float
from svmviz.solver import Optimum, Solution, floats
from svmviz.solver.decision import Expansion

ROUNDING = 1e-9  # of a residual, relative to the terms that it is made of


class Trial(NamedTuple):
    """Values to put to the conditions, in float64 and in the form's units. w is the optimum's."""

    alpha: Array
    b: float
    margins: Array
    slack: Array
    level: float
    cap: float | None


class Residual(NamedTuple):
    """How far a condition's worst line is from holding, and whether that is only rounding."""

    value: float
    holds: bool


def proved_optimum(solution: Solution) -> Optimum | None:
    """The optimum, if its cases are certain and it has margins to speak of."""
    o = solution.optimum
    return o if o and o.certified and o.level > 0 else None


def alpha_scale(scene: Scene, o: Optimum) -> float:
    """The cap, or else the largest α."""
    return to_float(scene.template.alpha_cap or o.alpha.max() or 1)


def nudged(scene: Scene, o: Optimum, i: int | None = None, alpha: float = 0, b: float = 0) -> Trial:
    """The optimum with αᵢ and b moved, in units of `alpha_scale` and of the margins' level."""
    level, cap = to_float(o.level), scene.template.alpha_cap
    alphas = floats(o.alpha) + alpha * alpha_scale(scene, o) * (np.arange(scene.n) == i)
    margins = floats(o.margins) + b * level * scene.y
    moved_b = to_float(o.b) + b * level
    return Trial(alphas, moved_b, margins, floats(o.slack), level, to_float(cap) if cap else None)


def residuals(scene: Scene, o: Optimum, trial: Trial) -> dict[str, Residual]:
    """The four conditions by name. μ is C − α, so that line of stationarity cannot fail."""
    alpha, _, m, xi, level, cap = trial
    mu = np.zeros(scene.n) if cap is None else cap - alpha
    room, size, reach = m - level + xi, abs(alpha).max(), level + abs(m)
    dual = [(-alpha, size), (-mu, size)]
    products = [(abs(alpha * room), size * reach), (abs(mu * xi), size * reach)]
    if scene.model.form == "nu":
        surplus = alpha.sum() - scene.model.nu  # the multiplier of ρ ≥ 0
        dual.append((-surplus, scene.model.nu))
        products.append((abs(level * surplus), level * scene.model.nu))
    balance = [(abs(alpha @ scene.y), abs(alpha).sum())] * scene.model.offset
    return {
        "Primal feasibility": _worst((-room, reach), (-xi, reach)),
        "Dual feasibility": _worst(*dual),
        "Stationarity": _worst(_w_mismatch(scene, o, trial), *balance),
        "Complementary slackness": _worst(*products),
    }


def b_on_margin(scene: Scene, trial: Trial) -> Array:
    """yᵢ − ⟨w, φ(xᵢ)⟩: the b that would put each point exactly on its margin."""
    return trial.b + scene.y * (trial.level - trial.margins)


def b_sides(scene: Scene, o: Optimum) -> Array:
    """What each point's case asks of b: +1 for at least `b_on_margin`, −1 for at most, 0 for exactly."""
    return scene.y * ((o.cases == "zero").astype(int) - (o.cases == "bound"))


def b_allowed(touching: Array, sides: Array) -> tuple[float, float]:
    """The least and the greatest b that every point accepts."""
    return touching[sides >= 0].max(initial=-np.inf), touching[sides <= 0].min(initial=np.inf)


def _w_mismatch(scene: Scene, o: Optimum, trial: Trial) -> tuple[Array, Array | float]:
    """|w − Σ αᵢyᵢφ(xᵢ)| and its terms' size: by coordinate if w has any, and else along each φ(xⱼ)."""
    X, kernel = scene.X, scene.model.kernel
    beta = trial.alpha * scene.y / to_float(scene.template.alpha_unit)
    if o.w is not None:
        return abs(floats(o.w) - beta @ X), abs(beta) @ abs(X)
    v, farthest = Expansion(kernel, X[beta != 0], beta[beta != 0], trial.b), abs(X).max(axis=0)[None]
    largest = kernel.gram(farthest, farthest).item()  # no |K(xᵢ, xⱼ)| is greater
    return abs(scene.y * trial.margins - v(X)), abs(beta).sum() * largest + abs(trial.b)


def _worst(*lines: tuple[Array | float, Array | float]) -> Residual:
    """Each line is an excess that should be at most 0, with the size of its terms."""
    value = max(float(np.max(excess, initial=0)) for excess, _ in lines)
    return Residual(value + 0.0, all(np.all(excess <= ROUNDING * size) for excess, size in lines))
