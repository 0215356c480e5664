"""The lesson's options, and the parts that its layouts share."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta

from svmviz.figure.lessons import kernels as figures
from svmviz.figure.marks import Figure
from svmviz.figure.plane import class_names
from svmviz.limits import MAX_COORDINATE, MAX_POINTS
from svmviz.live import panels
from svmviz.live.screen import Screen
from svmviz.live.state import Options, State
from svmviz.live.widgets import Button, Frame, Group, Plot, Readout, Text, Widget, formula
from svmviz.scene import Scene
from svmviz.solver import Solution

Picture = Literal["lift", "gram", "sigmoid", "bumps", "span", "primal", "ridge"]
Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class KernelOptions(Options, frozen=True):
    """Which picture shows, and each one's own values."""

    picture: Picture = "lift"
    sigmoid_slope: Annotated[float, Meta(ge=1e-3, le=100)] = 1.0
    sigmoid_shift: Annotated[float, Meta(ge=-10, le=10)] = 0.0
    bumps: Annotated[int, Meta(ge=0, le=MAX_POINTS)] | None = None  # how many to add up; None is all
    z: tuple[Coordinate, Coordinate] | None = None  # of the bump outside the span; None is a corner
    t: Annotated[float, Meta(ge=-figures.REACH, le=figures.REACH)] = 0.0
    ridge_lam: Annotated[float, Meta(ge=1e-6, le=1e3)] = 0.1


Lesson = State[KernelOptions]
Layout = Callable[[Lesson, Screen, Solution], Frame]


def points_plot(state: Lesson, screen: Screen, solution: Solution, figure: Figure | None = None) -> Plot:
    """The main plot. In large type, half the stage has no room for the classes in the legend."""
    plot = panels.scene_plot(state, screen, solution, figure)
    if not state.controls.presenter:
        return plot
    legend = [key for key in plot.figure.legend if key.label not in class_names(state.scene).values()]
    return replace(plot, figure=replace(plot.figure, legend=legend))


def excuse(
    state: Lesson, screen: Screen, solution: Solution, why: str, *cures: Widget, adjustable: bool = False
) -> Frame:
    """The scene alone, with why the step has no picture for it."""
    example = Button("step", "Load the example", state.controls.step)
    side = [Text(why, "warning"), Group([*cures, example], "row")]
    more = [*panels.notes(solution)[:1], panels.model_controls(state.scene)] if adjustable else []
    return Frame([points_plot(state, screen, solution)], [*side, *more])


def beside(left: Widget, right: Widget) -> Group:
    return Group([left, right], "columns")


def formula_cards(formulas: dict[str, str]) -> Group:
    return Group(
        [Group([Text(name, "heading"), formula(f)], "card") for name, f in formulas.items()], "columns"
    )


def card(values: dict[str, str]) -> Group:
    return Group([Group([Readout(label, text) for label, text in values.items()], "columns")], "card")


def steady_plot(screen: Screen, key: str, figure: Figure, label: str) -> Plot:
    """A plot whose axes stay as they were until the gesture ends."""
    if screen.settled or key not in screen.memory.results:
        screen.memory.results[key] = (
            None,
            {"y": figure.y, "z": figure.z} | ({"x": figure.x} if figure.z else {}),
        )
    return Plot(key, replace(figure, **screen.memory.results[key][1]), label)


def kernel_controls(scene: Scene) -> Group:
    """The model's controls, without the row that holds the form and the offset."""
    return Group(panels.model_controls(scene).children[1:])
