"""The user's own attempt at both problems, as the link carries it and as it fits the scene."""

from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from svmviz.engine.screen import Screen
from svmviz.engine.solving import problem_of
from svmviz.engine.state import Options, State
from svmviz.figure.view import fit, round_step
from svmviz.lessons.gap import multipliers, smo
from svmviz.lessons.gap.programs import Guess, Programs
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import to_float
from svmviz.solver import Optimum, Solution, floats

MAX_POINTS = 300
ASCENDS_AT_ONCE = 30  # points; a larger scene's run waits for the end of a gesture

Picture = Literal["primal", "dual", "split", "ascent", "polygon", "slater"]
Value = Annotated[float, Meta(ge=-1e60, le=1e60)]
Size = Annotated[float, Meta(ge=0, le=1e60)]


class GapOptions(Options, frozen=True):
    """A value that is None or empty starts from one that suits the scene."""

    of_the_points = ("w", "b", "rho", "grip", "alpha", "iteration", "playing")

    picture: Picture = "primal"
    w: tuple[Value, Value] | None = None
    b: Value | None = None
    rho: Size | None = None
    grip: tuple[Value, Value] | None = None  # w's arrow starts at the boundary's nearest point to this
    alpha: Annotated[tuple[Size, ...], Meta(max_length=MAX_POINTS)] = ()
    slack: Size = 2.0  # every ξ of the Slater point
    iteration: Annotated[int, Meta(ge=0, le=smo.MAX_STEPS)] = 0
    playing: bool = False


GapState = State[GapOptions]


def can_attempt(scene: Scene) -> bool:
    """Whether the scene is small enough, and its dual has a feasible point."""
    return 0 < scene.n <= MAX_POINTS and (scene.template.nu or 0) <= scene.nu_limit


class Attempt:
    """The options' guess and α, made feasible for the scene as it is now."""

    def __init__(self, state: GapState, screen: Screen) -> None:
        self.state, self.screen, self.scene, self.options = state, screen, state.scene, state.options
        self.programs = screen.remember("programs", problem_of(self.scene), lambda: Programs(self.scene))
        self.is_linear = self.scene.model.kernel.name == "linear"
        corners = np.reshape(self.scene.display.view or fit(self.scene.X), (2, 2))
        self.centre, self.extent = corners.mean(axis=1), float(np.ptp(corners, axis=1).min())
        self.lattice = round_step(self.extent / 100)  # what the handles snap to

    @cached_property
    def solution(self) -> Solution:
        return self.screen.solve(self.scene)

    @property
    def optimum(self) -> Optimum | None:
        return self.solution.optimum if self.solution.certified else None

    @property
    def best_value(self) -> float | None:
        return None if self.optimum is None else to_float(self.optimum.objective)

    @property
    def usual_level(self) -> float:
        """1, or a ρ that suits the view."""
        return round_step(self.extent**2 / 100) if self.programs.nu else 1

    @property
    def stretch(self) -> float:
        """The drawn length of a unit of w, which is in other units than the points."""
        return round_step(self.extent**2 / 25 / self.usual_level)

    @cached_property
    def alpha(self) -> Array:
        return multipliers.feasible(self.programs, self.options.alpha)

    @property
    def largest_alpha(self) -> float:
        """The cap, or for a hard margin a limit beyond the optimum."""
        if self.programs.is_soft:
            return self.programs.cap
        most = float(floats(self.optimum.alpha).max()) if self.optimum else 0
        return round_step(1.2 * most) if most else 10.0

    @cached_property
    def guess(self) -> Guess:
        """The user's line. Under another kernel w has no arrow to hold, so it follows α."""
        if not self.is_linear:
            return self.programs.completed(self.alpha)
        options = self.options
        w = np.array(options.w or (self.snapped(np.array(self.extent / 5)) / self.stretch, 0))
        b = -float(w @ self.snapped(self.centre)) if options.b is None else options.b
        level = options.rho if self.programs.nu and options.rho is not None else self.usual_level
        return Guess(w, b * self.programs.offset, level)

    @property
    def foot(self) -> Array:
        """Where w's arrow starts."""
        if not self.programs.offset:
            return np.zeros(2)
        w, grip = self.guess.w, np.array(self.options.grip or self.snapped(self.centre))
        return grip - w * (w @ grip + self.guess.b) / (w @ w) if w @ w else grip

    def snapped(self, place: Array) -> Array:
        return (place / self.lattice).round() / (1 / self.lattice)

    @property
    def ascent(self) -> smo.Ascent:
        """SMO's whole run."""
        key, is_slow = problem_of(self.scene), self.scene.n > ASCENDS_AT_ONCE
        return self.screen.remember("ascent", key, lambda: smo.ascend(self.programs), slow=is_slow)

    @property
    def ascent_must_wait(self) -> bool:
        is_ready = self.screen.settled or self.screen.memory.remembers("ascent", problem_of(self.scene))
        return self.scene.n > ASCENDS_AT_ONCE and not is_ready
