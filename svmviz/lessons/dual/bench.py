"""The student's multipliers and trial values, fitted to her scene, with the ranges in which they move."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmviz.engine.screen import Screen
from svmviz.explain.lagrangian import Lagrangian
from svmviz.figure.view import round_step
from svmviz.lessons.dual.feasible import Feasible, feasible_set
from svmviz.lessons.dual.options import MAX_POINTS, DualState
from svmviz.lessons.dual.trial import Trial
from svmviz.model.exact import decimal
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene

PAST_THE_CAP = 1.5  # a slider goes this many caps far, so that the student can break the cap
STOPS = 100  # at most, on a slider
SLACKS = (-1.0, 3.0)  # a trial ξ may be negative, as the Lagrangian has no constraints


def obstacle(scene: Scene) -> str:
    """Why no multipliers can be set on this scene, if so."""
    if not scene.n:
        return "Each point brings a constraint, and there are no points yet."
    if scene.n > MAX_POINTS:
        return f"Multipliers can be set by hand for at most {MAX_POINTS} points."
    return ""


def dual_is_infeasible(scene: Scene) -> bool:
    return scene.model.margin_is_rho and decimal(scene.model.nu) > scene.nu_limit


@dataclass(frozen=True)
class Bench:
    """One request, on a scene with no `obstacle`. Nothing here depends on the solution."""

    state: DualState
    screen: Screen

    @property
    def scene(self) -> Scene:
        return self.state.scene

    @property
    def i(self) -> int:
        """The point whose sliders show."""
        return self.state.selected or 0

    @cached_property
    def alpha(self) -> Array:
        own, n = self.state.options.alpha, self.scene.n
        if self.stays_feasible:
            return self.feasible.near(_own_or(own, np.zeros(n)))
        alpha = _own_or(own, np.full(n, round_step(self.usual_alpha / 10)))
        return alpha if self.scene.model.is_regression else np.maximum(alpha, 0)

    @cached_property
    def L(self) -> Lagrangian:
        """From the step on what is left, each μ levels its line by itself."""
        if self.state.options.picture in ("left", "dual"):
            return Lagrangian(self.scene, self.alpha)
        return Lagrangian(
            self.scene, self.alpha, _own_or(self.state.options.mu, np.zeros(self.scene.n)).clip(min=0)
        )

    @cached_property
    def trial(self) -> Trial:
        """What she has not set starts from an upright boundary, with the slack that this needs."""
        scene, model, options = self.scene, self.scene.model, self.state.options
        w = round_step(self.largest_w / 4) * np.eye(scene.dimension)[0] if model.is_linear else np.zeros(0)
        slack = Trial(self.L, w, 0, np.zeros(scene.n), 0).needed_slack
        if model.is_soft:
            slack = _own_or(options.slack, slack)
        b, rho = options.b if model.has_b else 0, options.rho if model.has_rho else 0
        return Trial(self.L, _own_or(options.w, w), b, slack, rho)

    @property
    def stays_feasible(self) -> bool:
        return self.state.options.picture == "dual" and not dual_is_infeasible(self.scene)

    @cached_property
    def feasible(self) -> Feasible:
        return self.screen.remember("feasible", self.scene.problem, lambda: feasible_set(self.scene))

    # Ranges

    @cached_property
    def usual_alpha(self) -> float:
        """The end of α's slider: past the cap, unless that is far beyond what points so far apart need."""
        scene, template = self.scene, self.scene.template
        cap = float(template.alpha_cap or math.inf) * scene.s.max()
        if scene.model.has_cap and (
            not template.target > 0 or self.state.options.picture in ("slack", "cap")
        ):
            return PAST_THE_CAP * cap
        needed = 2 * float(template.alpha_unit) / self._spread**2
        return min(PAST_THE_CAP * cap, 2 * round_step(needed))

    @cached_property
    def largest_alpha(self) -> float:
        """The same, or further if a typed or an optimal α needs it."""
        most = float(abs(self.alpha).max())
        return self.screen.steady(
            "largest α", self.usual_alpha if most <= self.usual_alpha else round_step(most)
        )

    @property
    def largest_w(self) -> float:
        """Of a trial w: a few times what makes f change by 1 across the points."""
        return round_step(2 * self._height / self._spread)

    @property
    def largest_b(self) -> float:
        away = float(abs(self.scene.X.mean(axis=0)).max()) if self.scene.model.is_linear else 0
        return round_step(max(self.largest_w * away, 2 * self._height))

    @property
    def _height(self) -> float:
        """The size of f's values."""
        return 1.0 if self.scene.t is None else float(abs(self.scene.t).max()) or 1.0

    @cached_property
    def _spread(self) -> float:
        """The root mean square distance of the points' features from their mean."""
        K = self.scene.model.kernel.gram(self.scene.X, self.scene.X)
        variance = float(K.diagonal().mean() - K.mean())
        return math.sqrt(variance) if variance > 0 else 1.0


def _own_or(values: tuple[float, ...], default: Array) -> Array:
    """The student's values, if they fit the scene."""
    return np.array(values, dtype=float) if len(values) == len(default) else default
