"""The words around a plot: titles, axis labels and the legend."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmviz.figure.marks import Area, Dots, Key, Line
from svmviz.figure.paper.page import Item, Label
from svmviz.figure.paper.type import ASCENT, LEADING, width, wrapped
from svmviz.solver import CASES


def caption(label: str, x: float, top: float, room: float, size: float) -> tuple[list[Label], float]:
    """Lines centred on x that hang from `top`, and their height."""
    lines, size = wrapped(label, room, size)
    labels = [Label(line, x, top - size * (ASCENT + LEADING * i), size) for i, line in enumerate(lines)]
    return labels, size * LEADING * len(lines)


def side_caption(label: str, right: float, y: float, room: float, size: float) -> list[Label]:
    """Lines centred on y that read upwards and end at `right`."""
    lines, size = wrapped(label, room, size)
    return [
        Label(line, right - size * (0.3 + LEADING * i), y, size, upright=False)
        for i, line in enumerate(reversed(lines))
    ]


def legend(keys: Sequence[Key], x: float, top: float, room: float, size: float, pixel: float) -> list[Item]:
    """The keys in rows centred on x that hang from `top`."""
    gap, items, y = 1.3 * size, list[Item](), top
    texts = [wrapped(key.label, room - _indent(key, size), size) for key in keys]
    widths = [
        _indent(key, size) + max((width(line, own) for line in lines), default=0) + gap
        for key, (lines, own) in zip(keys, texts, strict=True)
    ]
    for row in _rows(widths, room + gap, [_kind(key) for key in keys]):
        left = x - (sum(widths[i] for i in row) - gap) / 2
        for i in row:
            (lines, own), start = texts[i], left + _indent(keys[i], size)
            items.append(_swatch(keys[i].mark, left, start - 0.4 * size, y - 0.5 * size, size, pixel))
            baselines = y - size * (ASCENT + LEADING * np.arange(len(lines)))
            items += [Label(line, start, base, own, 0) for line, base in zip(lines, baselines, strict=True)]
            left += widths[i]
        y -= size * (0.2 + LEADING * max(1, *(len(texts[i][0]) for i in row)))
    return items


def _kind(key: Key) -> str:
    """Neighbouring keys of one kind belong together: the cases, or the classes."""
    if isinstance(key.mark, Dots) and key.mark.ink in (*CASES, "muted"):
        return "class" if key.mark.ink == "muted" else "case"
    return key.label


def _rows(widths: list[float], room: float, kinds: list[str]) -> list[list[int]]:
    """As few rows as hold the keys, filled evenly, and if possible with no kind split between two."""

    def filled(limit: float) -> list[list[int]]:
        rows: list[list[int]] = []
        for i, wide in enumerate(widths):
            if not rows or sum(widths[j] for j in rows[-1]) + wide > limit:
                rows.append([])
            rows[-1].append(i)
        return rows

    def cost(rows: list[list[int]]) -> tuple[int, int]:
        return len(rows), sum(kinds[row[0] - 1] == kinds[row[0]] for row in rows[1:])

    return min((filled(room * part) for part in np.linspace(0.5, 1, 21)), key=cost)


def _indent(key: Key, size: float) -> float:
    """The room for a key's swatch."""
    return size * {Dots: 1.3, Area: 1.7, Line: 2.3}[type(key.mark)]


def _swatch(mark: Line | Area | Dots, left: float, right: float, y: float, size: float, pixel: float) -> Item:
    match mark:
        case Dots():
            is_large = mark.hollow or (not len(mark.xy) and np.max(mark.size) > Dots.size)
            diameter = (0.9 if is_large else 0.66) * size / pixel
            return replace(mark, xy=np.array([[(left + right) / 2, y]]), size=diameter)
        case Line():
            return replace(mark, xy=np.array([[left, y], [right, y]]))
        case Area():
            low, high = y - 0.35 * size, y + 0.35 * size
            return replace(mark, xy=np.array([[left, low], [right, low], [right, high], [left, high]]))
