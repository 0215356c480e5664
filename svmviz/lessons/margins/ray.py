"""Where the hulls meet, the hard margin's dual Σα − ½‖Σ αᵢyᵢxᵢ‖² grows for ever.

Weigh each class to the point that the hulls share. Any multiple t of those weights is a feasible α with
Σ αᵢyᵢxᵢ = 0, so its value is 2t.
"""

import numpy as np

from svmviz.explain.hulls import convex_hull
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import NOISE


def weights_to(scene: Scene, common: Array) -> Array:
    """Weights ≥ 0 that sum to 1 in each class and average it to `common`. At most three a class are not 0."""
    weights = np.zeros(scene.n)
    for label in (1, -1):
        members = np.flatnonzero(scene.y == label)
        corners, shares = _triangle_around(common, convex_hull(scene.X[members]))
        for corner, share in zip(corners, shares, strict=True):
            weights[members[(scene.X[members] == corner).all(axis=1).argmax()]] += share
    return np.where(weights > NOISE, weights, 0)


def _triangle_around(place: Array, hull: Array) -> tuple[Array, Array]:
    """Three corners of the hull, and the weights that average them to a place inside it.

    The triangles from one corner to each edge cover the hull. A segment or a point is such a triangle too.
    """
    triangles = np.stack([np.broadcast_to(hull[0], hull.shape), hull, np.roll(hull, -1, axis=0)], axis=1)
    spokes = (triangles - place) / (abs(hull - place).max() or 1)
    systems = np.concatenate([spokes.transpose(0, 2, 1), np.ones((len(hull), 1, 3))], axis=1)
    shares = np.linalg.pinv(systems)[:, :, 2].clip(0)
    misses = abs((systems @ shares[:, :, None])[:, :, 0] - [0, 0, 1]).sum(axis=1)
    return triangles[misses.argmin()], shares[misses.argmin()]


def dual_terms(scene: Scene, alpha: Array) -> tuple[float, float]:
    """Σα and ½‖Σ αᵢyᵢxᵢ‖², for an α with Σ αᵢyᵢ = 0, under which centring the points changes nothing."""
    v = (alpha * scene.y) @ (scene.X - scene.X.mean(axis=0))
    return float(alpha.sum()), float(v @ v / 2)
