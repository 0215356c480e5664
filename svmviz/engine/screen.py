"""What a page may ask of the request that it is answering: solutions, plot sizes and ways to reply."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from svmviz.engine.site import HOME
from svmviz.figure.view import DEFAULT_ASPECT, view_of, widen
from svmviz.model.scene import Box, Scene
from svmviz.solver import TIME_LIMIT, Solution, solve

T = TypeVar("T")

MAIN = "main"  # the key of a page's central plot
MARGIN = {"l": 58, "r": 12, "t": 8, "b": 54}  # pixels around a plot's axes
SETTLES_AT_ONCE = 64  # points; a larger scene shows a gesture's frame first
SHARED_UP_TO, SHARED_SECONDS = 1200, 0.2  # the most that one user may ask of the thread that all share
GESTURE_SECONDS = 1.0


class TooSlow(BaseException):
    """This request needs a process of its own. It is no error, so nothing that handles errors catches it."""


@dataclass
class Memory:
    """What one connection keeps between frames. It saves time, and losing it loses no work."""

    solutions: dict[str, tuple[Solution, bool]] = field(default_factory=dict)  # and whether each is settled
    results: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    slow_solves: int = 0  # in a row; one may only have been compiling
    importing: Any = None  # the table that the import dialog shows


@dataclass
class Screen:
    """One request. `settled` is false during a gesture, when a frame should leave out what is slow."""

    page: str = HOME
    memory: Memory = field(default_factory=Memory)
    sizes: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    settled: bool = True
    alone: bool = True  # in a process of its own, where slow work holds up nobody else
    sees_below: bool = True  # false: the frame's `below` will not be drawn
    scale: float = 1  # of the plots' type and markers
    messages: list[tuple[str, str]] = field(default_factory=list)
    download: dict[str, Any] | None = None

    def solve(self, scene: Scene, slot: str = MAIN) -> Solution:
        """The scene's solution. A page that shows several gives each its own slot."""
        last, was_settled = self.memory.solutions.get(slot, (None, False))
        if last and problem_of(last.scene) == problem_of(scene) and (was_settled or not self.settled):
            return replace(last, scene=scene)
        if self.memory.slow_solves > 1 or scene.n > (SETTLES_AT_ONCE if self.settled else SHARED_UP_TO):
            self.take_time()
        limit = SHARED_SECONDS if not self.alone else TIME_LIMIT if self.settled else GESTURE_SECONDS
        start = time.monotonic()
        hint = last.hint if last and not self.settled else None
        solution = solve(scene, limit, hurry=not self.settled, hint=hint)
        took = time.monotonic() - start
        if not self.settled or scene.n <= SETTLES_AT_ONCE:
            self.memory.slow_solves = self.memory.slow_solves + 1 if took > SHARED_SECONDS / 2 else 0
        if took > SHARED_SECONDS / 2 and (solution.solver_is_off or not solution.certified):
            self.take_time()
        self.memory.solutions[slot] = solution, self.settled
        return solution

    def remember(self, name: str, key: Any, compute: Callable[[], T], slow: bool = False) -> T:
        """compute(), kept while `key` stays equal. Call it `slow` beyond about 0.1 s. It must pickle."""
        if not self.remembers(name, key):
            if slow:
                self.take_time()
            self.memory.results[name] = key, compute()
        return self.memory.results[name][1]

    def remembers(self, name: str, key: Any) -> bool:
        return name in self.memory.results and self.memory.results[name][0] == key

    def last(self, name: str) -> tuple[Any, Any]:
        """The key and the result that were last remembered, or two Nones."""
        return self.memory.results.get(name, (None, None))

    def steady(self, name: str, value: T) -> T:
        """The value as it was when the gesture began, so that axes do not jump."""
        if self.settled:
            self.memory.results.pop(name, None)
        return self.remember(name, None, lambda: value)

    def take_time(self) -> None:
        """Go on only in a process of our own. The whole request starts again there."""
        if not self.alone:
            raise TooSlow

    def aspect(self, plot: str = MAIN) -> float:
        """Width/height inside the plot's axes."""
        if plot not in self.sizes:
            return DEFAULT_ASPECT
        (width, height), m = self.sizes[plot], MARGIN
        return max(width - self.scale * (m["l"] + m["r"]), 9) / max(
            height - self.scale * (m["t"] + m["b"]), 9
        )

    def view(self, of: Scene | Box, plot: str = MAIN) -> Box:
        """What a plot at equal scales shows, when it is asked for this box or for this scene's view."""
        return view_of(of, self.aspect(plot)) if isinstance(of, Scene) else widen(of, self.aspect(plot))

    def say(self, words: str, look: str = "note") -> None:
        """Show plain words once, over the page."""
        self.messages.append((look, words))


def problem_of(scene: Scene) -> tuple[Any, ...]:
    """The part of a scene that its solution depends on."""
    return scene.model, scene.labels, scene.points
