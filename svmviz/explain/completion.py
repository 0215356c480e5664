"""From a w to a whole primal point: the b and ρ that make P least. With w = v(α), any α gives a boundary."""

import math
from dataclasses import replace

import numpy as np

from svmviz.explain.objectives import NOISE, Guess, Objectives
from svmviz.model.kernels import Array


def completed(objectives: Objectives, alpha: Array) -> Guess:
    """w = v(α) with its best b and ρ. At an optimal α this is an optimal primal point."""
    beta = alpha * objectives.y / objectives.alpha_unit
    return with_best_offset(objectives, Guess(objectives.v(alpha), objectives.penalised_b(alpha), beta=beta))


def with_best_offset(objectives: Objectives, guess: Guess) -> Guess:
    """With the best ρ and free b for its w. For a hard margin, a w that separates is scaled to fit."""
    model = objectives.model
    fixed_b = 0.0 if model.b_is_free else guess.b
    scores = objectives.features @ guess.w + fixed_b
    by_group = [(objectives.y * scores)[members] for members in objectives.groups]
    if not model.is_soft:
        shift, margin = _centred([margins.min(initial=math.inf) for margins in by_group])
        if 0 < margin < math.inf:
            beta = None if guess.beta is None else guess.beta / margin
            return Guess(guess.w / margin, (fixed_b + shift) / margin, 1, beta)
    if objectives.nu:
        # P falls with ρ until a share ν of the points has slack, half of it in each class.
        k = math.ceil(objectives.nu * len(scores) / len(by_group) * (1 - NOISE))
        shift, rho = _centred([np.sort(margins)[k - 1] for margins in by_group])
        if rho >= 0:
            return replace(guess, b=fixed_b + shift, level=rho)
    b = _best_b(objectives, scores) if model.b_is_free else fixed_b
    return replace(guess, b=b, level=objectives.target)


def _centred(edges: list[float]) -> tuple[float, float]:
    """The change of b that gives the groups' edges one margin, and that margin."""
    return (float(edges[-1]) - float(edges[0])) / 2, float(np.mean(edges))


def _best_b(objectives: Objectives, scores: Array) -> float:
    """The b at which the slack's cost stops falling. Point i gains or loses its slack at the kink bᵢ."""
    y, s = objectives.y, objectives.scene.s
    kinks = objectives.target * y - scores
    ordered = np.sort(kinks)
    if objectives.model.is_squared:  # the slope is continuous, and straight between kinks
        slopes = -np.maximum(y * (kinks - ordered[:, None]), 0) @ (s * y)
        return float(np.interp(0, slopes, ordered))
    # The slope starts at minus the weight of class +1, and gains sᵢ at each kink. Of a flat, its middle.
    passed, wanted = np.cumsum(s[np.argsort(kinks)]), s[y > 0].sum()
    ends = np.searchsorted(passed, [wanted * (1 - NOISE), wanted * (1 + NOISE)]).clip(max=len(y) - 1)
    return float(ordered[ends].mean())
