"""The sign of f at test points. On a textbook's grid f is often exactly 0 there, which floats cannot tell."""

from contextlib import suppress

import numpy as np
from flint import arb

from svmviz.model.kernels import Array
from svmviz.model.points import Test
from svmviz.model.scene import Scene
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.finish import Finish
from svmviz.solver.finish.functions import b_and_rho
from svmviz.solver.finish.optimal_set import Proof
from svmviz.solver.finish.rationals import Rationals
from svmviz.solver.geometry import geometry
from svmviz.solver.numbers import as_ball, as_floats, as_fractions, ball_kernel, decimals, precision, rational
from svmviz.solver.optimum import Optimum
from svmviz.solver.problem import Problem
from svmviz.solver.search import search

CLEAR = 1e-6  # of the largest |f| at a training point; floats have the sign of a larger value right
SECONDS = 2.0
BITS, NOISE = 192, 2.0**-96  # an irrational feature is known only so well, and so is an f made of such


def true_signs(scene: Scene, optimum: Optimum, test: Test) -> Array:
    """−1, 0 or 1 at each test point. Where f is nearly 0, the problem is solved again without rounding."""
    signs = optimum.f.sign(test.X)
    doubtful = np.flatnonzero(~(abs(optimum.f(test.X)) > CLEAR * abs(as_floats(optimum.values)).max()))
    if len(doubtful) and optimum.certified and optimum.norm2 + abs(optimum.b) > 0:
        problem, deadline, X = Problem(scene), Deadline(SECONDS), decimals(test.points)[doubtful]
        with suppress(OutOfTime), np.errstate(all="ignore"):
            features = geometry(problem)
            finish = Finish(problem, features, search(problem, features, optimum.hint, deadline), deadline)
            values = finish.precisely(finish.in_floats()[0], lambda proof: _values(problem, proof, X))
            signs[doubtful] = (values > 0).astype(int) - (values < 0)
    return signs


def _values(problem: Problem, proof: Proof, X: Array) -> Array:
    """f at exact places, over the cap: as rationals, or as balls, where one that holds 0 has no sign."""
    kernel, qp, face = problem.kernel, proof.qp, proof.face
    b = b_and_rho(problem, qp, face.theta)[0] / rational(problem.unit)
    if not isinstance(qp, Rationals):
        assert proof.beta is not None
        K = ball_kernel(kernel, kernel.distances(X, problem.exact_X[problem.first_at_place]))
        return K @ proof.beta + (b if proof.b is None else proof.b)
    coefficients, weights = qp.coefficients(face.a), qp.weights
    if problem.b_is_penalised:
        coefficients, b, weights = coefficients[:-1], coefficients[-1], weights[:-1]
    if qp.is_exact and (found := kernel.rational_features(X)) and found[1] == as_fractions(weights).tolist():
        return found[0] @ coefficients + b
    with precision(BITS):
        w = as_ball(coefficients) / np.sqrt(as_ball(weights)) * arb(1, NOISE)
        return kernel.ball_features(X) @ w + arb(b) * arb(1, NOISE)
