"""The margins of any line f(x) = ⟨w, x⟩ + b = 0, and what removing points does to the best one.

signed distance of x    f(x) / ‖w‖
functional margin       min yᵢ f(xᵢ)
geometric margin        min yᵢ f(xᵢ) / ‖w‖
"""

from dataclasses import dataclass

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import tex, to_float
from svmviz.solver import Optimum

ON_LINE = 1e-13  # a distance, relative to that from the anchor, that is only rounding
UNMOVED = 1e-9  # a change in f, relative to f, that is only rounding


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
    return scene.with_model(form="hard", kernel="linear", offset=True)


def without(scene: Scene, removed: Array) -> Scene:
    """The scene, less the flagged points."""
    return scene.with_points(scene.X[~removed], scene.y[~removed])


def change_in_f(X: Array, before: Optimum, after: Optimum) -> float:
    """max |Δf| over the rows of X, or 0 where that is only rounding."""
    old = before.f(X)
    change = float(abs(after.f(X) - old).max())
    return change if change > UNMOVED * max(abs(old).max(), to_float(before.level)) else 0.0


def about_removal(scene: Scene, before: Optimum, removed: Array, change: float) -> str:
    """Why f moved, or why it did not."""
    lost_support = (removed & before.support).any()
    if not change:
        cause = "The others can do the same pushing." if lost_support else "Those points were not pushing."
        return f"Nothing moved. {cause}"
    if lost_support:
        return "A support vector is gone, and $f$ has changed."
    if scene.model.form in ("lambda", "nu"):
        return "Only points with $α = 0$ are gone, but this form has $n$ in it, so the problem has changed."
    return "The old solution is still optimal, but no free point pins $b$, and its interval has grown."


def f_tex(scene: Scene, o: Optimum, f: float) -> str:
    """A value of f, as the support vectors' sum and b."""
    b, weight = to_float(o.b), r"\tfrac{1}{nλ}" * (scene.model.form == "lambda")
    inner = "⟨x_i, x⟩" if scene.model.kernel.name == "linear" else "K(x_i, x)"
    symbols = rf"{weight}\textstyle\sum_i α_i y_i {inner}" + " + b" * scene.model.offset
    numbers = tex(f - b, 3) + f" {'−+'[b >= 0]} {tex(abs(b), 3)}" * scene.model.offset
    return rf"\begin{{aligned}} f(x) &= {symbols} \\ &≈ {numbers} \end{{aligned}}"
