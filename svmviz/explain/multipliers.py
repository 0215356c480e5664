"""Keeping a hand-set α feasible for a classifier's dual: 0 ≤ α ≤ cap, Σ αᵢyᵢ = 0 with a free b, and Σα ≥ ν.

The dual must have a feasible point, which it has unless ν is above `scene.nu_limit`.
"""

import math
from collections.abc import Sequence

import numpy as np

from svmviz.explain.objectives import NOISE, Objectives
from svmviz.model.kernels import Array

SAME_SUM = 1e-14  # relative; sums this near are left alone, so that a feasible α keeps its digits


def start(objectives: Objectives) -> Array:
    """α = 0, or in the ν form the least α, spread evenly."""
    return feasible(objectives, np.zeros(len(objectives.y)))


def feasible(objectives: Objectives, wish: Sequence[float] | Array) -> Array:
    """The wished α if it is feasible, else one like it. A wish for another number of points is ignored."""
    if len(wish) != len(objectives.y):
        return start(objectives)
    alpha = np.array(wish, dtype=float).clip(0, objectives.caps)
    total = min(alpha[members].sum() for members in objectives.groups)
    return _balanced(objectives, alpha, max(total, objectives.nu / len(objectives.groups)))


def reach(objectives: Objectives, alpha: Array, i: int) -> tuple[float, float]:
    """The values that αᵢ may take while the rest of its class stays as it is."""
    groups, caps = objectives.groups, objectives.caps
    rest = _group_total(objectives, alpha, i) - alpha[i]
    least, most = objectives.nu / len(groups), min(caps[members].sum() for members in groups)
    return float(np.clip(least - rest, 0, alpha[i])), float(np.clip(most - rest, alpha[i], caps[i]))


def with_value(objectives: Objectives, alpha: Array, i: int, value: float) -> Array:
    """α with αᵢ as near the value as it may be, and the other class scaled to balance it."""
    moved = alpha.copy()
    moved[i] = np.clip(value, *reach(objectives, alpha, i))
    return _balanced(objectives, moved, _group_total(objectives, moved, i))


def _group_total(objectives: Objectives, alpha: Array, i: int) -> float:
    return next(float(alpha[members].sum()) for members in objectives.groups if members[i])


def _balanced(objectives: Objectives, alpha: Array, total: float) -> Array:
    """α with this total in each group. What is within rounding of a bound is put on it."""
    caps = objectives.caps
    for members in objectives.groups:
        alpha[members] = _scaled(alpha[members], total, caps[members])
    alpha = np.where(alpha >= caps * (1 - NOISE), caps, alpha)
    return np.where(alpha <= SAME_SUM * alpha.max(), 0, alpha)


def _scaled(part: Array, total: float, caps: Array) -> Array:
    """The part in proportion, up to its caps. What is then left over goes evenly to its zeros."""
    if not part.size or math.isclose(part.sum(), total, rel_tol=SAME_SUM):
        return part
    wanted = total * part / part.sum() if part.any() else np.full(len(part), total / len(part))
    full = wanted > caps
    if full.any():
        wanted[full], wanted[~full] = caps[full], _scaled(part[~full], total - caps[full].sum(), caps[~full])
    return wanted
