"""A page that is ready to ink. Positions are in points, with y upwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from svmviz.figure import palette
from svmviz.figure.marks import Area, Arrow, Axis, Dash, Dots, Figure, Ink, Line, Shape
from svmviz.figure.palette import Paint, Theme
from svmviz.figure.solid import Facets
from svmviz.figure.ticks import share
from svmviz.model.kernels import Array
from svmviz.model.scene import Box

SizeName = Literal["column", "page", "slide"]
INCH = 72
CM = INCH / 2.54
BACKING = 0.8  # the opacity of the white behind a label
SMALL = 0.9  # numbers, labels and legends, as a share of the size of the captions
TICK = 2.5  # points


class Size(NamedTuple):
    """The room that a figure may take, in points."""

    width: float
    height: float  # of one row of plots, without its labels
    type: float
    across: int  # plots in a row
    weight: float = 1  # of lines and markers
    grows: bool = True  # whether more rows make it taller; a slide's rows share its height
    aspect: float | None = None  # width/height of a plot whose scales are not equal; None fills the room
    max_cells: int = 250  # a side of a matrix; a larger one is thinned


SIZES: dict[SizeName, Size] = {
    "column": Size(8 * CM, 7 * CM, 8, 2, 1.1),
    "page": Size(15 * CM, 9 * CM, 10, 3),
    "slide": Size(14 * CM, 5.2 * CM, 10, 3, 1.25, grows=False),
}

DASHES: dict[Dash, tuple[float, ...]] = {"solid": (), "dash": (4.5, 3), "dot": (1, 1.8)}  # in line widths

_ARM = [(1.15, 0.75), (0.75, 1.15), (0, 0.4)]
_CROSS = np.concatenate([_ARM @ np.linalg.matrix_power([[0, 1], [-1, 0]], k) for k in range(4)])
# The corners of markers of radius 1. A square looks larger than a circle of the same width.
CORNERS: dict[Shape, Array] = {
    "square": 0.9 * np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]),
    "diamond": 1.25 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]),
    "triangle": 1.25 * np.array([(0, 1), (-0.866, -0.5), (0.866, -0.5)]),
    "cross": _CROSS,
}


@dataclass(frozen=True)
class Label:
    """One line of type. `align` of its width lies before (x, y), which is on its baseline."""

    text: str
    x: float
    y: float
    size: float
    align: float = 0.5
    ink: Ink = "ink"
    upright: bool = True  # or else it reads upwards
    backed: bool = False  # by white, which fades the lines that run under it


@dataclass(frozen=True)
class Grid:
    """Faint lines, parted by rows of NaN."""

    xy: Array


@dataclass(frozen=True)
class Tiles:
    """Rectangles (k × 4, as boxes), each with a shade from −1 to 1."""

    boxes: Array
    shades: Array


Item = Line | Area | Dots | Arrow | Label | Grid | Tiles | Facets


@dataclass(frozen=True)
class Frame:
    """Two axes and the box that they fill."""

    x: Axis
    y: Axis
    box: Box

    def place(self, xy: Array) -> Array:
        """Where these data lie on the page."""
        x, y = np.reshape(xy, (-1, 2)).T
        left, right, bottom, top = self.box
        across, up = left + (right - left) * share(self.x, x), bottom + (top - bottom) * share(self.y, y)
        return np.column_stack([across, up])

    def holds(self, xy: Array) -> Array:
        """Whether each position on the page is in the box."""
        return ((xy > np.array(self.box[::2]) - 0.01) & (xy < np.array(self.box[1::2]) + 0.01)).all(axis=1)


@dataclass(frozen=True)
class Layer:
    """Items that belong together. Their widths and sizes are still in the marks' pixels."""

    name: str
    items: Sequence[Item]
    frame: Frame | None = None
    clipped: bool = False
    left_out: Sequence[str] = ()  # labels that found no room


@dataclass(frozen=True)
class Page:
    """Layers from the bottom up, within a box."""

    layers: Sequence[Layer]
    box: Box
    pixel: float  # points for each of the marks' pixels

    @property
    def size(self) -> tuple[float, float]:
        """Its width and its height."""
        left, right, bottom, top = self.box
        return right - left, top - bottom


def true_aspect(figure: Figure) -> float | None:
    """The width/height that a flat figure at equal scales must have. Other figures may have any."""
    if figure.z or not figure.equal:
        return None
    return abs((figure.x.high - figure.x.low) / (figure.y.high - figure.y.low))


def extremes(box: Box | Array) -> Array:
    """The box's lower left corner, and its upper right."""
    return np.reshape(box, (2, 2)).T


def strokes(xy: Array) -> list[Array]:
    """The polylines between the rows of NaN."""
    parts = np.split(xy, np.flatnonzero(np.isnan(xy).any(axis=1)))
    return [part for part in (parts[0], *(part[1:] for part in parts[1:])) if len(part) > 1]


def radii(dots: Dots, pixel: float) -> Array:
    """Each marker's radius, in points."""
    return np.broadcast_to(np.asarray(dots.size) * pixel / 2, len(dots.xy)).round(2)


def overhang(dots: Dots, pixel: float) -> Array:
    """How far each marker's ink may reach from its centre: to a sharp corner, and its edge's mitre."""
    return 1.25 * radii(dots, pixel) + 1.6 * pixel


def hairline(xy: Array, pixel: float) -> Line:
    """The line of an axis, which is as thin at every size."""
    return Line(xy, width=round(0.45 / pixel, 2))


def paint(dots: Dots, theme: Theme, pixel: float) -> Paint:
    """The markers' paint, with the edge in points. Thick edges would swamp small markers."""
    fill, edge, width = palette.marker(dots, theme)
    return Paint(fill, edge, round(0.8 * width * pixel * min(1, np.max(dots.size, initial=0) / 13), 2))
