"""Figures and solutions as files for lecture notes. The same input always gives the same bytes."""

import html
import io
from collections.abc import Sequence
from dataclasses import replace

import msgspec
from defusedcsv import csv

from svmviz.figure.marks import Figure
from svmviz.figure.palette import Theme
from svmviz.figure.paper.page import SIZES, SizeName
from svmviz.figure.paper.tex import printable
from svmviz.figure.plotly import to_plotly
from svmviz.io.pictures import description
from svmviz.io.worked import worked
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene
from svmviz.model.text import plain
from svmviz.solver import Solution, floats

__all__ = ["FIGURE_FORMATS", "MEDIA_TYPES", "Style", "render", "table_csv", "worked"]

FIGURE_FORMATS = ("svg", "pdf", "png", "tikz", "html")
MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
    "png": "image/png",
    "tikz": "text/x-tex",
    "html": "text/html",
    "tex": "text/x-tex",
    "md": "text/markdown",
    "csv": "text/csv",
    "json": "application/json",
}
_HTML_WIDTHS = {"column": 620, "page": 860, "slide": 1100}  # pixels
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
    """How large a figure is, and whether it does without colour."""

    size: SizeName = "page"
    grey: bool = False


def render(
    figures: Sequence[Figure],
    format: str,
    style: Style = Style(),  # noqa: B008
    scene: Scene | None = None,
) -> bytes:
    """One figure, or several as a panel. Given the scene, an SVG or a PNG carries it."""
    if format not in FIGURE_FORMATS:
        raise InputError(f"A figure's format must be one of {', '.join(FIGURE_FORMATS)}.")
    if not figures:
        raise InputError("There is no figure to export.")
    if format not in ("png", "html") and any(figure.z for figure in figures):
        raise InputError("A 3-D figure can be exported only as PNG or HTML.")
    theme: Theme = "grey" if style.grey else "light"
    if format == "html":
        return _html(figures, theme, style.size).encode()

    from svmviz.figure.paper import (
        layout,
        matplotlib,
        tikz,  # matplotlib is slow to import
    )

    with matplotlib.own_settings():
        if format == "tikz":
            return tikz.draw(layout.layout(figures, SIZES[style.size], tikz.MAX_CELLS), theme).encode()
        metadata = {"Title": _title(figures)} | (description(scene) if scene and format != "pdf" else {})
        return matplotlib.draw(layout.layout(figures, SIZES[style.size]), format, theme, metadata)


def table_csv(solution: Solution) -> bytes:
    """The KKT table at full precision. Cells that the problem leaves without a value are empty."""
    scene, result, file = solution.scene, solution.to_dict(), io.StringIO()
    axes, classes = (
        [printable(name).strip() for name in names]  # a spreadsheet would skip blanks before a formula
        for names in (scene.display.axes or ("x1", "x2"), scene.display.classes or ("positive", "negative"))
    )
    columns = {name: result[name] for name in ("alpha", "slack", "cases", "alpha_varies", "on_margin")}
    margins = solution.optimum and floats(solution.optimum.margins).tolist()
    alpha, *others = (column or [None] * scene.n for column in columns.values())
    writer = csv.writer(file)
    writer.writerow(["i", *axes, "y", "class", "alpha", "y_f", "slack", "case", "alpha_varies", "on_margin"])
    for i, (point, y) in enumerate(zip(scene.points, scene.labels, strict=True)):
        answers = [alpha[i], margins[i] if margins else None, *(column[i] for column in others)]
        writer.writerow([i + 1, *point, y, classes[y < 0], *answers])
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses another encoding


def _html(figures: Sequence[Figure], theme: Theme, size: SizeName) -> str:
    width, plots = _HTML_WIDTHS[size if len(figures) == 1 else "column"], []
    for i, figure in enumerate(figures):
        plot = to_plotly(replace(figure, title=figure.title.replace("\n", " · ")), theme)
        plot.update_layout(width=width, height=int(0.7 * width) + 150, margin={"b": 130})
        plot.update_traces(
            textposition="auto", selector={"textposition": "top center"}
        )  # clear of each other
        options = {"include_plotlyjs": i == 0, "full_html": False, "div_id": f"plot-{i + 1}"}
        plots.append(plot.to_html(config={"displaylogo": False}, **options))
    return _HTML.format(title=html.escape(_title(figures)), plots="\n".join(plots))


def _title(figures: Sequence[Figure]) -> str:
    return "; ".join(printable(plain(figure.title)) for figure in figures if figure.title) or "svmviz figure"
