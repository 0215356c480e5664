"""The lesson's options, and the parts that its layouts share."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, Literal

from msgspec import Meta

from svmviz.engine import panels
from svmviz.engine.parts import offer_example
from svmviz.engine.screen import Screen
from svmviz.engine.state import Options, State
from svmviz.engine.widgets import Frame, Group, Plot, Widget
from svmviz.figure.marks import Figure
from svmviz.lessons.kernels import figures
from svmviz.model.limits import MAX_COORDINATE, MAX_POINTS
from svmviz.model.scene import Scene
from svmviz.solver import Solution

Picture = Literal["lift", "gram", "sigmoid", "bumps", "span", "primal", "ridge"]
Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class KernelOptions(Options, frozen=True):
    """Which picture shows, and each one's own values."""

    of_the_points = ("bumps", "z")

    picture: Picture = "lift"
    sigmoid_slope: Annotated[float, Meta(ge=1e-3, le=100)] = 1.0
    sigmoid_shift: Annotated[float, Meta(ge=-10, le=10)] = 0.0
    bumps: Annotated[int, Meta(ge=0, le=MAX_POINTS)] | None = None  # how many to add up; None is all
    z: tuple[Coordinate, Coordinate] | None = None  # of the bump outside the span; None is a corner
    t: Annotated[float, Meta(ge=-figures.REACH, le=figures.REACH)] = 0.0
    ridge_lam: Annotated[float, Meta(ge=1e-6, le=1e3)] = 0.1


Lesson = State[KernelOptions]
Layout = Callable[[Lesson, Screen, Solution], Frame]


def excuse(
    state: Lesson, screen: Screen, solution: Solution, why: str, *cures: Widget, adjustable: bool = False
) -> Frame:
    """The scene alone, with why the step has no picture for it."""
    more = [*panels.notes(solution)[:1], panels.model_controls(state.scene)] if adjustable else []
    return Frame([panels.scene_plot(state, screen, solution)], [offer_example(state, why, *cures), *more])


def beside(left: Widget, right: Widget) -> Group:
    return Group([left, right], "columns")


def steady_plot(screen: Screen, key: str, figure: Figure, label: str) -> Plot:
    """A plot whose axes stay as they were until the gesture ends."""
    axes: dict[str, Any] = {"y": figure.y} | ({"x": figure.x, "z": figure.z} if figure.z else {})
    return Plot(key, replace(figure, **screen.steady(key, axes)), label)


def kernel_controls(scene: Scene) -> Group:
    """The model's controls, without the row that holds the form and the offset."""
    return Group(panels.model_controls(scene).children[1:])
