"""Solving a scene: cvxpy bounds the optimum from both sides, then the finish certifies it."""

from dataclasses import replace

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_PARAMETER
from svmviz.model.scene import Scene
from svmviz.model.text import to_float
from svmviz.solver.bounds import Bounds, Setup, first_setup, objective_unit
from svmviz.solver.bounds.working_set import ALL_POINTS_UP_TO, has_few_features
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.finish import counting, estimate, finish
from svmviz.solver.finish.active_set import Unbounded
from svmviz.solver.geometry import geometry
from svmviz.solver.numbers import as_floats as floats
from svmviz.solver.numbers import as_fractions, decimals
from svmviz.solver.problem import Problem
from svmviz.solver.solution import CASES, ROUNDING, Case, Hint, Optimum, Solution, Status

__all__ = ["CASES", "TIME_LIMIT", "Case", "Hint", "Optimum", "Solution", "floats", "solve"]

TIME_LIMIT = 15.0
SAMPLE_FIRST_FROM = 300  # points


def solve(
    scene: Scene, time_limit: float = TIME_LIMIT, *, hurry: bool = False, hint: Hint | None = None
) -> Solution:
    """Solve the scene's primal and dual, and certify the answer.

    cvxpy and the finish each get about `time_limit` seconds. Past that, the points are "undecided".

    The keywords are for the frames of a gesture. `hurry` lets a float64 proof end the finish, and `hint`,
    from a nearby solution, tells cvxpy which points to look at first. The cases are as certain, but the
    last digits may then depend on the way there.
    """
    if counting.nu_is_too_large(scene):
        return Solution(scene, "unbounded")
    if not scene.n:
        return Solution(scene, "optimal")
    problem = Problem(scene)
    if not problem.is_soft and len(problem.clashes):
        return _infeasible(scene, problem, ray=np.arange(problem.n) == problem.clashes[0])
    with np.errstate(all="ignore"):  # overflow in float64 shows in the gap, and never reaches a case
        return _solve(scene, problem, time_limit, hurry, hint)


def _solve(scene: Scene, problem: Problem, time_limit: float, hurry: bool, hint: Hint | None) -> Solution:
    bounds, deadline = Bounds(problem, geometry(problem)), Deadline(time_limit)
    guess = _guess(problem, hint)
    if guess is None and problem.n >= SAMPLE_FIRST_FROM and not has_few_features(problem):
        guess = _guess(problem, solve(_quarter(scene, problem), time_limit / 8, hurry=True).hint)
    bounds.tighten(first_setup(problem, bounds.geometry), guess, deadline)
    deadline = Deadline(time_limit)
    try:
        optimum = counting.trivial_optimum(problem) or finish(
            problem, bounds.geometry, bounds.start, hurry, deadline
        )
    except Unbounded as unbounded:
        return _infeasible(scene, problem, unbounded.ray)
    except OutOfTime:
        return _undecided(scene, bounds)
    status: Status = "trivial" if optimum.level == 0 and optimum.on_margin.all() else "optimal"
    solution = _with_bounds(Solution(scene, status, optimum), bounds)
    for solver in ("PIQP", "CLARABEL"):
        if solution.solver_error > ROUNDING / 100 and not deadline.passed:
            bounds.tighten(_rescaled(bounds, optimum, solver), _guess(problem, solution.hint), deadline)
            solution = _with_bounds(solution, bounds)
    return solution


def _guess(problem: Problem, hint: Hint | None) -> Array | None:
    """y·f/level − 1 under an earlier f, where the scene is large enough to need a working set."""
    if hint is None or problem.n <= ALL_POINTS_UP_TO:
        return None
    return np.nan_to_num(problem.y * hint.f(problem.X) / hint.level - 1)


def _quarter(scene: Scene, problem: Problem) -> Scene:
    """A seeded quarter of the points, each four times as costly, which has about the same f."""
    chosen = np.random.default_rng(0).permutation(np.sort(problem.merged_index))[: scene.n // 4]
    sample = scene.with_points(problem.X[chosen], problem.y[chosen])
    return sample.with_model(C=min(4 * scene.model.C, MAX_PARAMETER))


def _rescaled(bounds: Bounds, optimum: Optimum, solver: str) -> Setup:
    """Units in which the optimum's α and margin are of size 1. Only these two sizes reach cvxpy."""
    problem, first = bounds.problem, first_setup(bounds.problem, bounds.geometry)
    a = to_float(optimum.alpha.max() / (problem.unit * problem.template.alpha_unit))
    margin = to_float(optimum.level / problem.unit)
    return Setup(solver, a or first.a, margin or first.margin, largest_cap=100.0 * problem.count.max())


def _with_bounds(solution: Solution, bounds: Bounds) -> Solution:
    """The solution with cvxpy's values. An optimum of 0 has no size, so errors go by the problem's then."""
    setup, optimum = first_setup(bounds.problem, bounds.geometry), solution.optimum
    scale = abs(to_float(optimum.objective)) if optimum else 0.0
    scale = scale or objective_unit(bounds.problem) * setup.a * setup.margin * solution.scene.n
    return replace(solution, terms=bounds.terms, dual=bounds.dual, scale=scale or 1.0)


def _infeasible(scene: Scene, problem: Problem, ray: Array) -> Solution:
    """The dual's ray weighs each class to one and the same point, which so lies in both hulls."""
    if problem.kernel.name != "linear" or not problem.offset:
        return Solution(scene, "infeasible")
    one_class = np.flatnonzero((ray != 0) & (problem.y < 0))
    weights = ray[one_class].astype(object)
    x1, x2 = as_fractions(weights @ decimals(problem.X[one_class]) / weights.sum())
    return Solution(scene, "infeasible", common_point=(x1, x2))


def _undecided(scene: Scene, bounds: Bounds) -> Solution:
    """cvxpy's answer as it stands. Only linear and poly can still hide an infeasible or trivial problem."""
    problem, terms = bounds.problem, bounds.terms
    known = not problem.kernel.is_polynomial or (problem.is_soft and not problem.has_rho)
    if terms and not known:
        known = (
            not problem.has_rho
            or sum(terms) < -1e-6 * (terms.norm + terms.loss) < -1e-9 * bounds.geometry.size
        )
    optimum = estimate(problem, bounds.geometry, bounds.start) if known and bounds.start else None
    if optimum is None:
        return Solution(scene, "undecided")
    return _with_bounds(Solution(scene, "optimal", optimum), bounds)
