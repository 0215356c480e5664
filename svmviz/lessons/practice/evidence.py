"""Claims about SVMs, each put to the test on one solved scene. `statements` has their words."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from svmviz.explain.phrases import vector
from svmviz.lessons.practice.solved import alpha_of, faults, optimum, w_of, weighted_sum
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import Number, decimal, number, to_float
from svmviz.solver import Solution, certify


class Evidence(NamedTuple):
    """Whether the claim holds on this scene, the numbers that say so, and a named boundary to compare."""

    holds: bool
    words: str
    other: tuple[str, Solution] | None = None


def dual_is_minimised(solution: Solution) -> Evidence:
    best, halved = _dual_values(solution)
    words = f"The dual is {number(best)} at the optimal $α$, and {number(halved)} at the feasible $α/2$."
    return Evidence(best <= halved, words)


def dual_is_below_primal(solution: Solution) -> Evidence:
    (best, halved), primal = _dual_values(solution), optimum(solution).objective
    words = f"The primal is {number(primal)}, and two feasible $α$ give {number(halved)} and {number(best)}."
    return Evidence(max(best, halved) <= primal, words)


def feasible_dual_separates(solution: Solution) -> Evidence:
    return Evidence(solution.status != "infeasible", f"$α = 0$ is feasible, as ever. {_hulls(solution)}")


def meeting_hulls_are_infeasible(solution: Solution) -> Evidence:
    return Evidence(
        (solution.common_point is not None) == (solution.status == "infeasible"), _hulls(solution)
    )


def margin_means_support(solution: Solution) -> Evidence:
    o = optimum(solution)
    return _for_all(solution, o.on_margin, o.alpha > 0)


def bound_means_error(solution: Solution) -> Evidence:
    o = optimum(solution)
    return _for_all(solution, o.cases == "bound", o.errors)


def bound_means_slack(solution: Solution) -> Evidence:
    o = optimum(solution)
    return _for_all(solution, o.cases == "bound", o.inside)


def free_means_margin(solution: Solution) -> Evidence:
    o = optimum(solution)
    return _for_all(solution, o.cases == "free", o.on_margin)


def error_means_bound(solution: Solution) -> Evidence:
    o = optimum(solution)
    return _for_all(solution, o.errors, o.cases == "bound")


def outside_means_zero(solution: Solution) -> Evidence:
    o = optimum(solution)
    return _for_all(solution, ~o.on_margin & ~o.inside, o.cases == "zero")


def b_is_determined(solution: Solution) -> Evidence:
    o = optimum(solution)
    free, (low, high) = (o.cases == "free").sum(), o.b_interval
    words = f"{free or 'No'} points have $0 < α < C$, and $b$ can run from {number(low)} to {number(high)}."
    return Evidence(bool(free) and low == high, words)


def support_count_is_fixed(solution: Solution) -> Evidence:
    many, few = alpha_of(solution), _sparsest(solution)
    words = f"$α$ = {vector(many)} and $α$ = {vector(few)} both meet every KKT condition."
    return Evidence(many.count(0) == few.count(0), words)


def w_is_fixed(solution: Solution) -> Evidence:
    w, other = (weighted_sum(solution.scene, alpha) for alpha in (alpha_of(solution), _sparsest(solution)))
    return Evidence(
        w == other,
        f"{support_count_is_fixed(solution).words} They give $w$ = {vector(w)} and {vector(other)}.",
    )


def support_is_removable(solution: Solution) -> Evidence:
    return _same_w(solution, solution.scene.subset(~optimum(solution).support), "without the support vectors")


def zeros_are_removable(solution: Solution) -> Evidence:
    return _same_w(
        solution, solution.scene.subset(optimum(solution).support), "without the points that have $α = 0$"
    )


def soft_margin_separates(solution: Solution) -> Evidence:
    hard = certify(solution.scene.with_model(form="hard"))
    found = _for_all(solution, np.full(solution.scene.n, hard.status == "optimal"), ~optimum(solution).errors)
    return Evidence(
        found.holds, f"The dotted line separates the classes. {found.words}", ("hard margin", hard)
    )


def larger_c_never_widens(solution: Solution) -> Evidence:
    C = 10 * solution.scene.model.C
    other = certify(solution.scene.with_model(C=C))
    before, after = optimum(solution), optimum(other)
    words = f"The width is {number(before.width, 3)}, and {number(after.width, 3)} at $C$ = {number(C)}."
    return Evidence(after.norm2 >= before.norm2, words, (f"$C = {number(C)}$", other))


def nu_caps_support(solution: Solution) -> Evidence:
    return _at_most_nu(solution, optimum(solution).support, "are support vectors")


def nu_caps_margin_errors(solution: Solution) -> Evidence:
    return _at_most_nu(solution, optimum(solution).inside, "have $ξ > 0$")


def nu_dual_caps_alpha(solution: Solution) -> Evidence:
    """It would allow α = 0, where −½ αᵀQα = 0. That must not exceed the primal's optimum."""
    primal = optimum(solution).objective
    words = f"$α = 0$ would be allowed and give the dual 0, yet the primal's optimum is {number(primal)}."
    return Evidence(primal >= 0, words)


def rho_is_width(solution: Solution) -> Evidence:
    rho, width = optimum(solution).level, _measured_width(solution)
    return Evidence(
        bool(np.isclose(to_float(rho), width)), f"$ρ$ = {number(rho)}, but the band is {number(width)} wide."
    )


def width_is_two_rho_over_norm(solution: Solution) -> Evidence:
    formula, width = optimum(solution).width or 0, _measured_width(solution)
    words = f"$2ρ/‖w‖$ = {number(formula)}, and the band is {number(width)} wide."
    return Evidence(bool(np.isclose(formula, width)), words)


def lambda_w_is_weighted_sum(solution: Solution) -> Evidence:
    w, v, unit = (
        w_of(solution),
        weighted_sum(solution.scene, alpha_of(solution)),
        solution.scene.template.alpha_unit,
    )
    return Evidence(v == w, f"The sum is {vector(v)}, but $w$ = {vector(w)}, as $nλ$ = {number(unit)}.")


def lambda_is_c(solution: Solution) -> Evidence:
    C = 1 / (solution.scene.n * decimal(solution.scene.model.lam))
    w, other = w_of(solution), w_of(certify(solution.scene.with_model(form="C", C=C)))
    return Evidence(w == other, f"$w$ = {vector(w)} here, and {vector(other)} at $C$ = {number(C)}.")


def _for_all(solution: Solution, premise: Array, conclusion: Array) -> Evidence:
    """Whether each point with the premise has the conclusion, shown by a counter-example if there is one."""
    o, against = optimum(solution), premise & ~conclusion
    shown = np.flatnonzero(against if against.any() else premise)[:1]
    point = "Point {} has $α$ = {}, $y·f$ = {} and $ξ$ = {}."
    words = [point.format(i + 1, *map(number, (o.alpha[i], o.margins[i], o.slack[i]))) for i in shown]
    return Evidence(not against.any(), "".join(words))


def _dual_values(solution: Solution) -> tuple[Number, Number]:
    """Σα − ½‖Σ αᵢ yᵢ xᵢ‖² at the optimal α, and at half of it."""

    def value(alpha: Sequence[Number]) -> Number:
        return sum(alpha) - sum(v * v for v in weighted_sum(solution.scene, alpha)) / 2

    alpha = alpha_of(solution)
    return value(alpha), value([a / 2 for a in alpha])


def _hulls(solution: Solution) -> str:
    if solution.common_point is None:
        return "A line separates these classes."
    return f"The point {vector(solution.common_point)} is in both hulls, so no line separates these classes."


def _sparsest(solution: Solution) -> tuple[Number, ...]:
    """An optimal α with few support vectors: drop each point in turn, if the rest stay optimal."""
    best, kept = alpha_of(solution), np.full(solution.scene.n, True)
    for i in range(solution.scene.n):
        fewer = kept & (np.arange(solution.scene.n) != i)
        alpha = np.full(solution.scene.n, Fraction(0))
        alpha[fewer] = alpha_of(certify(solution.scene.subset(fewer)))
        if not faults(solution.scene, solution, alpha.tolist()):
            best, kept = tuple(alpha), fewer
    return best


def _same_w(solution: Solution, scene: Scene, name: str) -> Evidence:
    other = certify(scene)
    before, after = w_of(solution), w_of(other)
    return Evidence(before == after, f"$w$ = {vector(before)}, and {vector(after)} {name}.", (name, other))


def _at_most_nu(solution: Solution, chosen: Array, what: str) -> Evidence:
    count, n, nu = int(chosen.sum()), solution.scene.n, solution.scene.model.nu
    words = f"{count} of the {n} points {what}, which is {number(count / n)}, and $ν$ = {number(nu)}."
    return Evidence(Fraction(count, n) <= decimal(nu), words)


def _measured_width(solution: Solution) -> float:
    """The distance along w between a point on each margin."""
    o, w = optimum(solution), np.array(w_of(solution), dtype=float)
    return float(np.ptp(solution.scene.X[o.on_margin] @ w) / np.hypot(*w))
