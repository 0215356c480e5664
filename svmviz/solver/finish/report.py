"""From a face of the merged problem back to the scene's order and the form's units."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb

from svmviz.model.kernels import Array
from svmviz.solver.decision import Decision, Expansion, Polynomial
from svmviz.solver.finish.active_set import Arithmetic, Face, Imprecise
from svmviz.solver.finish.balls import ACCURACY, Balls
from svmviz.solver.finish.floats import Floats
from svmviz.solver.finish.optimal_set import Range
from svmviz.solver.finish.rationals import Rationals
from svmviz.solver.geometry import EPS, monomial_features
from svmviz.solver.numbers import as_floats, as_fractions, as_rationals, rational
from svmviz.solver.problem import Problem
from svmviz.solver.solution import Interval, Optimum


def from_rationals(
    problem: Problem, qp: Rationals, face: Face, ranges: list[Range], varies: Array
) -> Optimum:
    """The optimum in Fractions."""
    coefficients = rational(problem.unit) * qp.coefficients(face.a)
    b, _ = _b_and_level(problem, qp, face.theta)
    f = _polynomial(problem, coefficients, b)
    w = as_fractions(coefficients) if problem.kernel.name == "linear" else None
    return _optimum(problem, qp, face, ranges, _norm2(qp, face), as_fractions, f, w, varies)


def from_balls(qp: Balls, face: Face, ranges: list[Range]) -> Optimum:
    """The optimum in floats that are rounded from balls."""
    problem, support = qp.problem, np.flatnonzero(~(face.a == 0))
    norm2 = _norm2(qp, face)
    if norm2.rel_accuracy_bits() < ACCURACY:  # the slopes' sum cancelled
        norm2 = arb(0) + face.a[support] @ qp.times(face.a, support)
    norm2 = arb(0) if qp.ties(np.array([norm2]))[0] else norm2
    b, level = _b_and_level(problem, qp, face.theta)
    if not b.rad() + level.rad() < level * 2.0**-ACCURACY:
        raise Imprecise
    beta = (qp.y * face.a * rational(problem.unit))[support]
    f = Expansion(problem.kernel, problem.X[support], as_floats(beta), float(_rounded([b])[0]))
    if EPS * abs(f.beta).sum() > 1e-6 * float(level):
        f = Expansion(problem.kernel, f.points, as_rationals(beta), rational(b), qp.bits)
    return _optimum(problem, qp, face, ranges, norm2, _rounded, f)


def from_floats(qp: Floats, face: Face, ranges: list[Range], certified: bool = True) -> Optimum:
    """The optimum in floats. Their features were centred, so b first moves back."""
    problem, origin, support = qp.problem, qp.geometry.origin, np.flatnonzero(face.a)
    beta, X = float(problem.unit) * (problem.y * face.a)[support], problem.X[support]
    norm2 = max(qp.geometry.norm2(problem.y * face.a), 0.0)
    shift = 0.0 if origin is None else -float(problem.kernel.gram(problem.X[[origin]], X)[0] @ beta)
    b = _b_and_level(problem, qp, face.theta)[0] + shift
    f: Decision = Expansion(problem.kernel, X, beta, b)
    w = None
    if problem.kernel.is_polynomial:
        scales = monomial_features(problem, np.ones((1, 2)))[0]
        w = scales * (beta @ monomial_features(problem, X))
        f, w = _polynomial(problem, w, b), w if problem.kernel.name == "linear" else None
    return _optimum(problem, qp, face, ranges, norm2, as_floats, f, w, shift=shift, certified=certified)


def from_counting(problem: Problem, qp: Rationals, face: Face, ranges: list[Range]) -> Optimum:
    """The optimum f = 0 of an RBF or Laplace problem."""
    f = Expansion(problem.kernel, np.zeros((0, 2)), np.zeros(0), 0.0)
    return _optimum(problem, qp, face, ranges, rational(0), as_floats, f)


def _optimum(
    problem: Problem,
    qp: Arithmetic,
    face: Face,
    ranges: list[Range],
    norm2: Any,
    export: Callable[[Any], Array],
    f: Decision,
    w: Array | None = None,
    varies: Array | None = None,
    shift: Any = 0,
    certified: bool = True,
) -> Optimum:
    """Undo the merging and the scaling. `export` turns the arithmetic's numbers into the result's."""
    units = (problem.unit, problem.template.alpha_unit, problem.template.objective_unit)
    unit, alpha_unit, objective_unit = qp.numbers(units)
    b, level = _b_and_level(problem, qp, face.theta)
    objective = objective_unit * unit * unit * (qp.tau * face.a.sum() - norm2 / 2)
    scalars = export([objective, unit * unit * norm2, b + shift, level]).tolist()

    at_cap = np.full(problem.n, False) if qp.upper is None else face.a == qp.upper
    cases = np.where(face.a == 0, "zero", np.where(at_cap, "bound", "free"))
    # Merged points can pass α among themselves. And where ρ = 0, Σα ≥ ν lets all of α grow.
    can_grow = bool(level == 0) and not at_cap.any()
    varies = (cases == "free") & ((problem.count > 1) | can_grow | (False if varies is None else varies))
    outside, inside = unit * face.slope, face.slope < 0

    def interval(coefficients: list[Fraction], constant: Any) -> Interval:
        ends = _combine(qp.numbers(coefficients) * unit, ranges, constant)
        low, high = (None if end is None else export([end]).item() for end in ends)
        return low, high

    i = problem.merged_index
    return Optimum(
        certified=certified,
        objective=scalars[0],
        norm2=scalars[1],
        w=w,
        b=scalars[2],
        b_interval=interval(problem.b_and_rho[0], 0 * unit + shift),
        level=scalars[3],
        level_interval=interval(problem.b_and_rho[1], qp.numbers([problem.template.target])[0]),
        alpha=export(face.a * (unit * alpha_unit) / qp.numbers(problem.count))[i],
        margins=export(outside + level)[i],
        slack=export(np.where(inside, -outside, 0 * unit))[i],
        cases=cases[i] if certified else np.full(len(i), "undecided"),
        alpha_varies=varies[i] & certified,
        on_margin=(face.slope == 0)[i] & certified,
        inside=inside[i],
        f=f,
    )


def _b_and_level(problem: Problem, qp: Arithmetic, theta: Array) -> tuple[Any, Any]:
    unit, zero, target = qp.numbers([problem.unit, 0, problem.template.target])
    b, rho = (unit * sum(qp.numbers(coefficients) * theta, zero) for coefficients in problem.b_and_rho)
    return b, target + rho


def _combine(coefficients: Array, ranges: list[Range], constant: Any) -> Range:
    """The range of constant + Σ cₖθₖ, where each θₖ has a range of its own."""
    low = high = constant
    for c, ends in zip(coefficients, ranges, strict=True):
        if c != 0:
            least, most = ends if c > 0 else ends[::-1]
            low = None if low is None or least is None else low + c * least
            high = None if high is None or most is None else high + c * most
    return low, high


def _norm2(qp: Arithmetic, face: Face) -> Any:
    """aᵀQa, read off the slope g = Qa − τ + Aᵀθ."""
    return face.a @ (face.slope + qp.tau) - face.theta @ qp.totals


def _polynomial(problem: Problem, coefficients: Array, b: Any) -> Polynomial:
    terms = dict(zip(problem.kernel.monomials(), coefficients, strict=True))
    return Polynomial.around(problem.X[problem.n // 2], terms, b)


def _rounded(balls: Any) -> Array:
    """The nearest floats; 0 for a ball that holds 0, so that symmetry does not print as 1e-58."""
    return np.array([0.0 if x.contains(0) else float(x) for x in balls])
