"""The sign of f at test points. On a textbook's grid f is often exactly 0 there, which floats cannot tell."""

from typing import Any

import numpy as np
from flint import arb

from svmviz.model.kernels import Array
from svmviz.model.points import Test
from svmviz.model.scene import Scene
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.finish import Finish
from svmviz.solver.finish.active_set import Imprecise
from svmviz.solver.finish.functions import b_and_rho
from svmviz.solver.finish.optimal_set import Proof
from svmviz.solver.finish.rationals import Rationals
from svmviz.solver.finish.symmetry import vanishes_at
from svmviz.solver.geometry import geometry
from svmviz.solver.numbers import as_ball, as_floats, as_fractions, ball_kernel, decimals, precision, rational
from svmviz.solver.optimum import Optimum
from svmviz.solver.problem import Problem

CLEAR = 1e-6  # of the largest |f| at a training point; floats have the sign of a larger value right
SECONDS = 2.0
BITS, NOISE = 192, 2.0**-96  # an irrational feature is known only so well, and so is an f made of such


def true_signs(scene: Scene, optimum: Optimum, test: Test) -> Array | None:
    """−1, 0 or 1 at each test point, or None if one of them cannot be proved.

    Where f is nearly 0, the problem is solved again without rounding.
    """
    values = optimum.f(test.X)
    signs, doubtful = np.sign(values), ~(abs(values) > CLEAR * abs(as_floats(optimum.values)).max())
    if not doubtful.any():
        return signs
    problem, deadline, X = Problem(scene), Deadline(SECONDS), decimals(test.points)[doubtful]
    if optimum.is_trivial:
        return np.zeros(test.n)
    try:
        with np.errstate(all="ignore"):
            finish = Finish(problem, geometry(problem), optimum.hint, False, deadline)
            signs[doubtful] = finish.precisely(lambda proof: _signs(problem, proof, X, deadline))
    except (OutOfTime, Imprecise):
        return None
    return signs


def _signs(problem: Problem, proof: Proof, X: Array, deadline: Deadline) -> Array:
    """The sign of f at exact places. Raises Imprecise."""
    b = b_and_rho(problem, proof.qp, proof.face.theta)[0] / rational(problem.unit)
    if isinstance(proof.qp, Rationals):
        values = _by_weights(problem, proof.qp, proof.qp.coefficients(proof.face.a), b, X)
    else:
        values = _by_bumps(problem, proof, b, X, deadline)
    above, below = values > 0, values < 0
    if not (above | below | (values == 0)).all():
        raise Imprecise
    return above.astype(int) - below


def _by_weights(problem: Problem, qp: Rationals, coefficients: Array, b: Any, X: Array) -> Array:
    """f over the cap: in rationals where the features are rational, and else in balls."""
    kernel, weights = problem.kernel, qp.weights
    if problem.b_is_penalised:
        coefficients, b, weights = coefficients[:-1], coefficients[-1], weights[:-1]
    # With the training points, so that each feature takes the same root out.
    found = kernel.rational_features(np.vstack([problem.exact_X, X]))
    if found and found[1] == as_fractions(weights).tolist():
        return found[0][problem.n :] @ coefficients + b
    with precision(BITS):
        w = as_ball(coefficients) / np.sqrt(as_ball(weights)) * arb(1, NOISE)
        return kernel.ball_features(X) @ w + arb(b) * arb(1, NOISE)


def _by_bumps(problem: Problem, proof: Proof, b: Any, X: Array, deadline: Deadline) -> Array:
    """f over the cap, in balls."""
    assert proof.beta is not None
    kernel = problem.kernel
    K = ball_kernel(kernel, kernel.distances(X, problem.exact_X[problem.first_at_place]))
    values = K @ proof.beta + (b if proof.b is None else proof.b)
    # Rows with a = 0 have no say in f, unless they end b's interval.
    is_pinned = all(low is high for low, high in proof.ranges)
    rows = np.flatnonzero(~proof.held.low) if is_pinned else np.arange(problem.n)
    for k, value in enumerate(values):
        if value.contains(0) and len(rows) and vanishes_at(X[k], problem, rows, deadline):
            values[k] = arb(0)
    return values
