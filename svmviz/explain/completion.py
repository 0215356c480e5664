"""From a w to a whole primal point: the b and ρ that make P least. With w = v(α), any α gives a boundary.

As in `Objectives`, a stack of α or of guesses is completed all at once.
"""

import math

import numpy as np

from svmviz.explain.objectives import NOISE, Guess, Objectives, Values, column
from svmviz.model.kernels import Array


def completed(objectives: Objectives, alpha: Array) -> Guess:
    """w = v(α) with its best b and ρ. At an optimal α this is an optimal primal point."""
    beta = alpha * objectives.y / objectives.alpha_unit
    return with_best_offset(objectives, Guess(objectives.v(alpha), objectives.penalised_b(alpha), beta=beta))


def with_best_offset(objectives: Objectives, guess: Guess) -> Guess:
    """With the best ρ and free b for its w. For a hard margin, a w that separates is scaled to fit."""
    model = objectives.model
    fixed_b = 0.0 if model.b_is_free else guess.b
    scores = guess.w @ objectives.features.T + column(fixed_b)
    b = _best_b(objectives, scores) if model.b_is_free else fixed_b
    if model.is_soft and not objectives.nu:
        return Guess(guess.w, b, objectives.target, guess.beta)
    shift, margin = _widest_margin(objectives, scores)
    if objectives.nu:
        return Guess(guess.w, _where(margin >= 0, fixed_b + shift, b), np.maximum(margin, 0), guess.beta)
    separates = (margin > 0) & (margin < math.inf)
    scale = _where(separates, margin, 1)
    beta = None if guess.beta is None else guess.beta / column(scale)
    return Guess(guess.w / column(scale), _where(separates, fixed_b + shift, b) / scale, 1, beta)


def _widest_margin(objectives: Objectives, scores: Array) -> tuple[Values, Values]:
    """The change of b that gives the groups' edges one margin, and that margin.

    A hard margin's edge is its lowest point. In the ν form P falls with ρ until a share ν of the points has
    slack, half of it in each class.
    """
    groups, margins = objectives.groups, objectives.y * scores
    inside = max(math.ceil(objectives.nu * len(objectives.y) / len(groups) * (1 - NOISE)) - 1, 0)
    edges = [np.sort(np.where(members, margins, math.inf))[..., inside] for members in groups]
    return (edges[-1] - edges[0]) / 2, np.mean(edges, axis=0)


def _best_b(objectives: Objectives, scores: Array) -> Values:
    """The b at which the slack's cost stops falling. Point i gains or loses its slack at the kink bᵢ."""
    y, s = objectives.y, objectives.scene.s
    kinks = objectives.target * y - scores
    order = np.argsort(kinks)
    if objectives.model.is_squared:
        return _best_b_if_squared(np.sort(kinks), s[order], (y > 0)[order])
    # The slope starts at minus the weight of class +1, and gains sᵢ at each kink. Of a flat, its middle.
    passed, wanted = s[order].cumsum(axis=-1), s[y > 0].sum()
    first, last = (np.count_nonzero(passed < wanted * near, axis=-1) for near in (1 - NOISE, 1 + NOISE))
    return (_pick(kinks, _pick(order, first)) + _pick(kinks, _pick(order, last))) / 2


def _best_b_if_squared(kinks: Array, s: Array, is_positive: Array) -> Values:
    """Past each kink, the slope is Σ sᵢ (b − bᵢ) over the points with slack, and so 0 at their mean."""
    weight, moment = (_with_slack(terms, is_positive) for terms in (s, s * kinks))
    means = np.divide(moment, weight, out=kinks.copy(), where=weight > 0)
    return _pick(means, np.count_nonzero(kinks <= means, axis=-1) - 1)


def _with_slack(terms: Array, is_positive: Array) -> Array:
    """Sums over the points with slack just past each kink: class −1 up to it, and class +1 beyond it."""
    positive = np.where(is_positive, terms, 0).cumsum(axis=-1)
    return np.where(is_positive, 0, terms).cumsum(axis=-1) + (positive[..., -1:] - positive)


def _pick(rows: Array, index: Values) -> Values:
    """One entry of each row. An index beyond an end takes that end."""
    return np.take_along_axis(rows, column(index).clip(0, rows.shape[-1] - 1), -1)[..., 0][()]


def _where(condition: Values, chosen: Values, other: Values) -> Values:
    """As NumPy's, but one guess gets a number and not an array."""
    return np.asarray(np.where(condition, chosen, other))[()]
