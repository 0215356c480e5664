"""Level sets of a decision function, as polylines that are within a pixel of the truth."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from svmviz.figure.mesh import NARROWEST, WIDEST, Field, Mesh, first_edges, refined, without_poles
from svmviz.figure.paths import NOTHING, diamonds, joined, segments, thinned, winding
from svmviz.model.kernels import Array
from svmviz.model.scene import Box
from svmviz.model.text import to_float
from svmviz.solver.decision import Decision

__all__ = ["NOTHING", "PIXELS", "Contours", "joined", "segments"]

PIXELS = np.array([800.0, 600.0])  # that a box counts as, whatever its shape
BORDER = 12.0  # pixels drawn past the box, so that no edge of a region shows
FEW_PEAKS, EXACT_PEAKS = 24, 200  # of wide bumps and of narrow ones, that get grid lines of their own
SWAMPED = 1e-8  # a variation of f that is this far below the level is lost in the rounding of f
SPECK = 0.5  # pixels: the radius of what stands for a feature that is smaller still
_OPTIONS: dict[str, Any] = {
    "line_type": LineType.ChunkCombinedNan,
    "fill_type": FillType.ChunkCombinedOffset,
    "z_interp": ZInterp.Linear,
    "corner_mask": True,
    "quad_as_tri": False,
}


class Contours:
    """The level sets of f in a box. Levels that are named at the start share one grid, which is quicker."""

    def __init__(self, f: Decision, box: Box, levels: Sequence[Any] = ()) -> None:
        self.f, self.origin = f, np.array(box[::2])
        self.pixel = (np.array(box[1::2]) - self.origin) / PIXELS
        self._levels: dict[float, _Level] = {}
        self._trace(levels)

    def at(self, *levels: Any) -> Array:
        """The curves f = level."""
        self._trace(levels)
        return self._in_data([path for level in levels for path in self._level(level).curves])

    def between(self, low: Any, high: Any) -> Array:
        """The rings around low < f < high, where one end may be infinite."""
        if not low < high:
            return NOTHING
        if low == -np.inf:
            return self._in_data(self._level(high).rings(-1))
        above_high = [] if high == np.inf else self._level(high).rings(1)
        return self._in_data([*self._level(low).rings(1), *(rings[::-1] for rings in above_high)])

    def undefined(self) -> Array:
        """The rings around where f is undefined."""
        mesh = self._level(0).mesh
        if self.f.is_continuous or not np.isnan(mesh.z).any():
            return NOTHING
        return self._in_data(_Level(mesh._replace(z=np.isnan(mesh.z).astype(float)), 0.5).rings(1))

    def pin_sides(self, points: Array, signs: Array) -> None:
        """Put each point on its own side of f = 0, even if its patch of that side is less than a pixel."""
        places, seen = self._in_pixels(points)
        self._level(0).pin_sides(places, signs[seen])

    def pin_curve(self, points: Array, level: Any) -> None:
        """Let the curve f = level reach these points, where it may be only the very tip of a bump."""
        self._level(level).pin_curve(self._in_pixels(points)[0])

    def _level(self, level: Any) -> "_Level":
        self._trace([level])
        return self._levels[to_float(level)]

    def _trace(self, levels: Sequence[Any]) -> None:
        """f itself serves for most levels. The others each get a function that is 0 just there."""
        new = {to_float(level): level for level in levels if to_float(level) not in self._levels}
        plain = [height for height in new if not self.f.minus(new[height]).is_faint]
        if plain:
            mesh = self._mesh(self.f, self.f.grid, plain)
            variation = np.fmax.reduce(mesh.z, axis=None) - np.fmin.reduce(mesh.z, axis=None)
            self._levels |= {at: _Level(mesh, at) for at in plain if not variation < SWAMPED * abs(at)}
        for height in new.keys() - self._levels.keys():
            shifted = self.f.minus(new[height])
            self._levels[height] = _Level(self._mesh(shifted, shifted.sign_grid, [0.0]), 0.0)

    def _mesh(self, f: Decision, grid: Field, levels: list[float]) -> Mesh:
        def field(u: Array, v: Array) -> Array:
            return grid(self.origin[0] + u * self.pixel[0], self.origin[1] + v * self.pixel[1])

        if f.is_affine:  # which one cell gives exactly
            u, v = (np.array([-BORDER, side + BORDER]) for side in PIXELS)
            return Mesh(u, v, field(u, v))
        columns, rows = (first_edges(-BORDER, PIXELS[k] + BORDER, self._peaks(f, k)) for k in range(2))
        mesh = refined(field, columns, rows, levels)
        return mesh if f.is_continuous else without_poles(mesh)

    def _peaks(self, f: Decision, axis: int) -> Array:
        """Where grid lines must run along an axis to meet every bump that could hide between them."""
        at = (f.peaks(self.pixel)[:, axis : axis + 1].ravel() - self.origin[axis]) / self.pixel[axis]
        at = at[(at > -BORDER) & (at < PIXELS[axis] + BORDER)]
        if not f.is_narrow(self.pixel * WIDEST / 2):
            return at[:FEW_PEAKS]
        return at if len(at) <= EXACT_PEAKS else at[np.unique(at // NARROWEST, return_index=True)[1]]

    def _in_pixels(self, points: Array) -> tuple[Array, Array]:
        """The places of the points that are in the box, and which those are."""
        places = (points - self.origin) / self.pixel
        seen = (abs(places - PIXELS / 2) < PIXELS / 2 + BORDER / 2).all(axis=1)
        return places[seen], seen

    def _in_data(self, paths: list[Array]) -> Array:
        return self.origin + joined([path for path in paths if len(path)]) * self.pixel


class _Level:
    """One level of a mesh, in pixels. Specks stand for what is too small for the mesh to show."""

    def __init__(self, mesh: Mesh, height: float) -> None:
        self.mesh, self.height = mesh, height
        self._rings: dict[int, list[Array]] = {}
        self._specks: list[Array] = []

    @cached_property
    def _generator(self) -> Any:
        u, v, z = self.mesh
        mask = np.isnan(z)
        return SerialContourGenerator(*np.meshgrid(u, v), z, mask if mask.any() else None, **_OPTIONS)

    @property
    def _just_below(self) -> float:
        """contourpy counts a sample that is at a level as below it."""
        return float(np.nextafter(self.height, -np.inf))

    @property
    def curves(self) -> list[Array]:
        """Where the level is taken on a whole region, both of its shores."""
        is_level = self.mesh.z == self.height
        has_plateau = (is_level[1:, 1:] & is_level[:-1, :-1] & is_level[1:, :-1]).any()
        heights = [self.height, self._just_below] if has_plateau else [self.height]
        curves = (self._generator.lines(height)[0][0] for height in heights)
        return [thinned(curve) for curve in curves if curve is not None] + self._specks

    def rings(self, side: int) -> list[Array]:
        """Around what is above the level (+1) or below it (−1), anticlockwise."""
        if side not in self._rings:
            ends = (self.height, np.inf) if side > 0 else (-np.inf, self._just_below)
            (points,), (offsets,) = self._generator.filled(*ends)
            rings = (
                NOTHING if points is None else np.insert(points, offsets[1:-1].astype(int), np.nan, axis=0)
            )
            self._rings[side] = [thinned(self._without_border(rings))]
        return self._rings[side]

    def pin_sides(self, places: Array, signs: Array) -> None:
        agrees = np.sign(self.mesh.corners(places, SPECK) - self.height) == signs
        doubtful = ~agrees.all(axis=0) & (abs(signs) == 1)
        if not doubtful.any():
            return
        at, first = np.unique(places[doubtful], axis=0, return_index=True)
        for side in (1, -1):
            lacking = (signs[doubtful][first] == side) - winding(self.rings(side)[0], at)
            for turn in (1, -1):  # a ring that winds the other way is a hole
                if len(centres := at[lacking == turn]):
                    specks = diamonds(centres, np.minimum(SPECK, 0.4 * _clearance(centres, places)))
                    self._rings[side].append(specks[::turn])
                    self._specks += [specks] if turn > 0 else []

    def pin_curve(self, places: Array) -> None:
        around = self.mesh.at(diamonds(places, np.full(len(places), SPECK), closed=False)).reshape(-1, 4)
        missed = ~((around.min(axis=1) < self.height) & (self.height < around.max(axis=1)))
        if missed.any():
            self._specks.append(diamonds(places[missed], np.full(missed.sum(), SPECK)))

    def _without_border(self, rings: Array) -> Array:
        """A ring has a vertex for each cell along the grid's border, where the corners would do."""
        (u, v), is_spare = rings.T, np.full(len(rings), False)
        sides = np.array(
            [u == self.mesh.u[0], u == self.mesh.u[-1], v == self.mesh.v[0], v == self.mesh.v[-1]]
        )
        is_spare[1:-1] = (sides[:, :-2] & sides[:, 1:-1] & sides[:, 2:]).any(axis=0)
        return rings[~is_spare | (sides.sum(axis=0) > 1)]


def _clearance(centres: Array, places: Array) -> Array:
    """From each centre to the nearest of the places that is not the centre itself."""
    distances = (abs(places - centre).max(axis=1) for centre in centres)
    return np.array([each[each > 0].min(initial=np.inf) for each in distances])
