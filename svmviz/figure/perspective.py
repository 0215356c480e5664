"""A 3-D figure as a flat one, for the screen. WebGL would be far slower wherever there is no GPU."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from svmviz.figure.cube import Caption, Cube, Lettering, walls
from svmviz.figure.marks import EYE, Axis, Figure, Ink, Line, Mark, Texts
from svmviz.figure.solid import Facets, projection
from svmviz.figure.spreading import LETTER, TYPE
from svmviz.model.display import Box
from svmviz.model.text import plain

Angles = tuple[float, float]  # of the camera, in radians: round from the x axis, and up from the floor

HIGHEST = 1.5  # radians; from straight above, the camera would not know which way is up
OVERHANG = 0.25  # of the cube's side: its axes keep still in a gesture, and the marks may outgrow them
ROOM = {"left": 54, "right": 30, "bottom": 50, "top": 34}  # pixels around the cube, for its type


def angles(figure: Figure) -> Angles:
    """Where the figure's camera is."""
    x, y, z = figure.eye or EYE
    return math.atan2(y, x), math.atan2(z, math.hypot(x, y))


def turned(figure: Figure, to: Angles | None) -> Figure:
    """The figure seen from there, if it is in 3-D. None leaves it its own camera."""
    if to is None or figure.z is None:
        return figure
    around, up, distance = to[0], min(max(to[1], -HIGHEST), HIGHEST), math.hypot(*EYE)
    level = distance * math.cos(up)
    return replace(figure, eye=(level * math.cos(around), level * math.sin(around), distance * math.sin(up)))


def perspective(figure: Figure, size: tuple[float, float]) -> tuple[Figure, list[Facets]]:
    """A flat figure for a plot of this many pixels, which are its units; and the surfaces that go under it.

    It has as many marks from any side, which lets the browser redraw it quickly.
    """
    width, height = (max(pixels, 2 * sum(ROOM.values()) / 3) for pixels in size)
    box = ROOM["left"], width - ROOM["right"], ROOM["bottom"], height - ROOM["top"]
    behind, surfaces, sheets, before, texts = projection(figure, Cube(figure, box, OVERHANG))
    empty = Figure((), figure.x, figure.y, figure.z, figure.equal, (), eye=figure.eye)
    grid, *axes = _axes(empty, box, width)
    behind = [replace(mark, is_veiled=bool(surfaces)) for mark in behind]
    marks = [grid, *behind, *sheets, *axes, *before, *texts]
    x, y = Axis("", 0, width, bare=True), Axis("", 0, height, bare=True)
    return Figure(marks, x, y, legend=figure.legend, title=figure.title), surfaces


@lru_cache(maxsize=16)  # they keep still during a drag
def _axes(empty: Figure, box: Box, width: float) -> tuple[Mark, ...]:
    lettering = Lettering(_width, 1.05 * TYPE, 0.85 * TYPE, tick=4, may_read_upwards=False)
    grid, edges, numbers, names = walls(Cube(empty, box), lettering)
    return (
        Line(grid, "undecided", 0.6),
        Line(edges, "muted", 1),
        _texts(numbers, "muted", lettering.number_size, width),
        _texts(names, "ink", lettering.name_size, width),
    )


def _texts(captions: list[Caption], ink: Ink, size: float, width: float) -> Texts:
    """The captions, moved in from the plot's edges if they would be cut off."""
    centres = [np.clip(each.centre, each.half, (width - each.half[0], math.inf)) for each in captions]
    return Texts(np.reshape(centres, (-1, 2)), [each.text for each in captions], ink, "centre", size / TYPE)


def _width(label: str, size: float) -> float:
    return LETTER * size * len(plain(label))
