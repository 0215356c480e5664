"""Level sets of a decision function, as polylines that are within a pixel of the truth."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from svmviz.figure.level import Level
from svmviz.figure.mesh import (
    KINKED,
    NARROWEST,
    SMOOTH,
    WIDEST,
    Field,
    Mesh,
    first_edges,
    refined,
    without_poles,
)
from svmviz.figure.paths import NOTHING, joined
from svmviz.model.display import Box
from svmviz.model.kernels import Array
from svmviz.model.text import to_float
from svmviz.solver.decision import Decision

PIXELS = np.array([800.0, 600.0])  # that a box counts as, whatever its shape
BORDER = 12.0  # pixels drawn past the box, so that no edge of a region shows
CREASES = 120  # of the tallest bumps, that get grid lines. The others are left to refinement.
HURRIED_STEP = 2.0  # pixels between a rough f's samples in a gesture; a settled one needs every pixel
EXACT_PEAKS = 200  # narrow bumps that each get their own grid lines; more share lines that are near
SWAMPED = 1e-8  # a variation of f that is this far below the level is lost in the rounding of f


class Contours:
    """The level sets of f in a box. Levels that are named at the start share one grid, which is quicker.

    A plot that is smaller than PIXELS needs only that share of the `detail`.
    """

    def __init__(
        self,
        f: Decision,
        box: Box,
        levels: Sequence[Any] = (),
        dimension: int = 2,
        hurry: bool = False,
        detail: float = 1,
    ) -> None:
        self.size = detail * PIXELS
        self.f, self.origin, self.dimension, self.hurry = f, np.array(box[::2]), dimension, hurry
        self.pixel = (np.array(box[1::2]) - self.origin) / self.size
        self._levels: dict[float, Level] = {}
        self._trace(levels)

    def at(self, *levels: Any) -> Array:
        """The curves f = level."""
        self._trace(levels)
        return self._in_data([path for level in levels for path in self._level(level).curves])

    def between(self, low: Any, high: Any) -> Array:
        """The rings around low < f < high, where one end may be infinite."""
        if not low < high:
            return NOTHING
        if low == -np.inf and high == np.inf:
            return self._in_data(self._level(0).rings(1) + self._level(0).rings(-1))
        if low == -np.inf:
            return self._in_data(self._level(high).rings(-1))
        above_high = [] if high == np.inf else self._level(high).rings(1)
        return self._in_data([*self._level(low).rings(1), *(rings[::-1] for rings in above_high)])

    def undefined(self) -> Array:
        """The rings around where f is undefined."""
        if self.f.is_continuous or not np.isnan((mesh := self._level(0).mesh).z).any():
            return NOTHING
        return self._in_data(Level(Mesh(mesh.u, mesh.v, np.isnan(mesh.z).astype(float)), 0.5).rings(1))

    def pin_sides(self, points: Array, signs: Array) -> None:
        """Put each point on its own side of f = 0, even if its patch of that side is less than a pixel."""
        places, seen = self._in_pixels(points)
        self._level(0).pin_sides(places, signs[seen])

    def pin_curve(self, points: Array, level: Any) -> None:
        """Let the curve f = level reach these points, where it may be only the very tip of a bump."""
        self._level(level).pin_curve(self._in_pixels(points)[0])

    def _level(self, level: Any) -> Level:
        self._trace([level])
        return self._levels[to_float(level)]

    def _trace(self, levels: Sequence[Any]) -> None:
        """f itself serves for most levels. The others each get a function that is 0 just there."""
        new = {to_float(level): level for level in levels if to_float(level) not in self._levels}
        if not new:
            return
        plain = [height for height in new if not self.f.minus(new[height]).is_faint]
        if plain:
            mesh = self._mesh(self.f, self.f.grid, plain)
            variation = np.fmax.reduce(mesh.z, axis=None) - np.fmin.reduce(mesh.z, axis=None)
            self._levels |= {at: Level(mesh, at) for at in plain if not variation < SWAMPED * abs(at)}
        for height in new.keys() - self._levels.keys():
            shifted = self.f.minus(new[height])
            self._levels[height] = Level(self._mesh(shifted, shifted.sign_grid, [0.0]), 0.0)

    def _mesh(self, f: Decision, grid: Field, levels: list[float]) -> Mesh:
        def field(u: Array, v: Array) -> Array:
            return grid(self.origin[0] + u * self.pixel[0], self.origin[1] + v * self.pixel[1])

        ends = np.array([[-BORDER, side + BORDER] for side in self.size])
        if f.is_affine:  # which one cell gives exactly
            return Mesh(ends[0], ends[1], field(*ends))
        is_narrow = f.is_narrow(self.pixel * WIDEST / 2)
        peaks = f.peaks(self.pixel) if is_narrow or f.has_creases else np.zeros((0, 2))
        is_rough = f.has_creases and len(peaks) > 2 * CREASES
        if is_rough and self.hurry and self.dimension == 2 and not is_narrow:
            u, v = (np.arange(low, high + HURRIED_STEP, HURRIED_STEP) for low, high in ends)
            return Mesh(u, v, field(u, v))
        across, up = self._lines_through(peaks, is_narrow)
        columns, rows = (
            first_edges(ends[0], across),
            first_edges(ends[1], up) if self.dimension == 2 else ends[1],
        )
        tolerance = KINKED if f.is_faint or not f.is_continuous else SMOOTH
        mesh = refined(field, columns, rows, levels, tolerance, is_rough)
        return mesh if f.is_continuous else without_poles(mesh)

    def _lines_through(self, peaks: Array, is_narrow: bool) -> tuple[Array, Array]:
        """Where grid lines must run, so that no bump hides between them and no crease is cut off."""
        lines = [np.zeros(0), np.zeros(0)]
        for k in range(peaks.shape[1]):
            at = (peaks[:, k] - self.origin[k]) / self.pixel[k]
            at = at[(at > -BORDER) & (at < self.size[k] + BORDER)]
            if is_narrow and len(at) > EXACT_PEAKS:
                lines[k] = at[np.unique(at // NARROWEST, return_index=True)[1]]
            else:
                lines[k] = at if is_narrow else at[:CREASES]
        return lines[0], lines[1]

    def _in_pixels(self, points: Array) -> tuple[Array, Array]:
        """The places of the points that are in the box, and which those are."""
        places = (points - self.origin) / self.pixel
        seen = (abs(places - self.size / 2) < self.size / 2 + BORDER / 2).all(axis=1)
        return places[seen], seen

    def _in_data(self, paths: list[Array]) -> Array:
        return self.origin + joined([path for path in paths if len(path)]) * self.pixel
