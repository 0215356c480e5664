"""The certified finish: from cvxpy's answer to cases that are proved.

No threshold on α tells 0 from tiny, or C from nearly C. The KKT conditions do, if they are checked without
rounding. So:

1. `counting` settles what needs no solver.
2. `search` rounds cvxpy's α to its bounds and runs the active-set method in float64.
3. `certify` runs the same method on from there, in rationals or in balls. It seldom has to move.
4. `optimal_set` finds all the optimal b, ρ and α, and stands in their middle.
5. `report` returns to the scene's order and the form's units.
"""

from contextlib import suppress

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.bounds import Iterate
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.feasible import repair, repair_floats, roomiest_first, snap
from svmviz.solver.finish import report
from svmviz.solver.finish.active_set import Arithmetic, Face, Imprecise, Unbounded, minimise
from svmviz.solver.finish.balls import PRECISIONS, Balls
from svmviz.solver.finish.floats import Floats
from svmviz.solver.finish.optimal_set import centre_alpha, centre_multipliers
from svmviz.solver.finish.rationals import Rationals
from svmviz.solver.geometry import Geometry
from svmviz.solver.numbers import as_floats, as_rationals, precision
from svmviz.solver.problem import Problem
from svmviz.solver.solution import Optimum

FRACTIONS_UP_TO = 40  # points; such scenes keep their fractions during a gesture
BALLS_UP_TO = 150  # free points; beyond this a float64 proof is enough, as balls would take seconds


def finish(
    problem: Problem, geometry: Geometry, start: Iterate | None, hurry: bool, deadline: Deadline
) -> Optimum:
    """The certified optimum. In a hurry, a float64 proof is enough. Raises Unbounded and OutOfTime."""
    floats = Floats(problem, geometry)
    face, proved = search(floats, start, deadline)
    if problem.kernel.is_polynomial:
        enough = hurry and problem.n > FRACTIONS_UP_TO
    else:
        enough = hurry or len(face.basis) > BALLS_UP_TO
    if not (proved and enough):
        try:
            return certify(problem, face, deadline)
        except OutOfTime:
            if not proved:
                raise
    return report.from_floats(floats, face, centre_multipliers(floats, face))


def search(floats: Floats, start: Iterate | None, deadline: Deadline) -> tuple[Face, bool]:
    """The best face that float64 can find, and whether it can also prove it optimal."""
    problem = floats.problem
    a = repair_floats(problem, snap(problem, start.a, start.outside) if start else np.zeros(problem.n))
    order = np.argsort(abs(start.outside)) if start else np.arange(problem.n)
    face = Face(a.copy(), floats.basis_for(a, order))
    with suppress(Imprecise, Unbounded):
        minimise(floats, face, deadline)
        if floats.proves(face):
            return face, True
        a = repair_floats(problem, face.a)
    return Face(a, floats.basis_for(a, order)), False


def certify(problem: Problem, face: Face, deadline: Deadline) -> Optimum:
    """The optimum in exact arithmetic if the kernel allows it, and else with as many digits as it needs."""
    if problem.kernel.is_polynomial:
        exact = Rationals.of(problem)
        face = _restart(problem, exact, face)
        minimise(exact, face, deadline)
        ranges = centre_multipliers(exact, face)
        return report.from_rationals(problem, exact, face, ranges, centre_alpha(exact, face, deadline))
    for bits in PRECISIONS:
        with precision(bits), suppress(Imprecise, Unbounded):
            balls = Balls(problem, bits, deadline)
            face = _restart(problem, balls, face)
            minimise(balls, face, deadline)
            balls.prove(face)
            # K is positive definite on distinct points, so the merged α is unique.
            return report.from_balls(balls, face, centre_multipliers(balls, face))
    raise OutOfTime


def estimate(problem: Problem, geometry: Geometry, start: Iterate) -> Optimum:
    """cvxpy's dual answer as it stands, with every case undecided."""
    floats, rho = Floats(problem, geometry), start.level - float(problem.tau)
    b_and_rho = floats.numbers(problem.b_and_rho).reshape(2, -1)
    theta = np.linalg.pinv(b_and_rho) @ [start.b, rho]
    face = Face(repair_floats(problem, start.a), [], theta, start.margins - start.level)
    return report.from_floats(floats, face, [(t, t) for t in theta], certified=False)


def _restart(problem: Problem, qp: Arithmetic, face: Face) -> Face:
    """The same face in another arithmetic, made exactly feasible."""
    upper = None if problem.upper is None else as_rationals(problem.upper)
    order: Array = roomiest_first(problem, as_floats(face.a))
    order = order[np.argsort(~np.isin(order, face.basis), kind="stable")]  # the basis absorbs first
    a = repair(as_rationals(face.a), upper, problem.A, as_rationals(problem.totals), order)
    return Face(qp.numbers(a), list(face.basis))
