"""Three axes as a cube, seen in perspective from where the screen's camera is."""

from collections.abc import Iterator

import numpy as np

from svmviz.figure.marks import EYE, Figure
from svmviz.figure.paper.page import SMALL, TICK, Grid, Item, Label, Layer, extremes, hairline, share
from svmviz.figure.paper.ticks import ticks
from svmviz.figure.paper.type import ASCENT, label_box, width, wrapped
from svmviz.figure.paths import joined, segments
from svmviz.model.kernels import Array
from svmviz.model.scene import Box

_CORNERS = np.mgrid[:2, :2, :2].reshape(3, -1).T


class Cube:
    """The three axes as a unit cube, as large as fits a box on the page."""

    def __init__(self, figure: Figure, box: Box) -> None:
        self.box = box
        self.axes = [axis for axis in (figure.x, figure.y, figure.z) if axis]
        self.sides = np.array(figure.box_shape)
        eye = np.array(figure.eye or EYE)
        towards = eye / np.linalg.norm(eye)
        azimuth = np.arctan2(eye[1], eye[0])
        right = np.array([-np.sin(azimuth), np.cos(azimuth), 0])
        self.basis = np.column_stack([right, np.cross(towards, right), towards])
        # An export shows the whole cube, so a camera that has zoomed into it steps back.
        self.distance = max(np.linalg.norm(eye), np.linalg.norm(self.sides))
        self.eye = 0.5 + self.distance * towards / self.sides
        low, high = extremes(box)
        outline = self._projected(_CORNERS)
        self.scale = ((high - low) / np.ptp(outline, axis=0)).min()
        self.origin = (low + high - self.scale * (outline.min(axis=0) + outline.max(axis=0))) / 2

    def shares(self, xyz: Array) -> Array:
        """Where these data lie in the cube."""
        return np.stack([share(axis, xyz[..., k]) for k, axis in enumerate(self.axes)], axis=-1)

    def place(self, shares: Array) -> Array:
        """Where these places in the cube lie on the page."""
        return self.origin + self.scale * self._projected(shares)

    def _projected(self, shares: Array) -> Array:
        seen = (shares - 0.5) * self.sides @ self.basis
        return seen[..., :2] / (self.distance - seen[..., 2:])


def axes(cube: Cube, size: float, pixel: float) -> Layer:
    """The far walls, with the numbers along the lowest edges and the leftmost one."""
    far, grids, lines, labels = (cube.eye < 0.5).astype(float), list[Item](), list[Item](), list[Label]()
    for k, along in enumerate(np.eye(3)):
        start = _numbered_corner(cube, k)
        edge = cube.place(np.array([start, start + along]))
        run, rise = abs(edge[1] - edge[0])
        at, numbers, _ = ticks(cube.axes[k], 0.75 * np.hypot(run, rise), SMALL * size, sideways=run > rise)
        crease = far * (1 - along) + np.outer(at, along)  # where two far walls meet
        for across in np.delete(np.eye(3), k, axis=0):
            grids.append(Grid(segments(cube.place(crease), cube.place(crease + across * (1 - 2 * far)))))
        if np.hypot(run, rise) < 2 * size:  # seen end on
            continue
        feet, outwards = cube.place(start + np.outer(at, along)), _outwards(edge, cube)
        lines.append(hairline(joined([edge, segments(feet, feet + TICK * outwards)]), pixel))
        for label in _names(cube.axes[k].label, numbers, edge, feet, outwards, size):
            if not any(_meet(label, other) for other in labels):  # as two axes' numbers may, at a corner
                labels.append(label)
    return Layer("axes", [*grids, *lines, *labels])


def _numbered_corner(cube: Cube, k: int) -> Array:
    """The corner of the floor at which the numbered edge of axis k starts."""
    starts = _CORNERS[(_CORNERS[:, k] == 0) & (_CORNERS[:, 2] == 0)]
    across, up = cube.place(starts + np.eye(3)[k] / 2).T
    return starts[np.argmin(across if k == 2 else up)]


def _outwards(edge: Array, cube: Cube) -> Array:
    """The unit normal of an edge on the page that points away from the cube."""
    run, rise = edge[1] - edge[0]
    normal = np.array([rise, -run]) / np.hypot(run, rise)
    return normal if normal @ (edge[0] - cube.place(np.full(3, 0.5))) > 0 else -normal


def _names(
    name: str, numbers: list[str], edge: Array, feet: Array, outwards: Array, size: float
) -> Iterator[Label]:
    """An edge's numbers, and its name beyond them."""
    small, gap = SMALL * size, TICK + 0.3 * size
    halves = [np.array([width(number, small), small]) / 2 for number in numbers]
    for number, foot, half in zip(numbers, feet, halves, strict=True):
        x, y = foot + outwards * (gap + half @ abs(outwards))
        yield Label(number, x, y - (ASCENT - 0.5) * small, small)
    gap += 0.4 * size + 2 * max((half @ abs(outwards) for half in halves), default=0)
    is_steep = abs(outwards[0]) > 0.9
    lines, size = wrapped(name, max(np.hypot(*(edge[1] - edge[0])), 6 * size), size, max_lines=1)
    for line in lines:
        half = np.array([width(line, size), size]) / 2
        x, y = edge.mean(axis=0) + outwards * (gap + (half[::-1] if is_steep else half) @ abs(outwards))
        drop = (ASCENT - 0.5) * size
        yield Label(line, x + drop, y, size, upright=False) if is_steep else Label(line, x, y - drop, size)


def _meet(one: Label, other: Label) -> bool:
    a, b = label_box(one), label_box(other)
    return a[0] < b[1] and b[0] < a[1] and a[2] < b[3] and b[2] < a[3]
