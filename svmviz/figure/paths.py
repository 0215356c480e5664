"""Polylines as arrays of points, in which a row of NaN lifts the pen."""

import numpy as np

from svmviz.model.kernels import Array

NOTHING = np.zeros((0, 2))
COMPASS = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
FEW_VERTICES = 120  # thinning fewer would cost more than drawing them
STRAIGHT = 0.1  # pixels that one pass of thinning may move a line
SHORTEST = 0.5  # pixels; a shorter chord may be all that there is of a tiny ring
PASSES = 3


def joined(paths: list[Array]) -> Array:
    """Several polylines as one, with the pen lifted between them."""
    if not paths:
        return NOTHING
    if len(paths) == 1:
        return paths[0].astype(float)
    lift = np.full((1, paths[0].shape[1]), np.nan)
    return np.concatenate([part for path in paths for part in (lift, path)])[1:]


def segments(starts: Array, ends: Array) -> Array:
    """A straight line from each start to its end."""
    return np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1).reshape(-1, starts.shape[1])[:-1]


def diamonds(centres: Array, radii: Array) -> Array:
    """An anticlockwise ring around each centre."""
    ring = np.vstack([COMPASS, COMPASS[0], [np.nan, np.nan]])
    return (centres[:, None] + radii[:, None, None] * ring).reshape(-1, 2)[:-1]


def thinned(path: Array) -> Array:
    """The path, in pixels, without vertices that lie all but on the line between their neighbours."""
    z = _complex(path)
    for _ in range(PASSES):
        if len(z) <= FEW_VERTICES:
            break
        before, chord = z[1:-1:2] - z[:-2:2], z[2::2] - z[:-2:2]
        product, length = before * chord.conj(), abs(chord)  # along the chord, and across it
        is_between = (product.real >= 0) & (product.real <= length * length) & (length > SHORTEST)
        keep = np.full(len(z), True)
        keep[1:-1:2] = ~(is_between & (abs(product.imag) <= STRAIGHT * length))
        z = z[keep]
    return z.view(float).reshape(-1, 2)


def through(path: Array, places: Array, reach: float) -> Array:
    """The path with a new vertex at each place that it passes within `reach`, to meet them exactly."""
    if len(path) < 2 or not len(places):
        return path
    segment, i = _level_with(path[:, 1], places[:, 1], reach)
    z, at = _complex(path), _complex(places)[i]
    start, step = z[segment], z[segment + 1] - z[segment]
    with np.errstate(all="ignore"):  # a segment of no length gives NaN, and is nobody's nearest
        along = ((at - start) / step).real.clip(0, 1)
    distances = abs(start + along * step - at)
    near = np.flatnonzero(distances < reach)
    near = near[distances[near].argsort()]
    chosen = near[np.unique(i[near], return_index=True)[1]]  # the nearest segment to each place
    positions = np.concatenate([np.arange(len(z)), segment[chosen] + along[chosen]])
    return np.concatenate([path, places[i[chosen]]])[positions.argsort(kind="stable")]


def winding(rings: Array, points: Array) -> Array:
    """How many times the closed rings wind anticlockwise around each point."""
    edge, i = _level_with(rings[:, 1], points[:, 1])
    (x0, y0), (x1, y1) = rings[edge].T, rings[edge + 1].T
    is_to_the_right = x0 + (points[i, 1] - y0) / (y1 - y0) * (x1 - x0) > points[i, 0]
    return np.bincount(i, np.sign(y1 - y0) * is_to_the_right, len(points)).astype(int)


def _level_with(path: Array, heights: Array, reach: float = 0) -> tuple[Array, Array]:
    """All pairs (k, i) where heights[i] is between path[k] and path[k + 1], or within `reach` of that.

    The lower end counts and the upper does not. A lifted pen is level with nothing, as NaN sorts last.
    """
    order = heights.argsort()
    low, high = np.minimum(path[:-1], path[1:]) - reach, np.maximum(path[:-1], path[1:]) + reach
    first, stop = heights[order].searchsorted([low, high])
    k = np.arange(len(low)).repeat(stop - first)
    return k, order[np.arange(len(k)) + (stop - (stop - first).cumsum())[k]]


def _complex(points: Array) -> Array:
    """Each row (x, y) as x + iy."""
    return np.ascontiguousarray(points, float).view(complex).ravel()
