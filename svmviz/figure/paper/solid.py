"""The marks of a plot with three axes, in the order in which they cover each other.

mplot3d is not used. It sorts whole artists by depth, so a surface would hide either all of the points or
none, and it cannot write TikZ.
"""

from dataclasses import replace

import numpy as np

from svmviz.figure.marks import Area, Axis, Dots, Figure, Line, Sheet, Surface, Texts
from svmviz.figure.paper.clipping import chosen
from svmviz.figure.paper.cube import Cube
from svmviz.figure.paper.labelling import labelled
from svmviz.figure.paper.page import SMALL, Facets, Frame, Item, Layer, share, strokes
from svmviz.figure.paths import joined
from svmviz.model.kernels import Array

_LIGHT = np.array([-0.4, -0.45, 0.8])
_MARKER_SCALE = 0.7  # depth crowds the markers
_ON_SURFACE = 0.015  # of the cube's height: a marker this close to a surface is not under it
_STEPS = 100  # along a line, and along a ray to the eye


def contents(figure: Figure, cube: Cube, size: float, pixel: float) -> list[Layer]:
    """The marks, and their labels. What a face hides is drawn first, and shows through it."""
    surfaces = [mark for mark in figure.marks if isinstance(mark, Surface) and min(mark.z.shape) > 1]
    sheets = [mark for mark in figure.marks if isinstance(mark, Sheet) and len(mark.xy) > 2]
    behind, before = list[Item](), list[Item]()
    for mark in figure.marks:
        if not isinstance(mark, Line | Dots) or not len(mark.xy):
            continue
        shares = _in_view(cube.shares(mark.xy if isinstance(mark, Dots) else _subdivided(mark.xy)))
        hidden = np.full(len(shares), False)
        for surface in surfaces:
            hidden |= _hides(surface, shares, cube)
        for sheet in sheets:
            hidden |= _is_beyond(sheet, shares, cube)
        behind.append(_part(mark, cube.place(shares), hidden))
        before.append(_part(mark, cube.place(shares), ~hidden))
    faces: list[Item] = [_facets(surface, cube) for surface in surfaces]
    faces += [Area(cube.place(cube.shares(sheet.xy)), sheet.ink, sheet.opacity) for sheet in sheets]
    items = [*behind, *faces, *before]
    return [Layer("contents", items), _labels(figure, items, cube, SMALL * size, pixel)]


def _labels(figure: Figure, drawn: list[Item], cube: Cube, size: float, pixel: float) -> Layer:
    """Once projected, they are placed as in a flat plot whose units are the page's."""
    frame = Frame(Axis("", *cube.box[:2]), Axis("", *cube.box[2:]), cube.box)
    marks = (mark for mark in figure.marks if isinstance(mark, Texts) and len(mark.xy))
    texts = [replace(mark, xy=cube.place(_in_view(cube.shares(mark.xy)))) for mark in marks]
    return replace(labelled(texts, drawn, frame, size, pixel), frame=None)


def _part(mark: Line | Dots, xy: Array, which: Array) -> Line | Dots:
    """The chosen markers or stretches of a mark, at the page's positions xy."""
    if isinstance(mark, Dots):
        return chosen(replace(mark, xy=xy, size=_MARKER_SCALE * mark.size), which & ~np.isnan(xy[:, 0]))
    return replace(mark, xy=np.where((which | np.roll(which, 1))[:, None], xy, np.nan))


def _hides(surface: Surface, shares: Array, cube: Cube) -> Array:
    """Whether the ray from each place to the eye is both above and below the surface, and so crosses it."""
    rays = shares[:, None] + np.linspace(0, 1, _STEPS)[:, None] ** 2 * (cube.eye - shares[:, None])
    above = rays[..., 2] - _heights(surface, rays[..., 0], rays[..., 1], cube)
    return (above > _ON_SURFACE).any(axis=1) & (above < -_ON_SURFACE).any(axis=1)


def _is_beyond(sheet: Sheet, shares: Array, cube: Cube) -> Array:
    """Whether the sheet's plane parts each place from the eye."""
    corners = cube.shares(sheet.xy)
    centre = corners.mean(axis=0)
    normal = np.linalg.svd(corners - centre)[2][-1]
    return (shares - centre) @ normal * np.sign((cube.eye - centre) @ normal) < -_ON_SURFACE


def _heights(surface: Surface, x: Array, y: Array, cube: Cube) -> Array:
    """The surface's height in the cube, between its nodes by bilinear interpolation, and NaN beside it."""

    def cells(k: int, nodes: Array, at: Array) -> tuple[Array, Array]:
        index = np.interp(at, share(cube.axes[k], nodes), np.arange(len(nodes)), np.nan, np.nan)
        cell = np.nan_to_num(index).astype(int).clip(0, len(nodes) - 2)
        return cell, index - cell

    (i, s), (j, t), z = cells(0, surface.x, x), cells(1, surface.y, y), share(cube.axes[2], surface.z)
    return (1 - t) * ((1 - s) * z[j, i] + s * z[j, i + 1]) + t * ((1 - s) * z[j + 1, i] + s * z[j + 1, i + 1])


def _facets(surface: Surface, cube: Cube) -> Facets:
    def quadrilaterals(nodes: Array) -> Array:
        around = [nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]]
        return np.stack(around, axis=2).reshape(-1, 4, *nodes.shape[2:])

    corners = quadrilaterals(cube.shares(np.dstack([*np.meshgrid(surface.x, surface.y), surface.z])))
    shades = quadrilaterals(surface.z).mean(axis=1) / (np.nanmax(abs(surface.z)) or 1)
    centres = corners.mean(axis=1)
    # A facet of a graph can hide only those whose ground is farther from the eye's.
    order = np.argsort(-abs((centres - cube.eye) * cube.sides)[:, :2].sum(axis=1), kind="stable")
    order = order[_inside(centres[order])]
    corners = corners[order].clip(0, 1)
    normals = np.cross(*((corners[:, i + 2] - corners[:, i]) * cube.sides for i in (0, 1)))
    facing = abs(normals @ _LIGHT) / (np.linalg.norm(normals, axis=1) + np.finfo(float).tiny)
    return Facets(cube.place(corners), shades[order], 0.78 + 0.22 * facing.clip(0, 1), surface.opacity)


def _inside(shares: Array) -> Array:
    return abs(shares - 0.5).max(axis=1) < 0.5001


def _in_view(shares: Array) -> Array:
    """The places, with NaN for those outside the cube."""
    return np.where(_inside(shares)[:, None], shares, np.nan)


def _subdivided(xyz: Array) -> Array:
    """Lines in short steps, so that each step can be hidden by itself."""
    fine = []
    for line in strokes(xyz):
        steps = np.linspace(0, len(line) - 1, (len(line) - 1) * (1 + _STEPS // len(line)) + 1)
        fine.append(np.column_stack([np.interp(steps, np.arange(len(line)), t) for t in line.T]))
    return joined(fine) if fine else xyz[:0]
