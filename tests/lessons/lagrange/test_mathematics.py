"""The six small problems, against their textbook answers and against brute force."""

import math

import numpy as np
import pytest

from svmviz.lessons.lagrange.small_problems import PROBLEMS

ANSWERS = {  # p*, d*, the least best multiplier, whether it is the only one, convex, Slater
    "active": (5, 5, 2, True, True, True),
    "inactive": (1, 1, 0, True, True, True),
    "equality": (1 / 2, 1 / 2, -1, True, True, True),
    "no multiplier": (0, 0, None, False, True, False),
    "convex gap": (1, 0, 0, False, True, False),
    "not convex": (-1 / 4, -1 / 2, 1, True, False, True),
}
DUAL_FUNCTIONS = {
    "active": lambda a: 1 + 8 * a - 9 * a**2 / (1 + a),
    "inactive": lambda a: 1 - a - a**2 / 4,
    "equality": lambda a: -a - a**2 / 2,
    "no multiplier": lambda a: -1 / (4 * a) if a > 0 else -math.inf,
    "convex gap": lambda a: 0 if a >= 0 else -math.inf,
    "not convex": lambda a: min(-a / 2, a / 2 - 1),
}
PERTURBED = {
    "active": lambda u: math.inf if u < -1 else max(3 - math.sqrt(1 + u), 0) ** 2 + 1,
    "inactive": lambda u: min(1 + u, 0) ** 2 + 1,
    "equality": lambda u: (1 + u) ** 2 / 2,
    "no multiplier": lambda u: math.inf if u < 0 else -math.sqrt(u),
    "convex gap": lambda u: math.inf if u < 0 else float(u == 0),
    "not convex": lambda u: math.inf if u < -0.5 else -(min(0.5 + u, 1) ** 2),
}
each = pytest.mark.parametrize("name", ANSWERS)


def sweep(ends):
    return np.arange(20 * ends[0], 20 * ends[1] + 1).round() / 20


@each
def test_optima_and_multiplier(name):
    small = PROBLEMS[name]
    p, d, multiplier, is_unique, is_convex, has_witness = ANSWERS[name]
    assert small.problem.p().value == pytest.approx(p, abs=1e-12)
    assert small.problem.dual_optimum == (pytest.approx(d, abs=1e-12), multiplier, is_unique)
    assert (small.problem.is_convex, small.slater_point is not None) == (is_convex, has_witness)


@each
def test_dual_function_is_concave_and_beneath_the_optimum(name):
    problem, alphas = PROBLEMS[name].problem, sweep(PROBLEMS[name].multipliers)
    g = np.array([problem.g(alpha).value for alpha in alphas])
    assert g == pytest.approx([DUAL_FUNCTIONS[name](alpha) for alpha in alphas], abs=1e-12)
    assert (np.diff(g[np.isfinite(g)], 2) <= 1e-12).all()
    assert g[[problem.allows(alpha) for alpha in alphas]].max() <= problem.p().value + 1e-12


@each
def test_no_point_of_the_domain_has_a_lower_lagrangian(name):
    small = PROBLEMS[name]
    for alpha in sweep(small.multipliers)[::5]:
        assert small.problem.g(alpha).value <= small.problem.lagrangian(small.grid, alpha).min() + 1e-12


@each
def test_moved_constraint(name):
    problem, shifts = PROBLEMS[name].problem, sweep(PROBLEMS[name].shifts)
    assert [problem.p(u).value for u in shifts] == pytest.approx([*map(PERTURBED[name], shifts)], abs=1e-12)


@each
def test_convexity_holds_at_midpoints_where_it_is_claimed(name):
    small, rng = PROBLEMS[name], np.random.default_rng(0)
    x, z = (np.array([rng.uniform(*ends, 500) for ends in small.window]) for _ in range(2))
    holds = all(
        (2 * f((x + z) / 2) <= f(x) + f(z) + 1e-12).all() for f in (small.problem.f0, small.problem.f1)
    )
    assert holds == small.problem.is_convex


@each
def test_wolfe_pairs_are_flat_and_bound_only_convex_problems(name):
    problem = PROBLEMS[name].problem
    pairs = [(problem.stationary(a), a) for a in sweep(PROBLEMS[name].multipliers) if problem.allows(a)]
    pairs = [pair for pair in pairs if pair[0] is not None]
    assert bool(pairs) == (name != "convex gap")
    assert all(problem.residuals(*pair).stationarity == 0 for pair in pairs)
    assert all(problem.lagrangian(*pair) <= problem.p().value + 1e-12 for pair in pairs) == problem.is_convex


@pytest.mark.parametrize("name", ["active", "inactive", "equality"])
def test_the_multiplier_meets_kkt_and_is_the_price(name):
    problem = PROBLEMS[name].problem
    multiplier = problem.dual_optimum.multiplier
    assert not any(problem.residuals(problem.p().x, multiplier))
    assert (problem.p(-1e-5).value - problem.p(1e-5).value) / 2e-5 == pytest.approx(multiplier, abs=1e-6)


@pytest.mark.parametrize("name", ["no multiplier", "convex gap"])
def test_without_slater_the_optimum_meets_kkt_with_no_multiplier(name):
    problem = PROBLEMS[name].problem
    assert {problem.residuals(problem.p().x, alpha).stationarity for alpha in (0, 1, 1e6)} == {1}
