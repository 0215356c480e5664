"""The part of the plane that a plot shows: a box of left, right, bottom and top.

Both axes have one scale, unless that would hide the data. The box alone says which: one that is far longer
than it is wide is drawn as it is. A gesture keeps the box, so it cannot switch between the two.
"""

import math
from dataclasses import replace

import numpy as np

from svmviz.figure.marks import Figure
from svmviz.model.display import Box
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene

DEFAULT_ASPECT = 4 / 3
STRETCHED = 12  # no screen is this many times as wide as it is tall
# At equal scales, points whose spreads differ by this factor look like one line. A few may be meant to.
LOOKS_FLAT, FEW_LOOK_FLAT = 20, 500
FEW = 4  # points, which get more room around them
HEIGHTS = (-3.0, 3.0)  # of f above a line, where the margins are at ±1


def home(scene: Scene) -> Box:
    """The scene's own view, or else one that fits its points and its test points."""
    if scene.display.view:
        return scene.display.view
    places = np.vstack([scene.places, scene.test.places]) if scene.test else scene.places
    if scene.dimension == 2 or not len(places):
        return fit(places)
    heights = _span(places[:, 1], 0.25, scene.model.epsilon) if scene.model.is_regression else HEIGHTS
    return (*_span(places[:, 0], 0.12 if len(places) > FEW else 0.4), *heights)


def view_of(scene: Scene, aspect: float = DEFAULT_ASPECT) -> Box:
    """What axes of this width/height show of the scene."""
    return widen(home(scene), aspect) if scene.dimension == 2 else home(scene)


def fit(X: Array) -> Box:
    """A box around the points, with room to spare."""
    if not len(X):
        return -4.0, 4.0, -3.0, 3.0
    low, high = X.min(axis=0), X.max(axis=0)
    least, most = sorted((high - low).tolist())
    share, flat = (0.12, LOOKS_FLAT) if len(X) > FEW else (0.7, FEW_LOOK_FLAT)
    if least > 1e-9 * abs(X).max() and most > flat * least:
        return (*_span(X[:, 0], share), *_span(X[:, 1], share))
    room = max((most or 10.0) * share, 1e-9 * float(abs(X).max()), 1e-20)
    return float(low[0] - room), float(high[0] + room), float(low[1] - room), float(high[1] + room)


def _span(values: Array, share: float, at_least: float = 0) -> tuple[float, float]:
    """The range of the values, with this share of it to spare at each end."""
    low, high = float(values.min()), float(values.max())
    room = max((high - low or 10.0) * share, 1e-9 * max(-low, high), 1e-20, min(at_least, high - low))
    return low - room, high + room


def is_stretched(box: Box) -> bool:
    """Whether the box is to be drawn at unequal scales."""
    return not 1 / STRETCHED <= (box[1] - box[0]) / (box[3] - box[2]) <= STRETCHED


def has_equal_scales(scene: Scene, box: Box) -> bool:
    """Over a line the second axis is f or t, which has units of its own."""
    return scene.dimension == 2 and not is_stretched(box)


def widen(box: Box, aspect: float) -> Box:
    """The smallest box with this width/height that holds the given one. A stretched box stays as it is."""
    if is_stretched(box):
        return box
    left, right, bottom, top = box
    aspect = min(max(aspect, 1.01 / STRETCHED), STRETCHED / 1.01)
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


def grid_steps(scene: Scene, box: Box) -> tuple[float, float]:
    """The spacing along x and y of the grid that is drawn, and that points snap to."""
    width, height = box[1] - box[0], box[3] - box[2]
    if has_equal_scales(scene, box):
        return (round_step(min(width, height) / 14),) * 2
    return round_step(width / 20), round_step(height / 14)
