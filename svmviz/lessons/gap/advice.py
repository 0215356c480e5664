"""One move that lowers the gap.

Setting a point's α to what its KKT condition asks can raise the gap, as v(α) and the other class move too. So
moves are tried, and one is offered only with the gap that it was found to leave.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svmviz.explain import multipliers
from svmviz.explain.completion import completed, with_best_offset
from svmviz.explain.objectives import NOISE, Guess, Objectives, Values, column
from svmviz.explain.phrases import vector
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
        enough, tallest = WORTHWHILE * now.gap, np.argsort(-now.split.shares, kind="stable")[:POINTS_TRIED]
        if selected is not None and (own := self._slide(selected)).gap < enough:
            return own
        moves = [self._slide(i) for i in tallest.tolist()]
        best = min([*moves, self._turn()] if self.holds_line else moves, key=lambda move: move.gap)
        return best if best.gap < enough else self._ascent(enough)

    def _slide(self, i: int) -> Advice:
        """The best move of one α's slider."""
        low, high = multipliers.reach(self.objectives, self.alpha, i)
        high = min(high, self.largest_alphas[i])
        values = sorted({float(f"{low + stop * (high - low):.{DIGITS}g}") for stop in STOPS})
        alphas = np.array([multipliers.with_value(self.objectives, self.alpha, i, value) for value in values])
        k = self._gap(self._guess_with(alphas), alphas).argmin()
        words = f"{'raise' if values[k] > self.alpha[i] else 'lower'} $α_{{{i + 1}}}$ to {number(values[k])}"
        return self._move(words, self._guess_with(alphas[k]), alphas[k], i)

    def _turn(self) -> Advice:
        """The best line on the way to the one that α stands for."""
        goal = completed(self.objectives, self.alpha)

        def line(stop: Values) -> Guess:
            w = column(1 - stop) * self.guess.w + column(stop) * goal.w
            return with_best_offset(self.objectives, Guess(w, (1 - stop) * self.guess.b + stop * goal.b))

        guess = line(STOPS[self.objectives.primal(line(STOPS)).argmin()])
        return self._move(f"move the line to {line_in_words(self.objectives, guess)}", guess, self.alpha)

    def _ascent(self, enough: float) -> Advice | None:
        """Where no one slider helps, several α must move: by as many steps of SMO as it takes."""
        run = smo.ascend(self.objectives, self.alpha)
        if not len(helpful := run.alphas[1:][(run.primals - run.duals)[1:] < enough]):
            return None
        words = "move several $α$ at once, and let the boundary follow"
        return self._move(words, completed(self.objectives, helpful[0]), helpful[0])

    def _guess_with(self, alpha: Array) -> Guess:
        return self.guess if self.holds_line else completed(self.objectives, alpha)

    def _gap(self, guess: Guess, alpha: Array) -> Values:
        return self.objectives.primal(guess) - self.objectives.dual(alpha)

    def _move(self, words: str, guess: Guess, alpha: Array, point: int | None = None) -> Advice:
        return Advice(words, guess, alpha, float(self._gap(guess, alpha)), point)


def line_in_words(objectives: Objectives, guess: Guess) -> str:
    """Its w, and its b and ρ where the model has them."""
    size = max(abs(guess.w).max(), abs(guess.b))
    *w, b = (value if abs(value) > NOISE * size else 0 for value in (*guess.w, guess.b))
    parts = [f"$w$ = {vector(w, DIGITS) if len(w) > 1 else number(w[0], DIGITS)}"]
    if objectives.model.has_b:
        parts.append(f"$b$ = {number(b, DIGITS)}")
    if objectives.model.has_rho:
        parts.append(f"$ρ$ = {number(guess.level, DIGITS)}")
    return ", ".join(parts)
