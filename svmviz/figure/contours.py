"""Level sets of a decision function, as polylines."""

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from svmviz.figure.view import zoom
from svmviz.model.kernels import Array
from svmviz.model.scene import Box
from svmviz.solver.decision import Decision, Polynomial

NOTHING = np.zeros((0, 2))
CELLS = 80  # along the longer side
_OPTIONS = {
    "line_type": LineType.ChunkCombinedNan,
    "fill_type": FillType.ChunkCombinedOffset,
    "z_interp": ZInterp.Linear,
    "corner_mask": False,
    "quad_as_tri": False,
}


class Contours:
    """f on a grid that reaches a little past the box.

    The grid's lines also run `through` the given points, so a margin meets its free points exactly.
    """

    def __init__(self, f: Decision, box: Box, through: Array = NOTHING) -> None:
        left, right, bottom, top = zoom(box, 1.04)
        if isinstance(f, Polynomial) and len(f.coefficients) <= 2:  # a plane, which one cell gives exactly
            x1, x2 = np.array([left, right]), np.array([bottom, top])
        else:
            step = max(right - left, top - bottom) / CELLS
            x1, x2 = _ticks(left, right, step, through[:200, 0]), _ticks(bottom, top, step, through[:200, 1])
        X1, X2 = np.meshgrid(x1, x2)
        z = np.nan_to_num(f.grid(x1, x2))
        self._generator = SerialContourGenerator(X1, X2, z, None, **_OPTIONS)  # type: ignore[arg-type]

    def at(self, *levels: float) -> Array:
        """The curves f = level."""
        curves = (self._generator.lines(level)[0][0] for level in levels)
        return joined([curve for curve in curves if curve is not None])

    def between(self, low: float, high: float) -> Array:
        """The rings around low < f < high."""
        if not low < high:
            return NOTHING
        (points,), (offsets,) = self._generator.filled(low, high)  # type: ignore[misc]
        if points is None:
            return NOTHING
        rings = joined(np.split(points, offsets[1:-1]))  # type: ignore[index]
        # A ring has a vertex for each cell along the grid's edge, where the corners would do.
        is_spare = ((rings[:-2] == rings[1:-1]) & (rings[1:-1] == rings[2:])).any(axis=1)
        return rings[np.r_[True, ~is_spare, True]]


def joined(paths: list[Array]) -> Array:
    """Several polylines as one, with the pen lifted between them."""
    lift = np.full((1, paths[0].shape[1] if paths else 2), np.nan)
    return np.concatenate([part for path in paths for part in (lift, path)])[1:] if paths else NOTHING


def segments(starts: Array, ends: Array) -> Array:
    """A straight line from each start to its end."""
    return np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1).reshape(-1, starts.shape[1])[:-1]


def _ticks(low: float, high: float, step: float, extra: Array) -> Array:
    even = np.linspace(low, high, max(2, round((high - low) / step) + 1))
    return np.union1d(even, extra[(extra > low) & (extra < high)])
