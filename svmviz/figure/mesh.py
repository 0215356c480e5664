"""A grid that is fine only where a function's level sets need it to be. All lengths are in pixels.

Each cell is sampled at its corners, at the middles of its sides and at its centre. How far the middles lie
from the corners' interpolation, divided by the slope, says how far a level set drawn through that cell can
be from the truth. Where that is too far, the cell's row and column are cut up. The grid stays a product of
two axes, so it has no cracks, and a kernel fills it with one matrix product.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from svmviz.model.kernels import Array

Field = Callable[[Array, Array], Array]  # [j, i] ↦ its value at (u[i], v[j])

WIDEST = 20.0  # cell, whose samples are half as far apart
NARROWEST = 2.0  # a cell this small is not cut: its samples are at most a pixel apart
# Tolerances for the estimated error. It is above the real one for a smooth field, and below it at a kink.
SMOOTH, KINKED = 1.0, 0.25
MOST_PIECES = 4  # that one round cuts a cell into
LARGE = 40_000  # samples; a smaller grid is as quick to fill again as to copy
_THREE = np.arange(3)


@dataclass(frozen=True, eq=False)
class Mesh:
    """z[j, i] is the field at (u[i], v[j]), or NaN where it is undefined."""

    u: Array
    v: Array
    z: Array

    @cached_property
    def mask(self) -> Array | None:
        """Where the field is undefined, if it is anywhere."""
        return is_undefined if (is_undefined := np.isnan(self.z)).any() else None

    @cached_property
    def border(self) -> Array:
        """Left, right, bottom and top, as a column."""
        return np.array([[self.u[0]], [self.u[-1]], [self.v[0]], [self.v[-1]]])

    @cached_property
    def tracer(self) -> Any:
        """contourpy's marching squares."""
        u, v = np.empty((2, *self.z.shape))
        u[:], v[:] = self.u, self.v[:, None]
        kinds = {"line_type": LineType.ChunkCombinedNan, "fill_type": FillType.ChunkCombinedOffset}
        options = kinds | {"z_interp": ZInterp.Linear, "corner_mask": True, "quad_as_tri": False}
        return SerialContourGenerator(u, v, self.z, self.mask, **options)  # type: ignore[arg-type]

    def at(self, places: Array) -> Array:
        """The bilinear interpolation at each row of places."""
        i, j = cell_of(self.u, places[:, 0]), cell_of(self.v, places[:, 1])
        s = (places[:, 0] - self.u[i]) / (self.u[i + 1] - self.u[i])
        t = (places[:, 1] - self.v[j]) / (self.v[j + 1] - self.v[j])
        below, above = ((1 - s) * self.z[row, i] + s * self.z[row, i + 1] for row in (j, j + 1))
        return (1 - t) * below + t * above

    def corners(self, places: Array, reach: float) -> Array:
        """The four samples that enclose each row of places with this much room: an array of 4 × n."""
        (u, v), ends = places.T, ((-reach, 0), (reach, 1))
        columns = [cell_of(self.u, u + shift) + step for shift, step in ends]
        rows = [cell_of(self.v, v + shift) + step for shift, step in ends]
        return np.array([self.z[j, i] for j in rows for i in columns])


def cell_of(ticks: Array, at: Array) -> Array:
    """The i with ticks[i] ≤ at < ticks[i + 1], or the nearest one."""
    return np.searchsorted(ticks[1:-1], at, side="right")


def first_edges(ends: Array, through: Array) -> Array:
    """The cells' edges along one axis: at these places, and between them as few as WIDEST allows."""
    if not len(through):
        return _cut(ends, math.ceil((ends[1] - ends[0]) / WIDEST))
    edges = np.union1d(ends, through[(ends[0] < through) & (through < ends[1])])
    edges = edges[np.append(np.diff(edges) > 1e-7, True)]  # closer ones would differ by rounding alone
    return _cut(edges, np.ceil(np.diff(edges) / WIDEST))


def refined(
    field: Field,
    columns: Array,
    rows: Array,
    levels: Sequence[float],
    tolerance: float,
    is_rough: bool = False,
) -> Mesh:
    """The field on a grid that starts from these edges, and is fine enough to draw these levels.

    A rough field shows more detail at every round, so what needs cutting is cut to the finest at once.
    """
    mesh = None
    while True:
        mesh = _sampled(field, _cut(columns, 2), _cut(rows, 2), mesh)
        with np.errstate(all="ignore"):
            needs = _pieces(mesh, levels, tolerance)
        across, up = (_allowed(*pair, is_rough) for pair in zip(needs, (columns, rows), strict=True))
        if across.max() == 1 and up.max() == 1:
            return mesh
        columns, rows = _cut(columns, across), _cut(rows, up)


def _allowed(needs: Array, edges: Array, is_rough: bool) -> Array:
    """The pieces for each cell along one axis, of which none is much under NARROWEST."""
    finest = np.ceil((edges[1:] - edges[:-1]) / NARROWEST)
    return np.where(needs > 1, finest, 1) if is_rough else np.minimum(needs, finest)


def without_poles(mesh: Mesh) -> Mesh:
    """At a pole, as of 1/x, the field leaps across every level and takes none. It is undefined there."""
    z = mesh.z.copy()
    for lines, ticks in ((mesh.z, mesh.u), (mesh.z.T, mesh.v)):
        rise = np.diff(lines)
        before, leap, after = rise[:, :-2], rise[:, 1:-1], rise[:, 2:]
        is_pole = (leap * before < 0) & (leap * after < 0) & (lines[:, 1:-2] * lines[:, 2:-1] < 0)
        is_pole &= np.diff(ticks)[1:-1] <= NARROWEST / 2
        (z if lines is mesh.z else z.T)[:, 1:-2][is_pole] = np.nan
    return Mesh(mesh.u, mesh.v, z)


def _sampled(field: Field, u: Array, v: Array, earlier: Mesh | None) -> Mesh:
    """The field on this grid. A late round adds only a few lines to a large one, so the rest is copied."""
    if earlier is None or not max(LARGE, 0.8 * len(u) * len(v)) < earlier.z.size:
        return Mesh(u, v, field(u, v))
    i, j = (np.searchsorted(old[:-1], new) for old, new in ((earlier.u, u), (earlier.v, v)))
    z = earlier.z.take(j, axis=0).take(i, axis=1)
    if (is_new := earlier.u[i] != u).any():
        z[:, is_new] = field(u[is_new], v)
    if (is_new := earlier.v[j] != v).any():
        z[is_new] = field(u, v[is_new])
    return Mesh(u, v, z)


def _cut(edges: Array, pieces: Array | int) -> Array:
    """The edges, with each cell cut into that many equal pieces."""
    ends = np.zeros(len(edges))
    ends[1:] = pieces
    ends = ends.cumsum()
    return np.interp(np.arange(ends[-1] + 1), ends, edges)


def _pieces(mesh: Mesh, levels: Sequence[float], tolerance: float) -> tuple[Array, Array]:
    """Into how many pieces each column of cells and each row must be cut."""
    z, widths, heights = mesh.z, np.diff(mesh.u[::2]), np.diff(mesh.v[::2])
    least, most = _over_cells(np.minimum, z), _over_cells(np.maximum, z)
    j, i = np.nonzero(_may_hold(levels, least, most, (most - least) / 8))
    samples = z.ravel()[2 * (j * z.shape[1] + i) + (_THREE[:, None] * z.shape[1] + _THREE)[..., None]]
    across, up = _needs(samples, widths[i], heights[j], levels, tolerance)
    columns, rows = np.ones(len(widths)), np.ones(len(heights))
    np.maximum.at(columns, i, across)
    np.maximum.at(rows, j, up)
    if np.isnan(least).any():  # the edge of where the field is defined is a curve too
        for pieces, is_undefined in ((columns, np.isnan(z)), (rows, np.isnan(z).T)):
            pieces[np.flatnonzero(np.diff(is_undefined).any(axis=0)) // 2] = MOST_PIECES
    return columns, rows


def _over_cells(extreme: np.ufunc, z: Array) -> Array:
    """The least or the greatest of each cell's nine samples."""
    z = extreme(extreme(z[:-2:2], z[1::2]), z[2::2])
    return extreme(extreme(z[:, :-2:2], z[:, 1::2]), z[:, 2::2])


def _may_hold(levels: Sequence[float], least: Array, most: Array, room: Array) -> Array:
    """Whether a cell may take one of the levels, if the field strays by `room` between its samples."""
    low, high = least - room, most + room
    return np.logical_or.reduce([(low < level) & (level < high) for level in levels])


def _needs(
    z: Array, width: Array, height: Array, levels: Sequence[float], tolerance: float
) -> tuple[Array, Array]:
    """The pieces that each cell needs, across and up. z[j, i] holds one of its nine samples."""
    bend_across = abs(z[:, 0] + z[:, 2] - 2 * z[:, 1]).max(axis=0) / 2
    bend_up = abs(z[0] + z[2] - 2 * z[1]).max(axis=0) / 2
    twist = abs(z[0, 0] + z[2, 2] - z[0, 2] - z[2, 0]) / 4
    slope = np.hypot(  # in the gentler half of the cell
        np.maximum(abs(z[1, 2] - z[1, 0]) - 2 * bend_across, 0) / width,
        np.maximum(abs(z[2, 1] - z[0, 1]) - 2 * bend_up, 0) / height,
    )
    error = (bend_across + bend_up + twist) / 4  # the middles are drawn too, and half a step errs a quarter
    pieces = np.fmin(np.ceil(np.sqrt(error / (tolerance * slope))), MOST_PIECES)
    pieces[~_may_hold(levels, z.min(axis=(0, 1)), z.max(axis=(0, 1)), error)] = 1
    # Nothing is gained by cutting along an axis that causes next to none of the error.
    across, up = (np.where(bend + twist > error / 20, pieces, 1) for bend in (bend_across, bend_up))
    return across, up
