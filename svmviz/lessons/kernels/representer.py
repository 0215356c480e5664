"""f = Σ βⱼ K(xⱼ, ·) + b: the SVM's bumps, what lies outside their span, and ridge regression's bumps."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_solve

from svmviz.model.kernels import Array
from svmviz.model.scene import Point, Scene
from svmviz.model.text import to_float
from svmviz.solver import Optimum, floats
from svmviz.solver.decision import Decision, Expansion, sum_of_bumps
from svmviz.solver.geometry import EPS, pivoted_cholesky

ACCURACY = 1e-6  # of f, relative to its margin


class Bumps(Expansion):
    """Σ βⱼ K(xⱼ, ·) + b in float64, for any kernel."""

    def grid(self, x1: Array, x2: Array) -> Array:
        if not self.kernel.is_polynomial:
            return super().grid(x1, x2)
        f = np.full((len(x2), len(x1)), self.b, dtype=float)
        for (i, j), c in self.kernel.monomials().items():
            weight = float(c) * self.beta @ (self.points[:, 0] ** i * self.points[:, 1] ** j)
            f += weight * np.outer(x2**j, x1**i)
        return f

    @property
    def drawn(self) -> Decision:
        return sum_of_bumps(self.kernel, self.points, self.beta, self.b)

    def only(self, chosen: Array | list[int], b: float = 0) -> "Bumps":
        """The sum of the chosen bumps and b."""
        return Bumps(self.kernel, self.points[chosen], self.beta[chosen], b)


def svm_bumps(scene: Scene, o: Optimum) -> Bumps:
    """βⱼ = αⱼ yⱼ, divided by nλ in the λ form."""
    beta = floats(o.alpha) * scene.y / to_float(scene.template.alpha_unit)
    return Bumps(scene.model.kernel, scene.X, beta, to_float(o.b))


def sums_accurately(f: Bumps, o: Optimum) -> bool:
    """Whether float64 can add up the bumps. Under a very flat or very steep kernel they cancel."""
    peaks = np.sqrt(f.kernel.gram(f.points, f.points).diagonal())  # |K(x, z)| ≤ √K(x, x) √K(z, z)
    return bool(EPS * peaks.max() * (abs(f.beta) @ peaks) <= ACCURACY * (to_float(o.level) or 1))


def tallest_first(f: Bumps) -> Array:
    """The indices of the bumps with β ≠ 0, by falling |β|."""
    return np.argsort(-abs(f.beta), kind="stable")[: np.count_nonzero(f.beta)]


@dataclass(frozen=True)
class Detour:
    """f + t·g, where g is orthogonal to every K(xᵢ, ·), so that g(xᵢ) = ⟨g, K(xᵢ, ·)⟩ = 0.

    Both have a bump at each xᵢ and a last one at z. Values and norms are measured, not assumed.
    """

    f: Bumps
    g: Bumps
    K: Array  # of the points and z

    def at(self, t: float) -> Bumps:
        return Bumps(self.f.kernel, self.f.points, self._beta(t), self.f.b)

    def values(self, t: float) -> Array:
        """(f + t·g)(xᵢ) for each point."""
        return self.K[:-1] @ self._beta(t) + self.f.b

    def norm2(self, t: float) -> float:
        """‖f + t·g‖²."""
        return float(self._beta(t) @ self.K @ self._beta(t))

    @property
    def is_void(self) -> bool:
        """Whether the bump at z lies in the span, or too near it for g to show."""
        return bool(self.g.beta @ self.K @ self.g.beta <= 1e-4 * self.K[-1, -1])

    def _beta(self, t: float) -> Array:
        return self.f.beta + t * self.g.beta


def detour(f: Bumps, z: Point) -> Detour:
    """g = K(z, ·) − Σ cᵢ K(xᵢ, ·) with Kc = [K(xᵢ, z)]: the bump at z, less its projection on the span."""
    points = np.vstack([f.points, z])
    K = f.kernel.gram(points, points)
    L, order = pivoted_cholesky(K[:-1, :-1], 1e-13 * K[:-1, :-1].max())
    basis = order[: L.shape[1]]  # the other bumps lie in the span of these
    beta = np.r_[np.zeros(len(f.points)), 1.0]
    if len(basis):
        beta[basis] = -cho_solve((L[: len(basis)], True), K[basis, -1])
    return Detour(Bumps(f.kernel, points, np.r_[f.beta, 0], f.b), Bumps(f.kernel, points, beta, 0.0), K)


def total_slack(values: Array, y: Array, level: float) -> float:
    """Σ max(0, level − yᵢ f(xᵢ)), from the values f(xᵢ)."""
    return float(np.maximum(level - y * values, 0).sum())


def ridge(scene: Scene, lam: float) -> Bumps | None:
    """β = (K + 2λI)⁻¹y minimises ½ Σ (yᵢ − f(xᵢ))² + λ‖f‖². None where rounding in K would swamp λ."""
    K = scene.model.kernel.gram(scene.X, scene.X)
    if not EPS * K.trace() < ACCURACY * lam:
        return None
    return Bumps(scene.model.kernel, scene.X, np.linalg.solve(K + 2 * lam * np.eye(scene.n), scene.y), 0.0)
