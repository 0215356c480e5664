"""What can be settled by counting alone, whatever a solver says."""

from fractions import Fraction

import numpy as np

from svmviz.model.scene import Scene
from svmviz.solver.finish import report
from svmviz.solver.finish.active_set import Face
from svmviz.solver.finish.optimal_set import centre_multipliers
from svmviz.solver.finish.rationals import Rationals
from svmviz.solver.numbers import as_rationals
from svmviz.solver.problem import Problem
from svmviz.solver.solution import Optimum


def nu_is_too_large(scene: Scene) -> bool:
    """With α ≤ 1/n and Σ αᵢyᵢ = 0, Σα cannot pass 2·min(n₊, n₋)/n."""
    nu = scene.template.nu
    return nu is not None and nu > scene.nu_limit


def clashing_mass(problem: Problem) -> int:
    """The largest Σa that has w = 0 under every kernel: two for each pair with both labels at one place."""
    i = problem.clashes
    return 2 * int(np.minimum(problem.count[i], problem.count[i + 1]).sum())


def trivial_optimum(problem: Problem) -> Optimum | None:
    """w = 0 and ρ = 0, if the clashing pairs can hold all of ν. RBF and Laplace have no other way to it."""
    if problem.kernel.is_polynomial or not problem.has_rho or problem.mass > clashing_mass(problem):
        return None
    i, share = problem.clashes, problem.mass / clashing_mass(problem)
    a = np.full(problem.n, Fraction(0))
    a[i] = a[i + 1] = np.minimum(problem.count[i], problem.count[i + 1]).astype(object) * share
    no_features = as_rationals(np.zeros((problem.n, 1), dtype=int))
    qp = Rationals(no_features, [1], problem.tau, problem.upper, problem.A, problem.totals)
    face = Face(as_rationals(a), [], 0 * qp.totals, no_features[:, 0])
    return report.from_counting(problem, qp, face, centre_multipliers(qp, face))
