"""Three axes as a cube, seen in perspective. The screen and the page both use this, each in its own units."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from svmviz.figure.marks import EYE, Figure
from svmviz.figure.paths import joined, segments
from svmviz.figure.ticks import Width, share, ticks
from svmviz.model.display import Box
from svmviz.model.kernels import Array

DISTANCE = 4.0  # of the camera from the centre, where the longest side is 1.2: a mild perspective

CORNERS = np.array(list(product((0, 1), repeat=3)))
_STEEP = 0.9  # the sine of an edge's slope, beyond which a name cannot stand level beside it


class Cube:
    """The three axes as a unit cube, as large as fits a box. Marks may stick out of it by `overhang`."""

    def __init__(self, figure: Figure, box: Box, overhang: float = 0) -> None:
        self.box, self.overhang = box, overhang
        self.axes = [axis for axis in (figure.x, figure.y, figure.z) if axis]
        self.sides = np.array(figure.box_shape)
        eye = np.array(figure.eye or EYE)
        towards = eye / np.linalg.norm(eye)
        azimuth = np.arctan2(eye[1], eye[0])
        right = np.array([-np.sin(azimuth), np.cos(azimuth), 0])
        self.basis = np.column_stack([right, np.cross(towards, right), towards])
        self.eye = 0.5 + DISTANCE * towards / self.sides
        low, high = np.reshape(box, (2, 2)).T
        outline = self._projected(CORNERS)
        self.scale = ((high - low) / np.ptp(outline, axis=0)).min()
        self.origin = (low + high - self.scale * (outline.min(axis=0) + outline.max(axis=0))) / 2

    def shares(self, xyz: Array) -> Array:
        """Where these data lie in the cube."""
        return np.stack([share(axis, xyz[..., k]) for k, axis in enumerate(self.axes)], axis=-1)

    def shows(self, shares: Array) -> Array:
        """Whether each place is near enough to be drawn."""
        return abs(shares - 0.5).max(axis=1) < 0.5001 + self.overhang

    def place(self, shares: Array) -> Array:
        """Where these places in the cube lie in the box."""
        return self.origin + self.scale * self._projected(shares)

    def _projected(self, shares: Array) -> Array:
        seen = (shares - 0.5) * self.sides @ self.basis
        return seen[..., :2] / (DISTANCE - seen[..., 2:])


class Lettering(NamedTuple):
    """How the axes are labelled."""

    width: Width
    name_size: float
    number_size: float
    tick: float  # its length
    may_read_upwards: bool


class Caption(NamedTuple):
    """One line of type, by its centre and its half width and half height."""

    text: str
    size: float
    centre: Array
    half: Array
    reads_upwards: bool = False

    def meets(self, other: "Caption") -> bool:
        return bool((abs(self.centre - other.centre) < self.half + other.half).all())


class Walls(NamedTuple):
    """The grid on the far walls; the lowest edges and the leftmost one, with their ticks; and their type."""

    grid: Array
    edges: Array
    numbers: list[Caption]
    names: list[Caption]


def walls(cube: Cube, lettering: Lettering) -> Walls:
    """All that is drawn of the three axes."""
    far = (cube.eye < 0.5).astype(float)
    grid, edges, numbers, names = list[Array](), list[Array](), list[Caption](), list[Caption]()
    for k, along in enumerate(np.eye(3)):
        start = _numbered_corner(cube, k)
        edge = cube.place(np.array([start, start + along]))
        run, rise = abs(edge[1] - edge[0])
        length = float(np.hypot(run, rise))
        at, texts, _ = ticks(cube.axes[k], 0.75 * length, lettering.number_size, run > rise, lettering.width)
        crease = far * (1 - along) + np.outer(at, along)  # where two far walls meet
        for across in np.delete(np.eye(3), k, axis=0):
            grid.append(segments(cube.place(crease), cube.place(crease + across * (1 - 2 * far))))
        if length < 2 * lettering.name_size:  # seen end on
            continue
        feet, outwards = cube.place(start + np.outer(at, along)), _outwards(edge, cube)
        edges += [edge, segments(feet, feet + lettering.tick * outwards)]
        own = list(_numbers(texts, feet, outwards, lettering))
        # Two axes' numbers may meet at a corner.
        numbers += [number for number in own if not any(map(number.meets, numbers))]
        names.append(_name(cube.axes[k].label, edge, k, outwards, own, lettering))
    numbers = [number for number in numbers if not any(map(number.meets, names))]
    return Walls(joined(grid), joined(edges), numbers, names)


def _numbered_corner(cube: Cube, k: int) -> Array:
    """The corner of the floor at which the numbered edge of axis k starts."""
    starts = CORNERS[(CORNERS[:, k] == 0) & (CORNERS[:, 2] == 0)]
    across, up = cube.place(starts + np.eye(3)[k] / 2).T
    return starts[np.argmin(across if k == 2 else up)]


def _outwards(edge: Array, cube: Cube) -> Array:
    """The unit normal of a projected edge that points away from the cube."""
    run, rise = edge[1] - edge[0]
    normal = np.array([rise, -run]) / np.hypot(run, rise)
    return normal if normal @ (edge[0] - cube.place(np.full(3, 0.5))) > 0 else -normal


def _numbers(texts: list[str], feet: Array, outwards: Array, lettering: Lettering) -> Iterator[Caption]:
    size, gap = lettering.number_size, lettering.tick + 0.3 * lettering.name_size
    for text, foot in zip(texts, feet, strict=True):
        half = np.array([lettering.width(text, size), size]) / 2
        yield Caption(text, size, foot + outwards * (gap + half @ abs(outwards)), half)


def _name(
    text: str, edge: Array, k: int, outwards: Array, numbers: list[Caption], lettering: Lettering
) -> Caption:
    """Axis k's name goes beyond its numbers. Beside a steep edge it reads upwards, or goes at an end."""
    size = lettering.name_size
    room = max(float(np.hypot(*(edge[1] - edge[0]))), 6 * size)
    size *= room / max(lettering.width(text, size), room)
    half, is_steep = np.array([lettering.width(text, size), size]) / 2, abs(outwards[0]) > _STEEP
    reads_upwards = bool(is_steep and lettering.may_read_upwards)
    if reads_upwards:
        half = half[::-1]
    elif is_steep and half[0] > size:
        lower, upper = edge[np.argsort(edge[:, 1])]
        clear = np.array([0, 1.4 * size])
        return Caption(text, size, upper + clear if k == 2 else lower - clear, half)
    gap = lettering.tick + 0.7 * size + 2 * max((each.half @ abs(outwards) for each in numbers), default=0)
    return Caption(
        text, size, edge.mean(axis=0) + outwards * (gap + half @ abs(outwards)), half, reads_upwards
    )
