"""Claims about SVMs, each put to the test on one solved scene."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from svmviz.lessons.practice.conditions import Candidate, broken, candidate, optimum, vector, weighted_sum
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import Number, decimal, number, to_float
from svmviz.solver import Solution, solve


class Evidence(NamedTuple):
    """Whether the claim holds on this scene, the numbers that say so, and a named boundary to compare."""

    holds: bool
    words: str
    other: tuple[str, Solution] | None = None


def dual_is_minimised(s: Solution) -> Evidence:
    best, halved = _dual_values(s)
    words = f"The dual is {number(best)} at the optimal $α$, and {number(halved)} at the feasible $α/2$."
    return Evidence(best <= halved, words)


def dual_is_below_primal(s: Solution) -> Evidence:
    (best, halved), primal = _dual_values(s), optimum(s).objective
    words = f"The primal is {number(primal)}, and two feasible $α$ give {number(halved)} and {number(best)}."
    return Evidence(max(best, halved) <= primal, words)


def feasible_dual_separates(s: Solution) -> Evidence:
    return Evidence(s.status != "infeasible", f"$α = 0$ is feasible, as ever. {_hulls(s)}")


def meeting_hulls_are_infeasible(s: Solution) -> Evidence:
    return Evidence((s.common_point is not None) == (s.status == "infeasible"), _hulls(s))


def margin_means_support(s: Solution) -> Evidence:
    o = optimum(s)
    return _for_all(s, o.on_margin, o.alpha > 0)


def bound_means_error(s: Solution) -> Evidence:
    o = optimum(s)
    return _for_all(s, o.cases == "bound", o.errors)


def bound_means_slack(s: Solution) -> Evidence:
    o = optimum(s)
    return _for_all(s, o.cases == "bound", o.inside)


def free_means_margin(s: Solution) -> Evidence:
    o = optimum(s)
    return _for_all(s, o.cases == "free", o.on_margin)


def error_means_bound(s: Solution) -> Evidence:
    o = optimum(s)
    return _for_all(s, o.errors, o.cases == "bound")


def outside_means_zero(s: Solution) -> Evidence:
    o = optimum(s)
    return _for_all(s, ~o.on_margin & ~o.inside, o.cases == "zero")


def b_is_determined(s: Solution) -> Evidence:
    o = optimum(s)
    free, (low, high) = (o.cases == "free").sum(), o.b_interval
    words = f"{free or 'No'} points have $0 < α < C$, and $b$ can run from {number(low)} to {number(high)}."
    return Evidence(bool(free) and low == high, words)


def support_count_is_fixed(s: Solution) -> Evidence:
    many, few = candidate(s).alpha, _sparsest(s).alpha
    words = f"$α$ = {vector(many)} and $α$ = {vector(few)} both meet every KKT condition."
    return Evidence(many.count(0) == few.count(0), words)


def w_is_fixed(s: Solution) -> Evidence:
    w, other = (weighted_sum(s.scene, guess.alpha) for guess in (candidate(s), _sparsest(s)))
    return Evidence(
        w == other, f"{support_count_is_fixed(s).words} They give $w$ = {vector(w)} and {vector(other)}."
    )


def support_is_removable(s: Solution) -> Evidence:
    return _same_w(s, _subset(s.scene, ~optimum(s).support), "without the support vectors")


def zeros_are_removable(s: Solution) -> Evidence:
    return _same_w(s, _subset(s.scene, optimum(s).support), "without the points that have $α = 0$")


def soft_margin_separates(s: Solution) -> Evidence:
    hard = solve(s.scene.with_model(form="hard"))
    found = _for_all(s, np.full(s.scene.n, hard.status == "optimal"), ~optimum(s).errors)
    return Evidence(
        found.holds, f"The dotted line separates the classes. {found.words}", ("hard margin", hard)
    )


def larger_c_never_widens(s: Solution) -> Evidence:
    C = 10 * s.scene.model.C
    other = solve(s.scene.with_model(C=C))
    before, after = optimum(s), optimum(other)
    words = f"The width is {number(before.width, 3)}, and {number(after.width, 3)} at $C$ = {number(C)}."
    return Evidence(after.norm2 >= before.norm2, words, (f"$C = {number(C)}$", other))


def nu_caps_support(s: Solution) -> Evidence:
    return _at_most_nu(s, optimum(s).support, "are support vectors")


def nu_caps_margin_errors(s: Solution) -> Evidence:
    return _at_most_nu(s, optimum(s).inside, "have $ξ > 0$")


def nu_dual_caps_alpha(s: Solution) -> Evidence:
    """It would allow α = 0, where −½ αᵀQα = 0. That must not exceed the primal's optimum."""
    primal = optimum(s).objective
    words = f"$α = 0$ would be allowed and give the dual 0, yet the primal's optimum is {number(primal)}."
    return Evidence(primal >= 0, words)


def rho_is_width(s: Solution) -> Evidence:
    rho, width = optimum(s).level, _measured_width(s)
    return Evidence(
        bool(np.isclose(to_float(rho), width)), f"$ρ$ = {number(rho)}, but the band is {number(width)} wide."
    )


def width_is_two_rho_over_norm(s: Solution) -> Evidence:
    formula, width = optimum(s).width or 0, _measured_width(s)
    words = f"$2ρ/‖w‖$ = {number(formula)}, and the band is {number(width)} wide."
    return Evidence(bool(np.isclose(formula, width)), words)


def lambda_w_is_weighted_sum(s: Solution) -> Evidence:
    w, _, alpha = candidate(s)
    v, unit = weighted_sum(s.scene, alpha), s.scene.template.alpha_unit
    return Evidence(v == w, f"The sum is {vector(v)}, but $w$ = {vector(w)}, as $nλ$ = {number(unit)}.")


def lambda_is_c(s: Solution) -> Evidence:
    C = 1 / (s.scene.n * decimal(s.scene.model.lam))
    w, other = candidate(s).w, candidate(solve(s.scene.with_model(form="C", C=float(C)))).w
    return Evidence(w == other, f"$w$ = {vector(w)} here, and {vector(other)} at $C$ = {number(C)}.")


def _for_all(s: Solution, premise: Array, conclusion: Array) -> Evidence:
    """Whether each point with the premise has the conclusion, shown by a counter-example if there is one."""
    o, against = optimum(s), premise & ~conclusion
    shown = np.flatnonzero(against if against.any() else premise)[:1]
    point = "Point {} has $α$ = {}, $y·f$ = {} and $ξ$ = {}."
    words = [point.format(i + 1, *map(number, (o.alpha[i], o.margins[i], o.slack[i]))) for i in shown]
    return Evidence(not against.any(), "".join(words))


def _dual_values(s: Solution) -> tuple[Number, Number]:
    """Σα − ½‖Σ αᵢ yᵢ xᵢ‖² at the optimal α, and at half of it."""

    def value(alpha: Sequence[Number]) -> Number:
        return sum(alpha) - sum(v * v for v in weighted_sum(s.scene, alpha)) / 2

    alpha = candidate(s).alpha
    return value(alpha), value([a / 2 for a in alpha])


def _hulls(s: Solution) -> str:
    if s.common_point is None:
        return "A line separates these classes."
    return f"The point {vector(s.common_point)} is in both hulls, so no line separates these classes."


def _subset(scene: Scene, kept: Array) -> Scene:
    return scene.with_points(scene.X[kept], scene.y[kept])


def _sparsest(s: Solution) -> Candidate:
    """An optimum with few support vectors: drop each point in turn, if the rest still meet the conditions."""
    best, kept = candidate(s), np.full(s.scene.n, True)
    for i in range(s.scene.n):
        fewer = kept & (np.arange(s.scene.n) != i)
        alpha = np.full(s.scene.n, Fraction(0))
        alpha[fewer] = optimum(solve(_subset(s.scene, fewer))).alpha
        if not broken(s.scene, guess := best._replace(alpha=tuple(alpha))):
            best, kept = guess, fewer
    return best


def _same_w(s: Solution, scene: Scene, name: str) -> Evidence:
    other = solve(scene)
    before, after = candidate(s).w, candidate(other).w
    return Evidence(before == after, f"$w$ = {vector(before)}, and {vector(after)} {name}.", (name, other))


def _at_most_nu(s: Solution, chosen: Array, what: str) -> Evidence:
    count, n, nu = int(chosen.sum()), s.scene.n, s.scene.model.nu
    words = f"{count} of the {n} points {what}, which is {number(count / n)}, and $ν$ = {number(nu)}."
    return Evidence(Fraction(count, n) <= decimal(nu), words)


def _measured_width(s: Solution) -> float:
    """The distance along w between a point on each margin."""
    o, w = optimum(s), np.array(candidate(s).w, dtype=float)
    return float(np.ptp(s.scene.X[o.on_margin] @ w) / np.hypot(*w))
