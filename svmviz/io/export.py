"""Figures and solutions as files for lecture notes. The same input always gives the same bytes."""

import html
import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from svmviz.figure.backdrop import flattened
from svmviz.figure.marks import Figure
from svmviz.figure.palette import Theme
from svmviz.figure.paper.page import SIZES, Label, Page, Size, SizeName, true_aspect
from svmviz.figure.paper.tex import printable, unprintable_in_pdflatex
from svmviz.figure.plotly import standalone
from svmviz.figure.spreading import spread
from svmviz.figure.view import DEFAULT_ASPECT
from svmviz.io.kkt_csv import table_csv
from svmviz.io.pictures import description, shows_all
from svmviz.io.worked import worked
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene
from svmviz.model.text import plain, plural

__all__ = [
    "ANIMATION_FORMATS",
    "FIGURE_FORMATS",
    "MEDIA_TYPES",
    "Style",
    "animate",
    "render",
    "table_csv",
    "worked",
]

Warn = Callable[[str], None]

ANIMATION_FORMATS = ("gif", "pdf")
CARRYING_FORMATS = ("svg", "png")  # can hold their scene
FIGURE_FORMATS = ("svg", "pdf", "png", "tikz", "html")
MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
    "png": "image/png",
    "gif": "image/gif",
    "tikz": "text/x-tex",
    "html": "text/html",
    "tex": "text/x-tex",
    "md": "text/markdown",
    "csv": "text/csv",
    "json": "application/json",
}
_PLOTLY_WIDTHS = {"column": 530, "page": 770, "slide": 1010}  # pixels, within the axes
_LEGEND_PIXELS = 130  # below a Plotly figure's axes
_WINDOW_HEIGHT = 520  # pixels within the axes; with its title and legend, so high a figure fits a projector
_NARROWEST = 380  # pixels; a legend needs so many
_HTML = """<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"><title>{title}</title></head>
<body style="background: white">
<main style="display: flex; flex-wrap: wrap; justify-content: center">
{plots}
</main>
</body>
</html>
"""


class Style(msgspec.Struct, frozen=True):
    """How a figure is exported.

    size: "column", "page" or "slide".
    grey: whether it does without colour.
    with_scene: whether an SVG or PNG carries its scene even where it does not show all of it.
    aspect: the width/height of a plot whose scales are not equal. None fills the size's room.

    >>> Style("column", grey=True)
    """

    size: SizeName = "page"
    grey: bool = False
    with_scene: bool = False
    aspect: float | None = None

    @property
    def theme(self) -> Theme:
        return "grey" if self.grey else "light"

    @property
    def room(self) -> Size:
        return SIZES[self.size]._replace(aspect=self.aspect)


def render(
    figures: Sequence[Figure],
    format: str,
    style: Style = Style(),  # noqa: B008
    scene: Scene | None = None,
    warn: Warn = warnings.warn,
) -> bytes:
    """The bytes of a file that holds one figure, or several side by side.

    format: "svg", "pdf", "png", "tikz" or "html".
    scene: for an SVG or PNG to carry, if the figures show all of it or the style asks for that.
    warn: is told, in a sentence, of anything that the file has to leave out.

    >>> Path("svm.pdf").write_bytes(render([svm_figure(solution)], "pdf", Style("column")))
    """
    figures = _printed(figures, format, FIGURE_FORMATS)
    if format == "html":
        return _html(figures, style).encode()

    from svmviz.figure.paper import layout, matplotlib, tikz  # matplotlib is slow to import, or absent

    metadata = {"Title": _title(figures)}
    may_carry = scene and (style.with_scene or all(shows_all(figure, scene) for figure in figures))
    if scene and may_carry and format in CARRYING_FORMATS:
        metadata |= description(scene)
    room = style.room._replace(max_cells=tikz.MAX_CELLS) if format == "tikz" else style.room
    with matplotlib.own_settings():
        page = layout.layout(figures, room)
        if format == "tikz":
            data = tikz.draw(page, style.theme).encode()
        else:
            data = matplotlib.draw([page], format, style.theme, metadata)
    _report([page], format, warn)
    return data


def animate(
    figures: Sequence[Figure],
    format: str,
    style: Style = Style(),  # noqa: B008
    warn: Warn = warnings.warn,
) -> bytes:
    """The bytes of an animation with a frame for each figure.

    format: "gif", or "pdf" for a page a frame.
    warn: as for `render`.

    >>> frames = [svm_figure(svmviz.solve(scene.with_model(C=C))) for C in (0.1, 1, 10)]
    >>> Path("svm.gif").write_bytes(animate(frames, "gif", Style("slide")))
    """
    figures = _printed(figures, format, ANIMATION_FORMATS)

    from svmviz.figure.paper import layout, matplotlib

    with matplotlib.own_settings():
        pages = layout.animation(figures, style.room)
        data = matplotlib.draw(pages, format, style.theme, {"Title": _title([figures[0], figures[-1]])})
    _report(pages, format, warn)
    return data


def for_plotly(figure: Figure, format: str, style: Style) -> dict[str, Any]:
    """What a browser needs to draw the figure as an SVG or PNG, where there is no matplotlib."""
    aspect = style.aspect or DEFAULT_ASPECT
    room = _PLOTLY_WIDTHS[style.size] * min(aspect, 1)
    plot = flattened(
        figure.printed(), (room, room / aspect), style.theme, lambda flat: _plotly(flat, style, style.size)
    )
    size = {side: plot["layout"][side] for side in ("width", "height")}
    return plot | size | {"format": format, "scale": 3 if format == "png" else 1}


def _printed(figures: Sequence[Figure], format: str, formats: Sequence[str]) -> list[Figure]:
    """The figures as a file shows them, if there is such a file to make."""
    if format not in formats:
        raise InputError(f"The format must be one of {', '.join(formats)}.")
    if not figures:
        raise InputError("There is no figure to export.")
    return [figure.printed() for figure in figures]


def _report(pages: Sequence[Page], format: str, warn: Warn) -> None:
    """Say what the pages lack, so that nobody has to open the file to find out."""
    layers = [layer for page in pages for layer in page.layers]
    if left_out := list(dict.fromkeys(plain(label) for layer in layers for label in layer.left_out)):
        names = "; ".join(left_out if len(left_out) <= 8 else [*left_out[:8], "…"])
        advice = "Choose a larger size or a closer view."
        warn(f"The figure has no room for {plural(len(left_out), 'label')} ({names}). {advice}")
    words = "".join(item.text for layer in layers for item in layer.items if isinstance(item, Label))
    if format == "tikz" and (lost := unprintable_in_pdflatex(words)):
        warn(f"pdfLaTeX will print ? for {' '.join(sorted(lost)[:20])}. Use XeLaTeX or LuaLaTeX, or the PDF.")


def _html(figures: Sequence[Figure], style: Style) -> str:
    from plotly.io import to_html

    size, options = (
        style.size if len(figures) == 1 else "column",
        {"config": {"displaylogo": False}, "validate": False},
    )
    plots = (
        to_html(
            _plotly(figure, style, size, _WINDOW_HEIGHT),
            include_plotlyjs=i == 1,
            full_html=False,
            div_id=f"plot-{i}",
            **options,
        )
        for i, figure in enumerate(figures, 1)
    )
    return _HTML.format(title=html.escape(_title(figures)), plots="\n".join(plots))


def _plotly(figure: Figure, style: Style, size: SizeName, most_height: float = math.inf) -> dict[str, Any]:
    """The figure as Plotly's JSON. A tall one is made narrower, to fit a window."""
    aspect = true_aspect(figure) or style.aspect or DEFAULT_ASPECT
    width = _PLOTLY_WIDTHS[size] * min(max(aspect, 0.5), 1)
    width = min(width, max(most_height * aspect, _NARROWEST))
    height = min(width / aspect, 2 * width)
    figure = replace(figure, title=figure.title.replace("\n", " · "))
    plot = standalone(figure if figure.z else spread(figure, (height * aspect, height)), style.theme)
    margin = plot["layout"]["margin"]
    margin["b"] = _LEGEND_PIXELS
    plot["layout"] |= {
        "width": round(width + margin["l"] + margin["r"]),
        "height": round(height + margin["t"] + margin["b"]),
    }
    return plot


def _title(figures: Sequence[Figure]) -> str:
    return "; ".join(printable(plain(figure.title)) for figure in figures if figure.title) or "svmviz figure"
