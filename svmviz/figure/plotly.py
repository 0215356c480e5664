"""Marks as Plotly's JSON, for the live plot, for notebooks and for HTML files."""

import html
import math
import re
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from svmviz.figure import palette
from svmviz.figure.marks import EYE, Area, Arrow, Axis, Cells, Dots, Figure, Line, Mark, Sheet, Surface, Texts
from svmviz.figure.palette import Theme
from svmviz.figure.plane import svm_figure
from svmviz.figure.spreading import CLEARANCE, TYPE
from svmviz.figure.view import round_step
from svmviz.model.kernels import Array
from svmviz.model.text import literal, plain, segments
from svmviz.solver import Solution

if TYPE_CHECKING:
    import plotly.graph_objects as go

Json = dict[str, Any]

TITLE_SIZE = 17  # pixels, for the title of an axis

_SYMBOL = {"cross": "x", "triangle": "triangle-up"}  # the other shapes keep their names
_SYMBOL_3D = {"cross": "x", "triangle": "diamond"}
_POSITION = {"centre": "middle center", "above": "top center", "below": "bottom center"} | {
    "left": "middle left",
    "right": "middle right",
}
_VARIABLE = re.compile(r"(?<![A-Za-z&])[A-Za-z](?![A-Za-z])|[α-ω]")
_ITALIC = r'<span style="font-family:var(--maths-font,serif);font-style:italic">\g<0></span>'
_AS_GIVEN: Json = {"simplify": False}  # thinning a line costs Plotly more than drawing it
_VEILED = 0.4  # the opacity of what shows through a surface
_FONT = '"Source Sans", "Source Sans Pro", system-ui, sans-serif'
_COMMON_FONT = "Arial, sans-serif"


def plot(solution: Solution) -> "go.Figure":
    """The solution's main picture, as a Plotly figure."""
    return to_plotly(svm_figure(solution).in_notation(solution.scene.display.notation))


def to_plotly(figure: Figure, theme: Theme = "light") -> "go.Figure":
    """`standalone`, as an object of the plotly package."""
    import plotly.graph_objects as go

    return go.Figure(standalone(figure, theme)).update_layout(template="none")


def standalone(figure: Figure, theme: Theme = "light") -> Json:
    """The data and layout of a figure that stands alone, with Plotly's own legend, title and zoom."""
    nowhere = {axis: [None] for axis in ("xyz" if figure.z else "xy")}
    legend = [trace(key.mark, figure, theme) | nowhere | {"name": _text(key.label)} for key in figure.legend]
    data = [part | {"showlegend": False} for part in traces(figure, theme) if part.get("x") != [None]]
    page: Json = layout(figure, theme) | {
        "title": {"text": _text(figure.title), "x": 0.5},
        "paper_bgcolor": palette.GROUND[theme],
        "margin": {"l": 70, "r": 20, "t": 60 if figure.title else 20, "b": 60},
        "showlegend": True,
        "legend": {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yref": "container"}
        | {"itemclick": False, "itemdoubleclick": False},
    }
    page["font"] |= {"family": _COMMON_FONT}  # a picture is measured in the page, but drawn without its fonts
    if not figure.z:
        page["xaxis"] |= {"automargin": True}  # clear of a legend with several rows
    if figure.equal and not figure.z:
        page["xaxis"] |= {"constrain": "domain"}
        page["yaxis"] |= {"constrain": "domain", "scaleanchor": "x"}
    return {"data": data + legend, "layout": page}


def traces(figure: Figure, theme: Theme, scale: float = 1) -> list[Json]:
    """One trace for each mark. `scale` enlarges markers, lines and type."""
    return [trace(mark, figure, theme, scale) for mark in figure.marks]


def trace(mark: Mark, figure: Figure, theme: Theme, scale: float = 1) -> Json:
    """One mark."""
    if isinstance(mark, Cells | Surface):
        return _shaded(mark, theme)
    colour = palette.colour(mark.ink, theme)
    common: Json = {"type": "scatter3d" if figure.z else "scatter", "hoverinfo": "skip"}
    xy = mark.xy if isinstance(mark, Dots) or figure.x.log or figure.y.log else _rounded(mark.xy, figure)
    # Plotly drops an empty trace. One point that is nowhere keeps its place for the next frame.
    common |= {axis: values or [None] for axis, values in zip("xyz", xy.T.tolist(), strict=False)}
    if isinstance(mark, Line | Dots) and mark.is_veiled:
        common["opacity"] = _VEILED
    match mark:
        case Line():
            width = mark.width * scale * (2 if figure.z else 1)
            line = {"color": colour, "width": width, "dash": mark.dash}
            return common | {"mode": "lines", "line": line if figure.z else line | _AS_GIVEN}
        case Area():
            fill = {"fill": "toself", "fillcolor": _rgba(colour, mark.opacity)}
            return common | {"mode": "lines", "line": _AS_GIVEN | {"width": 0}} | fill
        case Sheet():
            fan = list(range(1, len(mark.xy) - 1))  # triangles that share the first corner
            faces = {"type": "mesh3d", "i": [0] * len(fan), "j": fan, "k": [j + 1 for j in fan]}
            unlit = {"ambient": 1, "diffuse": 0, "specular": 0}
            return common | faces | {"color": colour, "opacity": mark.opacity, "lighting": unlit}
        case Dots():
            return common | {
                "mode": "markers",
                "marker": _ball(mark, theme, scale) if figure.z else _marker(mark, theme, scale),
            }
        case Texts():
            return common | {
                "mode": "markers+text",  # an unseen marker keeps the text clear of the real one
                "marker": {"size": CLEARANCE * scale, "opacity": 0},
                # Plotly removes an empty label's element, and then loses any later label in its place.
                "text": [_text(label) or " " for label in mark.labels],
                "textposition": _POSITION[mark.anchor],
                "textfont": {"color": colour, "size": TYPE * scale * mark.size},
            }
        case Arrow():
            ends = mark.xy if len(mark.xy) else np.full((2, 2), np.nan)
            there_and_back = ends[[0, 1, 0] if mark.both_ends else [0, 1]]
            head = {
                "symbol": "arrow",
                "angleref": "previous",
                "color": colour,
                "opacity": 1,
                "line": {"width": 0},
            }
            return common | {
                "x": there_and_back[:, 0].tolist(),
                "y": there_and_back[:, 1].tolist(),
                "mode": "lines+markers",
                "line": {"color": colour, "width": mark.width * scale},
                "marker": head | {"size": [0] + [(8 + 3 * mark.width) * scale] * (len(there_and_back) - 1)},
            }


def layout(figure: Figure, theme: Theme, scale: float = 1, size: tuple[float, float] = (640, 480)) -> Json:
    """The axes and the type, for a plot of about this many pixels."""
    common = {
        "font": {"family": _FONT, "size": 14 * scale, "color": palette.colour("muted", theme)},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "showlegend": False,
    }
    if figure.z:
        solid = {"xaxis": figure.x, "yaxis": figure.y, "zaxis": figure.z}
        small = {"nticks": 5, "tickfont": {"size": 12}, "showspikes": False}
        # WebGL's text has no italics.
        axes = {
            name: _axis(replace(a, label=literal(plain(a.label))), theme, 1) | small
            for name, a in solid.items()
        }
        return common | {"scene": axes | _room(figure, size[0] / max(size[1], 1))}
    x, y = _axis(figure.x, theme, scale), _axis(figure.y, theme, scale)
    is_matrix = any(isinstance(mark, Cells) for mark in figure.marks)
    room = 18 if is_matrix else 40  # pixels for each number: a matrix's are short, and each row needs its own
    x["title"]["standoff"], y["title"]["standoff"] = 2, 5
    for fields, axis, pixels in ((x, figure.x, size[0]), (y, figure.y, size[1])):
        most = min(max((pixels / scale - 70) / room, 1.5), 11)
        fields |= {"ticklabelstandoff": 3, "tickangle": 0} | _ticks(axis, most)
    return common | {"xaxis": x, "yaxis": y}


def _axis(axis: Axis, theme: Theme, scale: float) -> Json:
    ends = [axis.low, axis.high]
    is_large = not axis.log and 1e3 <= max(map(abs, ends)) < 1e9
    font = {"size": TITLE_SIZE * scale, "color": palette.colour("ink", theme)}
    return {
        "type": "log" if axis.log else "linear",
        "range": [math.log10(end) for end in ends] if axis.log else ends,
        "title": {"text": _text(axis.label), "font": font},
        "gridcolor": palette.GRID[theme],
        "zeroline": False,
        "exponentformat": "SI" if is_large else "power",  # 80k fits the margin, where 0.8×10⁵ does not
    }


def _ticks(axis: Axis, most: float) -> Json:
    """Grid lines, with at most about `most` labels."""
    if axis.bare:
        return {"showticklabels": False, "showgrid": False}
    if axis.log and (decades := abs(math.log10(axis.high / axis.low))) > 1.5:
        return {"dtick": math.ceil(decades / most)}
    if axis.step and axis.numbered:
        first, last = axis.numbered
        step = round_step(max((last - first) / most, axis.step))
        return {"tickvals": [i for i in range(first, last + 1) if i % step == 0]}
    if axis.step:
        between = round_step(max(abs(axis.high - axis.low) / most, axis.step)) / axis.step
        return {
            "dtick": axis.step,
            "ticklabelstep": round(2 * between if math.isclose(between, 2.5) else between),
        }
    return {}


def _room(figure: Figure, aspect: float) -> Json:
    """The box of a 3-D plot, and a camera that is far enough back to see all of it."""
    back = max(1.15, 1.5 / aspect)
    return {
        "aspectmode": "manual",
        "aspectratio": dict(zip("xyz", figure.box_shape, strict=True)),
        "camera": {"eye": {axis: back * at for axis, at in zip("xyz", figure.eye or EYE, strict=True)}}
        | {"center": {"x": 0, "y": 0, "z": -0.1}},  # the axes' names hang below the box
        "uirevision": "keep the camera",
    }


def _rounded(xy: Array, figure: Figure) -> Array:
    """Digits far below a pixel only lengthen the JSON."""
    if len(xy) <= 20:
        return xy
    span = min(abs(axis.high - axis.low) for axis in (figure.x, figure.y, figure.z or figure.x))
    return xy.round(5 - math.floor(math.log10(span))) if 1e-100 < span < 1e100 else xy


def _marker(dots: Dots, theme: Theme, scale: float) -> Json:
    paint = palette.marker(dots, theme)
    # A square looks larger than a circle of the same width, and thick edges swamp small markers.
    size = dots.size * scale * (0.9 if dots.shape == "square" else 1)
    sizes = [round(each, 1) for each in size.tolist()] if isinstance(size, np.ndarray) else None
    largest = round(float(size), 1) if sizes is None else max(sizes, default=0)
    return {
        "symbol": _SYMBOL.get(dots.shape, dots.shape),
        "size": largest if sizes is None else sizes,
        "color": paint.fill or "rgba(0,0,0,0)",
        "opacity": 1,
        "line": {"color": paint.edge, "width": paint.edge_width * min(scale, largest / 13)},
    }


def _ball(dots: Dots, theme: Theme, scale: float) -> Json:
    """WebGL draws markers larger, has fewer shapes, and gives an outline only a hairline."""
    paint, symbol = palette.marker(dots, theme), _SYMBOL_3D.get(dots.shape, dots.shape)
    marker = _marker(dots, theme, 0.4 * scale) | {"symbol": symbol}
    if paint.fill is None and symbol != "x":
        ink = palette.colour("ink", theme) if dots.ink == "zero" else paint.edge
        return marker | {"symbol": f"{symbol}-open", "color": ink, "line": {"color": ink, "width": 1}}
    return marker


def _shaded(mark: Cells | Surface, theme: Theme) -> Json:
    reach = float(abs(mark.z).max(initial=0)) or 1.0
    scale = list(zip((0, 0.5, 1), palette.shades(theme), strict=True))
    common = {"z": mark.z.tolist(), "colorscale": scale, "showscale": False, "hoverinfo": "skip"}
    if isinstance(mark, Cells):
        return common | {"type": "heatmap", "x0": 1, "y0": 1, "zmin": -reach, "zmax": reach}
    grid = {"x": mark.x.tolist(), "y": mark.y.tolist(), "opacity": mark.opacity}
    return common | grid | {"type": "surface", "cmin": -reach, "cmax": reach}


def _rgba(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


@lru_cache(maxsize=4096)
def _text(label: str) -> str:
    """Plotly reads tags in its text, and in a notebook it reads $…$ too. A variable is set in italics."""
    parts = (
        (is_maths, html.escape(part, quote=False).replace("$", "&#36;")) for is_maths, part in segments(label)
    )
    return "".join(_VARIABLE.sub(_ITALIC, part) if is_maths else part for is_maths, part in parts)
