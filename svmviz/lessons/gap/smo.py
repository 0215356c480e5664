"""Sequential minimal optimisation: raise the dual along one pair of multipliers at a time.

Each step adds t·yᵢ to αᵢ and takes t·yⱼ from αⱼ, which keeps Σαy = 0, with the t that maximises D inside
the box. The ν form pairs points of one class, or without the offset any two, which keeps Σα. With neither
equality, one multiplier moves alone.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svmviz.lessons.gap import multipliers
from svmviz.lessons.gap.programs import NOISE, Programs
from svmviz.model.kernels import Array

MAX_STEPS = 300
TOLERANCE = 1e-6  # of the steepest slope at the start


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

    def moved(self, k: int) -> Array:
        """The points whose α changed in step k."""
        return np.flatnonzero(self.alphas[k] != self.alphas[max(k - 1, 0)])


def ascend(programs: Programs, max_steps: int = MAX_STEPS) -> Ascent:
    """SMO from the least feasible α, until no move is worth making."""
    # With Σαy = 0, centring changes nothing but the rounding.
    signed = programs.y[:, None] * (programs.features - programs.offset * programs.features.mean(axis=0))
    Q, alphas = signed @ signed.T / programs.alpha_unit, [multipliers.start(programs)]
    move = _steepest(programs, Q, alphas[0])
    flat = TOLERANCE * move.slope + NOISE * abs(Q @ alphas[0]).max()
    while move.slope > flat and len(alphas) <= max_steps:
        alphas.append(_line_search(Q, alphas[-1], move, programs.cap))
        move = _steepest(programs, Q, alphas[-1])
    duals = [programs.dual(alpha) for alpha in alphas]
    primals = [programs.primal(programs.completed(alpha)) for alpha in alphas]
    return Ascent(np.array(alphas), np.array(duals), np.array(primals), bool(move.slope <= flat))


def _steepest(programs: Programs, Q: Array, alpha: Array) -> Move:
    gradient, can_rise, can_fall = programs.target - Q @ alpha, alpha < programs.cap, alpha > 0
    if not programs.offset and not programs.nu:
        slopes = np.where(np.where(gradient > 0, can_rise, can_fall), abs(gradient), 0)
        i = int(slopes.argmax())
        return Move([i], np.sign(gradient[[i]]), slopes[i])
    sign = np.ones(len(alpha)) if programs.nu else programs.y
    up, down = np.where(sign > 0, can_rise, can_fall), np.where(sign > 0, can_fall, can_rise)
    moves = []
    for members in programs.groups if programs.nu else [True]:
        gains = np.where(up & members, sign * gradient, -math.inf)
        losses = np.where(down & members, sign * gradient, math.inf)
        i, j = int(gains.argmax()), int(losses.argmin())
        moves.append(Move([i, j], np.array([sign[i], -sign[j]]), max(gains[i] - losses[j], 0)))
    return max(moves, key=lambda move: move.slope)


def _line_search(Q: Array, alpha: Array, move: Move, cap: float) -> Array:
    """The top of D's parabola along the move, or the wall before it. With neither, any step ascends."""
    points, signs, slope = move
    curvature, walls = signs @ Q[points][:, points] @ signs, np.where(signs > 0, cap, 0)
    room = abs(walls - alpha[points])
    t = min(slope / curvature if curvature > 0 else math.inf, room.min())
    t = t if t < math.inf else 1.0
    moved = alpha.copy()
    moved[points] = np.where(room <= t * (1 + NOISE), walls, alpha[points] + t * signs)
    return moved
