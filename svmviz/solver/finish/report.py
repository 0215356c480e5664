"""From a proof on the merged rows back to the scene's points and the form's units."""

from typing import Any

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.finish.floats import Floats
from svmviz.solver.finish.functions import Function, b_and_rho, function
from svmviz.solver.finish.optimal_set import Proof, Range
from svmviz.solver.finish.rationals import Rationals
from svmviz.solver.numbers import as_floats
from svmviz.solver.optimum import Hint, Interval, Optimum
from svmviz.solver.problem import Problem

_CASES = np.array(["zero", "free", "bound", "undecided"])
ZERO, FREE, BOUND, UNDECIDED = range(4)


def optimum(problem: Problem, proof: Proof, certified: bool = True) -> Optimum:
    """The proved optimum, or with `certified` false an estimate."""
    qp, face, scene, template = proof.qp, proof.face, problem.scene, problem.template
    found = function(problem, proof)
    export = found.export
    unit, alpha_unit, target, zero = qp.numbers([problem.unit, template.alpha_unit, abs(template.target), 0])
    level = target + b_and_rho(problem, qp, face.theta)[1]
    objective = _objective(problem, proof, found)
    scalars = export([objective, found.norm2, found.b, level]).tolist()
    b_interval, level_interval = _intervals(problem, proof, found)

    outside = face.slope if qp.diagonal is None else face.slope - qp.diagonal * face.a
    shares = _shares(problem, proof)
    alpha = shares * (unit * alpha_unit)
    of_rows = _negated(outside[problem.merged_index], problem.is_flipped)
    nearer, sign = np.arange(scene.n), np.ones(scene.n, dtype=int)
    if scene.t is not None:  # each point has two rows, and the one that it is nearer to describes it
        sign[qp.point(of_rows[scene.n :]) < qp.point(of_rows[: scene.n])] = -1
        nearer, alpha = nearer + scene.n * (sign < 0), alpha[: scene.n] - alpha[scene.n :]
    distance = unit * of_rows[nearer]
    inside = distance < zero
    if scene.t is None:
        margins = export(distance + level)
        values = _negated(margins, scene.y < 0)
    else:
        targets = scene.t if isinstance(qp, Floats) else qp.numbers(problem.exact_targets)
        residuals = _negated(level - distance, sign < 0)
        margins, values = export(residuals), export(targets - residuals)
    cases, varies = _cases(problem, proof, level)
    return Optimum(
        certified=certified,
        is_trivial=scene.model.has_rho and isinstance(qp, Rationals) and objective == 0,
        objective=scalars[0],
        norm2=scalars[1],
        w=found.w,
        b=scalars[2],
        b_interval=b_interval,
        level=scalars[3],
        level_interval=level_interval,
        alpha=export(alpha),
        values=values,
        margins=margins,
        slack=export(np.where(inside, -distance, zero)),
        cases=_CASES[cases if certified else np.full(scene.n, UNDECIDED)],
        alpha_varies=varies & certified,
        on_margin=(distance == zero) & certified,
        inside=inside,
        errors=np.asarray(distance + level <= zero) | (margins == 0) if scene.model.is_classifier else inside,
        f=found.f,
        hint=_hint(problem, proof, shares, of_rows),
    )


def _negated(values: Array, where: Array) -> Array:
    return np.negative(values, where=where, out=values.copy())


def _objective(problem: Problem, proof: Proof, found: Function) -> Any:
    """τᵀa − ½ aᵀ(Q + D)a, in the form's units."""
    qp, a = proof.qp, proof.face.a
    unit, objective_unit = qp.numbers([problem.unit, problem.template.objective_unit])
    gain = qp.tau @ a if qp.diagonal is None else (qp.tau - qp.diagonal * a / 2) @ a
    norm2 = found.norm2 + found.b * found.b if problem.b_is_penalised else found.norm2
    return objective_unit * (unit * unit * gain - norm2 / 2)


def _shares(problem: Problem, proof: Proof) -> Array:
    """The a of each of the scene's rows. Merged rows all stand at the same fraction of their range."""
    qp, a, i = proof.qp, proof.face.a, problem.merged_index
    if problem.count.max() == 1:
        return a[i]
    scene = problem.scene
    weights = scene.s[scene.rows[0]] if isinstance(qp, Floats) else qp.numbers(problem.exact_weights)
    if qp.diagonal is not None:
        return (a * qp.diagonal)[i] * weights / qp.numbers([problem.template.diagonal])
    if qp.upper is None:
        return (a / qp.numbers(problem.count))[i]
    shares = (
        np.where(problem.is_flipped, (qp.upper - a)[i], (a - qp.lower)[i])
        / (qp.upper - qp.lower)[i]
        * weights
    )
    is_zero, is_full = _ends(problem, proof)
    return np.where(is_zero, qp.zeros(len(i)), np.where(is_full, weights, shares))


def _ends(problem: Problem, proof: Proof) -> tuple[Array, Array]:
    """Whether each of the scene's rows is at 0, and whether it is at its cap."""
    low, high = (held[problem.merged_index] for held in proof.held)
    return np.where(problem.is_flipped, high, low), np.where(problem.is_flipped, low, high)


def _cases(problem: Problem, proof: Proof, level: Any) -> tuple[Array, Array]:
    """Each point's case, and whether its α varies."""
    held, i = proof.held, problem.merged_index
    # Merged points can pass α among themselves, unless their slack is squared.
    varies = proof.varies | (problem.is_shared & (proof.qp.diagonal is None))
    # Where ρ = 0, Σα ≥ ν lets all of α grow.
    varies = held.free & (varies | (problem.has_nu and bool(level == 0) and not held.high.any()))
    is_zero, is_full = _ends(problem, proof)
    is_zero |= (held.free & ~varies & (proof.face.a == proof.qp.zeros(1)))[i]  # with ε = 0, between the caps
    cases = np.where(is_zero, ZERO, np.where(is_full, BOUND, FREE))
    by_point = (-1, problem.scene.n)
    return cases.reshape(by_point).max(axis=0), varies[i].reshape(by_point).max(axis=0)


def _intervals(problem: Problem, proof: Proof, found: Function) -> tuple[Interval, Interval]:
    """The ranges of b and of the level, over all optima."""
    qp, (in_b, in_rho) = proof.qp, problem.b_and_rho
    unit, target = qp.numbers([problem.unit, abs(problem.template.target)])
    if all(low is high for low, high in proof.ranges):
        b_range: Range = found.b, found.b
    else:
        moved_back = found.b - b_and_rho(problem, qp, proof.face.theta)[0]
        b_range = _combine(qp.numbers(in_b) * unit, proof.ranges, moved_back)

    def exported(ends: Range) -> Interval:
        low, high = (None if end is None else found.export([end]).item() for end in ends)
        return low, high

    return exported(b_range), exported(_combine(qp.numbers(in_rho) * unit, proof.ranges, target))


def _combine(coefficients: Array, ranges: list[Range], constant: Any) -> Range:
    """The range of constant + Σ cₖθₖ, where each θₖ has a range of its own."""
    low = high = constant
    for c, ends in zip(coefficients, ranges, strict=True):
        if c != 0:
            least, most = ends if c > 0 else ends[::-1]
            low = None if low is None or least is None else low + c * least
            high = None if high is None or most is None else high + c * most
    return low, high


def _hint(problem: Problem, proof: Proof, shares: Array, outside: Array) -> Hint:
    scene = problem.scene
    per_weight = np.where(_ends(problem, proof)[1], 1.0, as_floats(shares) / scene.s[scene.rows[0]])
    return Hint(scene.places, per_weight, as_floats(outside))
