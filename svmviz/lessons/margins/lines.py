"""The margins of any line f(x) = ⟨w, x⟩ + b = 0.

signed distance of x    f(x) / ‖w‖
functional margin       min yᵢ f(xᵢ)
geometric margin        min yᵢ f(xᵢ) / ‖w‖
"""

from dataclasses import dataclass

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene

ON_LINE = 1e-13  # a distance, relative to that from the anchor, that is only rounding


@dataclass(frozen=True)
class Separator:
    """The line through `anchor` across the unit vector `normal`, with w = norm · normal."""

    anchor: Array
    normal: Array
    norm: float = 1

    @classmethod
    def through(cls, ends: Array, scene: Scene, norm: float = 1) -> "Separator":
        """The line through two different places, with w towards the class +1."""
        along = ends[1] - ends[0]
        normal = np.array([along[1], -along[0]]) / np.hypot(*along)
        if len(set(scene.labels)) == 2:
            apart = scene.X[scene.y > 0].mean(axis=0) - scene.X[scene.y < 0].mean(axis=0)
            normal = normal if normal @ apart >= 0 else -normal
        return cls(ends.mean(axis=0), normal, norm)

    @property
    def w(self) -> Array:
        return self.norm * self.normal

    @property
    def b(self) -> float:
        return float(self.f(np.zeros((1, 2)))[0])

    def distances(self, X: Array) -> Array:
        """The signed distance of each row: its projection onto the direction of w."""
        along = (X - self.anchor) @ self.normal
        return np.where(abs(along) > ON_LINE * abs(X - self.anchor).sum(axis=1), along, 0.0)

    def f(self, X: Array) -> Array:
        """⟨w, x⟩ + b at each row."""
        return self.norm * self.distances(X)

    def clearances(self, scene: Scene) -> Array:
        """Each point's distance, negative on the wrong side. The least is the geometric margin."""
        return scene.y * self.distances(scene.X)


def as_hard_line(scene: Scene) -> Scene:
    """The scene's points under the linear hard margin with b."""
    return scene.converted(form="hard", kernel="linear", offset=True)
