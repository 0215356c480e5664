"""A page as a tikzpicture that an author can edit: named styles, and each plot in its data's own units."""

import math
import textwrap
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from svmviz.figure import palette
from svmviz.figure.marks import Area, Arrow, Dots, Ink, Line
from svmviz.figure.palette import Theme
from svmviz.figure.paper.page import (
    BACKING,
    CORNERS,
    DASHES,
    Frame,
    Grid,
    Item,
    Label,
    Page,
    Tiles,
    extremes,
    paint,
    radii,
    strokes,
)
from svmviz.figure.paper.tex import latex
from svmviz.figure.solid import Facets
from svmviz.model.kernels import Array
from svmviz.model.scene import Box

MAX_CELLS = 64  # a side; TeX runs out of memory on many more
_TYPE = r"inner sep=0pt, font={\normalfont\fontsize{10}{12}\selectfont\thickmuskip=3.5mu\medmuskip=3mu}"
_SHORTEST, _LONGEST = 0.5, 2000  # points in a unit: TeX has five decimals, and stops at 16,384
_ANCHORS = {0: "base west", 0.5: "base", 1: "base east"}


def draw(page: Page, theme: Theme) -> str:
    """The picture, to \\input."""
    pen = _Pen(theme, page.pixel)
    body = [rf"\useasboundingbox {pen.rectangle(page.box)};"]
    for frame, layers in groupby(page.layers, lambda layer: layer.frame):
        pen.units, lines = _Units(frame), list[str]()
        for layer in layers:
            pen.layer = layer.name
            commands = [command for item in layer.items for command in pen.commands(item)]
            if frame and layer.clipped:
                commands = _scope("", [rf"\clip {pen.rectangle(frame.box)};", *commands])
            lines += [f"% {layer.name}", *commands]
        body += ["", *([pen.units.comment, *_scope(pen.units.options, lines)] if frame else lines)]
    colours = [rf"\definecolor{{{name}}}{{HTML}}{{{code[1:]}}}" for name, code in pen.colours.items()]
    styles = [f"  {name}/.style={{{options}}}," for options, name in pen.styles.items()]
    lines = [*colours, r"\tikzset{", *styles, "}", *body]
    return "\n".join(
        [
            r"% Needs \usepackage{tikz} and nothing else. Made by svmviz.",
            r"\begin{tikzpicture}[x=1pt, y=1pt, line join=round]",
            *_indented(lines),
            "\\end{tikzpicture}%\n",
        ]
    )


class _Units:
    """The data's own units where TeX's arithmetic can hold them, and otherwise points."""

    def __init__(self, frame: Frame | None) -> None:
        self.origin, self.unit, self.comment = np.zeros(2), np.ones(2), ""
        if frame is None:
            return
        self.origin = np.array(frame.box[::2])
        self.comment = "% A plot, in points from its lower left corner: TeX cannot hold the data's units."
        if not (frame.x.log or frame.y.log):
            spans = np.array([frame.x.high - frame.x.low, frame.y.high - frame.y.low])
            unit = (np.array(frame.box[1::2]) - self.origin) / spans
            origin = self.origin - unit * [frame.x.low, frame.y.low]
            if (abs(origin) < _LONGEST).all() and ((abs(unit) > _SHORTEST) & (abs(unit) < _LONGEST)).all():
                self.origin, self.unit, self.comment = origin, unit, "% A plot, in the data's units."

    @property
    def options(self) -> str:
        (x, y), (dx, dy) = self.origin, self.unit
        return f"[shift={{({_short(x)}pt,{_short(y)}pt)}}, x={_short(dx, 5)}pt, y={_short(dy, 5)}pt]"

    def pairs(self, xy: Array) -> list[str]:
        """To within a twentieth of a point."""
        digits = [1 + max(0, math.ceil(math.log10(abs(unit)))) for unit in self.unit]
        places = ((np.reshape(xy, (-1, 2)) - self.origin) / self.unit).tolist()
        return [f"({_short(x, digits[0])},{_short(y, digits[1])})" for x, y in places]


class _Pen:
    """Writes commands, and gathers the colours and styles that they use."""

    def __init__(self, theme: Theme, pixel: float) -> None:
        self.theme, self.pixel, self.units = theme, pixel, _Units(None)
        self.layer = ""
        self.colours: dict[str, str] = {}
        self.styles: dict[str, str] = {}  # the name of each list of options

    def commands(self, item: Item) -> Iterator[str]:
        match item:
            case Grid():
                colour = self.colour("grid", palette.GRID[self.theme])
                yield from self.lines(self.style("grid line", f"draw={colour}, line width=0.35pt"), item.xy)
            case Line():
                yield from self.lines(self.line_style(item), item.xy)
            case Arrow():
                style = self.line_style(Line(item.xy, item.ink, item.width), "arrow")
                yield from self.lines(f"{style}, {'latex-latex' if item.both_ends else '-latex'}", item.xy)
            case Area():
                style = self.style(f"{item.ink} area", f"fill={self.ink(item.ink)}, opacity={item.opacity:g}")
                rings = (" -- ".join([*self.units.pairs(ring), "cycle"]) for ring in strokes(item.xy))
                yield from _wrapped(rf"\fill[{style}] {' '.join(rings)};")
            case Dots():
                yield from self.dots(item)
            case Label():
                yield self.label(item)
            case Tiles():
                yield from self.tiles(item)
            case Facets():
                yield from self.facets(item)

    def colour(self, name: str, code: str) -> str:
        self.colours[f"svm{name}"] = code
        return f"svm{name}"

    def ink(self, ink: Ink) -> str:
        return self.colour(ink, palette.colour(ink, self.theme))

    def style(self, name: str, options: str) -> str:
        """The name of the style with these options. A second style that asks for a name gets a number."""
        if options not in self.styles:
            namesakes = sum(known.rstrip(" 0123456789") == name for known in self.styles.values())
            self.styles[options] = f"{name} {namesakes + 1}" if namesakes else name
        return self.styles[options]

    def line_style(self, line: Line, kind: str = "line") -> str:
        width = line.width * self.pixel
        options = f"color={self.ink(line.ink)}, line width={_short(width)}pt"
        if dashes := DASHES[line.dash]:
            options += ", dash pattern=on {}pt off {}pt".format(*(_short(width * dash) for dash in dashes))
        owner = self.layer if self.layer in ("axes", "labels") else line.ink
        return self.style(f"{owner} {kind if line.dash == 'solid' else line.dash}", options)

    def lines(self, style: str, xy: Array) -> Iterator[str]:
        if paths := [" -- ".join(self.units.pairs(line)) for line in strokes(xy)]:
            yield from _wrapped(rf"\draw[{style}] {'  '.join(paths)};")

    def dots(self, dots: Dots) -> Iterator[str]:
        fill, edge, width = paint(dots, self.theme, self.pixel)
        own = palette.colour(dots.ink, self.theme)
        options = (
            f"draw={self.ink(dots.ink if edge == own else 'ink')}, line width={width:g}pt, line join=miter"
        )
        if fill:
            options += f", fill={self.ink(dots.ink)}"
        style = self.style(f"{dots.ink} {'key' if self.layer == 'legend' else 'point'}", options)
        outline = "circle[radius=#1]"
        if dots.shape != "circle":
            corners = (f"+({_short(x)}*#1,{_short(y)}*#1)" for x, y in CORNERS[dots.shape])
            outline = " -- ".join([*corners, "cycle"])
        shape = self.style(f"{dots.shape} mark", f"insert path={{{outline}}}")
        for at, radius in zip(self.units.pairs(dots.xy), radii(dots, self.pixel), strict=True):
            yield rf"\path[{style}] {at} [{shape}={radius:g}pt];"

    def label(self, label: Label) -> str:
        # Computer Modern is wider in its small sizes, so scale the size that the layout measured.
        look = f"{self.style('type', _TYPE)}, text={self.ink(label.ink)}, scale={_short(label.size / 10, 3)}"
        style = self.style(f"{self.layer} text", look)
        if label.backed:
            style += ", " + self.style("backed", f"fill=white, fill opacity={BACKING}, text opacity=1")
        options = f"{style}, anchor={_ANCHORS[label.align]}"
        if not label.upright:
            options += ", rotate=90"
        (at,) = self.units.pairs(np.array([label.x, label.y]))
        return rf"\node[{options}] at {at} {{{latex(label.text)}}};"

    def tiles(self, tiles: Tiles) -> Iterator[str]:
        style = self.style("matrix cell", "line width=0.2pt")
        for shade in np.unique(tiles.shades):
            boxes = " ".join(map(self.rectangle, tiles.boxes[tiles.shades == shade]))
            yield from _wrapped(rf"\filldraw[{style}, color={self.shade(shade)}] {boxes};")

    def facets(self, facets: Facets) -> Iterator[str]:
        style = self.style("facet", f"opacity={facets.opacity:g}")
        for corners, shade, light in zip(facets.xy, facets.shades, facets.lights, strict=True):
            outline = " -- ".join(self.units.pairs(corners))
            yield rf"\fill[{style}, color={self.shade(shade)}!{100 * light:.0f}!black] {outline};"

    def shade(self, shade: float) -> str:
        low, nil, high = map(self.colour, ("low", "nil", "high"), palette.shades(self.theme))
        return f"{high if shade > 0 else low}!{100 * abs(shade):.0f}!{nil}"

    def rectangle(self, box: Box | Array) -> str:
        return " rectangle ".join(self.units.pairs(extremes(box)))


def _scope(options: str, lines: list[str]) -> list[str]:
    return [rf"\begin{{scope}}{options}", *_indented(lines), r"\end{scope}"]


def _indented(lines: list[str]) -> list[str]:
    return [line and f"  {line}" for line in lines]


def _wrapped(command: str) -> list[str]:
    return textwrap.wrap(command, 100, subsequent_indent="  ", break_on_hyphens=False)


def _short(x: float, digits: int = 2) -> str:
    return f"{round(x, digits) + 0.0:.{digits}f}".rstrip("0").rstrip(".")
