"""Small helpers for the lessons' curves."""

import numpy as np
from numpy.typing import ArrayLike

from svmviz.figure.marks import Area, Axis, Dash, Ink, Line
from svmviz.model.kernels import Array


def xy(x: ArrayLike, y: ArrayLike) -> Array:
    """The rows (x, y), where either may be one number. Fractions become floats."""
    return np.column_stack(np.broadcast_arrays(np.atleast_1d(x), np.atleast_1d(y))).astype(float)


def fitted_axis(label: str, values: ArrayLike, room: float = 0.06) -> Axis:
    """An axis that shows all the finite values, with room at both ends."""
    values = np.asarray(values, dtype=float)
    finite = values[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
    extra = room * (high - low if high - low > 1e-9 * abs(high) else abs(high) or 1)
    return Axis(label, low - extra, high + extra)


def vertical(
    x: float, y: Axis, ink: Ink = "muted", dash: Dash = "dot", width: float = 1.5, name: str = ""
) -> Line:
    """A line at x, across the whole of the y axis."""
    return Line(xy(x, [y.low, y.high]), ink, width, dash, name)


def horizontal(y: float, x: Axis, ink: Ink = "muted", dash: Dash = "dot", width: float = 1.5) -> Line:
    """A line at y, across the whole of the x axis."""
    return Line(xy([x.low, x.high], y), ink, width, dash)


def strip(
    left: float, right: float, y: Axis, ink: Ink = "muted", opacity: float = 0.15, name: str = ""
) -> Area:
    """The shaded range from left to right, across the whole of the y axis."""
    return Area(xy([left, right, right, left], [y.low, y.low, y.high, y.high]), ink, opacity, name)
