"""One level of a mesh as curves and rings, in pixels. Specks stand for what is too small for the mesh."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from svmviz.figure.mesh import Mesh
from svmviz.figure.paths import COMPASS, NOTHING, diamonds, joined, thinned, through, winding
from svmviz.model.kernels import Array

SPECK = 0.5  # pixels: a speck's radius
FEW_CORNERS = 6  # all that a ring in one cell has, with its first one repeated
MOST_MET = 100  # places on one level; any more are still within a pixel of it
EVERY_SIDE = 0b1111
_BITS = np.array([1, 2, 4, 8])


class Level:
    """Where the mesh's field is at this height, above it and below it."""

    def __init__(self, mesh: Mesh, height: float) -> None:
        self.mesh, self.height = mesh, height
        self._specks: list[Array] = []
        self._met = NOTHING  # places that the curves must pass through
        self._side_specks: dict[int, list[Array]] = {1: [], -1: []}

    @property
    def curves(self) -> list[Array]:
        """Where the field is level on a whole region, both of its shores."""
        if self._has_two_sides:
            return [through(self._cut_at_border(self._above), self._met, 2 * SPECK), *self._specks]
        shores = (self.mesh.tracer.lines(height)[0][0] for height in (self.height, self._just_below))
        return [thinned(shore) for shore in shores if shore is not None] + self._specks

    def rings(self, side: int) -> list[Array]:
        """Around what is above the level (+1) or below it (−1), anticlockwise."""
        return [self._above if side > 0 else self._below, *self._side_specks[side]]

    def pin_sides(self, places: Array, signs: Array) -> None:
        """Give a speck of its own side to each place that the rings leave on the wrong one."""
        agrees = np.sign(self.mesh.corners(places, SPECK) - self.height) == signs
        doubtful = ~agrees.all(axis=0) & (abs(signs) == 1)
        if not doubtful.any():
            return
        at, signs = places[doubtful], signs[doubtful]
        above = winding(self._above, at)
        below = 1 - above if self._has_two_sides else winding(self._below, at)
        for side, lacking in ((1, (signs > 0) - above), (-1, (signs < 0) - below)):
            for turn in (1, -1):  # a ring that winds the other way is a hole
                if (lacking == turn).any():
                    centres = np.unique(at[lacking == turn], axis=0)
                    specks = diamonds(centres, np.minimum(SPECK, 0.4 * _clearance(centres, places)))
                    self._side_specks[side].append(specks[::turn])
                    self._specks += [specks] if turn > 0 else []

    def pin_curve(self, places: Array) -> None:
        """Lead the curves through these places, and give a speck to each that they do not pass."""
        around = self.mesh.at((places[:, None] + SPECK * COMPASS).reshape(-1, 2)).reshape(-1, len(COMPASS))
        missed = ~((around.min(axis=1) < self.height) & (self.height < around.max(axis=1)))
        self._met = places[~missed][:MOST_MET]
        if missed.any():
            radii = np.full(missed.sum(), SPECK / 2)
            self._specks.append(diamonds(places[missed] + [0, SPECK / 2], radii))  # a corner is on it

    @cached_property
    def _has_two_sides(self) -> bool:
        """Whether all that is not above is below: no region is level or undefined. One tracing then does."""
        is_level = self.mesh.z == self.height
        has_plateau = is_level.any() and (is_level[1:, 1:] & is_level[:-1, :-1] & is_level[1:, :-1]).any()
        return not has_plateau and self.mesh.mask is None

    @cached_property
    def _above(self) -> Array:
        return self._traced(self.height, np.inf)

    @cached_property
    def _below(self) -> Array:
        if not self._has_two_sides:
            return self._traced(-np.inf, self._just_below)
        border = np.column_stack([self.mesh.u[[0, -1, -1, 0, 0]], self.mesh.v[[0, 0, -1, -1, 0]]])
        return joined([border, self._above[::-1]]) if len(self._above) else border

    @property
    def _just_below(self) -> float:
        """contourpy counts a sample that is at a level as below it."""
        return float(np.nextafter(self.height, -np.inf))

    def _traced(self, low: float, high: float) -> Array:
        (points,), (offsets,) = self.mesh.tracer.filled(low, high)
        if points is None:
            return NOTHING
        rings = joined([points[start:end] for start, end in pairwise(offsets.tolist())])
        # A ring has a vertex for each cell along the border, where the corners would do.
        if len(rings) <= FEW_CORNERS:
            return rings
        sides, is_spare = self._sides(rings), np.full(len(rings), False)
        is_corner = sides & (sides - 1) > 0
        is_spare[1:-1] = sides[:-2] & sides[1:-1] & sides[2:] > 0
        return thinned(rings[is_corner | ~is_spare])

    def _cut_at_border(self, rings: Array) -> Array:
        """The rings without their stretches along the border."""
        sides = np.where(np.isnan(rings[:, 0]), EVERY_SIDE, self._sides(rings))  # so no lone vertex is left
        cuts = [0, *(np.flatnonzero(sides[:-1] & sides[1:]) + 1).tolist(), len(rings)]
        return joined([rings[start:end] for start, end in pairwise(cuts) if end - start > 1])

    def _sides(self, places: Array) -> Array:
        """One bit for each side of the mesh's border that a place lies on."""
        return _BITS @ (abs(places.T.repeat(2, axis=0) - self.mesh.border) < 1e-9)


def _clearance(centres: Array, places: Array) -> Array:
    """From each centre to the nearest of the places that is not the centre itself."""
    distances = (abs(places - centre).max(axis=1) for centre in centres)
    return np.array([each[each > 0].min(initial=np.inf) for each in distances])
