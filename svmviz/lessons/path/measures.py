"""What the charts follow as C changes. Each measure takes a proved solution."""

from functools import lru_cache

from svmviz.explain.sweep import Measures, measured
from svmviz.model.datasets import generate
from svmviz.model.kernels import Array
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene, Source
from svmviz.solver import Solution, with_bounds

FRESH_POINTS = 2000
OTHER_SEED = 2**31  # a bit to flip in the scene's seed, so that the sample is another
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
        wrong = sample[1] * solution.optimum.f.sign(sample[0]) <= 0
    return measured(training=solution.optimum.errors.mean(), test=None if wrong is None else wrong.mean())


def test_size(scene: Scene) -> int:
    """On how many points the test error is counted."""
    if scene.test:
        return len(scene.test.points)
    return FRESH_POINTS if _fresh_sample(scene.source) else 0


@lru_cache(maxsize=16)
def _fresh_sample(source: Source | None) -> tuple[Array, Array] | None:
    """New points and labels from the scene's generator, if it has one."""
    if source is None:
        return None
    try:
        return generate(source.name, FRESH_POINTS, source.noise, source.seed ^ OTHER_SEED)
    except InputError:  # a file can name any generator
        return None
