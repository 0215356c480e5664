"""Figures set on a page: alone, or side by side in rows. The page's top is at y = 0."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from svmviz.figure.marks import Figure, Key
from svmviz.figure.paper import flat, solid
from svmviz.figure.paper.captions import caption, legend
from svmviz.figure.paper.page import Frame, Label, Layer, Page, Size
from svmviz.figure.paper.type import ASCENT, DESCENT, width
from svmviz.model.kernels import Array
from svmviz.model.scene import Box

MARGIN = 2.0  # points around the page


def layout(figures: Sequence[Figure], size: Size, max_cells: int = 250) -> Page:
    """The page. A first line that all titles share heads it, and a legend that all share ends it."""
    rows = math.ceil(len(figures) / size.across)
    across = math.ceil(len(figures) / rows)
    if len(figures) > 1:
        size = size._replace(type=0.9 * size.type, height=size.height / (1 if size.grows else rows))
    heading, figures = _without_heading(figures)
    one_legend = len({_identity(figure.legend) for figure in figures}) == 1
    cells = _fitted(figures, size, across)
    layers, y = list[Layer](), 0.0
    for first in range(0, len(figures), across):
        layers += cells.row(figures[first : first + across], y, not one_legend, max_cells)
        y = extent(layers)[2] - size.type
    frames = [layer.frame.box for layer in layers if layer.frame] or [extent(layers)]
    middle = (min(box[0] for box in frames) + max(box[1] for box in frames)) / 2
    room = size.width - 2 * MARGIN
    if one_legend:
        keys = legend(figures[0].legend, 0, y + 0.4 * size.type, room, flat.SMALL * size.type, cells.pixel)
        x = _centre([Layer("", keys[0])], middle, extent(layers), room)
        keys = legend(figures[0].legend, x, y + 0.4 * size.type, room, flat.SMALL * size.type, cells.pixel)
        layers.append(Layer("legend", keys[0]))
    left, right, _, top = extent(layers)
    height = caption(heading, 0, 0, right - left, 1.2 * size.type)[1] + 0.4 * size.type
    layers.append(
        Layer("heading", caption(heading, (left + right) / 2, top + height, right - left, 1.2 * size.type)[0])
    )
    left, right, bottom, top = extent(layers)
    box = left - MARGIN, right + MARGIN, bottom - MARGIN, top + MARGIN
    return Page([layer for layer in layers if layer.items], box, cells.pixel)


def extent(layers: Sequence[Layer]) -> Box:
    """The box around everything in the layers."""
    corners: list[Array] = [np.reshape(layer.frame.box, (2, 2)).T for layer in layers if layer.frame]
    for item in (item for layer in layers if not layer.clipped for item in layer.items):
        if isinstance(item, Label):
            corners.append(np.reshape(label_box(item), (2, 2)).T)
        elif hasattr(item, "xy"):
            corners.append(item.xy.reshape(-1, 2))
    xy = np.vstack(corners or [np.zeros(2)])
    (left, bottom), (right, top) = np.nanmin(xy, axis=0).tolist(), np.nanmax(xy, axis=0).tolist()
    return left, right, bottom, top


def label_box(label: Label) -> Box:
    """The box around a line of type."""
    length, up, down = width(label.text, label.size), ASCENT * label.size, DESCENT * label.size
    before, after = label.align * length, (1 - label.align) * length
    if label.upright:
        return label.x - before, label.x + after, label.y - down, label.y + up
    return label.x - up, label.x + down, label.y - before, label.y + after


@dataclass(frozen=True)
class _Cells:
    """The equal places of the plots in a row, and the room that their numbers and names need beside them."""

    size: Size
    across: int
    one_y: bool  # only the first of a row shows the y axis
    before: float = 0
    after: float = 0

    @property
    def gap(self) -> float:
        return self.after + (0.9 * self.size.type if self.one_y else self.before + self.size.type)

    @property
    def width(self) -> float:
        free = self.size.width - 2 * MARGIN - self.before - self.after - (self.across - 1) * self.gap
        return max(free / self.across, 2 * self.size.type)

    @property
    def pixel(self) -> float:
        """Marks shrink more slowly than their plot, so that a small one stays legible."""
        wide = min(self.width, 1.5 * self.size.height)
        return round(0.48 * self.size.weight * (wide / 380) ** 0.6, 3)

    def box(self, figure: Figure, column: int, top: float) -> Box:
        wide, aspect = self.width, 1.5 if self.across == 1 else 1.2
        if figure.equal and not figure.z:
            aspect = abs((figure.x.high - figure.x.low) / (figure.y.high - figure.y.low))
            wide = min(wide, self.size.height * aspect)
        left = column * (self.width + self.gap) + (self.width - wide) / 2
        return left, left + wide, top - min(wide / aspect, self.size.height), top

    def axes(self, figure: Figure, box: Box, named_y: bool) -> list[Layer]:
        if figure.z:
            cube = solid.Cube(figure.x, figure.y, figure.z, figure.equal, box)
            return [solid.axes(cube, self.size.type, self.pixel)]
        return list(
            flat.axes(Frame(figure.x, figure.y, box), self.size.type, self.pixel, self.width, named_y)
        )

    def row(self, figures: Sequence[Figure], top: float, legends: bool, max_cells: int) -> Iterator[Layer]:
        size, title_size = self.size.type, 1.1 * self.size.type
        top -= max(caption(figure.title, 0, 0, self.width, title_size)[1] for figure in figures)
        for column, figure in enumerate(figures):
            box = self.box(figure, column, top - 0.3 * size)
            middle, (back, *front) = (
                (box[0] + box[1]) / 2,
                self.axes(figure, box, not (column and self.one_y)),
            )
            height = caption(figure.title, 0, 0, self.width, title_size)[1]
            yield Layer("title", caption(figure.title, middle, top + height, self.width, title_size)[0])
            if figure.z:
                cube = solid.Cube(figure.x, figure.y, figure.z, figure.equal, box)
                yield from (back, solid.contents(figure, cube))
            else:
                marks, labels = flat.contents(
                    figure, Frame(figure.x, figure.y, box), size, self.pixel, max_cells
                )
                yield from (back, *marks, *front, labels)
            if legends:
                below = extent([back, *front])[2] - 0.6 * size
                keys = legend(figure.legend, middle, below, self.width, flat.SMALL * size, self.pixel)
                yield Layer("legend", keys[0])


def _fitted(figures: Sequence[Figure], size: Size, across: int) -> _Cells:
    """The numbers and names depend on a plot's size, and its size on them, so let the margins grow to fit."""
    first = figures[0]
    cells = _Cells(
        size, across, all(not f.z and (f.x, f.y, f.equal) == (first.x, first.y, first.equal) for f in figures)
    )
    for _ in range(6):
        extents = np.array([extent(cells.axes(f, cells.box(f, 0, 0), True)) for f in figures])
        before, after = -extents[:, 0].min(), extents[:, 1].max() - cells.width
        if before <= cells.before + 0.01 and after <= cells.after + 0.01:
            break
        cells = replace(cells, before=max(before, cells.before), after=max(after, cells.after))
    return cells


def _centre(layers: Sequence[Layer], wish: float, others: Box, room: float) -> float:
    """The x nearest to `wish` at which to centre the layers, so that the page grows no wider than `room`."""
    half = extent(layers)[1]
    return float(np.clip(wish, others[1] - room + half, others[0] + room - half))


def _without_heading(figures: Sequence[Figure]) -> tuple[str, Sequence[Figure]]:
    parts = [figure.title.rpartition("\n") for figure in figures]
    if len(figures) == 1 or len({heading for heading, _, _ in parts}) > 1:
        return "", figures
    return parts[0][0], [replace(figure, title=part[2]) for figure, part in zip(figures, parts, strict=True)]


def _identity(keys: Sequence[Key]) -> str:
    return repr([(key.label, replace(key.mark, xy=np.zeros(0))) for key in keys])
