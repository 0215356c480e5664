"""The steps in which the student moves a line of her own."""

from math import isclose
from typing import Literal

import numpy as np

from svmviz.engine import edits, panels
from svmviz.engine.parts import offer_example
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import (
    Button,
    Children,
    Frame,
    Group,
    Readout,
    Slider,
    Switch,
    Text,
    Widget,
    formula,
)
from svmviz.explain.phrases import vector
from svmviz.figure.marks import Figure
from svmviz.figure.plane import bare, svm_figure
from svmviz.lessons.margins import figures, lines
from svmviz.lessons.margins.lines import Separator
from svmviz.lessons.margins.options import Coordinate, MarginState
from svmviz.lessons.margins.parts import about_model, in_view, scene_frame
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import number, plural, worked

SMALLEST_MARGIN = 1e-100  # whose inverse is still a ‖w‖ that the options take


def distance(state: MarginState, screen: Screen) -> Frame:
    """The selected point's distance from the line."""
    scene, i, line, box = state.scene, state.selected, _line(state), screen.view(state.scene)
    x = scene.X[[] if i is None or state.hidden else [i]]  # this answer needs no solver
    told: list[Widget] = [Text("Click a point to measure it.", "note")]
    if i is not None:
        steps = "= ?"
        if len(x):
            quotient = worked(
                line.distances(x)[0], r"\frac{{{}}}{{{}}}", line.f(x)[0], line.norm, digits=3, in_tex=True
            )
            steps = f"≈ {quotient}"
        told = [
            Text(f"$x$ = {vector(scene.points[i], 6)}"),
            formula(rf"\text{{distance}} = \frac{{f(x)}}{{‖w‖}} {steps}"),
        ]
    figure = figures.with_projection(bare(scene, box), line, x, box)
    return _with_line(state, screen, figure, [Group([_coefficients(line), *told], "card")])


def contest(state: MarginState, screen: Screen) -> Frame:
    """The line's margin, beside the widest."""
    scene, line, box = state.scene, _line(state), screen.view(state.scene)
    solution, clearances = screen.certify(lines.as_hard_line(scene)), line.clearances(scene)
    best = solution.proved.width if solution.proved else None
    width, wrong = 2 * clearances.min(), int((clearances <= 0).sum())
    yours = Readout("yours", "–" if wrong else number(width), look="large", testid="your-width", given=True)
    score = f"You have {number(100 * width / best, 3)}% of it." if best and not wrong else ""
    side = [
        Group(
            [Text("The margin's width", "heading"), yours, Readout("best", number(best), "", score, "large")],
            "card",
        ),
        Switch("show_optimum", "Show the best line", state.options.show_optimum),
        Text(f"Your line gets {plural(wrong, 'point')} wrong, so it has no margin.", "note")
        if wrong
        else None,
        *panels.notes(solution)[: 0 if best else 1],
        offer_example(state) if solution.status == "infeasible" else None,
        about_model(scene),
    ]
    is_shown = state.options.show_optimum or solution.status == "infeasible"  # the note speaks of its picture
    figure = svm_figure(solution, box) if is_shown else bare(scene, box)
    return _with_line(state, screen, figures.with_street(figure, line, scene, box), side, solution.scene)


def scale(state: MarginState, screen: Screen) -> Frame:
    """The functional and the geometric margin, as w and b are scaled."""
    scene, line, box = state.scene, _line(state), screen.view(state.scene)
    geometric = float(line.clearances(scene).min())
    functional = float((scene.y * line.f(scene.X)).min())
    values = [
        Readout("functional margin", number(functional), detail="$\\min y·f$", testid="functional"),
        Readout("geometric margin", number(geometric), detail="$\\min y·f / ‖w‖$", testid="geometric"),
    ]
    separates = geometric > SMALLEST_MARGIN
    side = [
        Slider("norm", "$‖w‖$", float(f"{line.norm:.4g}"), 0.1, 10, 0.02, log=True),
        Group([_coefficients(line), Group(values, "columns")], "card"),
        Group([Button("norm", "Make the functional margin 1", 1 / geometric)], "row")
        if separates
        else Text("Both are negative or 0 until your line separates the classes.", "note"),
        Readout("width, $2/‖w‖$", number(2 / line.norm), testid="width") if isclose(functional, 1) else None,
    ]
    figure = figures.with_street(bare(scene, box), line, scene, box)
    return _with_line(state, screen, figures.with_unit_lines(figure, line, box), side)


def _with_line(
    state: MarginState, screen: Screen, figure: Figure, side: Children, about: Scene | None = None
) -> Frame:
    figure = figures.with_line(figure, _line(state), _ends(state), screen.view(state.scene))
    return scene_frame(state, screen, figure, side, about)


def _coefficients(line: Separator) -> Text:
    return Text(f"$w$ ≈ {vector(line.w, 3)}\u2003$b$ ≈ {number(line.b, 3)}")


def _ends(state: MarginState) -> Array:
    line = state.options.line
    return np.array(line) if line and line[0] != line[1] else in_view(state.scene, (0.56, 0.1), (0.5, 0.9))


def _line(state: MarginState) -> Separator:
    return Separator.through(_ends(state), state.scene, state.options.norm)


def grip(
    state: MarginState, value: tuple[Literal[0, 1, 2], Coordinate, Coordinate], screen: Screen
) -> MarginState:
    """Move one end of the user's line, or both by its middle."""
    (k, x, y), ends = value, _ends(state)
    to = np.array(edits.place(state, screen, x, y))
    if k == 2:
        ends += to - ends.mean(axis=0)
    else:
        ends[k] = to
    return state.with_options(line=ends) if (ends[0] != ends[1]).any() else state
