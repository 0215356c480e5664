"""The layout and the handlers of the page about the path."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from svmviz.engine import panels
from svmviz.engine.parts import Solved, offer_example, readouts
from svmviz.engine.screen import Screen
from svmviz.engine.state import Options, State
from svmviz.engine.sweep import INCOMPLETE, Kept, chart_plot, keep, lesson_frame, model_menu
from svmviz.engine.widgets import (
    Button,
    Children,
    Choice,
    Frame,
    Group,
    Slider,
    Switch,
    Table,
    Text,
    Widget,
    formula,
)
from svmviz.explain.sweep import FRESH_POINTS, at, fresh_sample, measure, parameter, sweep, value
from svmviz.explain.table import case_label
from svmviz.figure.marks import Axis, Figure, Key
from svmviz.figure.plane import svm_figure
from svmviz.figure.sweep import Chart
from svmviz.figure.view import round_step
from svmviz.lessons.path import analysis as paths
from svmviz.lessons.path import figures as pictures
from svmviz.lessons.path.analysis import Breakpoint, Path
from svmviz.model.forms import SYMBOL
from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_PARAMETER, MIN_PARAMETER
from svmviz.model.scene import Scene
from svmviz.model.text import as_written, decimal, number, plural

QUICK_UP_TO = 30  # points; a linear path this small takes only milliseconds
ROWS = 12
RINGED = "changes case"


class PathOptions(Options, frozen=True):
    """What the page is about at the moment, and the scale of α's chart."""

    topic: Literal["alpha", "breakpoints", "hard", "values", "width", "errors", "units"] = "alpha"
    linear_axes: bool = False


@dataclass(frozen=True)
class Lesson(Solved[PathOptions]):
    """All that one frame is made from."""

    path: Kept[Path]

    @property
    def symbol(self) -> str:
        return SYMBOL[parameter(self.scene)]

    @property
    def has_strands(self) -> bool:
        return self.state.options.topic not in ("values", "width", "errors")

    @cached_property
    def axis(self) -> Axis:
        path = self.path.result
        if path and not path.samples and self.state.options.linear_axes and self.has_strands:
            return pictures.linear_axis(self.scene, path)
        return pictures.parameter_axis(
            self.scene, path.span if path else paths.USUAL_SPAN[self.scene.model.form]
        )

    @cached_property
    def nearest(self) -> Breakpoint | None:
        path = self.path.current
        return path.nearest(value(self.scene)) if path else None


def layout(state: State[PathOptions], screen: Screen) -> Frame:
    """The scene beside its path."""
    scene, topic = state.scene, state.options.topic
    solution = screen.solve(scene)
    slow = scene.n > QUICK_UP_TO or scene.model.kernel.name != "linear"
    lesson = Lesson(state, screen, solution, keep(state, screen, "path", lambda: paths.trace(scene), slow))
    chart, side = _TOPICS[topic](lesson)
    main = panels.scene_plot(state, screen, solution, _main_figure(lesson))
    path = lesson.path.current
    late = Text(INCOMPLETE, "note") if path and path.samples and not path.samples.complete else None
    table = _breakpoint_table(lesson, path) if path and path.breakpoints and screen.sees_below else None
    return lesson_frame(state, screen, solution, [main, chart], [*_controls(lesson), *side, late], table)


def _main_figure(lesson: Lesson) -> Figure:
    figure = svm_figure(lesson.solution, lesson.screen.view(lesson.scene))
    if lesson.state.options.topic != "breakpoints" or lesson.state.hidden:
        return figure
    rings = pictures.rings(lesson.scene, nearest.points if (nearest := lesson.nearest) else [])
    return figure.added(over=[rings], keys=[Key(RINGED, rings)])


def _controls(lesson: Lesson) -> Children:
    scene, x, path, name = lesson.scene, lesson.axis, lesson.path.current, parameter(lesson.scene)
    step = 0.02 if x.log else round_step(x.high / 400)
    slider = Slider(name, f"${lesson.symbol}$", value(scene), x.low or step, x.high, step, x.log)
    down, up = (path.past_next(value(scene), way) if path else None for way in (-1, 1))
    can_be_linear = lesson.has_strands and scene.model.kernel.is_polynomial and scene.n <= paths.EXACT_UP_TO
    row = [
        Button(name, "‹", down, disabled=down is None, title="Previous breakpoint"),
        Text("breakpoint", "small"),
        Button(name, "›", up, disabled=up is None, title="Next breakpoint"),
        Switch("linear_axes", "linear axes", lesson.state.options.linear_axes) if can_be_linear else None,
        model_menu(scene, ["C"] if lesson.state.options.topic == "units" else ["C", "lambda"]),
    ]
    return [slider, Group(row, "row")]


def _strands(lesson: Lesson) -> Widget:
    scene, path, x = lesson.scene, lesson.path.result, lesson.axis
    if path is None:
        return chart_plot("path", scene, Figure([], x, Axis("$α$", 0, 1)), [], lesson.path.excuse)
    made_from = lesson.screen.memory.last("path")[0], x
    drawn = lesson.screen.remember("strands", made_from, lambda: pictures.strands(scene, path, x))
    figure = drawn.figure.added(under=[drawn.selected(lesson.state.selected)])
    return chart_plot("path", scene, figure, drawn.dots(lesson.solution), lesson.path.excuse)


def _chart(lesson: Lesson, chart: Chart, key: str = "path") -> Widget:
    scene, path, x = lesson.scene, lesson.path.current, lesson.axis

    def curves() -> dict[str, Array]:
        assert path
        if path.samples:
            return path.samples.curves
        return sweep(scene, paths.grid(path.span, scene.n), errors=True).curves | {"support": path.support}

    kept = keep(lesson.state, lesson.screen, "curves", curves)
    dots = chart.dots(value(scene), measure(lesson.solution, chart is pictures.ERRORS))
    return chart_plot(key, scene, chart.figure(x, kept.result or {}), dots, kept.excuse)


def _alpha(lesson: Lesson) -> tuple[Widget, Children]:
    path = lesson.path.current
    if path and path.samples:
        words = f"This path joins {plural(len(path.knots), 'solve')}, and its breakpoints lie between them."
        return _strands(lesson), [Text(words, "small")]
    count = str(len(path.breakpoints)) if path else "–"
    return _strands(lesson), [readouts({"breakpoints": count, "support vectors": _support(lesson)})]


def _breakpoints(lesson: Lesson) -> tuple[Widget, Children]:
    nearest, here = lesson.nearest, decimal(value(lesson.scene))
    if nearest is None:
        none = Text("No point ever changes case.", "note") if lesson.path.current else None
        return _strands(lesson), [none]
    side = "below" if here <= nearest.low else "above" if here >= nearest.high else "near"
    stand = "exactly on" if nearest.low == here == nearest.high else side
    card = [
        Text(f"Nearest breakpoint: {_place(lesson, nearest)}", "heading"),
        *(Text(change) for change in _changes(lesson.scene, nearest)[:3]),
        Text(f"You are {stand} it, at ${lesson.symbol}$ = {as_written(value(lesson.scene))}.", "small"),
    ]
    return _strands(lesson), [Group(card, "card")]


def _hard(lesson: Lesson) -> tuple[Widget, Children]:
    o, path = lesson.solution.optimum, lesson.path.current
    counts = {"misclassified": str(o.errors.sum()), "with slack": str(o.inside.sum())} if o else {}
    words = ""
    if path and not path.samples and lesson.scene.model.form == "C":
        if not path.reaches_hard_margin:
            words = "Some $α$ stays at the cap however large $C$ is: this path never reaches a hard margin."
        elif path.breakpoints:
            words = f"From {_place(lesson, path.breakpoints[-1])} on, this is the hard margin."
    return _strands(lesson), [readouts(counts) if counts else None, Text(words)]


def _values(lesson: Lesson) -> tuple[Widget, Children]:
    return _chart(lesson, pictures.VALUES), [panels.objectives(lesson.solution)]


def _width(lesson: Lesson) -> tuple[Widget, Children]:
    charts = Group([_chart(lesson, pictures.WIDTH), _chart(lesson, pictures.SUPPORT, "support")])
    width = number(measure(lesson.solution).get("width"), 3)
    return charts, [readouts({"width": width, "support vectors": _support(lesson)})]


def _errors(lesson: Lesson) -> tuple[Widget, Children]:
    measures, chart = measure(lesson.solution, errors=True), _chart(lesson, pictures.ERRORS)
    if fresh_sample(lesson.scene.source) is None:
        return chart, [offer_example(lesson.state, "A fresh sample needs a generator: see the Data menu.")]
    names = {"training error": "training error", "fresh error": f"on {FRESH_POINTS:,} fresh points"}
    return chart, [readouts({names[k]: f"{measures[k]:.1%}" if measures else "–" for k in names})]


def _units(lesson: Lesson) -> tuple[Widget, Children]:
    scene, o = lesson.scene, lesson.solution.optimum
    is_C, twin = scene.model.form == "C", 1 / (max(scene.n, 1) * decimal(value(scene)))
    forms = Choice("form", "Form", scene.model.form, [("C", "$C$"), ("lambda", "$λ$")])
    same = Text(f"${'λ' if is_C else 'C'} = 1/(n{lesson.symbol}) = {number(twin)}$")
    side: list[Widget] = [Group([forms, same], "row")]
    if scene.model.kernel.name != "linear":
        side.append(offer_example(lesson.state, "Only the linear kernel has a $w$ that can be written out."))
    elif o and o.w is not None and o.certified and not lesson.state.hidden:
        total, w = (r",\ ".join(map(number, vector)) for vector in (paths.weighted_sum(scene, o), o.w))
        factor = "" if is_C else r"\frac{1}{nλ}"
        lines = rf"\sum α_i y_i x_i &= ({total}) \\ w = {factor}\sum α_i y_i x_i &= ({w})"
        side.append(Group([formula(rf"\begin{{aligned}} {lines} \end{{aligned}}")], "card"))
    return _strands(lesson), side


_TOPICS = {
    "alpha": _alpha,
    "breakpoints": _breakpoints,
    "hard": _hard,
    "values": _values,
    "width": _width,
    "errors": _errors,
    "units": _units,
}


def _support(lesson: Lesson) -> str:
    return number(measure(lesson.solution).get("support"))


def _place(lesson: Lesson, p: Breakpoint) -> str:
    if p.low != p.high:
        return f"${number(float(p.low))} ≤ {lesson.symbol} ≤ {number(float(p.high))}$"
    return f"${lesson.symbol} {_exactly(p.low)}$"


def _exactly(x: Fraction) -> str:
    """As a fraction, while that fits on a line."""
    return f"= {x}" if max(x.numerator, x.denominator) < 10**7 else f"≈ {number(x, 7)}"


def _changes(scene: Scene, p: Breakpoint) -> list[str]:
    """Who changes case, and how."""
    lines = []
    for cases, points in p.changes.items():
        names = f"Point{'s' * (len(points) > 1)} {', '.join(str(i + 1) for i in points)}"
        below, above = (case_label(case, scene.model.form) for case in cases)
        lines.append(
            f"{names if len(points) <= 4 else plural(len(points), 'point')}: {below} below it, {above} above"
        )
    return lines


def _breakpoint_table(lesson: Lesson, path: Path) -> Group:
    """The breakpoints around the nearest one."""
    nearest = next(k for k, p in enumerate(path.breakpoints) if p is lesson.nearest)
    first = nearest // ROWS * ROWS
    shown = range(first, min(first + ROWS, len(path.breakpoints)))
    rows = [
        [str(k + 1), _place(lesson, p), "; ".join(_changes(lesson.scene, p))]
        for k in shown
        for p in [path.breakpoints[k]]
    ]
    header = ("number", "where", "who changes")
    return Group(
        [
            Text(plural(len(path.breakpoints), "breakpoint"), "heading"),
            Table(header, rows, list(shown), selected=nearest),
        ]
    )


def scrub(state: State[PathOptions], place: tuple[float, float], screen: Screen) -> State[PathOptions]:
    """C or λ under the pointer, as a short decimal. At the 0 of a linear axis it stays as it is."""
    x = float(f"{place[0]:.3g}")
    return state.with_scene(at(state.scene, x)) if MIN_PARAMETER <= x <= MAX_PARAMETER else state


def change_form(
    state: State[PathOptions], form: Literal["C", "lambda"], screen: Screen
) -> State[PathOptions]:
    """The other form, at the value that keeps the solution."""
    return state.with_scene(paths.in_form(state.scene, form))


def adopt(scene: Scene) -> Scene:
    """Only the C and the λ form have this path."""
    return scene if scene.model.form in paths.USUAL_SPAN else scene.with_model(form="C")
