"""Convex hulls in the plane."""

import numpy as np

from svmviz.model.kernels import Array


def convex_hull(X: Array) -> Array:
    """The hull's corners, anticlockwise, with the first repeated at the end. A segment or a point will do."""
    points = X[np.lexsort(X.T[::-1])]
    # Turned by half a circle, the upper chain is a lower one.
    lower, upper = _lower_chain(points), -_lower_chain(-points[::-1])
    return np.vstack([lower[:-1], upper])


def _lower_chain(points: Array) -> Array:
    """The hull's underside, for points in order from left to right. It turns left at each corner."""
    heights = points[:, 1]
    lowest = np.maximum(np.minimum.accumulate(heights), np.minimum.accumulate(heights[::-1])[::-1])
    chain: list[list[float]] = []
    for x, y in points[heights <= lowest].tolist():  # the others have a lower point on each side
        while len(chain) > 1:
            (x0, y0), (x1, y1) = chain[-2:]
            if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                break
            chain.pop()
        if chain[-1:] != [[x, y]]:
            chain.append([x, y])
    return np.reshape(chain, (-1, 2))


def nearest_points(X: Array, y: Array, alpha: Array) -> Array:
    """Σ αᵢxᵢ / Σ αᵢ over the class +1, then over the class −1. Each class needs some α > 0.

    At the hard margin's optimum these are the nearest points of the two hulls, and at the ν form's those
    of the reduced hulls. Both need the offset b, which gives each class the same Σ αᵢ.
    """
    return np.array([np.average(X[y == label], axis=0, weights=alpha[y == label]) for label in (1, -1)])
