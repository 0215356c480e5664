"""Places for a plot's labels: clear of each other, the markers, the frame and, if possible, the lines.

The screen and the page both use this. Lengths are in their own units, with y upwards.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from svmviz.figure.marks import Anchor
from svmviz.figure.paths import NOTHING
from svmviz.model.display import Box
from svmviz.model.kernels import Array

SIDES: dict[Anchor, tuple[int, int]] = {"above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0)}
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_COMPASS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
# How far from its point a label may stand, in ems. The far places are tried only if no near one is free.
_NEAR, _FAR = np.array([0, 0.3, 1, 1.8, 2.8, 4, 5.5]), np.arange(6.5, 25)
_LEADER_FROM = 1  # em; from here on, a line ties the label to its point
_SAME_POINT = 0.5


class Place(NamedTuple):
    """Where a label's centre goes, and the line that ties it to its point if it is not beside it."""

    centre: Array
    leader: Array | None = None


class Room:
    """What is taken so far. Boxes are rows of centre x, centre y, half width and half height."""

    def __init__(self, box: Box, markers: Iterable[tuple[Array, Array]], lines: Iterable[Array]) -> None:
        """`markers` are groups of centres and radii, and `lines` are polylines with no gaps."""
        self.markers = np.vstack([np.zeros((0, 4)), *(np.column_stack([xy, r, r]) for xy, r in markers)])
        self.lines = _specks(np.vstack([NOTHING, *map(_samples, lines)]))
        self.labels, self.leaders = np.zeros((0, 4)), np.zeros((0, 4))
        self.low, self.high = np.reshape(box, (2, 2)).T + np.array([[1.5], [-1.5]])

    def take(self, at: Array, half: Array, anchor: Anchor, far: bool = True) -> Place | None:
        """The best free place around `at` for a label of this half size, if there is any."""
        if anchor == "centre":
            centre = at.clip(self.low + half, self.high - half)
            place = Place(centre) if self._are_free(centre[None], half)[0] else None
        else:
            place = self._beside(at, half, SIDES[anchor], _NEAR)
            if place is None and far:
                place = self._beside(at, half, SIDES[anchor], _FAR)
        if place is not None:
            self.reserve(place.centre, half)
            if place.leader is not None:
                self.leaders = np.vstack([self.leaders, _specks(_samples(place.leader))])
        return place

    def reserve(self, centres: Array, halves: Array) -> None:
        """Keep other labels off these."""
        self.labels = np.vstack([self.labels, np.hstack([centres, halves])])

    def is_crossed(self, centre: Array, half: Array) -> bool:
        """Whether a line runs through a label there."""
        return bool(_overlaps(centre[None], 0.9 * half, self.lines)[0])

    def _are_free(self, centres: Array, half: Array) -> Array:
        """Whether a label at each centre is within the frame and clear of the others."""
        within = ((centres - half > self.low - 1e-6) & (centres + half < self.high + 1e-6)).all(axis=1)
        return within & (_overlaps(centres, half, self.labels) == 0)

    def _beside(self, at: Array, half: Array, side: tuple[int, int], ems: Array) -> Place | None:
        """The least bad of the free places in every direction from `at`, at each of these distances."""
        directions, reach = np.tile(_COMPASS, (len(ems), 1)), np.repeat(ems, len(_COMPASS))
        em = 2 * half[1]
        is_own = abs(self.markers[:, :2] - at).max(axis=1) < _SAME_POINT
        radius, others = self.markers[is_own, 2].max(initial=0.2 * em), self.markers[~is_own]
        square = directions / abs(directions).max(axis=1, keepdims=True)
        starts = at + radius * directions
        tips = at + square * (radius + 0.1) + directions * (em * reach)[:, None]
        centres = tips + square * half
        free = self._are_free(centres, half) & (_overlaps(centres, half, self.markers) == 0)
        if not free.any():
            return None

        directions, reach, starts, tips, centres = (
            v[free] for v in (directions, reach, starts, tips, centres)
        )
        has_leader = reach >= _LEADER_FROM
        cost = 1.5 * reach + np.where(has_leader, 1, 0) - 0.4 * directions @ side
        crossings = _overlaps(centres, half, self.lines)
        cost += np.where(crossings > 0, 3 + 0.2 * np.minimum(crossings, 20), 0)
        cost += np.where(_overlaps(centres, half, self.leaders) > 0, 8, 0)
        # Close to another marker, a label without a leader would seem to be that marker's.
        cost += np.where(has_leader, 0, 2 * np.minimum(_overlaps(centres, half + 0.3 * em, others), 2))
        on_leader, speck = np.vstack([starts + t * (tips - starts) for t in (0.25, 0.5, 0.75)]), np.ones(2)
        in_the_way = _overlaps(on_leader, speck, others) + 8 * _overlaps(on_leader, speck, self.labels)
        cost += np.where(has_leader, in_the_way.reshape(3, -1).sum(axis=0), 0)
        best = cost.argmin()
        return Place(centres[best], np.array([starts[best], tips[best]]) if has_leader[best] else None)


def _overlaps(centres: Array, half: Array, boxes: Array) -> Array:
    """How many of the boxes a box of this half size would meet, at each centre."""
    if not len(boxes):
        return np.zeros(len(centres), dtype=int)
    (across, up), (x, y, dx, dy) = centres.T, boxes.T
    dx, dy = dx + half[0], dy + half[1]
    near = (x + dx > across.min()) & (x - dx < across.max()) & (y + dy > up.min()) & (y - dy < up.max())
    return ((abs(across[:, None] - x[near]) < dx[near]) & (abs(up[:, None] - y[near]) < dy[near])).sum(axis=1)


def _samples(line: Array) -> Array:
    """Points along a polyline, about 3 apart."""
    along = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
    steps = np.linspace(0, along[-1], 2 + min(int(along[-1] / 3), 5000))
    return np.column_stack([np.interp(steps, along, coordinate) for coordinate in line.T])


def _specks(xy: Array) -> Array:
    return np.column_stack([xy, np.full(xy.shape, 0.5)])
