"""Polylines as arrays of points, in which a row of NaN lifts the pen."""

import numpy as np

from svmviz.model.kernels import Array

NOTHING = np.zeros((0, 2))
COMPASS = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
FEW_VERTICES = 500  # thinning fewer would cost more than drawing them
STRAIGHT = 0.06  # pixels that one pass of thinning may move a line
PASSES = 4


def joined(paths: list[Array]) -> Array:
    """Several polylines as one, with the pen lifted between them."""
    if not paths:
        return NOTHING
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
    for _ in range(PASSES):
        if len(path) <= FEW_VERTICES:
            break
        (ax, ay), (bx, by) = (path[1:-1:2] - path[:-2:2]).T, (path[2::2] - path[1:-1:2]).T
        keep = np.full(len(path), True)
        is_straight = abs(ax * by - ay * bx) <= STRAIGHT * np.hypot(ax + bx, ay + by)
        keep[1:-1:2] = ~(is_straight & (ax * bx + ay * by > 0) & (np.hypot(ax + bx, ay + by) > 0.3))
        path = path[keep]
    return path


def winding(rings: Array, points: Array) -> Array:
    """How many times the closed rings wind anticlockwise around each point."""
    start, end = rings[:-1], rings[1:]
    drawn = ~np.isnan(start[:, 0] + end[:, 0])
    (x0, y0), (x1, y1) = start[drawn].T, end[drawn].T
    i, edge = np.nonzero((y0 <= points[:, 1:]) != (y1 <= points[:, 1:]))  # edges that pass a point's height
    x0, y0, x1, y1 = x0[edge], y0[edge], x1[edge], y1[edge]
    is_to_the_right = x0 + (points[i, 1] - y0) / (y1 - y0) * (x1 - x0) > points[i, 0]
    return np.bincount(i, np.sign(y1 - y0) * is_to_the_right, len(points)).astype(int)
