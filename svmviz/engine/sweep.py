"""What the pages about C and ν share: results that hold for every value of the slider, and their charts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from svmviz.engine import panels, toolbar
from svmviz.engine.parts import offer_example
from svmviz.engine.screen import Screen
from svmviz.engine.solving import problem_of
from svmviz.engine.state import State
from svmviz.engine.widgets import Children, Frame, Group, Menu, Plot, Slider, Widget
from svmviz.explain.sweep import SWEEPS_UP_TO, at, parameter, value
from svmviz.figure.marks import Dots, Figure
from svmviz.figure.sweep import with_cursor
from svmviz.model.forms import Form
from svmviz.model.scene import Scene
from svmviz.solver import Solution

T = TypeVar("T")

INCOMPLETE = "Some solves ran out of time, so the curves leave them out."


@dataclass(frozen=True)
class Kept(Generic[T]):
    """A result over all values of the slider. With an `excuse` it is an older one, good only for its axes."""

    result: T | None
    excuse: str = ""

    @property
    def current(self) -> T | None:
        return None if self.excuse else self.result


def keep(
    state: State[Any], screen: Screen, name: str, compute: Callable[[], T], slow: bool = True
) -> Kept[T]:
    """compute(), kept while only the slider moves. A gesture that changes more does not wait for it."""
    scene = state.scene
    if state.hidden or not 0 < scene.n <= SWEEPS_UP_TO:
        return Kept(None, "hidden" if state.hidden else "too many points" if scene.n else "no points")
    key = problem_of(at(scene, 1)), scene.source
    if screen.settled or screen.memory.remembers(name, key):
        return Kept(screen.remember(name, key, compute, slow))
    return Kept(screen.memory.last(name)[1], "updating…")


def chart_plot(key: str, scene: Scene, figure: Figure, dots: Sequence[Dots], excuse: str) -> Plot:
    """A chart that can be scrubbed."""
    label = f"A chart of {figure.y.label} against {figure.x.label}".replace("$", "")
    return Plot(key, with_cursor(figure, value(scene), dots, excuse), label, scrub="scrub")


def model_menu(scene: Scene, forms: Sequence[Form]) -> Menu:
    """The model's controls, but for the slider that the page is about."""
    controls = panels.model_controls(scene, forms).children
    return Menu("Model", [c for c in controls if not (isinstance(c, Slider) and c.key == parameter(scene))])


def lesson_frame(
    state: State[Any],
    screen: Screen,
    solution: Solution,
    plots: Children,
    side: Children,
    first: Widget | None = None,
) -> Frame:
    """The plots side by side, and the first remark. Below come `first`, the programs and the table."""
    too_large = f"The charts take up to {SWEEPS_UP_TO:,} points, as they solve the scene many times."
    notes = [offer_example(state, too_large)] if state.scene.n > SWEEPS_UP_TO else panels.notes(solution)[:1]
    below = (
        [first, panels.programs(state.scene), panels.point_table(state, solution)]
        if screen.sees_below
        else []
    )
    return Frame([Group(plots, "columns")], [*side, *notes], toolbar.editing_tools(state), below)
