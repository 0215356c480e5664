"""What the charts follow as C changes. Each measure takes a proved solution."""

from functools import lru_cache

import numpy as np

from svmviz.explain.sweep import SWEEPS_UP_TO, Measures, measured
from svmviz.model.datasets import generate
from svmviz.model.kernels import Array, Kernel
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene, Source
from svmviz.model.text import to_float
from svmviz.solver import Optimum, Solution, floats, with_bounds

FRESH_POINTS = 2000
OTHER_SEED = 2**31  # a bit to flip in the scene's seed, so that the sample is another
CLEAR_SIGN = 1e-10  # of the sizes of its terms: rounding cannot have changed the sign of a larger sum
BOUNDS_SECONDS = 1.0


def values(solution: Solution) -> Measures:
    """The primal's and the dual's value, each from its own solve."""
    solution = solution if solution.has_bounds else with_bounds(solution, BOUNDS_SECONDS)
    return measured(primal=solution.primal, dual=solution.dual)


def proved_value(solution: Solution) -> Measures:
    """The objective at the proved optimum, which needs no cvxpy."""
    assert solution.optimum
    return measured(value=solution.optimum.objective)


def width(solution: Solution) -> Measures:
    assert solution.optimum
    return measured(width=solution.optimum.width, support=solution.optimum.support.sum())


def errors(solution: Solution) -> Measures:
    """The shares with y·f ≤ 0: of the points, and of the test points or else of a fresh sample."""
    assert solution.optimum
    wrong = solution.test_mistakes
    if wrong is None and (sample := _fresh_sample(solution.scene.source)):
        wrong = sample[1] * _signs_on_the_sample(solution.scene, solution.optimum, sample[0]) <= 0
    return measured(training=solution.optimum.errors.mean(), test=None if wrong is None else wrong.mean())


def test_size(scene: Scene) -> int:
    """On how many points the test error is counted."""
    if scene.test:
        return len(scene.test.points)
    return FRESH_POINTS if _fresh_sample(scene.source) else 0


def _signs_on_the_sample(scene: Scene, optimum: Optimum, X: Array) -> Array:
    """f's signs on the fresh sample X. The solves of a sweep, and the frames of a drag, share their bumps."""
    kernel = scene.model.kernel
    if kernel.has_finite_features:
        return optimum.f.sign(X)
    beta, b = floats(optimum.alpha) * scene.y / to_float(scene.template.alpha_unit), to_float(optimum.b)
    f = beta @ _bumps(scene.source, kernel, scene.inputs) + b
    if (is_unsure := ~(abs(f) > CLEAR_SIGN * (abs(beta).sum() + abs(b)))).any():
        f[is_unsure] = optimum.f.sign(X[is_unsure])
    return np.sign(f)


@lru_cache(maxsize=1)
def _bumps(source: Source, kernel: Kernel, points: tuple[tuple[float, ...], ...]) -> Array:
    return np.array([_bump(source, kernel, point) for point in points])


@lru_cache(maxsize=SWEEPS_UP_TO + 1)  # each takes 16 kB
def _bump(source: Source, kernel: Kernel, point: tuple[float, ...]) -> Array:
    """K(point, x) for each x of the fresh sample."""
    sample = _fresh_sample(source)
    assert sample
    return kernel.gram(np.array([point], dtype=float), sample[0])[0]


@lru_cache(maxsize=16)
def _fresh_sample(source: Source | None) -> tuple[Array, Array] | None:
    """New points and labels from the scene's generator, if it has one."""
    if source is None:
        return None
    try:
        return generate(source.name, FRESH_POINTS, source.noise, source.seed ^ OTHER_SEED)
    except InputError:  # a file can name any generator
        return None
