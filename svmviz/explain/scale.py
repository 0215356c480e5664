"""Whether a kernel's γ suits the size of the data."""

from typing import Literal, NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_PARAMETER, MIN_PARAMETER
from svmviz.model.scene import Scene

SAMPLE = 100  # points whose distances stand for all
ISOLATED = 20  # γ·distance at which a point's bump is all but 0, e⁻²⁰, at its nearest neighbour
FLAT = 1e-3  # γ·distance at which a bump is all but level across the data
LOPSIDED = 20  # ratio of the two spreads at which the kernel all but ignores one coordinate


class Misfit(NamedTuple):
    """How γ is off, a γ that fits, and whether the axes' spreads are too unlike for any γ to fit both."""

    kind: Literal["large", "small"]
    gamma: float
    standardise: bool

    @property
    def words(self) -> str:
        """The trouble, as a sentence."""
        if self.kind == "large":
            return "$γ$ is far too large for data of this size, so each point affects only its own spot."
        return "$γ$ is far too small for data of this size, so the kernel hardly tells the points apart."


def gamma_misfit(scene: Scene) -> Misfit | None:
    """What is wrong with γ, or None. It depends on the points alone, so it gives no answer away."""
    kernel, X = scene.model.kernel, np.unique(scene.X, axis=0)
    if "gamma" not in scene.model.parameters or kernel.has_finite_features or len(X) < 2:
        return None
    distances = kernel.distances(X[:: 1 + len(X) // SAMPLE], X)
    nearest = np.partition(distances, 1, axis=1)[:, 1]
    is_large = kernel.gamma * np.median(nearest) > ISOLATED
    if not is_large and kernel.gamma * distances.max() >= FLAT:
        return None
    if not distances.any() or (fitting := _fitting_gamma(distances)) == kernel.gamma:
        return None
    spreads = X.std(axis=0)
    return Misfit(
        "large" if is_large else "small", fitting, bool(spreads.max() > LOPSIDED * spreads.min() > 0)
    )


def _fitting_gamma(distances: Array) -> float:
    """The median heuristic: K = 1/e between two typical points. One digit is enough."""
    gamma = float(f"{1 / np.median(distances[distances > 0]):.0e}")
    return min(max(gamma, MIN_PARAMETER), MAX_PARAMETER)
