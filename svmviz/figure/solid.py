"""The marks of a plot with three axes, projected, in the order in which they cover each other."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from svmviz.figure.cube import Cube
from svmviz.figure.marks import Area, Dots, Figure, Line, Sheet, Surface, Texts
from svmviz.figure.paths import NOTHING
from svmviz.figure.ticks import share
from svmviz.model.kernels import Array

_LIGHT = np.array([-0.4, -0.45, 0.8])
_MARKER_SCALE = 0.8  # depth crowds the markers
_ON_SURFACE = 0.015  # of the cube's height: a marker this close to a surface is not under it
_LONGEST_STEP = 0.04  # of the cube's side: so much of a line is hidden as one
_ALONG_A_RAY = np.linspace(0, 1, 20) ** 2  # where it is tested, from a place to the cube's wall


@dataclass(frozen=True)
class Facets:
    """The quadrilaterals (k × 4 × 2) of a surface, the farthest first, each with a shade and a light."""

    xy: Array
    shades: Array
    lights: Array
    opacity: float


class Projection(NamedTuple):
    """A figure's marks from the back to the front. What a face hides is `behind`, and shows through it."""

    behind: list[Line | Dots]
    surfaces: list[Facets]
    sheets: list[Area]
    before: list[Line | Dots]
    texts: list[Texts]


def projection(figure: Figure, cube: Cube) -> Projection:
    """Each line and each group of markers is split in two, either of which may be empty."""
    surfaces = [mark for mark in figure.marks if isinstance(mark, Surface) and min(mark.z.shape) > 1]
    sheets = [mark for mark in figure.marks if isinstance(mark, Sheet)]
    marks = [mark for mark in figure.marks if isinstance(mark, Line | Dots)]
    parts = [_shares(mark, cube) for mark in marks]
    shares = _in_view(np.vstack([np.zeros((0, 3)), *parts]), cube)
    is_drawn, hidden = ~np.isnan(shares[:, 0]), np.full(len(shares), False)
    for surface in surfaces:
        hidden[is_drawn] |= _hides(surface, shares[is_drawn], cube)
    for sheet in sheets:
        hidden |= _is_beyond(sheet, shares, cube)
    ends = np.cumsum([len(part) for part in parts])
    split = list(zip(marks, np.split(cube.place(shares), ends), np.split(hidden, ends), strict=False))
    return Projection(
        behind=[_part(mark, xy, is_hidden) for mark, xy, is_hidden in split],
        surfaces=[_facets(surface, cube) for surface in surfaces],
        sheets=[Area(cube.place(_shares(sheet, cube)), sheet.ink, sheet.opacity) for sheet in sheets],
        before=[_part(mark, xy, ~is_hidden) for mark, xy, is_hidden in split],
        texts=[
            replace(mark, xy=cube.place(_in_view(_shares(mark, cube), cube)))
            for mark in figure.marks
            if isinstance(mark, Texts)
        ],
    )


def _shares(mark: Line | Dots | Sheet | Texts, cube: Cube) -> Array:
    """A mark's places in the cube. A line goes in short steps, so that each step can be hidden by itself."""
    if not len(mark.xy):
        return np.zeros((0, 3))
    shares = cube.shares(mark.xy)
    if not isinstance(mark, Line):
        return shares
    lengths = np.nan_to_num(abs(np.diff(shares, axis=0)).max(axis=1)).clip(max=2)
    ends = np.append(0, np.ceil(lengths / _LONGEST_STEP).clip(min=1).cumsum())
    return np.column_stack([np.interp(np.arange(ends[-1] + 1), ends, along) for along in shares.T])


def _in_view(shares: Array, cube: Cube) -> Array:
    """The places, with NaN for those that are not drawn."""
    return np.where(cube.shows(shares)[:, None], shares, np.nan)


def _part(mark: Line | Dots, xy: Array, chosen: Array) -> Line | Dots:
    """The chosen markers or stretches of a mark, at the positions xy."""
    is_drawn = ~np.isnan(xy[:, 0])
    if isinstance(mark, Dots):
        size = mark.size[chosen & is_drawn] if isinstance(mark.size, np.ndarray) else mark.size
        return replace(mark, xy=xy[chosen & is_drawn], size=_MARKER_SCALE * size)
    if not (chosen & is_drawn).any():
        return replace(mark, xy=NOTHING)
    is_kept = is_drawn & (chosen | _after(chosen & is_drawn))  # each stretch goes on to where the next starts
    return replace(mark, xy=np.where(is_kept[:, None], xy, np.nan)[is_kept | _after(is_kept)])


def _after(flags: Array) -> Array:
    """Whether the flag before each one is set."""
    return np.append(False, flags[:-1])


def _hides(surface: Surface, shares: Array, cube: Cube) -> Array:
    """Whether the ray from each place to the eye is both above and below the surface, and so crosses it."""
    way = cube.eye - shares
    with np.errstate(all="ignore"):
        to_walls = (0.5 + np.sign(way) * (0.5 + cube.overhang) - shares) / way
    steps = np.fmin.reduce(abs(to_walls), axis=1).clip(max=1)[:, None] * _ALONG_A_RAY
    x, y, z = (shares[:, k, None] + steps * way[:, k, None] for k in range(3))
    above = z - _heights(surface, x, y, cube)
    return (above > _ON_SURFACE).any(axis=1) & (above < -_ON_SURFACE).any(axis=1)


def _is_beyond(sheet: Sheet, shares: Array, cube: Cube) -> Array:
    """Whether the sheet's plane parts each place from the eye."""
    if len(sheet.xy) < 3:
        return np.full(len(shares), False)
    corners = cube.shares(sheet.xy)
    centre = corners.mean(axis=0)
    normal = np.linalg.svd(corners - centre)[2][-1]
    return (shares - centre) @ normal * np.sign((cube.eye - centre) @ normal) < -_ON_SURFACE


def _heights(surface: Surface, x: Array, y: Array, cube: Cube) -> Array:
    """The surface's height in the cube, between its nodes by bilinear interpolation, and NaN beside it."""

    def cells(k: int, nodes: Array, at: Array) -> tuple[Array, Array]:
        index = np.interp(at, share(cube.axes[k], nodes), np.arange(len(nodes)), np.nan, np.nan)
        cell = np.fmin(index, len(nodes) - 2).astype(int)
        return cell, index - cell

    (i, s), (j, t), row = cells(0, surface.x, x), cells(1, surface.y, y), len(surface.x)
    z, first = share(cube.axes[2], surface.z).ravel(), j * row + i
    near, far = ((1 - s) * z[corner] + s * z[corner + 1] for corner in (first, first + row))
    return (1 - t) * near + t * far


def _facets(surface: Surface, cube: Cube) -> Facets:
    def corners(nodes: Array) -> list[Array]:
        around = nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]
        return [corner.reshape(-1, *nodes.shape[2:]) for corner in around]

    nodes = cube.shares(np.dstack([*np.meshgrid(surface.x, surface.y), surface.z]))
    a, b, c, d = corners(nodes)
    centres = (a + b + c + d) / 4
    # A facet of a graph can hide only those whose ground is farther from the eye's.
    distances = abs(centres - cube.eye)[:, :2] @ cube.sides[:2]
    order = np.argsort(-distances.round(9), kind="stable")  # rounding errors must not choose among equals
    order = order[cube.shows(centres)[order]]
    normals = np.cross((c - a) * cube.sides, (d - b) * cube.sides)[order]
    facing = abs(normals @ _LIGHT) / (np.linalg.norm(normals, axis=1) + np.finfo(float).tiny)
    shades = np.mean(corners(surface.z), axis=0) / (np.fmax.reduce(abs(surface.z), axis=None) or 1)
    xy = np.stack(corners(cube.place(nodes.clip(-cube.overhang, 1 + cube.overhang))), axis=1)
    return Facets(xy[order], shades[order], 0.78 + 0.22 * facing.clip(0, 1), surface.opacity)
