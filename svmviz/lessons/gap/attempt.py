"""The student's own attempt at both problems, fitted to the scene as it is now."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from svmviz.engine.screen import Screen
from svmviz.explain import multipliers
from svmviz.explain.completion import completed
from svmviz.explain.objectives import Guess, Objectives, Outcome
from svmviz.figure.view import home, round_step
from svmviz.lessons.gap import smo
from svmviz.lessons.gap.advice import Advice, Adviser
from svmviz.lessons.gap.options import MAX_POINTS, GapState
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import number, to_float
from svmviz.solver import Optimum, Solution, floats

USUAL_ALPHA = 10.0  # where a slider ends, if neither a cap nor the optimum says


def obstacle(scene: Scene) -> str:
    """Why the lesson cannot take this scene, or "" if it can."""
    if not scene.model.is_classifier:
        return (
            f"This lesson needs two classes to tell apart, and this SVM has {scene.model.definition.title}."
        )
    if not scene.n:
        return "There are no points yet. Click in the picture to add some."
    if scene.n > MAX_POINTS:
        return f"This lesson takes up to {MAX_POINTS} points."
    if (scene.template.nu or 0) > scene.nu_limit:
        return f"The dual has no feasible $α$ to set, as $ν$ is above {number(scene.nu_limit)}."
    return ""


@dataclass(frozen=True)
class Ruler:
    """The sizes at which a line is easy to hold in this view."""

    centre: Array
    extent: float
    level: float  # 1, or a ρ that suits the view

    @classmethod
    def of(cls, scene: Scene) -> "Ruler":
        corners = np.reshape(home(scene), (2, 2))[: scene.dimension]
        extent = float(np.ptp(corners, axis=1).min())
        return cls(corners.mean(axis=1), extent, round_step(extent**2 / 100) if scene.model.has_rho else 1)

    @property
    def stretch(self) -> float:
        """The drawn length of a unit of w, which is in other units than the points."""
        return round_step(self.extent**2 / 25 / self.level)

    @property
    def usual_w(self) -> float:
        """A length of w whose arrow and margins fit the view."""
        return float(self.snapped(np.array(self.extent / 5))) / self.stretch

    def snapped(self, place: Array) -> Array:
        """The nearest place on a lattice that is coarse enough for a hand to hit the answer."""
        per_unit = 1 / round_step(self.extent / 100)
        return (place * per_unit).round() / per_unit


class Attempt:
    """The options' line and α. What can be said of them comes from the screen, and so may be None."""

    def __init__(self, state: GapState, screen: Screen) -> None:
        self.state, self.screen, self.scene, self.options = state, screen, state.scene, state.options
        self.objectives = screen.remember("objectives", self.scene.problem, lambda: Objectives(self.scene))
        self.model, self.ruler = self.scene.model, Ruler.of(self.scene)

    @property
    def holds_line(self) -> bool:
        """Whether the student sets w. In a space of features it has no arrow to hold, so it follows α."""
        return self.model.is_linear

    @cached_property
    def alpha(self) -> Array:
        return multipliers.feasible(self.objectives, self.options.alpha)

    @cached_property
    def guess(self) -> Guess:
        """The student's line. Slater's point starts at w = 0 and b = 0, and stays there if w is not held."""
        options, is_slater = self.options, self.options.picture == "slater"
        w = np.zeros(self.objectives.features.shape[1])
        if not self.holds_line:
            return (
                Guess(w, beta=np.zeros(self.scene.n)) if is_slater else completed(self.objectives, self.alpha)
            )
        if options.w and len(options.w) == len(w):
            w[:] = options.w
        elif not is_slater:
            w[0] = self.ruler.usual_w
        b = -float(w @ self.ruler.snapped(self.ruler.centre)) if options.b is None else options.b
        usual_level = 1 if is_slater else self.ruler.level
        level = options.rho if self.model.has_rho and options.rho is not None else usual_level
        return Guess(w, b if self.model.has_b else 0, level)

    @property
    def foot(self) -> Array:
        """Where w's arrow starts in the plane."""
        if not self.model.has_b:
            return np.zeros(2)
        w, grip = self.guess.w, np.array(self.options.grip or self.ruler.snapped(self.ruler.centre))
        return grip - w * (w @ grip + self.guess.b) / (w @ w) if w @ w else grip

    @cached_property
    def solution(self) -> Solution:
        return self.screen.certify(self.scene)

    @property
    def optimum(self) -> Optimum | None:
        return self.solution.proved

    @property
    def best_value(self) -> float | None:
        return None if self.optimum is None else to_float(self.optimum.objective)

    @cached_property
    def largest_alphas(self) -> Array:
        """Where each slider ends: at the cap, or else beyond the optimum."""
        if self.model.has_cap:
            return self.objectives.caps
        most = float(floats(self.optimum.alpha).max()) if self.optimum else 0
        return np.full(self.scene.n, round_step(1.2 * most) if most else USUAL_ALPHA)

    def outcome(self, guess: Guess, alpha: Array) -> Outcome | None:
        """How good that pair is."""
        key = self.scene.problem, guess.w.tobytes(), guess.b, guess.level, alpha.tobytes()
        return self.screen.answer("outcome", key, lambda: self.objectives.outcome(guess, alpha))

    @property
    def advice(self) -> Advice | None:
        adviser = Adviser(self.objectives, self.guess, self.alpha, self.holds_line, self.largest_alphas)
        key = self.scene.problem, self.options, self.ruler.extent, *self.ruler.centre, self.state.selected
        return self.screen.answer("advice", key, lambda: adviser.advice(self.state.selected))

    @property
    def whole_ascent(self) -> smo.Ascent | None:
        """SMO's run from the student's α, to its end."""
        return self.screen.answer("ascent", self._start, partial(smo.ascend, self.objectives, self.alpha))

    @cached_property
    def ascent(self) -> smo.Ascent | None:
        """The run for a frame. A gesture holds the axes still, so it needs one step past those shown."""
        if self.screen.settled or self.screen.memory.remembers("ascent", self._start):
            return self.whole_ascent
        steps = min(self.options.iteration + 1, smo.MAX_STEPS)
        run = partial(smo.ascend, self.objectives, self.alpha, steps)
        return self.screen.answer("ascent so far", (self._start, steps), run)

    @property
    def _start(self) -> Hashable:
        return self.scene.problem, self.options.alpha

    @property
    def iteration(self) -> int:
        """How many of SMO's steps have been taken."""
        return min(self.options.iteration, self.ascent.steps) if self.ascent else 0

    @property
    def current_alpha(self) -> Array:
        """The α on screen: the student's own, or where SMO has taken it."""
        run = self.ascent if self.options.picture == "ascent" else None
        return run.alphas[self.iteration] if run else self.alpha
