"""What the pages about C and ν share: results that hold for every value of the slider, and their charts."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from svmviz.engine import panels, toolbar
from svmviz.engine.parts import offer_example
from svmviz.engine.screen import Screen
from svmviz.engine.shared import shared
from svmviz.engine.state import State
from svmviz.engine.widgets import Children, Frame, Group, Menu, Plot, Slider, Text, Widget
from svmviz.explain.sweep import SWEEPS_UP_TO, THOROUGH, Effort, at, parameter, value
from svmviz.figure.marks import Axis, Dots, Figure
from svmviz.figure.sweep import with_cursor
from svmviz.model.forms import Form
from svmviz.model.scene import Scene
from svmviz.solver import Solution, certify

ROUGH_SECONDS = 0.15  # a rough sweep takes a tenth of this, unless its solves are hard


class Result(Protocol):
    @property
    def is_complete(self) -> bool:
        """Whether nothing was left out for lack of time."""


T = TypeVar("T", bound=Result)


@dataclass(frozen=True)
class Kept(Generic[T]):
    """A result over all values of the slider, or why there is none."""

    result: T | None
    why_none: str = ""
    is_rough: bool = False

    @property
    def warning(self) -> Widget | None:
        if self.result is None or self.result.is_complete:
            return None
        return Text("Some solves ran out of time, so the curves leave them out.", "note")


def keep(
    scene: Scene, screen: Screen, name: str, compute: Callable[[Effort], T], slow: bool = True
) -> Kept[T]:
    """A result that is kept while only the slider moves. A drag that changes more gets a rough one."""
    if not 0 < scene.n <= SWEEPS_UP_TO:
        return Kept(None, "too many points" if scene.n else "no points")
    if screen.hides_answer:
        return Kept(None, "hidden")
    key, rough_name = sweep_key(scene), f"rough {name}"

    def thorough() -> T:
        if slow:
            return compute(THOROUGH)
        return shared((name, key), lambda: compute(THOROUGH), lambda result: result.is_complete)

    if screen.settled:
        screen.memory.results.pop(rough_name, None)
    if screen.settled or screen.memory.remembers(name, key):
        return Kept(screen.remember(name, key, thorough, slow))

    def warm(other: Scene, slot: str) -> Solution:
        if other.model == scene.model:
            return screen.certify(scene)
        solution = certify(
            other, ROUGH_SECONDS, hurry=True, fractions=False, hint=screen.memory.last(slot)[1]
        )
        screen.memory.results[slot] = None, solution.hint
        return solution

    effort = Effort(ROUGH_SECONDS, warm)
    return Kept(screen.remember(rough_name, key, lambda: compute(effort)), is_rough=True)


def sweep_key(scene: Scene) -> Hashable:
    """All that a sweep depends on."""
    return at(scene, 1).problem, scene.source, scene.test


def steady_axis(screen: Screen, axis: Axis) -> Axis:
    """The axis as it was when the drag began."""
    return screen.steady(f"axis {axis.label} {axis.log}", axis)


def chart_plot(key: str, scene: Scene, figure: Figure, dots: Sequence[Dots], why_empty: str = "") -> Plot:
    """A chart that can be scrubbed."""
    return Plot(key, with_cursor(figure, value(scene), dots, why_empty), figure.title, scrub="scrub")


def model_menu(scene: Scene, forms: Sequence[Form]) -> Menu:
    """The model's controls, but for the slider that the page is about."""
    controls, own = panels.model_controls(scene, forms).children, parameter(scene).name
    return Menu("Model", [c for c in controls if not (isinstance(c, Slider) and c.key == own)])


def lesson_frame(
    state: State[Any],
    screen: Screen,
    solution: Solution,
    plots: Children,
    side: Children,
    first: Callable[[], Children] = tuple,
) -> Frame:
    """The plots side by side, and the first remark. Below come `first`, the programs and the table."""
    notes = panels.notes(solution)[:1]
    if state.scene.n > SWEEPS_UP_TO:
        why = f"The charts take up to {SWEEPS_UP_TO:,} points, as they solve the scene many times."
        notes = [offer_example(state, why)]
    return Frame(
        [Group(plots, "columns")],
        [*side, *notes],
        toolbar.editing_tools(state),
        below=lambda: [*first(), panels.programs(state.scene), panels.point_table(state, solution)],
    )


def refusal(state: State[Any], screen: Screen, why: str, *cures: Widget) -> Frame:
    """The scene alone, and why the lesson cannot show its model."""
    plot = panels.scene_plot(state, screen, screen.certify(state.scene))
    return Frame([plot], [offer_example(state, why, *cures)], toolbar.editing_tools(state))
