"""Solving a scene: cvxpy bounds the optimum from both sides, then the finish certifies it."""

from dataclasses import replace

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import to_float
from svmviz.solver.bounds import (
    Bounds,
    Iterate,
    Setup,
    dual_value,
    first_setup,
    objective_unit,
    primal_values,
)
from svmviz.solver.bounds.working_set import ALL_POINTS_UP_TO
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.finish import counting, finish
from svmviz.solver.finish.active_set import Unbounded
from svmviz.solver.geometry import geometry
from svmviz.solver.numbers import as_floats as floats
from svmviz.solver.numbers import as_fractions, decimals
from svmviz.solver.problem import Problem
from svmviz.solver.solution import CASES, ROUNDING, Case, Hint, Optimum, Solution, Status

__all__ = [
    "CASES",
    "TIME_LIMIT",
    "Case",
    "Hint",
    "Optimum",
    "Solution",
    "certify",
    "floats",
    "solve",
    "with_bounds",
]

TIME_LIMIT = 15.0


def solve(
    scene: Scene, time_limit: float = TIME_LIMIT, *, hurry: bool = False, hint: Hint | None = None
) -> Solution:
    """Certify the scene's answer, and solve its primal and its dual with cvxpy."""
    return with_bounds(certify(scene, time_limit, hurry=hurry, hint=hint), time_limit)


def certify(
    scene: Scene, time_limit: float = TIME_LIMIT, *, hurry: bool = False, hint: Hint | None = None
) -> Solution:
    """The proved status and optimum, without cvxpy. `hurry` lets a float64 proof end the finish."""
    if counting.nu_is_too_large(scene):
        return Solution(scene, "unbounded")
    if not scene.n:
        return Solution(scene, "optimal")
    problem = Problem(scene)
    if not problem.is_soft and len(problem.clashes):
        return _infeasible(scene, problem, ray=np.arange(problem.n) == problem.clashes[0])
    try:
        with np.errstate(all="ignore"):
            optimum = counting.trivial_optimum(problem) or finish(
                problem, geometry(problem), None, hurry, Deadline(time_limit)
            )
    except Unbounded as unbounded:
        return _infeasible(scene, problem, unbounded.ray)
    except OutOfTime:
        return Solution(scene, "undecided")
    status: Status = "trivial" if optimum.level == 0 and optimum.on_margin.all() else "optimal"
    return Solution(scene, status, optimum)


@np.errstate(all="ignore")
def with_bounds(solution: Solution, time_limit: float = TIME_LIMIT) -> Solution:
    """The solution with the values of cvxpy's primal and dual."""
    if solution.has_bounds or (optimum := solution.optimum) is None:
        return replace(solution, has_bounds=True)
    problem, deadline = Problem(solution.scene), Deadline(time_limit)
    bounds, guess = Bounds(problem, geometry(problem)), _guess(problem, solution.hint)
    try:
        bounds.tighten(first_setup(problem, bounds.geometry), guess, deadline)
    except ImportError:
        unit = problem.unit
        a = np.bincount(problem.merged_index, floats(optimum.alpha)) / (unit * problem.template.alpha_unit)
        margins = floats(optimum.margins)[np.unique(problem.merged_index, return_index=True)[1]] / unit
        norm2, level = to_float(optimum.norm2 / unit**2), to_float(optimum.level / unit)
        point = Iterate(floats(a), floats(margins), norm2, 0.0, level)
        bounds.terms = min(primal_values(problem, point), key=sum, default=None)
        bounds.dual = dual_value(problem, bounds.geometry, point.a)
        return replace(_with_bounds(solution, bounds), evaluated=True)
    solution = _with_bounds(solution, bounds)
    for solver in ("PIQP", "CLARABEL"):
        if solution.solver_error > ROUNDING / 100 and not deadline.passed:
            bounds.tighten(_rescaled(bounds, optimum, solver), guess, deadline)
            solution = _with_bounds(solution, bounds)
    return solution


def _guess(problem: Problem, hint: Hint | None) -> Array | None:
    """y·f/level − 1 under an earlier f, where the scene is large enough to need a working set."""
    if hint is None or problem.n <= ALL_POINTS_UP_TO:
        return None
    return np.nan_to_num(problem.y * hint.f(problem.X) / hint.level - 1)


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
    return replace(solution, terms=bounds.terms, dual=bounds.dual, scale=scale or 1.0, has_bounds=True)


def _infeasible(scene: Scene, problem: Problem, ray: Array) -> Solution:
    """The dual's ray weighs each class to one and the same point, which so lies in both hulls."""
    if problem.kernel.name != "linear" or not problem.offset:
        return Solution(scene, "infeasible")
    one_class = np.flatnonzero((ray != 0) & (problem.y < 0))
    weights = ray[one_class].astype(object)
    x1, x2 = as_fractions(weights @ decimals(problem.X[one_class]) / weights.sum())
    return Solution(scene, "infeasible", common_point=(x1, x2))
