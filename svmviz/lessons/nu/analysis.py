"""Where ρ > 0, the fraction with ξ > 0 ≤ ν ≤ the fraction with α > 0, and (w, b)/ρ solves C = 1/(nρ).

The dual seeks the nearest points of the reduced hulls: the classes' means with weights of at most 2/(nν).
Without b there is one hull, of the points yᵢxᵢ with weights of at most 1/(nν), and the origin.
"""

import math
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from svmviz.explain.homotopy import Homotopy
from svmviz.explain.sweep import Sweep, sweep
from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_PARAMETER, MIN_PARAMETER
from svmviz.model.scene import Scene
from svmviz.model.text import decimal
from svmviz.solver import Solution, floats
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.finish.counting import clashing_mass
from svmviz.solver.problem import Problem

SECONDS = 3.0
HULL_TOLERANCE = 1e-4  # of the points' spread, which is under a pixel


@dataclass(frozen=True)
class Survey:
    """A scene over all ν."""

    trivial_up_to: Fraction | None  # None: not found in time
    limit: Fraction
    samples: Sweep


def survey(scene: Scene) -> Survey:
    """The useful range of ν, and solves across it."""
    low, limit = trivial_up_to(scene), scene.nu_limit
    parts = 100 if scene.n <= 40 else 50 if scene.n <= 100 else 25
    inner = {k / parts for k in range(1, parts) if (low or 0) < Fraction(k, parts) < limit}
    ends = {(math.floor((low or 0) * 10**4) + 1) / 10**4, math.floor(limit * 10**6) / 10**6}
    values = sorted(nu for nu in inner | ends if (low or 0) < decimal(nu) <= limit)
    return Survey(low, limit, sweep(scene, values))


def trivial_up_to(scene: Scene) -> Fraction | None:
    """The largest Σα with w = 0, which is Σα/(nC) in the C form as C → ∞, and the least mean hinge loss."""
    if not scene.nu_limit:
        return Fraction(0)
    if not scene.model.kernel.is_polynomial:
        return Fraction(clashing_mass(Problem(scene)), scene.n)
    with suppress(OutOfTime):
        homotopy = Homotopy(scene.with_model(form="C", C=100), Deadline(SECONDS))
        for _ in homotopy.pieces(Fraction(0)):
            pass
        return homotopy.mass / scene.n
    return None


def equivalent(solution: Solution) -> Scene | None:
    """The scene in the C form at C = 1/(nρ), if ρ > 0 and that C is within the limits."""
    scene, o = solution.scene, solution.optimum
    if o is None or not o.certified or not o.level > 0:
        return None
    C = 1 / (scene.n * o.level)
    return scene.with_model(form="C", C=float(C)) if MIN_PARAMETER <= C <= MAX_PARAMETER else None


def weight_cap(scene: Scene) -> Fraction:
    """The most that one point may weigh in its reduced hull."""
    return (2 if scene.model.offset else 1) / (max(scene.n, 1) * decimal(scene.model.nu))


def groups(scene: Scene) -> dict[int, Array]:
    """The points of each hull: the two classes, or without b all yᵢxᵢ, under the label +1."""
    if scene.model.offset:
        return {label: scene.X[scene.y == label] for label in (1, -1)}
    return {1: scene.y[:, None] * scene.X}


def nearest_points(solution: Solution) -> Array:
    """The ends of the shortest way between the reduced hulls, or from the origin: the α-weighted means."""
    scene, o = solution.scene, solution.optimum
    if o is None or not o.certified:
        return np.zeros((0, 2))
    alpha = floats(o.alpha)
    if scene.model.offset:
        return np.array([np.average(scene.X, 0, alpha * (scene.y == label)) for label in (1, -1)])
    return np.array([np.average(groups(scene)[1], 0, alpha), (0, 0)])


def reduced_hull(X: Array, cap: Fraction) -> Array:
    """The outline of {Σ cᵢxᵢ : Σc = 1, 0 ≤ c ≤ cap}, anticlockwise and closed; empty if no such c exists.

    The set's farthest point in a direction gives full weight to the farthest xᵢ. Each edge of the outline
    asks for the farthest point beyond it, until no edge finds one.
    """
    if cap * len(X) < 1:
        return np.zeros((0, 2))
    weights = (1 - float(cap) * np.arange(math.ceil(1 / cap))).clip(max=float(cap))
    tolerance = HULL_TOLERANCE * np.ptp(X, axis=0).max()

    def farthest(directions: Array) -> Array:
        return weights @ X[np.argsort(-directions @ X.T)[:, : len(weights)]]

    corners = farthest(np.array([(1.0, 0), (0, 1), (-1, 0), (0, -1), (1, 0)]))
    unsure = np.arange(4)  # edge k runs from corner k to corner k + 1
    while len(unsure):
        normals = (corners[unsure + 1] - corners[unsure])[:, ::-1] * (1, -1)
        found = farthest(normals)
        rounding = 1e-12 * abs(X).max()
        beyond = ((found - corners[unsure]) * normals).sum(axis=1) > (tolerance + rounding) * np.hypot(
            *normals.T
        )
        corners = np.insert(corners, unsure[beyond] + 1, found[beyond], axis=0)
        split = unsure[beyond] + np.arange(beyond.sum())
        unsure = np.sort(np.r_[split, split + 1])
    return corners
