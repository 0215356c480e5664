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
    """Each point whose α moves, with its direction ±1; and D's slope and curvature that way."""

    directions: dict[int, float]
    slope: float
    curvature: float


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


def ascend(objectives: Objectives, start: Array, max_steps: int = MAX_STEPS) -> Ascent:
    """SMO's run from a feasible α."""
    run = steps(objectives, start)
    alphas = np.array([start, *islice(run, max_steps)])
    primals = objectives.primal(completed(objectives, alphas))
    return Ascent(alphas, objectives.dual(alphas), primals, next(run, None) is None)


def steps(objectives: Objectives, alpha: Array) -> Iterator[Array]:
    """α after each step, until no move is worth making."""
    if objectives.nu and alpha.sum() > objectives.nu * (1 + NOISE):
        alpha = alpha * objectives.nu / alpha.sum()  # D = −½αᵀQα only gains by that
        yield alpha
    climber = Climber(objectives, alpha)
    while move := climber.steepest():
        climber.take(move)
        yield climber.alpha.copy()


class Climber:
    """An α, and the ways that are open to it. D is a multiple of target·Σα − ½ αᵀHα."""

    def __init__(self, objectives: Objectives, alpha: Array) -> None:
        self.H, self.target, self.caps = _curvature(objectives), objectives.target, objectives.caps.tolist()
        self.alpha, self.moves_alone = alpha.astype(float), not (objectives.model.b_is_free or objectives.nu)
        lengths = np.sqrt(self.H.diagonal())
        self.largest_entries = lengths.max() * lengths  # of each column of H, at most
        # A pair has one point from each row, and each moves in the direction that its row gives it.
        self.directions = np.outer([1.0, -1.0], np.ones(len(alpha)) if objectives.nu else objectives.y)
        is_open = np.where(self.directions > 0, alpha < objectives.caps, alpha > 0)
        self.barred = np.where(is_open, 0, -math.inf)
        self.strangers = [np.where(members, 0, -math.inf) for members in objectives.groups if objectives.nu]

    def steepest(self) -> Move | None:
        """The move along which D rises fastest, unless even that is all but level."""
        gradient = self.target - self.H.dot(self.alpha)
        noise = NOISE * (self.largest_entries.dot(self.alpha) + self.target)
        slopes = self.directions * gradient + self.barred
        if self.moves_alone:
            i = _ties(slopes.max(axis=0), noise)[0]
            move = Move({i: np.sign(gradient[i])}, slopes[:, i].max(), self.H[i, i])
        elif self.strangers:
            moves = [self._pair(slopes + strangers, noise) for strangers in self.strangers]
            move = moves[-1] if moves[-1].slope > moves[0].slope + noise else moves[0]
        else:
            move = self._pair(slopes, noise)
        return move if move.slope > TOLERANCE * (self.target or abs(gradient).max()) + noise else None

    def take(self, move: Move) -> None:
        """Go to the top of D's parabola along the move, or to the wall before it. With neither, go by 1."""
        walls = {i: self.caps[i] if direction > 0 else 0.0 for i, direction in move.directions.items()}
        room = {i: abs(wall - self.alpha.item(i)) for i, wall in walls.items()}
        t = min(move.slope / move.curvature if move.curvature > 0 else math.inf, *room.values())
        t = t if t < math.inf else 1.0
        for i, direction in move.directions.items():
            is_at_wall = room[i] <= t * (1 + NOISE)
            self.alpha[i] = walls[i] if is_at_wall else self.alpha.item(i) + t * direction
            onwards = 0 if self.directions.item(0, i) == direction else 1
            self.barred[onwards, i], self.barred[1 - onwards, i] = -math.inf if is_at_wall else 0, 0

    def _pair(self, slopes: Array, noise: float) -> Move:
        """The steepest point of each row. Of pairs that tie, the flattest lets the step go farthest."""
        H, direction = self.H.item, self.directions.item
        bends = {
            (i, j): H(i, i) + H(j, j) + 2 * direction(0, i) * direction(1, j) * H(i, j)
            for i, j in product(_ties(slopes[0], noise), _ties(slopes[1], noise))
        }
        least = min(bends.values())
        i, j = next(pair for pair, bend in bends.items() if bend <= least + NOISE * abs(least))
        return Move(
            {i: direction(0, i), j: direction(1, j)}, slopes.item(0, i) + slopes.item(1, j), bends[i, j]
        )


def _curvature(objectives: Objectives) -> Array:
    """H, which is Q with what a penalised b and squared slack add to it."""
    features, y = objectives.features, objectives.y
    if objectives.model.b_is_free:  # with Σαy = 0, centring changes nothing but the rounding
        features = features - features.mean(axis=0)
    K = features @ features.T
    if objectives.model.b_is_penalised:
        K += 1
    return np.outer(y, y) * K / objectives.alpha_unit + np.diag(objectives.diagonal)


def _ties(values: Array, noise: float) -> list[int]:
    """The first two that tie for the largest. Each step leaves its pair tied, but for rounding."""
    return (values >= values.item(values.argmax()) - noise).nonzero()[0][:2].tolist()
