"""The downloads. Every figure starts from the page's own frame, so it is what the screen shows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal

import msgspec

from svmviz.engine.export_menu import menu
from svmviz.engine.lesson import Handler
from svmviz.engine.screen import MAIN, Screen
from svmviz.engine.state import State
from svmviz.engine.widgets import Children, Plot
from svmviz.figure.marks import Dots, Figure, Key, Line
from svmviz.figure.perspective import turned
from svmviz.figure.series import Series, suggestion, typed_values, uncounted
from svmviz.figure.titles import file_stem, model_title
from svmviz.figure.view import widened
from svmviz.io import export
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene
from svmviz.model.text import as_written
from svmviz.solver import CASES

__all__ = ["EXPORTS", "menu", "plots"]

Document = Literal["json", "csv", "tex", "md", "homework.tex", "homework.md"]

_OPTIONAL = ("matplotlib", "PIL", "plotly")  # the static site has none of these


class Wanted(msgspec.Struct, array_like=True):
    """A plot's key and a format."""

    plot: str
    format: Literal["svg", "pdf", "png", "tikz", "html", "gif"]


def figure_file(state: State[Any], wanted: Wanted, screen: Screen) -> State[Any]:
    """Download one of the page's plots."""
    screen.pace.take_time()
    plot, style = _plot(state, screen, wanted.plot), _style(state, screen, wanted.plot)
    figure = plot.figure
    name = f"{_stem(state, screen, plot)}.{wanted.format}"
    with _or_the_command(state, plot, name):
        try:
            _download(
                screen, name, export.render([figure], wanted.format, style, plot.scene, screen.outbox.say)
            )
        except ImportError:
            if wanted.format not in ("svg", "png"):
                raise
            screen.outbox.download = _file(name) | {"plot": export.for_plotly(figure, wanted.format, style)}
    return state


def side_by_side(state: State[Any], wanted: Wanted, screen: Screen) -> State[Any]:
    """Download the plot at each of the typed values."""
    screen.pace.take_time()
    plot, style = _plot(state, screen, wanted.plot), _style(state, screen, wanted.plot)
    scene = _scene_of(plot)
    series = Series.side_by_side(scene, *typed_values(state.view.exporting.series or suggestion(scene)))
    name = f"{_stem(state, screen, plot, series.parameter)}-by-{series.parameter}.{wanted.format}"
    with _or_the_command(state, plot, name, "--panel", series.parameter, *map(as_written, series.values)):
        figures = _figures(series, state, screen, plot)
        _download(screen, name, export.render(figures, wanted.format, style, scene, screen.outbox.say))
    return state


def animation(state: State[Any], wanted: Wanted, screen: Screen) -> State[Any]:
    """Download the plot as it changes from the first of the typed values to the last."""
    screen.pace.take_time()
    plot, style = _plot(state, screen, wanted.plot), _style(state, screen, wanted.plot)
    scene = _scene_of(plot)
    parameter, values = typed_values(state.view.exporting.series or suggestion(scene))
    series = Series.sweep(scene, parameter, values[0], values[-1])
    name = f"{_stem(state, screen, plot, series.parameter)}-sweep-{series.parameter}.{wanted.format}"
    ends = as_written(values[0]), as_written(values[-1])
    with _or_the_command(state, plot, name, "--sweep", series.parameter, *ends):
        figures = _figures(series, state, screen, plot)
        _download(screen, name, export.animate(figures, wanted.format, style, screen.outbox.say))
    return state


def save(state: State[Any], document: Document, screen: Screen) -> State[Any]:
    """Download the scene, its table, its worked solution or its homework sheet."""
    if document == "json":
        _download(screen, "scene.json", state.scene.to_json().encode())
        return state
    solution = screen.solve(_plot(state, screen, MAIN).scene or state.scene)
    if document == "csv":
        _download(screen, f"{screen.name}-table.csv", export.table_csv(solution))
        return state
    answers = not (document.startswith("homework") or solution.status == "hidden")
    ending: Literal["tex", "md"] = "tex" if document.endswith("tex") else "md"
    name = f"{screen.name}-{'solution' if answers else 'homework'}.{ending}"
    _download(screen, name, export.worked(solution, ending, answers).encode())
    return state


def plots(children: Children) -> Iterator[Plot]:
    """The plots among these widgets and their children."""
    for child in children:
        if isinstance(child, Plot):
            yield child
        yield from plots(getattr(child, "children", ()))


def _plot(state: State[Any], screen: Screen, key: str, varied: str = "") -> Plot:
    """The plot as the screen shows it, with what it needs to stand alone. Its title omits `varied`."""
    frame = screen.frame(state)
    found = {plot.key: plot for plot in plots([*frame.stage, *frame.side, *frame.below()])}
    if key not in found:
        raise InputError("This page has no such plot.")
    plot = found[key]
    figure = turned(widened(plot.figure, screen.aspect(key)), state.view.camera)
    if plot.scene is None and key != MAIN and MAIN in found:
        figure = figure.added(keys=_borrowed_keys(figure, found[MAIN].figure))
    figure = figure.titled(plot.label if plot.scene is None else model_title(plot.scene, varied))
    if not state.view.exporting.titled:
        figure = replace(figure, title="")
    scene = plot.scene and plot.scene.with_display(view=screen.view(state.scene))
    return replace(plot, figure=figure.in_notation(state.switches.notation), scene=scene)


def _borrowed_keys(chart: Figure, main: Figure) -> list[Key]:
    """On screen, the main plot's legend also explains a chart whose colours are cases."""
    coloured = [m for m in chart.marks if isinstance(m, Dots | Line) and m.ink in CASES and len(m.xy)]
    inks = set[str](CASES) - {key.mark.ink for key in chart.legend} if coloured else set()
    if len({mark.shape for mark in coloured if isinstance(mark, Dots)}) > 1:
        inks.add("muted")  # the classes' shapes
    own = {key.label for key in chart.legend}
    keys = (
        uncounted(key) for key in main.printed().legend if isinstance(key.mark, Dots) and key.mark.ink in inks
    )
    return [key for key in keys if key.label not in own]


def _figures(series: Series, state: State[Any], screen: Screen, plot: Plot) -> list[Figure]:
    """The page's own plot at each value."""

    def draw(scene: Scene) -> tuple[Figure, str]:
        value = scene.model.parameters[series.parameter]
        changed = state.with_scene(state.scene.with_model(**{series.parameter: value}))
        there = _plot(changed, screen, plot.key, series.parameter)
        if _scene_of(there).model.parameters.get(series.parameter) != value:
            raise InputError(f"This step sets {series.parameter} itself. Vary it in the playground.")
        return there.figure, screen.certify(_scene_of(there)).status

    return series.figures(_scene_of(plot), draw)


def _scene_of(plot: Plot) -> Scene:
    if plot.scene is None:
        raise InputError("This plot has no parameter to vary.")
    return plot.scene


def _style(state: State[Any], screen: Screen, key: str) -> export.Style:
    settings = state.view.exporting
    aspect = min(max(screen.aspect(key), 1 / 5), 5)  # beyond this, a plot has no room for its numbers
    return export.Style(settings.size, settings.grey, settings.with_scene, aspect)


@contextmanager
def _or_the_command(state: State[Any], plot: Plot, name: str, *flags: str) -> Iterator[None]:
    """Where a library is missing, say how the installed program makes the file."""
    try:
        yield
    except ImportError as error:
        if (error.name or _OPTIONAL[0]).partition(".")[0] not in _OPTIONAL:
            raise
        settings, advice = state.view.exporting, "Run svmviz, and export it from the same page there."
        if plot.scene is not None:
            style = ["--size", settings.size, *(["--grey"] if settings.grey else [])]
            command = " ".join(["svmviz export scene.json -o", name, *flags, *style])
            advice = f"Save the scene, under Data, and then run: {command}"
        raise InputError(f"Only the installed program can make this file. {advice}") from None


def _stem(state: State[Any], screen: Screen, plot: Plot, varied: str = "") -> str:
    """The page, the step and the plot, so that no two files are confused. Without steps, the scene."""
    has_step = "-" in screen.name
    stem = screen.name if has_step else f"{screen.name}-{file_stem(state.scene, varied)}"
    return stem if plot.key == MAIN else f"{stem}-{plot.key}"


def _file(name: str) -> dict[str, Any]:
    return {"name": name, "type": export.MEDIA_TYPES[name.rpartition(".")[2]]}


def _download(screen: Screen, name: str, data: bytes) -> None:
    screen.outbox.download = _file(name) | {"data": data}


EXPORTS: dict[str, Handler] = {
    "export": figure_file,
    "side_by_side": side_by_side,
    "animation": animation,
    "save": save,
}
