"""Contours of values on a grid."""

from collections.abc import Iterable

import numpy as np
from contourpy import contour_generator

from svmviz.figure.paths import joined
from svmviz.model.kernels import Array


class Levels:
    """The heights over a grid, whose [k] is the k-th coordinate of each of its points."""

    def __init__(self, grid: Array, heights: Array) -> None:
        self._generator = contour_generator(
            grid[0], grid[1], heights, line_type="Separate", fill_type="OuterOffset"
        )

    def at(self, levels: Iterable[float]) -> Array:
        """The curves on which the height is one of these."""
        return joined([np.asarray(curve) for level in levels for curve in self._generator.lines(level)])

    def below(self, level: float) -> Array:
        """The rings around the places where the height is less."""
        pieces = zip(*self._generator.filled(-np.inf, level), strict=True)
        return joined([ring for points, offsets in pieces for ring in np.split(points, offsets[1:-1])])
