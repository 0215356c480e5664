"""Two other learners whose answer is also w = Σ αᵢyᵢφ(xᵢ): logistic regression and the perceptron."""

from dataclasses import dataclass

import numpy as np

from svmviz.explain.objectives import Objectives
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.solver.decision import Decision, Weighted, sum_of_bumps

MAX_MISTAKES = 500  # after which the perceptron is stopped
NEWTON_STEPS = 100
HALVINGS = 40  # of one step
SETTLED = 1e-12  # of the objective: once a step promises less than this, it is the last


@dataclass(frozen=True)
class Fit:
    """What a learner makes of a scene."""

    alpha: Array
    scores: Array  # yᵢ f(xᵢ)
    b: float
    norm: float  # ‖w‖
    f: Decision

    @property
    def width(self) -> float | None:
        """Of the widest empty band around the boundary. None unless every point is on its own side."""
        return 2 * float(self.scores.min()) / self.norm if self.scores.min() > 0 and self.norm else None


def logistic_share(scores: Array) -> Array:
    """α/C = 1/(1 + exp(y·f)), which is how steep the logistic loss is."""
    return np.exp(-np.logaddexp(0, scores))


def logistic(scene: Scene) -> Fit | None:
    """Minimise ½‖w‖² + C Σ log(1 + exp(−y·f)) by Newton's method. None if that finds no minimum.

    With one class there is none, as b can always grow.
    """
    if len(set(scene.labels)) < 2:
        return None
    features, C, kernel = Objectives(scene).features, float(scene.model.C), scene.model.kernel
    centre = features.mean(axis=0)  # b takes this up, and far-away points then lose no digits
    rows = scene.y[:, None] * np.column_stack([features - centre, np.ones(scene.n)])
    if (unknowns := _newton(rows, C)) is None:
        return None
    w, scores = unknowns[:-1], rows @ unknowns
    alpha, b = C * logistic_share(scores), float(unknowns[-1] - w @ centre)
    if kernel.has_finite_features:
        return Fit(alpha, scores, b, float(np.linalg.norm(w)), Weighted(kernel, w, b, scene.dimension))
    return Fit(alpha, scores, b, float(np.linalg.norm(w)), sum_of_bumps(kernel, scene.X, alpha * scene.y, b))


def _newton(rows: Array, C: float) -> Array | None:
    """The best u = (w, b), where the scores are rows @ u."""
    penalised = np.append(np.ones(rows.shape[1] - 1), 0)

    def objective(u: Array) -> float:
        return float(penalised @ u**2 / 2 + C * np.logaddexp(0, -rows @ u).sum())

    u = np.zeros(rows.shape[1])
    for _ in range(NEWTON_STEPS):
        share = logistic_share(rows @ u)
        gradient = penalised * u - C * share @ rows
        hessian = np.diag(penalised) + C * (rows.T * share * logistic_share(-rows @ u)) @ rows
        try:
            step = np.linalg.solve(hessian, -gradient)
        except np.linalg.LinAlgError:
            return None
        promised, value = -gradient @ step, objective(u)
        if abs(promised) <= SETTLED * value:
            return u + step
        sizes = (0.5**k for k in range(HALVINGS))
        size = next((t for t in sizes if objective(u + t * step) <= value - t * promised / 4), None)
        if size is None:
            return None
        u = u + size * step
    return None


class Perceptron:
    """It visits the points in turn. At each with y·f ≤ 0 it adds y·φ(x) to w and y to b: it adds 1 to α."""

    def __init__(self, scene: Scene, first: int = 0) -> None:
        self.scene, self.K = scene, scene.model.kernel.gram(scene.X, scene.X)
        self.mistakes: list[int] = []  # the index of each one's point, in order
        gains = np.outer(scene.y, scene.y) * (self.K + 1)  # row i: what a mistake there adds to each score
        scores, at = np.zeros(scene.n), first
        while len(self.mistakes) < MAX_MISTAKES and (i := _next_true(scores <= 0, at)) is not None:
            self.mistakes.append(i)
            scores += gains[i]
            at = (i + 1) % scene.n
        self.has_stopped = bool((scores > 0).all())

    def after(self, count: int) -> Fit:
        """Where it stands after this many of its mistakes."""
        scene = self.scene
        alpha = np.bincount(self.mistakes[:count], minlength=scene.n).astype(float)
        beta = alpha * scene.y
        b, values = float(beta.sum()), self.K @ beta
        f = sum_of_bumps(scene.model.kernel, scene.X, beta, b)
        return Fit(alpha, scene.y * (values + b), b, max(float(beta @ values), 0) ** 0.5, f)


def _next_true(flags: Array, start: int) -> int | None:
    """The first true one from `start` on, going round."""
    for i in (start + int(flags[start:].argmax()), int(flags.argmax())):
        if flags[i]:
            return i
    return None
