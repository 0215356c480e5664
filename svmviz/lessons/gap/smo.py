"""Sequential minimal optimisation: raise the dual along one pair of multipliers at a time.

Each step adds t·yᵢ to αᵢ and takes t·yⱼ from αⱼ, which keeps Σαy = 0, with the t that maximises D inside
the box. The ν form pairs points of one class, or without a free b any two, which keeps Σα; while Σα is above
ν it may also shrink all of α. With neither equality, one multiplier moves alone.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from svmviz.explain.completion import completed
from svmviz.explain.objectives import NOISE, Objectives
from svmviz.model.kernels import Array

MAX_STEPS = 300
TOLERANCE = 1e-6  # a slope below this share of the gradient's own terms counts as flat


class Move(NamedTuple):
    """The points whose α move, with their signs, and D's slope that way."""

    points: list[int]
    signs: Array
    slope: float


@dataclass(frozen=True)
class Ascent:
    """Row k holds α after k steps, its dual value, and the primal value of the w that it stands for."""

    alphas: Array
    duals: Array
    primals: Array
    converged: bool

    @property
    def steps(self) -> int:
        return len(self.alphas) - 1

    def change(self, k: int) -> Array:
        """What step k added to α."""
        return self.alphas[k] - self.alphas[max(k - 1, 0)]


def ascend(
    objectives: Objectives, start: Array, max_steps: int = MAX_STEPS, shown: int = MAX_STEPS
) -> Ascent:
    """SMO's run from a feasible α. The primal takes longest, so past the steps `shown` it is left as ∞."""
    run = steps(objectives, start)
    alphas = [start, *islice(run, max_steps)]
    duals = [objectives.dual(alpha) for alpha in alphas]
    primals = np.full(len(alphas), math.inf)
    primals[: shown + 1] = [objectives.primal(completed(objectives, alpha)) for alpha in alphas[: shown + 1]]
    return Ascent(np.array(alphas), np.array(duals), primals, next(run, None) is None)


def steps(objectives: Objectives, alpha: Array) -> Iterator[Array]:
    """α after each step, until no move is worth making."""
    H = _curvature(objectives)
    if objectives.nu and alpha.sum() > objectives.nu * (1 + NOISE):
        alpha = alpha * objectives.nu / alpha.sum()  # D = −½αᵀQα only gains by that
        yield alpha
    while True:
        pull = H @ alpha
        flat = TOLERANCE * (objectives.target or abs(pull).max())
        noise = NOISE * ((abs(H) @ alpha).max() + objectives.target)
        move = _steepest(objectives, H, objectives.target - pull, alpha, noise)
        if move.slope <= flat + noise:
            return
        alpha = _line_search(H, alpha, move, objectives.caps)
        yield alpha


def _curvature(objectives: Objectives) -> Array:
    """H, where D is a multiple of target·Σα − ½ αᵀHα."""
    features, y = objectives.features, objectives.y
    if objectives.model.b_is_free:  # with Σαy = 0, centring changes nothing but the rounding
        features = features - features.mean(axis=0)
    K = features @ features.T
    if objectives.model.b_is_penalised:
        K += 1
    return np.outer(y, y) * K / objectives.alpha_unit + np.diag(objectives.diagonal)


def _steepest(objectives: Objectives, H: Array, gradient: Array, alpha: Array, noise: float) -> Move:
    can_rise, can_fall = alpha < objectives.caps, alpha > 0
    if not objectives.model.b_is_free and not objectives.nu:
        slopes = np.where(np.where(gradient > 0, can_rise, can_fall), abs(gradient), 0)
        i = _best(slopes, noise)[0]
        return Move([i], np.sign(gradient[[i]]), slopes[i])
    sign = np.ones(len(alpha)) if objectives.nu else objectives.y
    up, down = np.where(sign > 0, can_rise, can_fall), np.where(sign > 0, can_fall, can_rise)
    moves = []
    for members in objectives.groups if objectives.nu else [True]:
        gains = np.where(up & members, sign * gradient, -math.inf)
        losses = np.where(down & members, sign * gradient, math.inf)
        pairs = product(_best(gains, noise), _best(-losses, noise))
        i, j = min(pairs, key=lambda pair: _bend(H, sign, *pair))  # the flattest lets the step go farthest
        moves.append(Move([i, j], np.array([sign[i], -sign[j]]), max(gains[i] - losses[j], 0)))
    return moves[_best(np.array([move.slope for move in moves]), noise)[0]]


def _best(values: Array, noise: float) -> list[int]:
    """The first two that tie for the largest. Each step leaves its pair tied, but for rounding."""
    return np.flatnonzero(values >= values.max() - noise)[:2].tolist()


def _bend(H: Array, sign: Array, i: int, j: int) -> float:
    """The curvature of D along the pair's move, to the digits on which all machines agree."""
    return float(f"{H[i, i] + H[j, j] - 2 * sign[i] * sign[j] * H[i, j]:.9g}")


def _line_search(H: Array, alpha: Array, move: Move, caps: Array) -> Array:
    """The top of D's parabola along the move, or the wall before it. With neither, any step ascends."""
    points, signs, slope = move
    curvature, walls = signs @ H[np.ix_(points, points)] @ signs, np.where(signs > 0, caps[points], 0)
    room = abs(walls - alpha[points])
    t = min(slope / curvature if curvature > 0 else math.inf, room.min())
    t = t if t < math.inf else 1.0
    moved = alpha.copy()
    moved[points] = np.where(room <= t * (1 + NOISE), walls, alpha[points] + t * signs)
    return moved
