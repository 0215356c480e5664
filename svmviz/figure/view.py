"""The part of the plane that a plot shows: a box of left, right, bottom and top."""

import math
from dataclasses import replace

import numpy as np

from svmviz.figure.marks import Figure
from svmviz.model.kernels import Array
from svmviz.model.scene import Box, Scene

DEFAULT_ASPECT = 4 / 3


def fit(X: Array) -> Box:
    """A box around the points, with room to spare."""
    if not len(X):
        return -4.0, 4.0, -3.0, 3.0
    low, high = X.min(axis=0), X.max(axis=0)
    spread = float((high - low).max()) or 10.0
    room = max(spread * (0.12 if len(X) > 4 else 0.7), 1e-9 * float(abs(X).max()), 1e-20)
    return float(low[0] - room), float(high[0] + room), float(low[1] - room), float(high[1] + room)


def widen(box: Box, aspect: float) -> Box:
    """The smallest box with this width/height that holds the given one, about the same centre."""
    left, right, bottom, top = box
    height = max(top - bottom, (right - left) / aspect)
    x, y = (left + right) / 2, (bottom + top) / 2
    return x - height * aspect / 2, x + height * aspect / 2, y - height / 2, y + height / 2


def widened(figure: Figure, aspect: float) -> Figure:
    """The figure for axes of this width/height. If it asks for equal scales, one of its axes grows."""
    if not figure.equal or figure.z:
        return figure
    x, y = figure.x, figure.y
    left, right, bottom, top = widen((x.low, x.high, min(y.low, y.high), max(y.low, y.high)), aspect)
    low, high = (bottom, top) if y.low < y.high else (top, bottom)
    return replace(figure, x=replace(x, low=left, high=right), y=replace(y, low=low, high=high))


def view_of(scene: Scene, aspect: float = DEFAULT_ASPECT) -> Box:
    """The scene's own view, or else one that fits its points."""
    return widen(scene.display.view or fit(scene.X), aspect)


def zoom(box: Box, factor: float) -> Box:
    """The box, `factor` times as large about its centre."""
    corners = np.reshape(box, (2, 2))
    centre = corners.mean(axis=1, keepdims=True)
    left, right, bottom, top = (centre + factor * (corners - centre)).ravel().tolist()
    return left, right, bottom, top


def round_step(at_least: float) -> float:
    """The smallest of 1, 2 and 5 times a power of ten that is at least this."""
    exponent = math.floor(math.log10(at_least))
    return next(step for m in (1, 2, 5, 10) if (step := float(f"{m}e{exponent}")) >= at_least)


def grid_step(box: Box) -> float:
    """The spacing of the grid that is drawn, and that points snap to."""
    return round_step(min(box[1] - box[0], box[3] - box[2]) / 14)
