"""One move that lowers the gap.

Setting a point's α to what its KKT condition asks can raise the gap, as v(α) and the other class move too. So
moves are tried, and one is offered only with the gap that it was found to leave.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from svmviz.explain import multipliers
from svmviz.explain.completion import completed, with_best_offset
from svmviz.explain.objectives import NOISE, Guess, Objectives
from svmviz.lessons.gap import smo
from svmviz.model.kernels import Array
from svmviz.model.text import number

POINTS_TRIED = 5  # those with the largest shares of the gap
STOPS = np.linspace(0, 1, 21)  # along a slider, or along the way from w to v
DIGITS = 3  # of a value that the student is told to type
WORTHWHILE = 0.98  # a move must leave at most this share of the gap


class Advice(NamedTuple):
    """A move in words, the attempt after it, and that attempt's gap."""

    words: str
    guess: Guess
    alpha: Array
    gap: float
    point: int | None = None  # whose slider makes the move


@dataclass(frozen=True)
class Adviser:
    """Looks for moves from one attempt. Unless the student `holds_line`, the guess follows α."""

    objectives: Objectives
    guess: Guess
    alpha: Array
    holds_line: bool
    largest_alphas: Array  # where the sliders end

    def advice(self, selected: int | None = None) -> Advice | None:
        """The selected point's best move if that helps, else the best move by hand, else steps of SMO."""
        now = self.objectives.outcome(self.guess, self.alpha)
        if now.is_rounding(now.gap):
            return None
        tallest = np.argsort(-now.split.shares, kind="stable")
        by_hand = (move for i in tallest[:POINTS_TRIED].tolist() for move in self._slides(i))
        for moves in (self._slides(selected), (*by_hand, *self._turns())):
            best = min(moves, key=lambda move: move.gap, default=None)
            if best and best.gap < WORTHWHILE * now.gap:
                return best
        return next((move for move in self._ascents() if move.gap < WORTHWHILE * now.gap), None)

    def _slides(self, i: int | None) -> Iterator[Advice]:
        """The moves of one α's slider."""
        if i is None:
            return
        low, high = multipliers.reach(self.objectives, self.alpha, i)
        high = min(high, self.largest_alphas[i])
        for value in sorted({float(f"{low + stop * (high - low):.{DIGITS}g}") for stop in STOPS}):
            alpha = multipliers.with_value(self.objectives, self.alpha, i, value)
            guess = self.guess if self.holds_line else completed(self.objectives, alpha)
            verb = "raise" if value > self.alpha[i] else "lower"
            yield self._move(f"{verb} $α_{{{i + 1}}}$ to {number(value)}", guess, alpha, i)

    def _turns(self) -> Iterator[Advice]:
        """The moves of the line towards the one that α stands for."""
        if not self.holds_line:
            return
        goal = completed(self.objectives, self.alpha)
        for stop in STOPS:
            w, b = (1 - stop) * self.guess.w + stop * goal.w, (1 - stop) * self.guess.b + stop * goal.b
            guess = with_best_offset(self.objectives, Guess(w, b))
            yield self._move(f"move the line to {line_in_words(self.objectives, guess)}", guess, self.alpha)

    def _ascents(self) -> Iterator[Advice]:
        """Where no one slider helps, several α must move at once."""
        for alpha in islice(smo.steps(self.objectives, self.alpha), smo.MAX_STEPS):
            words = "move several $α$ at once, and let the boundary follow"
            yield self._move(words, completed(self.objectives, alpha), alpha)

    def _move(self, words: str, guess: Guess, alpha: Array, point: int | None = None) -> Advice:
        gap = self.objectives.primal(guess) - self.objectives.dual(alpha)
        return Advice(words, guess, alpha, gap, point)


def line_in_words(objectives: Objectives, guess: Guess) -> str:
    """Its w, and its b and ρ where the model has them."""
    size = max(abs(guess.w).max(), abs(guess.b))
    *w, b = (number(value if abs(value) > NOISE * size else 0, DIGITS) for value in (*guess.w, guess.b))
    parts = [f"$w$ = ({', '.join(w)})" if len(w) > 1 else f"$w$ = {w[0]}"]
    if objectives.model.has_b:
        parts.append(f"$b$ = {b}")
    if objectives.model.has_rho:
        parts.append(f"$ρ$ = {number(guess.level, DIGITS)}")
    return ", ".join(parts)
