"""What a view may ask for while it makes a frame: its plots' sizes, and the answers that it may show."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from svmviz.engine.memory import Memory
from svmviz.engine.pace import Pace
from svmviz.engine.solving import SETTLES_AT_ONCE, solve_in_time
from svmviz.engine.widgets import Frame
from svmviz.figure.contours import PIXELS
from svmviz.figure.view import DEFAULT_ASPECT, view_of, widen
from svmviz.model.scene import Box, Scene
from svmviz.solver import Solution
from svmviz.solver.deadline import Deadline

T = TypeVar("T")

MAIN = "main"  # the key of a page's central plot
MARGIN = {"l": 58, "r": 12, "t": 8, "b": 54}  # pixels around a plot's axes
SMALLEST_PLOT = 9  # pixels
LEAST_DETAIL = 0.35


@dataclass
class Outbox:
    """What goes to the browser once, beside the frame."""

    messages: list[tuple[str, str]] = field(default_factory=list)
    download: dict[str, Any] | None = None
    owed: Solution | None = None  # a picture that was drawn before cvxpy had its values

    def say(self, words: str, look: str = "note") -> None:
        """Show plain words over the page."""
        self.messages.append((look, words))


@dataclass
class Screen:
    """One request, as views and handlers see it. While the answer is hidden, it gives none."""

    memory: Memory = field(default_factory=Memory)
    pace: Pace = field(default_factory=Pace)
    outbox: Outbox = field(default_factory=Outbox)
    sizes: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    scale: float = 1  # of the plots' type and markers
    hides_answer: bool = False
    name: str = "svm"  # of the page and the step, for files
    layout: Callable[[Any, "Screen"], Frame] = lambda state, screen: Frame([])  # the step's lesson's

    @property
    def settled(self) -> bool:
        """False during a gesture."""
        return self.pace.settled

    def certify(self, scene: Scene, slot: str = MAIN) -> Solution:
        """The scene's proved solution, or a hidden one. A page that shows several gives each its own slot."""
        return self._solution(scene, slot, with_values=False)

    def solve(self, scene: Scene, slot: str = MAIN) -> Solution:
        """The same with cvxpy's primal and dual values, which take longer."""
        return self._solution(scene, slot, with_values=True)

    def picture(self, scene: Scene) -> Solution:
        """As `solve`, but the values may follow later. Show those of `values_for` beside it."""
        if scene.n > SETTLES_AT_ONCE and self.settled:
            patience, solution = Deadline(self.pace.patience), self.certify(scene)
            if patience.passed:
                return solution
        return self._solution(scene, MAIN, with_values=not self.pace.defers_values)

    def _solution(self, scene: Scene, slot: str, with_values: bool) -> Solution:
        if self.hides_answer:
            return Solution(scene, "hidden")
        return solve_in_time(scene, slot, self.memory, self.pace, with_values)

    def values_for(self, picture: Solution) -> Solution:
        """The picture itself, if it has cvxpy's values. Else an earlier one, and its own are to follow."""
        if picture.optimum is None:
            return picture
        if picture.has_bounds:
            self.memory.valued = picture
            return picture
        self.outbox.owed, self.pace.is_unfinished = picture, True
        return self.memory.valued or Solution(picture.scene, "undecided")

    def answer(self, name: str, key: Any, compute: Callable[[], T], slow: bool = False) -> T | None:
        """`remember`, for any other result that would give the answer away. None while that is hidden."""
        return None if self.hides_answer else self.remember(name, key, compute, slow)

    def remember(self, name: str, key: Any, compute: Callable[[], T], slow: bool = False) -> T:
        """compute(), kept while `key` stays equal. Call it `slow` beyond about 0.1 s. It must pickle."""
        if not self.memory.remembers(name, key):
            if slow:
                self.pace.take_time()
            self.memory.results[name] = key, compute()
        return self.memory.results[name][1]

    def steady(self, name: str, value: T) -> T:
        """The value as it was when the gesture began, so that axes do not jump."""
        if self.settled:
            self.memory.results.pop(name, None)
        return self.remember(name, self.hides_answer, lambda: value)

    def frame(self, state: Any) -> Frame:
        """The settled frame of this step for any state, which is what an export starts from."""
        self.pace.settled, self.pace.defers_values, self.pace.patience = True, False, math.inf
        return self.layout(state, self)

    def inside(self, plot: str = MAIN) -> tuple[float, float] | None:
        """The width and the height inside the plot's axes, in pixels, if the browser has said."""
        if plot not in self.sizes:
            return None
        width, height = self.sizes[plot]
        width -= self.scale * (MARGIN["l"] + MARGIN["r"])
        height -= self.scale * (MARGIN["t"] + MARGIN["b"])
        return max(width, SMALLEST_PLOT), max(height, SMALLEST_PLOT)

    def aspect(self, plot: str = MAIN) -> float:
        """Width/height inside the plot's axes."""
        return size[0] / size[1] if (size := self.inside(plot)) else DEFAULT_ASPECT

    @property
    def detail(self) -> float:
        """In a gesture, the main plot's curves are traced only to its own pixels. See `Contours`."""
        if self.settled or not (size := self.inside()):
            return 1
        return float((size / PIXELS).max().clip(LEAST_DETAIL, 1))

    def view(self, of: Scene | Box, plot: str = MAIN) -> Box:
        """What a plot at equal scales shows, when it is asked for this box or for this scene's view."""
        return view_of(of, self.aspect(plot)) if isinstance(of, Scene) else widen(of, self.aspect(plot))
