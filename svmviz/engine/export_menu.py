"""Each plot's export menu. `exporting` answers its buttons."""

from collections.abc import Sequence
from typing import Any

from svmviz.engine.state import State
from svmviz.engine.widgets import Button, Choice, Field, Group, Menu, Plot, Switch, Text, Widget
from svmviz.figure.series import suggestion, variables
from svmviz.model.scene import Scene

FORMAT_NAMES = {"svg": "SVG", "pdf": "PDF", "png": "PNG", "tikz": "TikZ", "html": "HTML", "gif": "GIF"}
_STILLS, _ANIMATIONS = ("svg", "pdf", "png", "tikz", "html"), ("gif", "pdf")
_DOCUMENTS = {"tex": "LaTeX", "md": "Markdown"}


def menu(plot: Plot, state: State[Any]) -> Menu:
    """The formats and styles; for a plot of a scene, also series of plots and the worked solution."""
    settings = state.view.exporting
    downloads = [Button("export", FORMAT_NAMES[name], (plot.key, name)) for name in _STILLS]
    children: list[Widget] = [
        Group([*downloads, Button("@picture", "Copy", plot.key, title="Copy the picture")], "row"),
        Choice("size", "Size", settings.size, [(size, size) for size in ("column", "page", "slide")]),
        Group(
            [Switch("grey", "Greyscale", settings.grey), Switch("titled", "With a title", settings.titled)],
            "row",
        ),
    ]
    if plot.scene is not None:
        children += [
            Switch("with_scene", "Always put the whole scene in an SVG or PNG", settings.with_scene),
            Field("title", "Title", state.scene.display.title),
            *_series(plot.key, plot.scene, settings.series),
            *_documents(state.hidden),
        ]
    return Menu("Export", children)


def _series(key: str, scene: Scene, typed: str) -> list[Widget]:
    """These have buttons of their own, so that no later export is side by side unasked."""
    if not variables(scene):
        return []

    def row(event: str, name: str, formats: Sequence[str]) -> Group:
        names = {format: FORMAT_NAMES[format] for format in formats}
        buttons = (Button(event, names[f], (key, f), title=f"{name} as {names[f]}") for f in formats)
        return Group([Text(name, "small"), *buttons], "row")

    return [
        Field("series", "At several values", typed or suggestion(scene)),
        row("side_by_side", "Side by side", _STILLS),
        row("animation", "Animation", _ANIMATIONS),
    ]


def _documents(hidden: bool) -> list[Widget]:
    worked = [Button("save", name, ending, disabled=hidden) for ending, name in _DOCUMENTS.items()]
    homework = [
        Button("save", name, f"homework.{ending}", title=f"Homework in {name}")
        for ending, name in _DOCUMENTS.items()
    ]
    return [
        Text("Worked solution", "heading"),
        Group([*worked, Button("save", "Table as CSV", "csv")], "row"),
        Text("Homework sheet", "heading"),
        Group(homework, "row"),
    ]
