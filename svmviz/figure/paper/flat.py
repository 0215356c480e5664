"""A plot with two axes, in its frame."""

from itertools import groupby

import numpy as np

from svmviz.figure.marks import Dots, Figure, Sheet, Surface, Texts
from svmviz.figure.paper.captions import caption, side_caption
from svmviz.figure.paper.clipping import placed
from svmviz.figure.paper.labelling import labelled
from svmviz.figure.paper.page import SMALL, TICK, Frame, Grid, Item, Label, Layer, Size, hairline
from svmviz.figure.paper.type import width
from svmviz.figure.paths import joined, segments
from svmviz.figure.ticks import ticks
from svmviz.model.kernels import Array


def contents(figure: Figure, frame: Frame, size: Size, pixel: float) -> list[Layer]:
    """The marks, and last their labels. Markers are not clipped, so one on the frame shows whole."""
    shapes = (mark for mark in figure.marks if not isinstance(mark, Texts | Surface | Sheet))
    items = [item for mark in shapes for item in placed(mark, frame, size.max_cells)]
    layers = [
        Layer("points" if are_dots else "regions and curves", list(group), frame, clipped=not are_dots)
        for are_dots, group in groupby(items, lambda item: isinstance(item, Dots))
    ]
    texts = [mark for mark in figure.marks if isinstance(mark, Texts)]
    return [*layers, labelled(texts, items, frame, SMALL * size.type, pixel)]


def axes(frame: Frame, size: float, pixel: float, room: float, named_y: bool) -> list[Layer]:
    """The grid; and the frame with its ticks, numbers and names. `room` is the width for the name of x."""
    left, right, bottom, top = frame.box
    small = SMALL * size
    x = ticks(frame.x, right - left, small, sideways=True, width=width)
    y = ticks(frame.y, top - bottom, small, sideways=False, width=width)

    def verticals(shares: Array, low: float, high: float) -> Array:
        return _rules(left + (right - left) * shares, low, high)

    def horizontals(shares: Array, low: float, high: float) -> Array:
        return _rules(bottom + (top - bottom) * shares, low, high)[:, ::-1]

    grid = Grid(joined([verticals(x.grid, bottom, top), horizontals(y.grid, left, right)]))
    outline = np.array([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]])
    rules = joined([outline, verticals(x.at, bottom - TICK, bottom), horizontals(y.at, left - TICK, left)])
    items: list[Item] = [hairline(rules, pixel)]
    baseline = bottom - TICK - 1.1 * small
    items += [
        Label(text, left + (right - left) * t, baseline, small)
        for t, text in zip(x.at, x.labels, strict=True)
    ]
    items += caption(frame.x.label, (left + right) / 2, baseline - 0.5 * size, room, size)[0]
    if named_y:
        end, heights = left - TICK - 0.25 * small, bottom + (top - bottom) * y.at - 0.32 * small
        items += [Label(text, end, at, small, 1) for at, text in zip(heights, y.labels, strict=True)]
        end -= max((width(text, small) for text in y.labels), default=0) + 0.3 * size
        items += side_caption(frame.y.label, end, (bottom + top) / 2, max(top - bottom, 8 * size), size)
    return [Layer("grid", [grid], frame), Layer("axes", items, frame)]


def _rules(at: Array, low: float, high: float) -> Array:
    return segments(*(np.column_stack([at, np.full(len(at), end)]) for end in (low, high)))
