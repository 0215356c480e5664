"""Where the hulls meet, the hard margin's dual Σα − ½‖Σ αᵢyᵢxᵢ‖² grows for ever.

Weigh each class to the point that the hulls share. Any multiple t of those weights is a feasible α with
Σ αᵢyᵢxᵢ = 0, so its value is 2t.
"""

import numpy as np
from scipy.optimize import nnls

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene


def weights_to(scene: Scene, common: Array) -> Array:
    """Weights ≥ 0 that sum to 1 in each class and average it to `common`. At most three a class are not 0."""
    weights = np.zeros(scene.n)
    for label in (1, -1):
        spokes = scene.X[scene.y == label] - common
        system = np.vstack([spokes.T / (abs(spokes).max() or 1), np.ones(len(spokes))])
        weights[scene.y == label] = nnls(system, np.array([0.0, 0.0, 1.0]))[0]
    return np.where(weights > 1e-12, weights, 0)


def dual_terms(scene: Scene, alpha: Array) -> tuple[float, float]:
    """Σα and ½‖Σ αᵢyᵢxᵢ‖², for an α with Σ αᵢyᵢ = 0, under which centring the points changes nothing."""
    v = (alpha * scene.y) @ (scene.X - scene.X.mean(axis=0))
    return float(alpha.sum()), float(v @ v / 2)
