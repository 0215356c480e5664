"""Widgets as the JSON that the browser draws."""

from dataclasses import dataclass, replace
from typing import Any

from svmviz.engine import exporting
from svmviz.engine.screen import MARGIN, Screen
from svmviz.engine.state import State
from svmviz.engine.widgets import Children, Menu, Plot, Readout, Widget
from svmviz.figure import palette, plotly
from svmviz.figure.backdrop import flattened
from svmviz.figure.marks import Area, Dots, Figure, Key
from svmviz.figure.palette import Theme
from svmviz.figure.perspective import angles, turned
from svmviz.figure.spreading import spread
from svmviz.figure.view import widened
from svmviz.model.text import in_notation

Json = dict[str, Any]

USUAL_SIZE = 640, 480  # pixels, until the browser has said

_TURNS = {"ArrowLeft": (0.15, 0), "ArrowRight": (-0.15, 0), "ArrowUp": (0, -0.1), "ArrowDown": (0, 0.1)}
_LABELS = ("label", "text", "aside", "detail", "header", "rows", "tips")


@dataclass
class Wire:
    """Encodes one frame."""

    state: State[Any]
    screen: Screen
    theme: Theme
    fills_menus: bool = True  # or else the browser keeps what they held

    def widgets(self, children: Children) -> list[Json]:
        return [self.widget(child) for child in children if child is not None]

    def widget(self, widget: Widget) -> Json:
        if isinstance(widget, Readout) and self.state.hidden and not widget.given:
            widget = replace(widget, text="?", aside="", detail="")
        fields: Json = self._in_notation(vars(widget)) | {"type": type(widget).__name__.lower()}
        if isinstance(widget, Menu) and not self.fills_menus:
            del fields["children"]
        elif "children" in fields:
            fields["children"] = self.widgets(fields["children"])
        return fields | self._plot(widget) if isinstance(widget, Plot) else fields

    def _in_notation(self, fields: Json) -> Json:
        notation = self.state.scene.display.notation
        if notation == "w":
            return fields

        def renamed(value: Any) -> Any:
            if isinstance(value, list | tuple):
                return [renamed(item) for item in value]
            return in_notation(value, notation) if isinstance(value, str) else value

        fields = fields | {name: renamed(fields[name]) for name in _LABELS if name in fields}
        if "options" in fields:
            fields["options"] = [(value, renamed(label)) for value, label in fields["options"]]
        return fields

    def _plot(self, plot: Plot) -> Json:
        figure, scale = plot.figure.in_notation(self.state.scene.display.notation), self.screen.scale
        figure = turned(widened(figure, self.screen.aspect(plot.key)), self.state.view.camera)
        size = self.screen.sizes.get(plot.key)
        if (inside := self.screen.inside(plot.key)) and not figure.z:
            figure = spread(figure, (inside[0] / scale, inside[1] / scale), hurry=not self.screen.settled)
        margin = {side: 0 if figure.z else scale * pixels for side, pixels in MARGIN.items()}
        width, height = size or USUAL_SIZE

        def draw(flat: Figure) -> Json:
            layout = plotly.layout(flat, self.theme, scale, (width, height))
            layout["margin"] = margin | {"autoexpand": False}
            titles = {"labels": (flat.x.label, flat.y.label), "size": plotly.TITLE_SIZE * scale}
            for axis in (layout["xaxis"], layout["yaxis"]):  # web/axes.js sees to both, without measuring
                axis |= {"title": None, "ticklabeloverflow": "allow"}
            return {"data": plotly.traces(flat, self.theme, scale), "layout": layout, "titles": titles}

        return {
            **flattened(figure, (width / scale, height / scale), self.theme, draw),
            **(_turning(figure) if figure.z else {}),
            "figure": None,
            "scene": None,
            "size": size,
            "legend": [self._key(key) | {"minor": key.minor} for key in figure.legend],
            "handles": [
                self._in_notation(vars(group)) | {"xy": group.xy.tolist()} for group in figure.handles
            ],
            "menu": self.widget(exporting.menu(plot, self.state)) if self.fills_menus else None,
        }

    def _key(self, key: Key) -> Json:
        mark, colour = key.mark, palette.colour(key.mark.ink, self.theme)
        if isinstance(mark, Dots):
            paint = palette.marker(mark, self.theme)
            return {"label": key.label, "shape": mark.shape, "fill": paint.fill, "edge": paint.edge}
        if isinstance(mark, Area):
            return {
                "label": key.label,
                "shape": "area",
                "fill": colour + f"{min(round(400 * mark.opacity), 255):02x}",
            }
        return {"label": key.label, "shape": mark.dash, "edge": colour}


def _turning(figure: Figure) -> Json:
    """Where a 3-D plot's camera is, for a drag to start from, and where each key would put it."""
    around, up = angles(figure)
    keys = {key: ("camera", (around + a, up + b)) for key, (a, b) in _TURNS.items()}
    return {"camera": (around, up), "keys": keys | {"0": ("camera", None)}}
