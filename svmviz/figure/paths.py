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
    z, at = _complex(path), _complex(places)[:, None]
    step = z[1:] - z[:-1]
    with np.errstate(all="ignore"):
        along = ((at - z[:-1]) / step).real.clip(0, 1)
    # A lifted pen, or a segment of no length, gives NaN and is nobody's nearest.
    distances = np.fmin(abs(z[:-1] + along * step - at), np.inf)
    is_near = distances.min(axis=1) < reach
    segment = distances[is_near].argmin(axis=1)
    positions = np.concatenate([np.arange(len(z)), segment + along[is_near, segment]])
    return np.concatenate([path, places[is_near]])[positions.argsort(kind="stable")]


def winding(rings: Array, points: Array) -> Array:
    """How many times the closed rings wind anticlockwise around each point."""
    start, end = rings[:-1], rings[1:]
    drawn = ~np.isnan(start[:, 0] + end[:, 0])
    (x0, y0), (x1, y1) = start[drawn].T, end[drawn].T
    i, edge = np.nonzero((y0 <= points[:, 1:]) != (y1 <= points[:, 1:]))  # edges that pass a point's height
    x0, y0, x1, y1 = x0[edge], y0[edge], x1[edge], y1[edge]
    is_to_the_right = x0 + (points[i, 1] - y0) / (y1 - y0) * (x1 - x0) > points[i, 0]
    return np.bincount(i, np.sign(y1 - y0) * is_to_the_right, len(points)).astype(int)


def _complex(points: Array) -> Array:
    """Each row (x, y) as x + iy."""
    return np.ascontiguousarray(points, float).view(complex).ravel()
