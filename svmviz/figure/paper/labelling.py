"""A plot's labels, set in type that fits, at the places that `Room` finds."""

from collections.abc import Sequence

import numpy as np

from svmviz.figure.labelling import Room
from svmviz.figure.marks import Anchor, Arrow, Dots, Line, Texts
from svmviz.figure.paper.page import Frame, Item, Label, Layer, radii, strokes
from svmviz.figure.paper.tex import printable
from svmviz.figure.paper.type import ASCENT, DESCENT, width
from svmviz.model.kernels import Array

SMALLEST = 4.0  # points; smaller type cannot be read in print


def labelled(texts: Sequence[Texts], drawn: Sequence[Item], frame: Frame, size: float, pixel: float) -> Layer:
    """The labels and their leaders. The layer names any for which the plot has no room."""
    markers = [(item.xy, radii(item, pixel) + 0.5) for item in drawn if isinstance(item, Dots)]
    lines = [line for item in drawn if isinstance(item, Line | Arrow) for line in strokes(item.xy)]
    room, items, left_out = Room(frame.box, markers, lines), list[Item](), list[str]()
    for mark in sorted(texts, key=lambda mark: len(mark.labels)):  # lone labels, such as w, choose first
        xy = frame.place(mark.xy)
        seen = [i for i in np.flatnonzero(frame.holds(xy)).tolist() if mark.labels[i].strip()]
        labels = [printable(mark.labels[i]) for i in seen]
        own_size = _size(xy[seen], labels, mark.anchor, size, frame)
        for at, label in zip(xy[seen], labels, strict=True):
            if placed := _set(room, at, label, mark, own_size) or _set(room, at, label, mark, SMALLEST):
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


def _set(room: Room, at: Array, label: str, mark: Texts, size: float) -> list[Item]:
    """The label with its leader, or nothing if there is no room for it."""
    half = np.array([width(label, size) / 2 + 0.1 * size, 0.5 * size])
    if (place := room.take(at, half, mark.anchor)) is None:
        return []
    x, y = place.centre
    baseline = y - size * (ASCENT - DESCENT) / 2
    words = Label(label, x, baseline, size, ink=mark.ink, backed=room.is_crossed(place.centre, half))
    return [words] if place.leader is None else [Line(place.leader, "muted", 0.6), words]
