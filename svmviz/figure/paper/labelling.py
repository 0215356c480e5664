"""Places for a plot's labels: clear of each other, the markers, the frame and, if possible, the lines."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmviz.figure.contours import NOTHING
from svmviz.figure.marks import Anchor, Arrow, Dots, Line, Texts
from svmviz.figure.paper.page import Frame, Item, Label, Layer, radii, strokes
from svmviz.figure.paper.tex import printable
from svmviz.figure.paper.type import ASCENT, DESCENT, width
from svmviz.model.kernels import Array

SMALLEST = 4.0  # points; smaller type cannot be read in print
_SIDES: dict[Anchor, tuple[int, int]] = {"above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0)}
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_COMPASS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
# How far from its point a label may stand, in ems. The far places are tried only if no near one is free.
_NEAR, _FAR = np.array([0, 0.3, 1, 1.8, 2.8, 4, 5.5]), np.arange(6.5, 25)
_LEADER_FROM = 1  # em; from here on, a line ties the label to its point
_SAME_POINT = 0.5  # points


def labelled(texts: Sequence[Texts], drawn: Sequence[Item], frame: Frame, size: float, pixel: float) -> Layer:
    """The labels and their leaders. The layer names any for which the plot has no room."""
    room, items, left_out = _Room(drawn, frame, pixel), list[Item](), list[str]()
    for mark in sorted(texts, key=lambda mark: len(mark.labels)):  # lone labels, such as w, choose first
        xy = frame.place(mark.xy)
        seen = [i for i in np.flatnonzero(frame.holds(xy)).tolist() if mark.labels[i].strip()]
        labels = [printable(mark.labels[i]) for i in seen]
        own_size = _size(xy[seen], labels, mark.anchor, size, frame)
        for at, label in zip(xy[seen], labels, strict=True):
            if placed := room.take(at, label, mark, own_size) or room.take(at, label, mark, SMALLEST):
                items += placed
            else:
                left_out.append(label)
    return Layer("labels", items, frame, left_out=left_out)


def _size(xy: Array, labels: list[str], anchor: Anchor, size: float, frame: Frame) -> float:
    """Smaller type where labels crowd: centred ones cannot move apart, and others need room to."""
    left, right, bottom, top = frame.box
    ems = np.array([width(label, 1) + 0.3 for label in labels])
    fits = [size, (right - left - 4) / ems.max(initial=1)]
    if anchor != "centre":
        covers_a_tenth = (0.1 * (right - left) * (top - bottom) / (ems.sum() + 1)) ** 0.5
        fits.append(max(covers_a_tenth, min(0.7 * size, 1.5 * covers_a_tenth)))
    elif 1 < len(xy) <= 1000:
        dx, dy = abs(xy[:, None] - xy).T
        fits.append(np.maximum(2 * dx / (ems[:, None] + ems), dy / 1.1)[~np.eye(len(xy), dtype=bool)].min())
    return max(SMALLEST, np.floor(10 * min(fits)) / 10)


class _Place(NamedTuple):
    centre: Array
    leader: Array | None = None


class _Room:
    """What is taken so far. Boxes are rows of centre x, centre y, half width and half height."""

    def __init__(self, drawn: Sequence[Item], frame: Frame, pixel: float) -> None:
        dots = [(item.xy, radii(item, pixel) + 0.5) for item in drawn if isinstance(item, Dots)]
        self.markers = np.vstack([np.zeros((0, 4)), *(np.column_stack([xy, r, r]) for xy, r in dots)])
        lines = (line for item in drawn if isinstance(item, Line | Arrow) for line in strokes(item.xy))
        self.lines = _specks(np.vstack([NOTHING, *map(_samples, lines)]))
        self.labels, self.leaders = np.zeros((0, 4)), np.zeros((0, 4))
        self.low, self.high = np.reshape(frame.box, (2, 2)).T + np.array([[1.5], [-1.5]])

    def take(self, at: Array, label: str, mark: Texts, size: float) -> list[Item]:
        """The label in the best free place around `at`, or nothing if there is none."""
        half = np.array([width(label, size) / 2 + 0.1 * size, 0.5 * size])
        if mark.anchor == "centre":
            centre = at.clip(self.low + half, self.high - half)
            place = _Place(centre) if self._are_free(centre[None], half)[0] else None
        else:
            side = _SIDES[mark.anchor]
            place = self._beside(at, half, side, _NEAR) or self._beside(at, half, side, _FAR)
        if place is None:
            return []
        x, y = place.centre
        self.labels = np.vstack([self.labels, [x, y, *half]])
        crossed = bool(_overlaps(place.centre[None], 0.9 * half, self.lines)[0])
        words = Label(label, x, y - size * (ASCENT - DESCENT) / 2, size, ink=mark.ink, backed=crossed)
        if place.leader is None:
            return [words]
        self.leaders = np.vstack([self.leaders, _specks(_samples(place.leader))])
        return [Line(place.leader, "muted", 0.6), words]

    def _are_free(self, centres: Array, half: Array) -> Array:
        """Whether a label at each centre is within the frame and clear of the others."""
        within = ((centres - half > self.low - 1e-6) & (centres + half < self.high + 1e-6)).all(axis=1)
        return within & (_overlaps(centres, half, self.labels) == 0)

    def _beside(self, at: Array, half: Array, side: tuple[int, int], ems: Array) -> _Place | None:
        """The least bad of the free places in every direction from `at`, at each of these distances."""
        directions, reach = np.tile(_COMPASS, (len(ems), 1)), np.repeat(ems, len(_COMPASS))
        em, has_leader = 2 * half[1], reach >= _LEADER_FROM
        is_own = abs(self.markers[:, :2] - at).max(axis=1) < _SAME_POINT
        radius, others = self.markers[is_own, 2].max(initial=0.2 * em), self.markers[~is_own]
        square = directions / abs(directions).max(axis=1, keepdims=True)
        starts = at + radius * directions
        tips = at + square * (radius + 0.1) + directions * (em * reach)[:, None]
        centres = tips + square * half
        free = self._are_free(centres, half) & (_overlaps(centres, half, self.markers) == 0)
        if not free.any():
            return None

        cost = 1.5 * reach + np.where(has_leader, 1, 0) - 0.4 * directions @ side
        crossings = _overlaps(centres, half, self.lines)
        cost += np.where(crossings > 0, 3 + 0.2 * np.minimum(crossings, 20), 0)
        cost += np.where(_overlaps(centres, half, self.leaders) > 0, 8, 0)
        # Close to another marker, a label without a leader would seem to be that marker's.
        cost += np.where(has_leader, 0, 2 * np.minimum(_overlaps(centres, half + 0.3 * em, others), 2))
        for t in (0.25, 0.5, 0.75):
            on_leader, speck = starts + t * (tips - starts), np.ones(2)
            in_the_way = _overlaps(on_leader, speck, others) + 8 * _overlaps(on_leader, speck, self.labels)
            cost += np.where(has_leader, in_the_way, 0)
        best = np.where(free, cost, np.inf).argmin()
        return _Place(centres[best], np.array([starts[best], tips[best]]) if has_leader[best] else None)


def _overlaps(centres: Array, half: Array, boxes: Array) -> Array:
    """How many of the boxes a box of this half size would meet, at each centre."""
    low, high = centres.min(axis=0) - half, centres.max(axis=0) + half
    nearby = ((boxes[:, :2] + boxes[:, 2:] > low) & (boxes[:, :2] - boxes[:, 2:] < high)).all(axis=1)
    x, y, dx, dy = boxes[nearby].T
    return ((abs(centres[:, :1] - x) < half[0] + dx) & (abs(centres[:, 1:] - y) < half[1] + dy)).sum(axis=1)


def _samples(line: Array) -> Array:
    """Points along a polyline, about 3 apart."""
    along = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
    steps = np.linspace(0, along[-1], 2 + min(int(along[-1] / 3), 5000))
    return np.column_stack([np.interp(steps, along, coordinate) for coordinate in line.T])


def _specks(xy: Array) -> Array:
    return np.column_stack([xy, np.full(xy.shape, 0.5)])
