"""Places for a plot's labels: clear of each other, the markers, the frame and, if possible, the lines."""

from collections.abc import Iterator, Sequence

import numpy as np

from svmviz.figure.contours import NOTHING
from svmviz.figure.marks import Anchor, Arrow, Dots, Line, Texts
from svmviz.figure.paper.page import Frame, Item, Label, radii, strokes
from svmviz.figure.paper.tex import printable
from svmviz.figure.paper.type import ASCENT, DESCENT, width
from svmviz.model.kernels import Array

SMALLEST = 4.0  # points
_SIDES: dict[Anchor, tuple[int, int]] = {"above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0)}
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_REACHES = np.array([0, 0.3, 1, 1.8, 2.8, 4, 5.5])  # in ems; from 1 on, a leader ties the label to its point
_DIRECTIONS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_REACHES), 1))
_REACH = np.repeat(_REACHES, len(_ANGLES))


def labelled(
    texts: Sequence[Texts], drawn: Sequence[Item], frame: Frame, size: float, pixel: float
) -> list[Item]:
    """The labels and their leaders. A label for which a crowded plot has no room is left out."""
    room, items = _Room(drawn, frame, pixel), list[Item]()
    for mark in sorted(texts, key=lambda mark: len(mark.labels)):  # lone labels, such as w, choose first
        xy = frame.place(mark.xy)
        seen = np.flatnonzero(frame.holds(xy)).tolist()
        labels = [printable(mark.labels[i]) for i in seen]
        own_size = _size(xy[seen], labels, mark.anchor, size, frame)
        for at, label in zip(xy[seen], labels, strict=True):
            items += room.take(at, label, mark, own_size) if label.strip() else []
    return items


def _size(xy: Array, labels: list[str], anchor: Anchor, size: float, frame: Frame) -> float:
    """Smaller type where labels crowd: centred ones cannot move apart, and others need room to."""
    left, right, bottom, top = frame.box
    ems = np.array([width(label, 1) + 0.3 for label in labels])
    fits = [size, (right - left - 4) / ems.max(initial=1)]
    if anchor != "centre":
        fits.append(max(0.7 * size, (0.1 * (right - left) * (top - bottom) / (ems.sum() + 1)) ** 0.5))
    elif 1 < len(xy) <= 1000:
        dx, dy = abs(xy[:, None] - xy).T
        fits.append(np.maximum(2 * dx / (ems[:, None] + ems), dy / 1.1)[~np.eye(len(xy), dtype=bool)].min())
    return max(SMALLEST, np.floor(10 * min(fits)) / 10)


class _Room:
    """What is taken so far. Boxes are rows of centre x, centre y, half width and half height."""

    def __init__(self, drawn: Sequence[Item], frame: Frame, pixel: float) -> None:
        dots = [(item.xy, radii(item, pixel) + 0.5) for item in drawn if isinstance(item, Dots)]
        self.markers = np.vstack([np.zeros((0, 4)), *(np.column_stack([xy, r, r]) for xy, r in dots)])
        lines = (line for item in drawn if isinstance(item, Line | Arrow) for line in strokes(item.xy))
        self.ink = _specks(np.vstack([NOTHING, *map(_samples, lines)]))
        self.labels, self.leaders = np.zeros((0, 4)), np.zeros((0, 4))
        self.low, self.high = np.reshape(frame.box, (2, 2)).T + np.array([[1.5], [-1.5]])

    def take(self, at: Array, label: str, mark: Texts, size: float) -> Iterator[Item]:
        """The label in the best free place around `at`."""
        half = np.array([width(label, size) / 2 + 0.1 * size, 0.5 * size])
        radius = self.markers[abs(self.markers[:, :2] - at).max(axis=1) < 0.5, 2].max(initial=0.2 * size)
        if mark.anchor == "centre":
            tips, centres, cost = at[None], at.clip(self.low + half, self.high - half)[None], np.zeros(1)
        else:
            tips, centres, cost = self._choices(at, half, radius, _SIDES[mark.anchor], size)
        cost[_overlaps(centres, half, self.labels) > 0] = np.inf
        cost[((centres - half < self.low - 1e-6) | (centres + half > self.high + 1e-6)).any(axis=1)] = np.inf
        if cost[best := int(cost.argmin())] == np.inf:
            return
        x, y = centres[best]
        self.labels = np.vstack([self.labels, [x, y, *half]])
        if _REACH[best] >= 1:
            leader = np.array([at + radius * _DIRECTIONS[best], tips[best]])
            self.leaders = np.vstack([self.leaders, _specks(_samples(leader))])
            yield Line(leader, "muted", 0.6)
        crossed = bool(_overlaps(centres[[best]], 0.9 * half, self.ink)[0])
        yield Label(label, x, y - size * (ASCENT - DESCENT) / 2, size, ink=mark.ink, backed=crossed)

    def _choices(
        self, at: Array, half: Array, radius: float, side: tuple[int, int], size: float
    ) -> tuple[Array, Array, Array]:
        """For each direction and reach: the label's nearest point, its centre, and how bad the place is."""
        square = _DIRECTIONS / abs(_DIRECTIONS).max(axis=1, keepdims=True)
        tips = at + square * (radius + 0.1) + _DIRECTIONS * (size * _REACH)[:, None]
        centres = tips + square * half
        cost = 1.5 * _REACH + (_REACH >= 1) - 0.4 * _DIRECTIONS @ side
        crossings = _overlaps(centres, half, self.ink)
        cost += 3 * (crossings > 0) + 0.2 * np.minimum(crossings, 20)
        # Close to another marker, a label without a leader would seem to be that marker's.
        others = self.markers[abs(self.markers[:, :2] - at).max(axis=1) >= 0.5]
        cost += 2 * (_REACH < 1) * np.minimum(_overlaps(centres, half + 0.3 * size, others), 2)
        for t in (0.25, 0.5, 0.75):
            on_leader = at + _DIRECTIONS * radius + t * _DIRECTIONS * (size * _REACH)[:, None]
            cost += (_REACH >= 1) * _overlaps(on_leader, np.ones(2), others)
            cost += (_REACH >= 1) * 8 * _overlaps(on_leader, np.ones(2), self.labels)
        cost += 8 * np.minimum(_overlaps(centres, half, self.leaders), 1)
        cost[_overlaps(centres, half, self.markers) > 0] = np.inf
        return tips, centres, cost


def _overlaps(centres: Array, half: Array, boxes: Array) -> Array:
    """How many of the boxes a box of this half size would meet, at each centre."""
    low, high = centres.min(axis=0) - half, centres.max(axis=0) + half
    x, y, dx, dy = boxes[
        ((boxes[:, :2] + boxes[:, 2:] > low) & (boxes[:, :2] - boxes[:, 2:] < high)).all(1)
    ].T
    return ((abs(centres[:, :1] - x) < half[0] + dx) & (abs(centres[:, 1:] - y) < half[1] + dy)).sum(axis=1)


def _samples(line: Array) -> Array:
    """Points along a polyline, about 3 apart."""
    along = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
    steps = np.linspace(0, along[-1], 2 + min(int(along[-1] / 3), 5000))
    return np.column_stack([np.interp(steps, along, coordinate) for coordinate in line.T])


def _specks(xy: Array) -> Array:
    return np.column_stack([xy, np.full(xy.shape, 0.5)])
