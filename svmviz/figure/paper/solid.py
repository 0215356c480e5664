"""A plot with three axes, projected onto the page from where the screen's camera starts."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.interpolate import RegularGridInterpolator

from svmviz.figure.contours import joined, segments
from svmviz.figure.marks import Axis, Dots, Figure, Line, Surface
from svmviz.figure.paper.captions import caption, side_caption
from svmviz.figure.paper.clipping import chosen
from svmviz.figure.paper.flat import SMALL
from svmviz.figure.paper.page import Facets, Grid, Item, Label, Layer, share, strokes
from svmviz.figure.paper.ticks import ticks
from svmviz.figure.paper.type import width
from svmviz.model.kernels import Array
from svmviz.model.scene import Box

_EYE = np.array([0.9, -1.6, 0.9]) / np.linalg.norm([0.9, -1.6, 0.9])
_RIGHT = np.cross([0, 0, 1], _EYE) / np.hypot(*_EYE[:2])
_VIEW = np.column_stack([_RIGHT, np.cross(_EYE, _RIGHT)])
_LIGHT = np.array([-0.4, -0.45, 0.8])
_CORNERS = np.mgrid[:2, :2, :2].reshape(3, -1).T
_BACK = np.array([0.0, 1.0, 0.0])  # the corner where the floor and the two far walls meet


class Cube:
    """The three axes as a unit cube, as large as fits a box on the page."""

    def __init__(self, x: Axis, y: Axis, z: Axis, equal: bool, box: Box) -> None:
        self.axes = x, y, z
        self.sides = np.array([1.2, 1.2 * (abs((y.high - y.low) / (x.high - x.low)) if equal else 1), 0.75])
        low, high = np.reshape(box, (2, 2)).T
        self.centre = (low + high) / 2
        self.scale = ((high - low) / np.ptp(_CORNERS * self.sides @ _VIEW, axis=0)).min()

    def shares(self, xyz: Array) -> Array:
        return np.column_stack([share(axis, t) for axis, t in zip(self.axes, xyz.T, strict=True)])

    def place(self, shares: Array) -> Array:
        return self.centre + self.scale * ((shares - 0.5) * self.sides) @ _VIEW


def contents(figure: Figure, cube: Cube) -> Layer:
    """What is under a surface shows through it, and what is on or over it is drawn last."""
    surfaces = [mark for mark in figure.marks if isinstance(mark, Surface) and min(mark.z.shape) > 1]
    under, over = list[Item](), list[Item]()
    for mark in (mark for mark in figure.marks if isinstance(mark, Line | Dots) and len(mark.xy)):
        xyz = mark.xy if isinstance(mark, Dots) else _subdivided(mark.xy)
        shares = cube.shares(xyz.reshape(-1, 3) if len(xyz) else np.zeros((0, 3)))
        seen, covered, xy = _inside(shares), np.full(len(shares), False), cube.place(shares)
        for surface in surfaces if len(shares) else ():
            height = RegularGridInterpolator((surface.x, surface.y), surface.z.T, bounds_error=False)
            covered |= shares[:, 2] < share(cube.axes[2], height(xyz[:, :2])).clip(0, 1) - 0.02
        for items, part in ((under, seen & covered), (over, seen & ~covered)):
            if isinstance(mark, Dots):
                items.append(chosen(replace(mark, xy=xy, size=0.7 * mark.size), part))
            else:
                items.append(replace(mark, xy=np.where(part[:, None], xy, np.nan)))
    return Layer("contents", [*under, *(_facets(surface, cube) for surface in surfaces), *over])


def axes(cube: Cube, size: float, pixel: float) -> Layer:
    """The floor and the far walls, numbered along the near edges."""
    items: list[Item] = []
    for k, (start, outwards) in enumerate(
        (((0, 0, 0), (0, -1, 0)), ((1, 0, 0), (1, 0, 0)), ((0, 0, 0), (-1, 0, 0)))
    ):
        along = np.eye(3)[k]
        edge = cube.place(np.array([start, start + along]))
        at, labels, _ = ticks(cube.axes[k], np.hypot(*(edge[1] - edge[0])), SMALL * size, k == 0)
        back = _BACK * (1 - along) + np.outer(at, along)
        for other in np.delete(np.eye(3), k, axis=0):
            items.insert(
                0,
                Grid(segments(cube.place(back), cube.place(abs(back - other) * other + back * (1 - other)))),
            )
        direction = np.array([-1, 0]) if k == 2 else outwards @ _VIEW / np.hypot(*(outwards @ _VIEW))
        feet = cube.place(start + np.outer(at, along))
        items.append(Line(joined([edge, segments(feet, feet + 3 * direction)]), width=0.45 / pixel))
        items += _names(k, cube.axes[k].label, edge, feet + 5 * direction, labels, size)
    return Layer("axes", items)


def _names(k: int, name: str, edge: Array, places: Array, labels: list[str], size: float) -> Iterator[Item]:
    small, (x, y) = SMALL * size, edge.mean(axis=0)
    align, drop = ((0.7, 0.85), (0, 0.6), (1, 0.32))[k]
    for (across, up), label in zip(places, labels, strict=True):
        yield Label(label, across, up - drop * small, small, align)
    widest = max((width(label, small) for label in labels), default=0)
    if k == 2:
        yield from side_caption(name, x - widest - size, y, np.ptp(edge[:, 1]), size)[0]
    else:  # the edges slant, so a name starts beyond the numbers and runs away from them
        room = np.ptp(edge[:, 0]) / 2 if k == 0 else 6 * size
        start, top = (x, y - 2.4 * size) if k == 0 else (x + widest + 1.5 * size, y - 0.6 * size)
        yield from (replace(line, align=1 - k) for line in caption(name, start, top, room, size)[0])


def _facets(surface: Surface, cube: Cube) -> Facets:
    xyz = np.stack([*np.meshgrid(surface.x, surface.y), surface.z], axis=2)
    grid = np.dstack([cube.shares(xyz.reshape(-1, 3)).reshape(xyz.shape), surface.z])
    quads = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2).reshape(-1, 4, 4)
    quads = quads[_inside(quads[..., :3].mean(axis=1))]
    quads = quads[np.argsort(quads[..., :2].mean(axis=1) * cube.sides[:2] @ _EYE[:2], kind="stable")]
    corners = quads[..., :3].clip(0, 1)
    normals = np.cross(*((corners[:, i + 2] - corners[:, i]) * cube.sides for i in (0, 1)))
    lights = abs(normals @ _LIGHT) / (np.linalg.norm(normals, axis=1) + 1e-300)
    shades = quads[..., 3].mean(axis=1) / (np.nanmax(abs(surface.z)) or 1)
    return Facets(cube.place(corners), shades, 0.72 + 0.26 * lights, surface.opacity)


def _inside(shares: Array) -> Array:
    return abs(shares - 0.5).max(axis=1) < 0.5001


def _subdivided(xyz: Array) -> Array:
    """Lines in short steps, so that each step can be hidden by itself."""
    fine = []
    for line in strokes(xyz):
        steps = np.linspace(0, len(line) - 1, (len(line) - 1) * (1 + 100 // len(line)) + 1)
        fine.append(np.column_stack([np.interp(steps, np.arange(len(line)), t) for t in line.T]))
    return joined(fine)
