"""Labels on the screen: those that would overlap, or be cut off by the frame, move to free places."""

from dataclasses import replace
from typing import TypeGuard

import numpy as np

from svmviz.figure.labelling import SIDES, Room
from svmviz.figure.marks import Dots, Figure, Line, Mark, Texts
from svmviz.figure.paths import joined
from svmviz.model.kernels import Array
from svmviz.model.text import plain, plural

TYPE, CLEARANCE = 16, 19  # pixels: the size of a label's type, and of the marker that it stands clear of
LETTER = 0.5  # the usual width of a character, in ems
MOVED_IN_A_HURRY, MOVED_AT_MOST = 12, 150  # labels; each takes about a third of a millisecond
CROWD, MOVED_IN_A_CROWD = 40, 4  # with more labels astray, a gesture hides most of them in any case


def spread(figure: Figure, size: tuple[float, float], hurry: bool = False) -> Figure:
    """The figure for axes of this many pixels. It says how many labels it has no room for."""
    texts = [(k, mark) for k, mark in enumerate(figure.marks) if _may_move(mark)]
    if not texts or figure.x.log or figure.y.log or min(size) < 3 * TYPE:
        return figure
    texts.sort(key=lambda item: len(item[1].labels))  # lone labels, such as w, choose first
    canvas = _Canvas(figure, np.array(size))
    at, half, centre = map(np.vstack, zip(*(canvas.usual_places(mark) for _, mark in texts), strict=True))
    is_seen = np.asarray(((at >= 0) & (at <= size)).all(axis=1))
    stays = ~is_seen | _fit(centre, half, is_seen, canvas)
    if stays.all():
        return figure

    room = Room((0, size[0], 0, size[1]), canvas.markers, [])
    room.reserve(centre[stays & is_seen], half[stays & is_seen])
    marks, first, tries, hidden = list(figure.marks), 0, MOVED_IN_A_HURRY if hurry else MOVED_AT_MOST, 0
    for k, mark in texts:
        own = stays[first : first + len(mark.labels)]
        movers = np.flatnonzero(~own).tolist()
        allowed = min(tries, MOVED_IN_A_CROWD) if hurry and len(movers) > CROWD else tries
        found = {i: room.take(at[first + i], half[first + i], mark.anchor, False) for i in movers[:allowed]}
        moved = {i: place for i, place in found.items() if place}
        centres = canvas.in_data(np.array([place.centre for place in moved.values()]).reshape(-1, 2))
        leaders = joined([place.leader for place in moved.values() if place.leader is not None])
        marks[k] = replace(
            mark, xy=mark.xy[own], labels=[mark.labels[i] for i in np.flatnonzero(own).tolist()]
        )
        marks.append(Line(canvas.in_data(leaders), "muted", 0.8))
        marks.append(replace(mark, xy=centres, labels=[mark.labels[i] for i in moved], anchor="centre"))
        first, tries, hidden = first + len(own), tries - len(found), hidden + len(movers) - len(moved)
    note = f"no room for {plural(hidden, 'label')}: zoom in" if hidden and not hurry else ""
    corner = canvas.in_data(np.array([[0, 0.7 * TYPE]]))
    return replace(figure, marks=[*marks, Texts(corner, [note], "muted", "right", 0.8)])


def _may_move(mark: Mark) -> TypeGuard[Texts]:
    return isinstance(mark, Texts) and mark.anchor != "centre" and len(mark.labels) == len(mark.xy) > 0


def _fit(centre: Array, half: Array, is_seen: Array, canvas: "_Canvas") -> Array:
    """Which labels are within the frame, and clear of the markers and of every earlier label."""
    meets = _meet(centre, half, centre, half) & is_seen
    fits = ((centre >= half) & (centre + half <= canvas.size)).all(axis=1) & ~np.tril(meets, -1).any(axis=1)
    for xy, radii in canvas.markers:  # a label's corners are mostly blank, and so are a marker's
        fits &= ~_meet(centre, 0.8 * half, xy, 0.7 * np.column_stack([radii, radii])).any(axis=1)
    return np.asarray(fits)


def _meet(centres: Array, halves: Array, others: Array, their_halves: Array) -> Array:
    """[i, j] ↦ whether box i meets box j of the others."""
    across, up = (abs(centres[:, [k]] - others[:, k]) < halves[:, [k]] + their_halves[:, k] for k in (0, 1))
    return across & up


class _Canvas:
    """A figure in pixels, with y upwards."""

    def __init__(self, figure: Figure, size: Array) -> None:
        self.size, self.origin = size, np.array([figure.x.low, figure.y.low])
        self.pixel = (np.array([figure.x.high, figure.y.high]) - self.origin) / size
        dots = (mark for mark in figure.marks if isinstance(mark, Dots) and len(mark.xy))
        self.markers = [(self.in_pixels(mark.xy), np.full(len(mark.xy), mark.size / 2)) for mark in dots]

    def in_pixels(self, xy: Array) -> Array:
        return (xy - self.origin) / self.pixel

    def in_data(self, pixels: Array) -> Array:
        return self.origin + pixels * self.pixel

    def usual_places(self, mark: Texts) -> tuple[Array, Array, Array]:
        """Each label's point, its half size, and where Plotly would centre it."""
        ems = np.array([[LETTER * len(plain(label)) + 0.2, 1] for label in mark.labels])
        at, half = self.in_pixels(mark.xy), TYPE * mark.size * ems / 2
        return at, half, at + SIDES[mark.anchor] * (half + 0.62 * CLEARANCE)
