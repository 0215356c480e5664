"""w, b and f from a proof, in each arithmetic."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from flint import arb

from svmviz.model.kernels import Array
from svmviz.solver.decision import Decision, Expansion, Polynomial, Weighted
from svmviz.solver.finish.active_set import Arithmetic, Imprecise
from svmviz.solver.finish.balls import ACCURACY, Balls, is_sharp
from svmviz.solver.finish.floats import Floats
from svmviz.solver.finish.optimal_set import Proof
from svmviz.solver.finish.rationals import Rationals
from svmviz.solver.geometry import Explicit
from svmviz.solver.numbers import as_floats, as_fractions, rational
from svmviz.solver.problem import Problem


class Function(NamedTuple):
    """The optimal f. `norm2` and `b` are in the arithmetic's numbers, which `export` makes the result's."""

    f: Decision
    w: Array | None
    norm2: Any
    b: Any
    export: Callable[[Any], Array]


def function(problem: Problem, proof: Proof) -> Function:
    match proof.qp:
        case Rationals():
            return _from_rationals(problem, proof.qp, proof)
        case Balls():
            return _from_balls(problem, proof.qp, proof)
        case Floats():
            return _from_floats(problem, proof.qp, proof)
    raise TypeError(proof.qp)


def b_and_rho(problem: Problem, qp: Arithmetic, theta: Array) -> tuple[Any, Any]:
    """A free b, and the ν form's ρ. Each is 0 where there is none."""
    unit, zero = qp.numbers([problem.unit, 0])
    b, rho = (unit * sum(qp.numbers(coefficients) * theta, zero) for coefficients in problem.b_and_rho)
    return b, rho


def _from_rationals(problem: Problem, qp: Rationals, proof: Proof) -> Function:
    kernel, b = problem.kernel, b_and_rho(problem, qp, proof.face.theta)[0]
    if not kernel.has_finite_features:  # counting has found f = 0
        return Function(Expansion(kernel, problem.X[:0], np.zeros(0), 0.0), None, b, b, as_floats)
    coefficients, weights = rational(problem.unit) * qp.coefficients(proof.face.a), qp.weights
    if problem.b_is_penalised:
        coefficients, b, weights = coefficients[:-1], coefficients[-1], weights[:-1]
    w = as_floats(coefficients) / as_floats(weights) ** 0.5
    f = _polynomial(problem, coefficients, b) if kernel.is_polynomial else _weighted(problem, w, b)
    if qp.is_exact:
        w = np.where((weights == 1) | (coefficients == 0), as_fractions(coefficients), w.astype(object))
    export = as_fractions if qp.is_exact else as_floats
    return Function(f, w if kernel.shows_w else None, (coefficients**2 / weights).sum(), b, export)


def _from_balls(problem: Problem, qp: Balls, proof: Proof) -> Function:
    face, unit, beta = proof.face, arb(rational(problem.unit)), proof.beta
    assert beta is not None
    b, rho = b_and_rho(problem, qp, face.theta)
    b = b if proof.b is None else unit * proof.b
    support = np.flatnonzero(~(beta == 0))
    rows, norm2 = problem.first_at_place[support], arb(0)
    if len(support):
        penalty = beta.sum() * beta.sum() if problem.b_is_penalised else 0
        own = 0 if qp.diagonal is None else qp.diagonal * face.a
        norm2 = face.a @ (face.slope + qp.tau - own) - face.theta @ qp.totals - penalty
        if norm2.rel_accuracy_bits() < qp.slope_accuracy:  # the slopes' sum cancelled
            norm2 = _norm2_afresh(qp, proof) - penalty
    size = abs(rho) + abs(b) + unit * (max(qp.point(abs(qp.tau))) or norm2.sqrt())
    if not (is_sharp(np.array([norm2, rho]), qp.slope_accuracy).all() and b.rad() <= size * 2.0**-ACCURACY):
        raise Imprecise
    b = arb(0) if b.contains(0) else b
    points = (problem.exact_X if problem.scene.has_fractions else problem.X)[rows]
    level = float(rho + rational(abs(problem.template.target)))
    f = Expansion.of(problem.kernel, points, unit * beta[support], b, level)
    return Function(f, None, unit * unit * norm2, b, rounded)


def _norm2_afresh(qp: Balls, proof: Proof) -> Any:
    """aᵀQa, from the rows that are not at a bound with a = 0."""
    support = np.flatnonzero(~(proof.face.a == 0))
    return proof.face.a[support] @ qp.times(proof.face.a, support)


def _from_floats(problem: Problem, qp: Floats, proof: Proof) -> Function:
    """The features were centred, so b first moves back."""
    kernel, geometry = problem.kernel, qp.geometry
    beta = float(problem.unit) * problem.y * proof.face.a
    b = beta.sum() if problem.b_is_penalised else b_and_rho(problem, qp, proof.face.theta)[0]
    if isinstance(geometry, Explicit):
        w = geometry.weights(beta)
        w, b = w[:-1] if problem.b_is_penalised else w, b - geometry.centre @ w
        if kernel.is_linear:
            f: Decision = Polynomial.affine(problem.X[problem.n // 2], w, b)
        elif kernel.is_polynomial:
            f = _polynomial(problem, w * kernel.features(np.ones((1, problem.X.shape[1])))[0], b)
        else:
            f = _weighted(problem, w, b)
        return Function(f, w if kernel.shows_w else None, w @ w, b, as_floats)
    norm2 = max(geometry.norm2(beta) - (b * b if problem.b_is_penalised else 0.0), 0.0)
    b -= geometry.to_origin @ beta
    beta = problem.by_place(beta)
    f = Expansion(kernel, problem.X[problem.first_at_place[beta != 0]], beta[beta != 0], b)
    return Function(f, None, norm2, b, as_floats)


def _polynomial(problem: Problem, coefficients: Array, b: Any) -> Decision:
    terms: dict[Any, Fraction] = dict(
        zip(problem.kernel.monomials(problem.X.shape[1]), coefficients, strict=True)
    )
    return Polynomial.around(problem.X[problem.n // 2], terms, b)


def _weighted(problem: Problem, w: Array, b: Any) -> Decision:
    return Weighted(problem.kernel, w, as_floats([b]).item(), problem.X.shape[1])


def rounded(balls: Any) -> Array:
    """The nearest floats; 0 for a ball that holds 0, so that symmetry does not print as 1e-58."""
    return np.array([0.0 if x.contains(0) else float(x) for x in balls])
