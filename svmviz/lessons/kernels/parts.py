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
from svmviz.lessons.kernels.figures import REACH
from svmviz.model.limits import MAX_COORDINATE, MAX_FORMULA_LENGTH, MAX_POINTS
from svmviz.model.scene import Scene
from svmviz.solver import Solution

Picture = Literal["lift", "map", "choice", "gram", "sigmoid", "typed", "bumps", "span", "primal", "ridge"]
Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class KernelOptions(Options, frozen=True):
    """Which picture shows, and each one's own values."""

    of_the_points = ("bumps", "z")

    picture: Picture = "lift"
    chart: Literal["matrix", "eigenvalues"] = "matrix"
    sigmoid_slope: Annotated[float, Meta(ge=1e-3, le=100)] = 1.0
    sigmoid_shift: Annotated[float, Meta(ge=-10, le=10)] = 0.0
    formula: Annotated[str, Meta(max_length=MAX_FORMULA_LENGTH)] = ""  # K(x, z), or the first suggestion
    bumps: Annotated[int, Meta(ge=0, le=MAX_POINTS)] | None = None  # how many to add up; None is all
    z: tuple[Coordinate, Coordinate] | None = None  # of the bump outside the span; None is near a corner
    t: Annotated[float, Meta(ge=-REACH, le=REACH)] = 0.0
    ridge_lam: Annotated[float, Meta(ge=1e-6, le=1e3)] = 0.1


KernelState = State[KernelOptions]
Layout = Callable[[KernelState, Screen, Solution], Frame]


def cannot_show(state: KernelState, screen: Screen, solution: Solution, why: str, *cures: Widget) -> Frame:
    """The scene alone, with why the step has no picture for it."""
    return Frame([panels.scene_plot(state, screen, solution)], [offer_example(state, why, *cures)])


def beside(left: Widget, right: Widget | None) -> Widget:
    return Group([left, right], "columns") if right else left


def arranged(state: KernelState, points: Plot, other: Plot | None) -> tuple[Widget, Plot | None]:
    """The stage, and a plot for the panel. Beside the prose, a 3-D view needs the whole stage to be clear."""
    if other and other.figure.z and not state.switches.presenter:
        return other, replace(points, figure=points.figure.without_minor_keys())
    return beside(points, other), None


def steady_plot(screen: Screen, key: str, figure: Figure) -> Plot:
    """A plot whose axes stay as they were until the gesture ends."""
    axes: dict[str, Any] = {"y": figure.y} | ({"x": figure.x, "z": figure.z} if figure.z else {})
    return Plot(key, replace(figure, **screen.steady(key, axes)), figure.title)


def kernel_controls(scene: Scene) -> Group:
    """The model's controls, without the row that holds the form and the offset."""
    return Group(panels.model_controls(scene).children[1:])
