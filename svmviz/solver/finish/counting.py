"""What can be settled by counting alone, whatever a solver says."""

import numpy as np

from svmviz.model.scene import Scene
from svmviz.solver.finish.active_set import Face
from svmviz.solver.finish.optimal_set import Proof, centre_multipliers
from svmviz.solver.finish.rationals import Rationals
from svmviz.solver.numbers import as_rationals, rational
from svmviz.solver.problem import Problem


def nu_is_too_large(scene: Scene) -> bool:
    """With α ≤ 1/n and Σ αᵢyᵢ = 0, Σα cannot pass 2·min(n₊, n₋)/n."""
    nu = scene.template.nu
    return nu is not None and nu > scene.nu_limit


def clashing_mass(problem: Problem) -> int:
    """The largest Σa that has w = 0 under every kernel: two for each pair with both labels at one place."""
    i = problem.clashes
    return 2 * int(np.minimum(problem.count[i], problem.count[i + 1]).sum())


def trivial_proof(problem: Problem) -> Proof | None:
    """w = 0 and ρ = 0, if the clashing pairs can hold all of ν. RBF and Laplace have no other way to it."""
    if problem.kernel.has_finite_features or not problem.has_nu or problem.mass > clashing_mass(problem):
        return None
    i, share = problem.clashes, rational(problem.mass / clashing_mass(problem))
    zeros = as_rationals([0] * problem.n)
    a = zeros.copy()
    a[i] = a[i + 1] = as_rationals(np.minimum(problem.count[i], problem.count[i + 1])) * share
    without_features = Rationals(zeros[:, None], as_rationals([1]), problem.A, problem.exact)
    face, held = Face(a, [], 0 * without_features.totals, zeros), without_features.held(a)
    return Proof(without_features, face, held, centre_multipliers(without_features, face, held))
