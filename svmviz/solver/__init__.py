"""Solving a scene. `certify` finds the optimum and proves it, and `with_bounds` adds cvxpy's two solves."""

from dataclasses import replace

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.solver.bounds import Bounds
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.finish import Finish, counting
from svmviz.solver.finish.active_set import Unbounded
from svmviz.solver.geometry import Implicit, geometry
from svmviz.solver.numbers import as_floats as floats
from svmviz.solver.numbers import as_fractions
from svmviz.solver.optimum import Hint, Optimum
from svmviz.solver.problem import Problem
from svmviz.solver.solution import CASES, Case, Solution, Status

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

TIME_LIMIT = 60.0  # seconds, for the proof
CVXPY_SECONDS = 10.0  # at most; more tries seldom close a gap


def solve(
    scene: Scene, time_limit: float = TIME_LIMIT, *, hurry: bool = False, hint: Hint | None = None
) -> Solution:
    """Prove the scene's optimum, and solve its primal and its dual with cvxpy, separately.

    Past `time_limit` seconds without a proof, the points are "undecided". cvxpy then gets some more.
    `hurry` and `hint` are for the frames of a gesture, as in `certify`.

    >>> solution = svmviz.solve(svmviz.Scene.from_arrays([[0, 0], [2, 0]], [-1, 1], C=1))
    >>> solution.status, round(solution.primal, 9), round(solution.dual, 9)
    ('optimal', 0.5, 0.5)
    """
    return with_bounds(certify(scene, time_limit, hurry=hurry, hint=hint), time_limit)


@np.errstate(all="ignore")  # overflow in float64 only fails a proof, and never reaches a case
def certify(
    scene: Scene,
    time_limit: float = TIME_LIMIT,
    *,
    hurry: bool = False,
    hint: Hint | None = None,
    fractions: bool = True,
) -> Solution:
    """The proved status and optimum, without cvxpy, and so without `primal` and `dual`.

    The `hint` of a nearby solution saves time. `hurry` lets a float64 proof end the finish: the cases are as
    certain, but the last digits may then depend on the way there. A small scene keeps its fractions even
    in a hurry, unless `fractions` is false.
    """
    if counting.nu_is_too_large(scene):
        return Solution(scene, "unbounded")
    if not scene.n:
        return Solution(scene, "optimal")
    problem, deadline = Problem(scene), Deadline(time_limit)
    if problem.is_hard and len(problem.clashes):
        return _infeasible(
            problem, ray=np.isin(np.arange(problem.n), problem.clashes[0] + np.arange(2)).astype(int)
        )
    if hint is not None and hint.is_ray:
        may_be_so = hurry and problem.is_hard and hint.suits(scene) and not hint.a.all()
        if may_be_so and (solution := _still_infeasible(scene, hint.a, time_limit)):
            return solution
        hint = None
    features = geometry(problem, in_gesture=hurry)
    finish = Finish(problem, features, hint, hurry, deadline)
    try:
        optimum = finish.optimum(fractions)
    except Unbounded as unbounded:
        return _infeasible(problem, unbounded.ray)
    except OutOfTime:
        if _may_have_no_boundary(problem):
            return Solution(scene, "undecided")
        optimum = finish.estimate()
    if hurry and isinstance(features, Implicit):
        features.columns.keep_for_next_frame()
    status: Status = "trivial" if optimum.is_trivial else "optimal"
    return Solution(scene, status, replace(optimum, is_hurried=True) if hurry else optimum)


@np.errstate(all="ignore")  # overflow in float64 shows in the gap
def with_bounds(solution: Solution, time_limit: float = TIME_LIMIT) -> Solution:
    """The solution with `primal` and `dual`, from cvxpy's two solves.

    Where cvxpy cannot be imported, both objectives are evaluated at the optimum, and `evaluated` says so.
    """
    if solution.has_bounds or solution.optimum is None:
        return replace(solution, has_bounds=True)
    bounds = Bounds(solution, solution.optimum)
    try:
        import cvxpy  # noqa: F401
    except ImportError:
        return bounds.evaluated()
    return bounds.solved(Deadline(min(time_limit, CVXPY_SECONDS)))


def _infeasible(problem: Problem, ray: Array) -> Solution:
    """The dual's ray weighs each class to one and the same point, which so lies in both hulls."""
    solution = Solution(problem.scene, "infeasible", ray=(ray != 0)[problem.merged_index])
    if not (problem.kernel.is_linear and problem.scene.model.has_b):
        return solution
    one_class = np.flatnonzero((ray != 0) & (problem.y < 0))
    weights = ray[one_class].astype(object)
    point = as_fractions(weights @ problem.exact_X[one_class] / weights.sum())
    return replace(solution, common_point=tuple(point))


def _still_infeasible(scene: Scene, ray: Array, time_limit: float) -> Solution | None:
    """If the few points that no hard margin could part in the last frame still cannot be, nor can all."""
    few = certify(scene.subset(ray), time_limit)
    return replace(few, scene=scene, ray=ray) if few.status == "infeasible" else None


def _may_have_no_boundary(problem: Problem) -> bool:
    """Whether the problem could be infeasible or trivial. For RBF and Laplace, counting has told."""
    return problem.kernel.has_finite_features and (problem.is_hard or problem.scene.model.has_rho)
