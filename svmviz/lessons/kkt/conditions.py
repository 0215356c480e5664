"""The KKT conditions of the SVM, with mᵢ = yᵢ f(xᵢ). The ν form has ρ for 1, and 1/n for C.

primal feasibility        mᵢ ≥ 1 − ξᵢ,  ξᵢ ≥ 0
dual feasibility          αᵢ ≥ 0,  μᵢ ≥ 0
stationarity              w = Σ αᵢyᵢφ(xᵢ),  Σ αᵢyᵢ = 0,  αᵢ + μᵢ = C
complementary slackness   αᵢ (mᵢ − 1 + ξᵢ) = 0,  μᵢξᵢ = 0

A weight sᵢ multiplies C. Squared slack has no μ, and αᵢ = 2Cξᵢ. A penalised b has b = Σ αᵢyᵢ.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import to_float
from svmviz.solver import Optimum, Solution, floats

ROUNDING = 1e-9  # of a residual, relative to the terms that it is made of
GRAM_ENTRIES = 2**20  # at a time, to bound the memory

Excess = tuple[Array | float, Array | float]  # what should be at most 0, and the size of its terms


class Trial(NamedTuple):
    """Values to put to the conditions, in float64 and in the form's units. w is the optimum's."""

    alpha: Array
    b: float
    margins: Array
    slack: Array
    level: float
    caps: Array | None


class Residual(NamedTuple):
    """How far a condition's worst line is from holding, and whether that is only rounding."""

    value: float
    holds: bool


def proved_optimum(solution: Solution) -> Optimum | None:
    """The optimum, if its cases are certain and it has margins to speak of."""
    o = solution.proved
    return o if o and o.level > 0 else None


def prices(scene: Scene) -> Array | None:
    """What a unit of each point's slack costs, in α's units. The hard margin has no slack."""
    template = scene.template
    return None if template.cost is None else to_float(template.cost * template.alpha_unit) * scene.s


def alpha_scale(scene: Scene, o: Optimum) -> Array:
    """For each point: its cap; under squared slack, the α at which its ξ is 1; or else the largest α."""
    if (price := prices(scene)) is None:
        return np.full(scene.n, to_float(o.alpha.max() or 1))
    return 2 * price if scene.model.is_squared else price


def nudged(scene: Scene, o: Optimum, i: int | None = None, alpha: float = 0, b: float = 0) -> Trial:
    """The optimum with αᵢ and b moved, in units of `alpha_scale` and of the margins' level."""
    level, caps = to_float(o.level), prices(scene) if scene.model.has_cap else None
    alphas = floats(o.alpha) + alpha * alpha_scale(scene, o) * (np.arange(scene.n) == i)
    margins = floats(o.margins) + b * level * scene.y
    return Trial(alphas, to_float(o.b) + b * level, margins, floats(o.slack), level, caps)


def residuals(scene: Scene, o: Optimum, trial: Trial) -> dict[str, Residual]:
    """The four conditions by name. μ is C − α, so that line of stationarity cannot fail."""
    alpha, _, m, xi, level, caps = trial
    mu = np.zeros(scene.n) if caps is None else caps - alpha
    room, size, reach = m - level + xi, abs(alpha).max(), level + abs(m)
    dual = [(-alpha, size), (-mu, size)]
    products = [(abs(alpha * room), size * reach), (abs(mu * xi), size * reach)]
    if scene.model.has_rho:
        surplus = alpha.sum() - scene.model.nu  # the multiplier of ρ ≥ 0
        dual.append((-surplus, scene.model.nu))
        products.append((abs(level * surplus), level * scene.model.nu))
    return {
        "Primal feasibility": _worst((-room, reach), (-xi, reach)),
        "Dual feasibility": _worst(*dual),
        "Stationarity": _worst(*_slopes(scene, o, trial)),
        "Complementary slackness": _worst(*products),
    }


def b_on_margin(scene: Scene, trial: Trial) -> Array:
    """yᵢ − ⟨w, φ(xᵢ)⟩: the b that would put each point exactly on its margin, less any squared slack."""
    short = trial.slack if scene.model.is_squared else 0
    return trial.b + scene.y * (trial.level - short - trial.margins)


def b_sides(scene: Scene, o: Optimum) -> Array:
    """What each point's case asks of b: +1 for at least `b_on_margin`, −1 for at most, 0 for exactly."""
    return scene.y * ((o.cases == "zero").astype(int) - (o.cases == "bound"))


def b_allowed(touching: Array, sides: Array) -> tuple[float, float]:
    """The least and the greatest b that every point accepts."""
    return touching[sides >= 0].max(initial=-np.inf), touching[sides <= 0].min(initial=np.inf)


def _slopes(scene: Scene, o: Optimum, trial: Trial) -> Iterator[Excess]:
    """The Lagrangian's slope in w, and in b and ξ where the model has them."""
    model, beta = scene.model, trial.alpha * scene.y / to_float(scene.template.alpha_unit)
    yield _w_mismatch(scene, o, trial, beta)
    if model.b_is_free:
        yield abs(trial.alpha @ scene.y), abs(trial.alpha).sum()
    if model.b_is_penalised:
        yield abs(trial.b - beta.sum()), abs(beta).sum()
    if model.is_squared:
        scale = alpha_scale(scene, o)
        yield abs(trial.alpha - scale * trial.slack), scale * (1 + abs(trial.margins))


def _w_mismatch(scene: Scene, o: Optimum, trial: Trial, beta: Array) -> Excess:
    """|w − Σ βᵢφ(xᵢ)|: by coordinate if w has any, and else along each φ(xⱼ)."""
    X, kernel = scene.X[beta != 0], scene.model.kernel
    beta = beta[beta != 0]
    if o.w is not None:
        return abs(floats(o.w) - beta @ kernel.features(X)), abs(beta) @ abs(kernel.features(X))
    parts = np.array_split(scene.X, 1 + scene.n * len(X) // GRAM_ENTRIES)
    f = np.concatenate([kernel.gram(part, X) @ beta for part in parts]) + trial.b
    farthest = abs(scene.X).max(axis=0)[None]
    largest = kernel.gram(farthest, farthest).item()  # no |K(xᵢ, xⱼ)| is greater
    return abs(scene.y * trial.margins - f), abs(beta).sum() * largest + abs(trial.b)


def _worst(*lines: Excess) -> Residual:
    value = max(float(np.max(excess, initial=0)) for excess, _ in lines)
    return Residual(value + 0.0, all(np.all(excess <= ROUNDING * size) for excess, size in lines))
