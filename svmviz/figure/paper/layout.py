"""Figures set on a page: alone, side by side, or as an animation's frames. The top is at y = 0."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from svmviz.figure.marks import Dots, Figure, Key
from svmviz.figure.paper import flat, solid
from svmviz.figure.paper.captions import caption, legend
from svmviz.figure.paper.page import (
    CM,
    SMALL,
    Frame,
    Item,
    Label,
    Layer,
    Page,
    Size,
    Tiles,
    extremes,
    overhang,
    true_aspect,
)
from svmviz.figure.paper.type import label_box
from svmviz.model.kernels import Array
from svmviz.model.scene import Box

MARGIN = 2.5  # points of white around all ink
_TITLE, _HEADING, _IN_A_PANEL = 1.1, 1.2, 0.9  # sizes of type, as shares of the page's own
SLIDE_HEIGHT = 7.6 * CM  # points: what a 16:9 Beamer frame has under its title
_LEAST_LEGEND = 26  # ems that a legend may take under any plot: the three cases fit in a row


def layout(figures: Sequence[Figure], size: Size) -> Page:
    """The page. A first line that all titles share heads it, and a legend that all share ends it."""
    rows = math.ceil(len(figures) / size.across)
    heading = ""
    if len(figures) > 1:
        size = size._replace(type=_IN_A_PANEL * size.type, height=size.height / (1 if size.grows else rows))
        heading, figures = _without_heading(figures)
    across = math.ceil(len(figures) / rows)
    page = _page(figures, _fitted(figures, size, across), heading)
    if (lower := _lowered(size, page, rows)) == size:
        return page
    return _page(figures, _fitted(figures, lower, across), heading)


def animation(figures: Sequence[Figure], size: Size) -> list[Page]:
    """A page for each figure. All are of one size, and have their plot in one place."""
    places = _fitted(figures, size, across=1)
    if (lower := _lowered(size, _page(figures[:1], places))) != size:
        places = _fitted(figures, lower, across=1)
    pages = [_page([figure], places) for figure in figures]
    box = _around(np.vstack([extremes(page.box) for page in pages]))
    return [replace(page, box=box) for page in pages]


def _lowered(size: Size, page: Page, rows: int = 1) -> Size:
    """A slide cannot grow, so a long title or legend takes its room from the plots, up to half of theirs."""
    excess = page.size[1] - SLIDE_HEIGHT
    if size.grows or excess <= 0:
        return size
    return size._replace(height=max(size.height - excess / rows, size.height / 2))


@dataclass(frozen=True)
class _Places:
    """The equal places of the plots in a row, and the room that their words need around them."""

    size: Size
    across: int
    one_y: bool  # only the first of a row shows the y axis
    before: float = 0
    after: float = 0
    above: float = 0

    @property
    def gap(self) -> float:
        return self.after + (0.9 * self.size.type if self.one_y else self.before + self.size.type)

    @property
    def width(self) -> float:
        free = self.size.width - 2 * MARGIN - self.before - self.after - (self.across - 1) * self.gap
        return max(free / self.across, 2 * self.size.type)

    @property
    def pixel(self) -> float:
        """Points for each of the marks' pixels. Marks shrink more slowly than their plot, to stay legible."""
        wide = min(self.width, 1.5 * self.size.height)
        return round(0.48 * self.size.weight * (wide / 380) ** 0.6, 3)

    def box(self, figure: Figure, column: int, top: float) -> Box:
        """The frame of a plot, as large as fits its place."""
        aspect = None if figure.z else true_aspect(figure) or self.size.aspect
        wide = min(self.width, self.size.height * aspect) if aspect else self.width
        tall = min(wide / (aspect or (1.5 if self.across == 1 else 1.2)), self.size.height)
        left = column * (self.width + self.gap) + (self.width - wide) / 2
        return left, left + wide, top - tall, top

    def axes(self, figure: Figure, box: Box, named_y: bool = True) -> list[Layer]:
        """The layer behind a plot's marks, and any before them."""
        if figure.z:
            return [solid.axes(figure, box, self.size.type, self.pixel)]
        return flat.axes(Frame(figure.x, figure.y, box), self.size.type, self.pixel, self.width, named_y)

    def plot(self, figure: Figure, column: int, top: float, with_legend: bool) -> Iterator[Layer]:
        """One plot under its title."""
        size, box = self.size.type, self.box(figure, column, top - self.above - 0.3 * self.size.type)
        middle = (box[0] + box[1]) / 2
        yield Layer("title", _standing(figure.title, middle, top - self.above, self.width, _TITLE * size))
        back, *front = self.axes(figure, box, named_y=column == 0 or not self.one_y)
        if figure.z:
            layers = [back, *solid.contents(figure, box, size, self.pixel)]
        else:
            *marks, labels = flat.contents(figure, Frame(figure.x, figure.y, box), self.size, self.pixel)
            layers = [back, *marks, *front, labels]
        yield from layers
        if with_legend:
            below = _extent(layers, self.pixel)[2] - 0.6 * size
            yield Layer("legend", legend(figure.legend, middle, below, self.width, SMALL * size, self.pixel))


def _page(figures: Sequence[Figure], places: _Places, heading: str = "") -> Page:
    size, one_legend = places.size.type, len({_identity(figure.legend) for figure in figures}) == 1
    layers, top = list[Layer](), 0.0
    for first in range(0, len(figures), places.across):
        for column, figure in enumerate(figures[first : first + places.across]):
            layers += places.plot(figure, column, top, with_legend=not one_legend)
        top = _extent(layers, places.pixel)[2] - size
    if one_legend:
        layers.append(_shared_legend(figures[0].legend, layers, places))
    left, right, _, top = _extent(layers, places.pixel)
    lines = _standing(heading, (left + right) / 2, top + 0.4 * size, right - left, _HEADING * size)
    layers.append(Layer("heading", lines))
    left, right, bottom, top = _extent(layers, places.pixel)
    box = left - MARGIN, right + MARGIN, bottom - MARGIN, top + MARGIN
    return Page([layer for layer in layers if layer.items or layer.left_out], box, places.pixel)


def _shared_legend(keys: Sequence[Key], layers: Sequence[Layer], places: _Places) -> Layer:
    """Centred under the frames, or as near to that as keeps the page within its width."""
    size, room = places.size.type, places.size.width - 2 * MARGIN
    left, right, bottom, _ = _extent(layers, places.pixel)

    # A narrow plot keeps a narrow page, but on a slide it is height that is scarce.
    wide = min(max(right - left, _LEAST_LEGEND * size), room) if places.size.grows else room

    def centred_on(x: float) -> Layer:
        return Layer("legend", legend(keys, x, bottom - 0.6 * size, wide, SMALL * size, places.pixel))

    middle = (places.across * (places.width + places.gap) - places.gap) / 2
    start, end, _, _ = _extent([centred_on(0)], places.pixel)
    return centred_on(float(np.clip(middle, right - room - start, left + room - end)))


def _fitted(figures: Sequence[Figure], size: Size, across: int) -> _Places:
    """The numbers and names depend on a plot's size, and its size on them, so let the margins grow to fit."""
    views = {(figure.x, figure.y, figure.equal) for figure in figures}
    places = _Places(size, across, one_y=len(views) == 1 and not any(figure.z for figure in figures))
    markers = [mark for figure in figures for mark in figure.marks if isinstance(mark, Dots)]
    for _ in range(6):
        layers = [layer for figure in figures for layer in places.axes(figure, places.box(figure, 0, 0))]
        left, right, _, _ = _extent(layers, places.pixel)
        on_frame = max((overhang(dots, places.pixel).max(initial=0) for dots in markers), default=0)
        before, after = max(places.before, -left, on_frame), max(places.after, right - places.width, on_frame)
        if before + after <= places.before + places.after + 0.01:
            break
        places = replace(places, before=before, after=after)
    titles = (caption(figure.title, 0, 0, places.width, _TITLE * size.type) for figure in figures)
    return replace(places, above=max(height for _, height in titles))


def _standing(words: str, x: float, bottom: float, room: float, size: float) -> list[Label]:
    """A caption that stands on `bottom`."""
    lines, height = caption(words, x, bottom, room, size)
    return [replace(line, y=line.y + height) for line in lines]


def _extent(layers: Sequence[Layer], pixel: float) -> Box:
    """The box around all the ink in the layers."""
    frames = [extremes(layer.frame.box) for layer in layers if layer.frame]
    ink = [_outline(item, pixel) for layer in layers if not layer.clipped for item in layer.items]
    return _around(np.vstack([*frames, *ink] or [np.zeros(2)]))


def _outline(item: Item, pixel: float) -> Array:
    """Positions whose bounding box is the item's."""
    match item:
        case Label():
            return extremes(label_box(item, all_ink=True))
        case Tiles():
            return item.boxes[:, [0, 2, 1, 3]].reshape(-1, 2)
        case Dots():
            reach = overhang(item, pixel)[:, None]
            return np.vstack([item.xy - reach, item.xy + reach])
    return item.xy.reshape(-1, 2)


def _around(xy: Array) -> Box:
    (left, bottom), (right, top) = np.nanmin(xy, axis=0).tolist(), np.nanmax(xy, axis=0).tolist()
    return left, right, bottom, top


def _without_heading(figures: Sequence[Figure]) -> tuple[str, Sequence[Figure]]:
    parts = [figure.title.rpartition("\n") for figure in figures]
    if len({heading for heading, _, _ in parts}) > 1:
        return "", figures
    return parts[0][0], [replace(figure, title=part[2]) for figure, part in zip(figures, parts, strict=True)]


def _identity(keys: Sequence[Key]) -> str:
    """Equal for legends that look alike."""
    return repr([(key.label, replace(key.mark, xy=np.zeros(0))) for key in keys])
