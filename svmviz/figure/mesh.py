"""A grid that is fine only where a function's level sets need it to be. All lengths are in pixels.

Each cell is sampled at its corners, at the middles of its sides and at its centre. How far the middles lie
from the corners' interpolation, divided by the slope, says how far a level set drawn through that cell can
be from the truth. Where that is too far, the cell's row and column are cut up. The grid stays a product of
two axes, so it has no cracks, and a kernel fills it with one matrix product.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array

Field = Callable[[Array, Array], Array]  # [j, i] ↦ its value at (u[i], v[j])

WIDEST = 16.0  # cell, whose samples are half as far apart
NARROWEST = 1.5  # a cell this small is not cut: its samples are less than a pixel apart
TOLERANCE = 0.5
MOST_PIECES = 6  # that one round cuts a cell into


class Mesh(NamedTuple):
    """z[j, i] is the field at (u[i], v[j]), or NaN where it is undefined."""

    u: Array
    v: Array
    z: Array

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


def first_edges(low: float, high: float, through: Array) -> Array:
    """The cells' edges along one axis: at these places, and between them as few as WIDEST allows."""
    edges = np.unique(np.concatenate([[low, high], through[(low < through) & (through < high)]]))
    edges = edges[np.append(np.diff(edges) > 1e-7, True)]  # closer ones would differ by rounding alone
    return _cut(edges, np.ceil(np.diff(edges) / WIDEST))


def refined(field: Field, columns: Array, rows: Array, levels: Sequence[float]) -> Mesh:
    """The field on a grid that starts from these edges, and is fine enough to draw these levels."""
    while True:
        u, v = _cut(columns, 2), _cut(rows, 2)
        mesh = Mesh(u, v, field(u, v))
        with np.errstate(all="ignore"):
            across, up = _pieces(mesh, levels)
        if across.max() == 1 and up.max() == 1:
            return mesh
        columns, rows = _cut(columns, across), _cut(rows, up)


def without_poles(mesh: Mesh) -> Mesh:
    """At a pole, as of 1/x, the field leaps across every level and takes none. It is undefined there."""
    z = mesh.z.copy()
    for lines, ticks in ((mesh.z, mesh.u), (mesh.z.T, mesh.v)):
        rise = np.diff(lines)
        before, leap, after = rise[:, :-2], rise[:, 1:-1], rise[:, 2:]
        is_pole = (leap * before < 0) & (leap * after < 0) & (lines[:, 1:-2] * lines[:, 2:-1] < 0)
        is_pole &= np.diff(ticks)[1:-1] <= NARROWEST / 2
        (z if lines is mesh.z else z.T)[:, 1:-2][is_pole] = np.nan
    return mesh._replace(z=z)


def _cut(edges: Array, pieces: Array | int) -> Array:
    """The edges, with each cell cut into that many equal pieces."""
    ends = np.zeros(len(edges))
    ends[1:] = pieces
    ends = ends.cumsum()
    return np.interp(np.arange(ends[-1] + 1), ends, edges)


def _pieces(mesh: Mesh, levels: Sequence[float]) -> tuple[Array, Array]:
    """Into how many pieces each column of cells and each row must be cut."""
    z, widths, heights = mesh.z, np.diff(mesh.u[::2]), np.diff(mesh.v[::2])
    samples = np.array([z[j : len(z) - 2 + j : 2, i : z.shape[1] - 2 + i : 2] for j, i in np.ndindex(3, 3)])
    least, most = samples.min(axis=0), samples.max(axis=0)
    room = (most - least) / 4  # for what the field may do between its samples
    low, high = least - room, most + room
    is_near = np.isnan(least)
    if is_near.any():
        is_near &= ~np.isnan(samples).all(axis=0)
    for level in levels:
        is_near |= (low < level) & (level < high)
    j, i = np.nonzero(is_near)
    across, up = _needs(samples[:, j, i].reshape(3, 3, -1), widths[i], heights[j])
    return _most(across, i, widths), _most(up, j, heights)


def _needs(z: Array, width: Array, height: Array) -> tuple[Array, Array]:
    """The pieces that each cell needs, across and up. z[j, i] holds one of its nine samples."""
    bend_across = abs(z[:, 0] + z[:, 2] - 2 * z[:, 1]).max(axis=0) / 2
    bend_up = abs(z[0] + z[2] - 2 * z[1]).max(axis=0) / 2
    twist = abs(z[0, 0] + z[2, 2] - z[0, 2] - z[2, 0]) / 4
    slope = np.hypot(
        np.maximum(abs(z[1, 2] - z[1, 0]) - 3 * bend_across - twist, 0) / width,
        np.maximum(abs(z[2, 1] - z[0, 1]) - 3 * bend_up - twist, 0) / height,
    )
    # The middles are drawn too, and halving a step quarters its error.
    error = (bend_across + bend_up + twist) / 4
    pieces = np.fmin(np.ceil(np.sqrt(error / (TOLERANCE * slope))), MOST_PIECES)
    # Nothing is gained by cutting along an axis in which the field, or its being undefined, is constant.
    is_same = [(z[:, 0] == z[:, 2]) | np.isnan(z[:, 0]) & np.isnan(z[:, 2])]
    is_same += [(z[0] == z[2]) | np.isnan(z[0]) & np.isnan(z[2])]
    across, up = (
        np.where(same.all(axis=0) & ~(bend > 0), 1, pieces)
        for same, bend in zip(is_same, (bend_across, bend_up), strict=True)
    )
    return across, up


def _most(needs: Array, cells: Array, sizes: Array) -> Array:
    """The most pieces that any cell of each row or column needs, and that its size allows."""
    pieces = np.ones(len(sizes))
    np.maximum.at(pieces, cells, needs)
    return np.minimum(pieces, np.ceil(sizes / NARROWEST - 1e-9).clip(1))
