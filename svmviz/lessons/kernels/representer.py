"""f = Σ βⱼ K(xⱼ, ·) + b: the SVM's bumps, what lies outside their span, and ridge regression's bumps."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmviz.model.kernels import Array, Kernel
from svmviz.model.scene import Scene
from svmviz.model.text import to_float
from svmviz.solver import Optimum, floats
from svmviz.solver.cholesky import pivoted_cholesky
from svmviz.solver.decision import Decision, sum_of_bumps
from svmviz.solver.numbers import EPS

ACCURACY = 1e-6  # of f, relative to its margin
IN_THE_SPAN = 1e-13  # a bump with less than this share of its squared norm outside the others' span
TOO_SLIGHT = 1e-4  # a g with less than this share of its bump's squared norm does not show


@dataclass(frozen=True, eq=False)
class Bumps:
    """Σ βⱼ K(xⱼ, ·) + b in float64, for any kernel."""

    kernel: Kernel
    points: Array
    beta: Array
    b: float = 0.0

    @cached_property
    def sum(self) -> Decision:
        """The function that they add up to."""
        return sum_of_bumps(self.kernel, self.points, self.beta, self.b)

    def only(self, chosen: Array | list[int], b: float = 0.0) -> "Bumps":
        """The chosen bumps, and this b."""
        return Bumps(self.kernel, self.points[chosen], self.beta[chosen], b)


def svm_bumps(scene: Scene, o: Optimum) -> Bumps:
    """βⱼ = αⱼ yⱼ, divided by nλ in the λ form. Where there are no labels, every yⱼ is 1."""
    beta = floats(o.alpha) * scene.y / to_float(scene.template.alpha_unit)
    return Bumps(scene.model.kernel, scene.X, beta, to_float(o.b))


def sums_accurately(f: Bumps, o: Optimum) -> bool:
    """Whether float64 can add up the bumps. Under a very flat or very steep kernel they cancel."""
    peaks = np.sqrt(f.kernel.gram(f.points, f.points).diagonal())  # |K(x, z)| ≤ √K(x, x) √K(z, z)
    return bool(EPS * peaks.max() * (abs(f.beta) @ peaks) <= ACCURACY * (abs(to_float(o.level)) or 1))


def tallest_first(f: Bumps) -> Array:
    """The indices of the bumps with β ≠ 0, by falling |β|."""
    return np.argsort(-abs(f.beta), kind="stable")[: np.count_nonzero(f.beta)]


@dataclass(frozen=True)
class OffSpan:
    """f + t·g, where g is orthogonal to every K(xᵢ, ·), so that g(xᵢ) = ⟨g, K(xᵢ, ·)⟩ = 0.

    Both have a bump at each xᵢ and a last one at z. Values and norms are measured, not assumed.
    """

    f: Bumps
    g: Bumps
    K: Array  # of the points and z

    def at(self, t: float) -> Bumps:
        return replace(self.f, beta=self._beta(t))

    def values(self, t: float) -> Array:
        """(f + t·g)(xᵢ) for each point."""
        return self.K[:-1] @ self._beta(t) + self.f.b

    def norm2(self, t: float) -> float:
        """‖f + t·g‖²."""
        return float(self._beta(t) @ self.K @ self._beta(t))

    @property
    def is_void(self) -> bool:
        """Whether the bump at z lies in the span, or too near it for g to show."""
        return bool(self.g.beta @ self.K @ self.g.beta <= TOO_SLIGHT * self.K[-1, -1])

    def _beta(self, t: float) -> Array:
        return self.f.beta + t * self.g.beta


def off_span(f: Bumps, z: Array) -> OffSpan | None:
    """g = K(z, ·) − Σ cᵢ K(xᵢ, ·) with Kc = [K(xᵢ, z)]: the bump at z, less its projection on the span.

    None where the kernel has no value at z.
    """
    points = np.vstack([f.points, z])
    with np.errstate(all="ignore"):
        K = f.kernel.gram(points, points)
    if not np.isfinite(K).all():
        return None
    L, order = pivoted_cholesky(K[:-1, :-1], IN_THE_SPAN * K[:-1, :-1].max())
    basis = order[: L.shape[1]]  # the other bumps lie in the span of these
    beta, L = np.append(np.zeros(len(f.points)), 1.0), L[: len(basis)]
    beta[basis] = -np.linalg.solve(L.T, np.linalg.solve(L, K[basis, -1]))
    return OffSpan(Bumps(f.kernel, points, np.append(f.beta, 0), f.b), Bumps(f.kernel, points, beta), K)


def ridge(scene: Scene, lam: float) -> Bumps | None:
    """β = (K + 2λI)⁻¹y minimises ½ Σ (yᵢ − f(xᵢ))² + λ‖f‖². None where rounding in K would swamp λ."""
    K = scene.model.kernel.gram(scene.X, scene.X)
    if not EPS * K.trace() < ACCURACY * lam:
        return None
    targets = scene.y if scene.t is None else scene.t
    return Bumps(scene.model.kernel, scene.X, np.linalg.solve(K + 2 * lam * np.eye(scene.n), targets))
