"""The layouts of the margins lesson, and what its gestures do."""

from collections.abc import Callable
from dataclasses import replace
from math import isclose
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from svmviz.engine import edits, panels, toolbar
from svmviz.engine.lesson import Handler
from svmviz.engine.parts import offer_example
from svmviz.engine.screen import Screen
from svmviz.engine.state import Options, State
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
from svmviz.explain.hulls import nearest_points
from svmviz.figure import view
from svmviz.figure.marks import Figure
from svmviz.figure.plane import bare, class_names, svm_figure
from svmviz.lessons.margins import figures, ray
from svmviz.lessons.margins import lines as margins
from svmviz.lessons.margins.lines import Separator
from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_COORDINATE, MAX_POINTS
from svmviz.model.scene import Scene
from svmviz.model.text import number, plural, tex
from svmviz.solver import Optimum, Solution, floats

Picture = Literal["distance", "contest", "scale", "hulls", "sparsity", "probe"]
Coordinate = Annotated[float, Meta(ge=-1000 * MAX_COORDINATE, le=1000 * MAX_COORDINATE)]
Place = tuple[Coordinate, Coordinate]
Indices = Annotated[tuple[Annotated[int, Meta(ge=0, lt=MAX_POINTS)], ...], Meta(max_length=MAX_POINTS)]


class MarginOptions(Options, frozen=True):
    """Which picture shows, and each one's own values."""

    of_the_points = ("line", "removed", "remove_zeros", "probe")

    picture: Picture = "distance"
    line: tuple[Place, Place] | None = None  # two places on the user's line; None is across the view
    norm: Annotated[float, Meta(ge=1e-100, le=1e100)] = 2.0  # its ‖w‖
    show_optimum: bool = False
    ray_length: Annotated[float, Meta(ge=0, le=1e6)] = 1.0
    removed: Indices = ()
    remove_zeros: bool = False
    probe: Place | None = None  # None is near the view's centre


Lesson = State[MarginOptions]


def layout(state: Lesson, screen: Screen) -> Frame:
    """The chosen picture, if there are two classes to part."""
    if _has_both_classes(state.scene):
        frame = _LAYOUTS[state.options.picture](state, screen)
    else:
        side = [
            Text("A margin needs points of both classes. Click to add some.", "note"),
            offer_example(state),
        ]
        frame = _frame(state, screen, bare(state.scene, screen.view(state.scene)), side)
    return replace(frame, tools=toolbar.editing_tools(state))


def _distance(state: Lesson, screen: Screen) -> Frame:
    scene, i, line, box = state.scene, state.selected, _line(state), screen.view(state.scene)
    x = scene.X[[] if i is None or state.hidden else [i]]
    told: list[Widget] = [Text("Click a point to measure it.", "note")]
    if i is not None:
        steps = (
            rf"\frac{{{tex(line.f(x)[0], 3)}}}{{{tex(line.norm, 3)}}} ≈ {tex(line.distances(x)[0], 3)}"
            if len(x)
            else "?"
        )
        told = [
            Text("$x$ = ({}, {})".format(*(number(v, 6) for v in scene.points[i]))),
            formula(rf"\text{{distance}} = \frac{{⟨w, x⟩ + b}}{{‖w‖}} ≈ {steps}"),
        ]
    figure = figures.with_projection(bare(scene, box), line, x, box)
    return _with_line(state, screen, figure, [Group([_coefficients(line), *told], "card")])


def _contest(state: Lesson, screen: Screen) -> Frame:
    scene, line, box = state.scene, _line(state), screen.view(state.scene)
    solution, clearances = screen.solve(margins.as_hard_line(scene)), line.clearances(scene)
    best = solution.optimum.width if solution.optimum and solution.certified else None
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
        *([] if best else [*panels.notes(solution), offer_example(state)]),
        _about_model(scene),
    ]
    figure = svm_figure(solution, box) if state.options.show_optimum else bare(scene, box)
    return _with_line(state, screen, figures.with_street(figure, line, scene, box), side, solution.scene)


def _scale(state: Lesson, screen: Screen) -> Frame:
    scene, line, box = state.scene, _line(state), screen.view(state.scene)
    geometric = float(line.clearances(scene).min())
    functional = float((scene.y * line.f(scene.X)).min())
    values = [
        Readout("functional margin", number(functional), detail="$\\min y·f$", testid="functional"),
        Readout("geometric margin", number(geometric), detail="$\\min y·f / ‖w‖$", testid="geometric"),
    ]
    separates = geometric > 1e-100
    width = formula(
        rf"\text{{width}} = \frac{{2}}{{‖w‖}} ≈ \frac{{2}}{{{tex(line.norm)}}} ≈ {tex(2 / line.norm)}"
    )
    side = [
        Slider("norm", "$‖w‖$", float(f"{line.norm:.4g}"), 0.1, 10, 0.02, log=True),
        Group([_coefficients(line), Group(values, "columns")], "card"),
        Group([Button("norm", "Make the functional margin 1", 1 / geometric)], "row")
        if separates
        else Text("Both are negative or 0 until your line separates the classes.", "note"),
        width if isclose(line.norm * geometric, 1) and not state.hidden else None,
    ]
    figure = figures.with_street(bare(scene, box), line, scene, box)
    return _with_line(state, screen, figures.with_unit_lines(figure, line, box), side)


def _hulls(state: Lesson, screen: Screen) -> Frame:
    solution = screen.solve(margins.as_hard_line(state.scene))
    scene, common, weights = solution.scene, solution.common_point, None
    if common and not state.hidden:
        weights = ray.weights_to(scene, floats(common))
        side = _along_the_ray(scene, weights, state.options.ray_length)
    else:
        side = _between_the_hulls(solution)
    figure = figures.hulls_figure(solution, screen.view(scene), weights)
    frame = _frame(state, screen, figure, [*side, _about_model(state.scene)], solution)
    return replace(frame, below=[panels.programs(scene)])


def _between_the_hulls(solution: Solution) -> Children:
    scene, o = solution.scene, solution.optimum
    if scene.display.hide_answer:
        return [Text("Does a line separate the classes? How wide can its margin be?", "note")]
    if o is None or not o.certified:
        return panels.notes(solution)
    p, q = nearest_points(scene.X, scene.y, floats(o.alpha))
    values = [
        Readout("between the hulls", number(np.hypot(*(p - q))), testid="hull-distance"),
        Readout("width, $2/‖w‖$", number(o.width), testid="width"),
    ]
    weights = Text("Each number is a point's share of its class's $α$. The cross is that weighted mean.")
    return [Group([Group(values, "columns"), weights], "card")]


def _along_the_ray(scene: Scene, weights: Array, t: float) -> Children:
    total, square = ray.dual_terms(scene, t * weights)
    values = [
        Readout("primal", "infeasible", detail="no line separates", look="large"),
        Readout(
            "dual",
            number(total - square),
            detail="at this $t$, and unbounded",
            look="large",
            testid="ray-value",
        ),
    ]
    return [
        Slider("ray_length", "$t$", t, 0, 100, 1),
        Text("$α = t × \\text{weight}$ is feasible for every $t ≥ 0$."),
        formula(rf"\textstyle\sum α − \tfrac12 ‖\sum α y x‖^2 ≈ {tex(total)} − {tex(round(square, 9))}"),
        Group(values, "card"),
    ]


def _sparsity(state: Lesson, screen: Screen) -> Frame:
    scene, options, box = state.scene, state.options, screen.view(state.scene)
    whole = screen.solve(scene)
    chosen = np.isin(np.arange(scene.n), options.removed)
    removed = chosen | ((whole.cases == "zero") & options.remove_zeros & (not state.hidden))
    rest = screen.solve(margins.without(scene, removed), "rest") if removed.any() else whole
    before = None if state.hidden else whole.optimum
    verb = "Put back" if state.selected in options.removed else "Remove"
    buttons = [
        Button("delete", f"{verb} this point", disabled=state.selected is None),
        Button("put_back", "Put all back", disabled=not (chosen.any() or options.remove_zeros)),
    ]
    side = [
        Switch("remove_zeros", "Remove every point with $α = 0$", options.remove_zeros),
        Group(buttons, "row"),
        panels.model_controls(scene, kernels=()),
        *_after_removal(whole, rest, removed),
    ]
    figure = figures.with_ghost(svm_figure(rest, box), scene, removed, before, box)
    return _frame(state, screen, figure, side, rest.scene)


def _after_removal(whole: Solution, rest: Solution, removed: Array) -> Children:
    scene, before, after = whole.scene, whole.optimum, rest.optimum
    if not (before and after and before.certified and after.certified):
        is_solved = after and after.certified and not scene.display.hide_answer
        return (
            [Text("With all the points there is no proved optimum to compare.", "note")]
            if is_solved
            else panels.notes(rest)
        )
    change = margins.change_in_f(scene.X, before, after)
    values = [
        Readout("points", f"{rest.scene.n} of {scene.n}", testid="points-left", given=True),
        Readout("largest change in $f$", number(change, 3), testid="change"),
    ]
    is_told = removed.any() and not scene.display.hide_answer
    verdict = Text(margins.about_removal(scene, before, removed, change)) if is_told else None
    no_boundary = panels.notes(rest)[:1] if after.norm2 == 0 else []
    return [Group([Group(values, "columns"), verdict], "card"), *no_boundary]


def _probe(state: Lesson, screen: Screen) -> Frame:
    scene, solution = state.scene, screen.solve(state.scene)
    at, o = np.array(state.options.probe or _in_view(scene, (0.8, 0.2))[0]), solution.optimum
    f = float(o.f(at[None])[0]) if o and not state.hidden else None
    told = panels.notes(solution) if o is None or f is None else [_verdict(scene, o, f)]
    figure = figures.with_probe(svm_figure(solution, screen.view(scene)), at, f)
    return _frame(state, screen, figure, [panels.model_controls(scene, forms=()), *told], solution)


def _verdict(scene: Scene, o: Optimum, f: float) -> Group:
    name = class_names(scene).get(int(np.sign(f)), "a tie")
    values = [Readout("$f(x)$", number(f, 3), testid="probe-f"), Readout("class", name)]
    count = Text(f"{o.support.sum()} of the {scene.n} terms have $α > 0$.", "small") if o.certified else None
    return Group([Group(values, "columns"), formula(margins.f_tex(scene, o, f)), count], "card")


_LAYOUTS: dict[Picture, Callable[[Lesson, Screen], Frame]] = {
    "distance": _distance,
    "contest": _contest,
    "scale": _scale,
    "hulls": _hulls,
    "sparsity": _sparsity,
    "probe": _probe,
}


def _frame(
    state: Lesson, screen: Screen, figure: Figure, side: Children, about: Solution | Scene | None = None
) -> Frame:
    """The editable scene. Exports take the problem that it is `about`; hovering needs its solution."""
    solution = about if isinstance(about, Solution) else Solution(about or state.scene, "undecided")
    return Frame([panels.scene_plot(state, screen, solution, figure)], side)


def _with_line(
    state: Lesson, screen: Screen, figure: Figure, side: Children, about: Scene | None = None
) -> Frame:
    figure = figures.with_line(figure, _line(state), _ends(state), screen.view(state.scene))
    return _frame(state, screen, figure, side, about)


def _coefficients(line: Separator) -> Text:
    w1, w2 = (number(component, 3) for component in line.w)
    return Text(f"$w$ ≈ ({w1}, {w2})\u2003$b$ ≈ {number(line.b, 3)}")


def _about_model(scene: Scene) -> Text | None:
    model = scene.model
    is_hard_line = model.form == "hard" and model.kernel.name == "linear" and model.offset
    return None if is_hard_line else Text("This step uses the linear hard margin, not your model.", "small")


def _has_both_classes(scene: Scene) -> bool:
    return len(set(scene.labels)) == 2


def _in_view(scene: Scene, *shares: tuple[float, float]) -> Array:
    """The places at these shares of the scene's own view."""
    low, high = np.reshape(scene.display.view or view.fit(scene.X), (2, 2)).T
    return low + np.array(shares) * (high - low)


def _ends(state: Lesson) -> Array:
    line = state.options.line
    return np.array(line) if line and line[0] != line[1] else _in_view(state.scene, (0.56, 0.1), (0.5, 0.9))


def _line(state: Lesson) -> Separator:
    return Separator.through(_ends(state), state.scene, state.options.norm)


def grip(state: Lesson, value: tuple[Literal[0, 1, 2], Coordinate, Coordinate], screen: Screen) -> Lesson:
    """Move one end of the user's line, or both by its middle."""
    (k, x, y), ends = value, _ends(state)
    to = np.array(edits.place(state, screen, x, y))
    if k == 2:
        ends += to - ends.mean(axis=0)
    else:
        ends[k] = to
    return state.with_options(line=ends) if (ends[0] != ends[1]).any() else state


def move_probe(state: Lesson, value: tuple[int, Coordinate, Coordinate], screen: Screen) -> Lesson:
    return state.with_options(probe=edits.place(state, screen, *value[1:]))


def remove(state: Lesson, i: int | None, screen: Screen) -> Lesson:
    """Where removal is the lesson, Delete sets a point aside, or puts it back."""
    if state.options.picture != "sparsity" or not _has_both_classes(state.scene):
        return edits.delete(state, i, screen)
    i = state.selected if i is None else i
    return state if i is None else state.with_options(removed=sorted({*state.options.removed} ^ {i}))


def put_back(state: Lesson, _: None, screen: Screen) -> Lesson:
    return state.with_options(removed=(), remove_zeros=False)


EVENTS: dict[str, Handler] = {"grip": grip, "move_probe": move_probe, "delete": remove, "put_back": put_back}
