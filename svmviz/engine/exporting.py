"""Each plot's export menu, and the downloads."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from svmviz.engine.lesson import Handler
from svmviz.engine.screen import MAIN, Screen
from svmviz.engine.state import State
from svmviz.engine.widgets import Button, Children, Choice, Field, Group, Menu, Plot, Switch, Text, Widget
from svmviz.figure.panel import panel
from svmviz.io import export
from svmviz.model.limits import InputError
from svmviz.model.text import typed_number
from svmviz.solver import solve

Document = Literal["json", "csv", "tex", "md", "homework.tex", "homework.md"]

_NAMES = {"svg": "SVG", "pdf": "PDF", "png": "PNG", "tikz": "TikZ", "html": "HTML"}
_PARAMETERS = {
    "c": "C",
    "λ": "lam",
    "lam": "lam",
    "lambda": "lam",
    "ν": "nu",
    "nu": "nu",
    "γ": "gamma",
    "gamma": "gamma",
}


def menu(plot: Plot, state: State[Any]) -> Menu:
    """The formats and styles; for the main plot, the panel and the worked solution too."""
    controls, formats = state.view.exporting, ("png", "html") if plot.figure.z else export.FIGURE_FORMATS
    downloads: list[Widget] = [Button("export", _NAMES[name], (plot.key, name)) for name in formats]
    children: list[Widget] = [
        Group([*downloads, Button("@picture", "Copy", plot.key, title="Copy the picture")], "row"),
        Choice("size", "Size", controls.size, [(size, size) for size in ("column", "page", "slide")]),
        Switch("grey", "Greyscale", controls.grey),
    ]
    if plot.scene is not None:
        worked = {"tex": "LaTeX", "md": "Markdown"}
        children += [
            Field("title", "Title", state.scene.display.title),
            Field("panel", "Side by side, such as: C = 0.1, 1, 10", controls.panel),
            Text("Worked solution", "heading"),
            Group(
                [*(Button("save", worked[k], k) for k in worked), Button("save", "Table as CSV", "csv")],
                "row",
            ),
            Text("Homework sheet", "heading"),
            Group(
                [
                    Button("save", worked[k], f"homework.{k}", title=f"Homework in {worked[k]}")
                    for k in worked
                ],
                "row",
            ),
        ]
    return Menu("Export", children)


def figure_file(state: State[Any], value: tuple[str, str], screen: Screen) -> State[Any]:
    """Download one of the page's plots, as the screen shows it."""
    screen.pace.take_time()
    (key, extension), controls = value, state.view.exporting
    plot = _settled_plot(state, screen, key)
    if extension not in export.FIGURE_FORMATS:
        raise InputError("There is no such format.")
    figures, box = [plot.figure], screen.view(state.scene)
    if plot.scene is not None and controls.panel.strip():
        figures = panel(solve, plot.scene, *_panel_values(controls.panel), box)
    figures = [figure.in_notation(state.scene.display.notation) for figure in figures]
    carried = None if plot.scene is None else plot.scene.with_display(view=box)
    data = export.render(figures, extension, export.Style(controls.size, controls.grey), carried)
    _download(screen, f"{'svm' if key == MAIN else key}.{extension}", data)
    return state


def save(state: State[Any], document: Document, screen: Screen) -> State[Any]:
    """Download the scene, its table or its worked solution."""
    stem, _, extension = document.rpartition(".")
    if extension == "json":
        _download(screen, "scene.json", state.scene.to_json().encode())
        return state
    solution = screen.solve(_settled_plot(state, screen, MAIN).scene or state.scene)
    if extension == "csv":
        data = export.table_csv(solution)
    else:
        data = export.worked(solution, "tex" if extension == "tex" else "md", answers=not stem).encode()
    _download(screen, f"{stem or 'solution'}.{extension}", data)
    return state


def _settled_plot(state: State[Any], screen: Screen, key: str) -> Plot:
    frame = screen.frame(state)
    for plot in plots([*frame.stage, *frame.side, *frame.below]):
        if plot.key == key:
            return plot
    raise InputError("This page has no such plot.")


def plots(children: Children) -> Iterator[Plot]:
    """The plots among these widgets and their children."""
    for child in children:
        if isinstance(child, Plot):
            yield child
        yield from plots(getattr(child, "children", ()))


def _panel_values(text: str) -> tuple[Any, list[float]]:
    name, *values = re.split(r"[\s=;:]+|,\s*", text.strip(" ,;"))
    if name.lower() not in _PARAMETERS or not any(values):
        raise InputError(
            "For a side-by-side figure, name C, λ, ν or γ and its values, such as: C = 0.1, 1, 10."
        )
    return _PARAMETERS[name.lower()], [typed_number(value) for value in values if value]


def _download(screen: Screen, name: str, data: bytes) -> None:
    screen.outbox.download = {"name": name, "type": export.MEDIA_TYPES[name.rpartition(".")[2]], "data": data}


EXPORTS: dict[str, Handler] = {"export": figure_file, "save": save}
