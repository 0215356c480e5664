"""Where ρ > 0, the fraction with ξ > 0 ≤ ν ≤ the fraction with α > 0, and (w, b)/ρ solves C = 1/(nρ).

The dual seeks the nearest points of the reduced hulls: the classes' means with weights of at most 2/(nν).
Without b there is one hull, of the points yᵢxᵢ with weights of at most 1/(nν), and the origin.
"""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from svmviz.explain import hulls
from svmviz.explain.homotopy import Homotopy, can_follow
from svmviz.explain.sweep import (
    SWEEPS_UP_TO,
    THOROUGH,
    Effort,
    Measures,
    Sweep,
    measured,
    rough_count,
    storable,
    sweep,
)
from svmviz.model.exact import decimal
from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_PARAMETER, MIN_PARAMETER
from svmviz.model.scene import Scene
from svmviz.model.text import Number
from svmviz.solver import Solution, floats
from svmviz.solver.deadline import Deadline, OutOfTime

HULL_TOLERANCE = 1e-4  # of the points' spread, which is under a pixel
ROUNDING = 1e-12  # of the points' distance from the origin
LARGE_C = 100  # from which few pieces are left to C = ∞
PARTS_UP_TO = {40: 100, 100: 50, SWEEPS_UP_TO: 25}  # points, and into how many parts ν's range is cut
HUGE_C = 1e5  # beyond the last breakpoint of most scenes
AGREES = 1e-8  # a difference between sums of numbers up to 1 that is only rounding
ROUGHLY_ABOVE = 0.005  # the trivial range; any nearer, and ρ is too small for a quick proof
JUST_ABOVE = Fraction(1, 10**4)  # the trivial range, where the curves start


@dataclass(frozen=True)
class Survey:
    """A scene over all ν."""

    trivial_up_to: Number | None  # None: not known
    limit: Fraction
    samples: Sweep

    @property
    def is_complete(self) -> bool:
        return self.samples.is_complete


def survey(scene: Scene, effort: Effort = THOROUGH) -> Survey:
    """The useful range of ν, and solves across it."""
    deadline, limit = Deadline(effort.seconds), scene.nu_limit
    edge: Number | None = _least_slack(scene, effort)
    if edge is None:
        edge = trivial_up_to(scene, deadline.share(1 / 2))
    low = edge or Fraction(0)
    if effort.is_rough:
        steps = np.linspace(float(low) + ROUGHLY_ABOVE, float(limit), rough_count(scene))[:-1]
        values = [*map(decimal, steps.round(3).tolist()), limit, decimal(scene.model.nu)]
    else:
        parts = next(count for most, count in PARTS_UP_TO.items() if scene.n <= most)
        values = [decimal(low) + JUST_ABOVE, *(Fraction(k, parts) for k in range(1, parts)), limit]
    useful = [storable(nu) for nu in values if low + AGREES < nu <= limit]
    return Survey(edge, limit, sweep(scene, useful, deadline, measure, effort.warm))


def measure(solution: Solution) -> Measures:
    """What the charts follow. The two fractions bound ν only where ρ > 0."""
    optimum = solution.proved
    if optimum is None:
        return {}
    has_margin = optimum.level > 0
    return measured(
        support=optimum.support.mean() if has_margin else None,
        inside=optimum.inside.mean() if has_margin else None,
        total=floats(optimum.alpha).sum(),
        rho=optimum.level,
        width=optimum.width,
        C=equivalent_C(solution),
    )


def trivial_up_to(scene: Scene, deadline: Deadline) -> Fraction | None:
    """The largest Σα with w = 0, which is Σα/(nC) in the C form as C → ∞, and the least mean hinge loss."""
    if not scene.nu_limit:
        return Fraction(0)
    if not scene.model.kernel.has_finite_features:  # only a place with both labels can cancel
        counts = Counter(zip(scene.points, scene.labels, strict=True))
        return Fraction(sum(min(count, counts[x, -y]) for (x, y), count in counts.items()), scene.n)
    if can_follow(scene):
        with suppress(OutOfTime):
            homotopy = Homotopy(scene.with_model(form="C", C=LARGE_C), deadline)
            for _ in homotopy.pieces(Fraction(0)):
                pass
            return homotopy.mass / scene.n
    return None


def _least_slack(scene: Scene, effort: Effort) -> float | None:
    """`trivial_up_to` in floats, from one warm solve of the C form, if the effort has one and it shows that.

    That ν is at most any w's mean slack, and at least the mean of any a = α/C with Σ aᵢyᵢφ(xᵢ) = 0.
    """
    if effort.warm is None or not scene.model.kernel.has_finite_features:
        return None
    optimum = effort.warm(scene.with_model(form="C", C=HUGE_C), "huge C").proved
    if optimum is None:
        return None
    rows = scene.model.kernel.features(scene.X)
    if scene.model.has_b:
        rows = np.column_stack([rows, np.ones(scene.n)])
    rows = scene.y[:, None] * rows / (abs(rows).max(axis=0) + np.finfo(float).tiny)
    a, free = floats(optimum.alpha) / HUGE_C, optimum.cases == "free"
    a[free] -= np.linalg.lstsq(rows[free].T, a @ rows, rcond=None)[0]
    a, slack = a.clip(0, 1), float(floats(optimum.slack).mean())
    return slack if abs(a @ rows).max() < AGREES and abs(a.mean() - slack) < AGREES else None


def equivalent_C(solution: Solution) -> float | Fraction | None:
    """1/(nρ), if ρ > 0."""
    optimum = solution.proved
    if optimum is None or not optimum.level > 0:
        return None
    return 1 / (solution.scene.n * optimum.level)


def equivalent(solution: Solution) -> Scene | None:
    """The scene in the C form at C = 1/(nρ), if that is within C's limits."""
    C = equivalent_C(solution)
    if C is None or not MIN_PARAMETER <= C <= MAX_PARAMETER:
        return None
    return solution.scene.with_model(form="C", C=storable(decimal(C)))


def weight_cap(scene: Scene) -> Fraction:
    """The most that one point may weigh in its reduced hull."""
    return (2 if scene.model.b_is_free else 1) / (max(scene.n, 1) * decimal(scene.model.nu))


def groups(scene: Scene) -> dict[int, Array]:
    """The points of each hull: the two classes, or without b all yᵢxᵢ, under the label +1."""
    if scene.model.b_is_free:
        return {label: scene.places[scene.y == label] for label in (1, -1)}
    return {1: scene.y[:, None] * scene.places}


def nearest_points(solution: Solution) -> Array:
    """The ends of the shortest way between the reduced hulls, or from the origin: the α-weighted means."""
    scene, o = solution.scene, solution.proved
    if o is None:
        return np.zeros((0, 2))
    alpha = floats(o.alpha)
    if scene.model.b_is_free:
        return hulls.nearest_points(scene.places, scene.y, alpha)
    return np.array([np.average(groups(scene)[1], 0, alpha), (0, 0)])


def reduced_hull(X: Array, cap: Fraction) -> Array:
    """The outline of {Σ cᵢxᵢ : Σc = 1, 0 ≤ c ≤ cap}, anticlockwise and closed; empty if no such c exists.

    The set's farthest point in a direction gives full weight to the farthest xᵢ. Each edge of the outline
    asks for the farthest point beyond it, until no edge finds one.
    """
    if cap * len(X) < 1:
        return np.zeros((0, 2))
    weights = (1 - float(cap) * np.arange(math.ceil(1 / cap))).clip(max=float(cap))
    tolerance = HULL_TOLERANCE * np.ptp(X, axis=0).max() + ROUNDING * abs(X).max()

    def farthest(directions: Array) -> Array:
        return weights @ X[np.argsort(-directions @ X.T)[:, : len(weights)]]

    corners = farthest(np.array([(1.0, 0), (0, 1), (-1, 0), (0, -1), (1, 0)]))
    unsure = np.arange(4)  # edge k runs from corner k to corner k + 1
    while len(unsure):
        normals = (corners[unsure + 1] - corners[unsure])[:, ::-1] * (1, -1)
        found = farthest(normals)
        beyond = ((found - corners[unsure]) * normals).sum(axis=1) > tolerance * np.hypot(*normals.T)
        corners = np.insert(corners, unsure[beyond] + 1, found[beyond], axis=0)
        split = unsure[beyond] + np.arange(beyond.sum())
        unsure = np.sort(np.r_[split, split + 1])
    return corners
