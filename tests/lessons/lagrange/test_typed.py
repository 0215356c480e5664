"""Typed problems, against closed forms, a search of the plane, and a semidefinite program."""

import itertools
import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq, fmpq_poly

from svmviz.lessons.lagrange.typed.algebraic import real_roots
from svmviz.lessons.lagrange.typed.analysis import Analysis
from svmviz.lessons.lagrange.typed.examples import EXAMPLES
from svmviz.lessons.lagrange.typed.formulas import (
    completed_squares,
    dual_function,
    lagrangian_tex,
    symbolic_lagrangian,
)
from svmviz.lessons.lagrange.typed.primal import feasible_point
from svmviz.lessons.lagrange.typed.quadratic import Constraint, Problem, Quadratic
from svmviz.lessons.lagrange.typed.reading import read_problem
from svmviz.lessons.lagrange.typed.verdicts import dual_reading, verdicts
from svmviz.model.limits import InputError

INF = math.inf


def analysed(objective, constraints=""):
    return Analysis.of(read_problem(objective, constraints))


def test_learning_from_data_8_10():
    found = analysed(*EXAMPLES["three half-planes"])
    assert found.primal == (fmpq(4, 5), (fmpq(2, 5), fmpq(4, 5)))
    assert found.dual == (fmpq(4, 5), fmpq(4, 5), [fmpq(4, 5), 0, 0]) and found.kkt == found.dual.alpha
    assert "Slater's condition holds" in verdicts(found)[2]


def test_boyd_and_vandenberghe_5_26():
    found = analysed(*EXAMPLES["two discs that touch"])
    assert found.primal == (1, (1, 0)) and found.kkt is None and found.slater is None
    assert 1 - 1e-5 < float(found.dual.lower) < 1 and found.best_multipliers is None
    assert dual_reading(found) == "1" and "not attained" in verdicts(found)[1]


@pytest.mark.parametrize(
    ("objective", "constraints", "p", "is_attained", "d", "multipliers"),
    [
        ("x^2 + 1", "(x-2)(x-4) <= 0", 5, True, 5, [2]),
        ("x^2 + 1", "x <= 1", 1, True, 1, [0]),
        ("x1^2 + x2^2", "x1 + x2 = 1", 1 / 2, True, 1 / 2, [-1]),
        ("x", "x^2 <= 0", 0, True, 0, None),
        ("(x - 3)^2", "-1 <= x <= 2", 1, True, 1, [0, 2]),
        ("x + y", "x^2 + y^2 = 1", -(2**0.5), True, -(2**0.5), [0.5**0.5]),
        ("x1*x2", "x1^2 + x2^2 <= 2", -1, True, -1, [1 / 2]),
        ("x1^2 + x2^2", "x1^2 + x2^2 >= 3", 3, True, 3, [1]),  # every point of a circle is a minimiser
        ("(x1 - x2)^2", "x1 >= 5", 0, True, 0, [0]),  # and here, of a ray
        ("-x^2", "x(x - 1) <= 0, x <= 1/2", -1 / 4, True, -1 / 2, [0, 1]),
        ("-x^2", "0 <= x <= 1", -1, True, -INF, [0, 2]),
        ("x^2", "x^2 = 1; x >= -1/2", 1, True, 1, [-1, 0]),
        ("x1^2", "x1*x2 >= 1", 0, False, 0, None),
        ("x1 + 2", "x1*x2 >= 1, x2 >= 0", 2, False, -INF, None),
        ("x1", "x1^2 - 2 = 0", -(2**0.5), True, -(2**0.5), [0.125**0.5]),
        ("x1 - x2^2", "x1 >= 0", -INF, False, -INF, None),
        ("x1", "x2 >= x1^2", -INF, False, -INF, None),  # unbounded, though along no straight line
        ("x1^2 + x2^2", "x1^2 + x2^2 <= 1, x1 + x2 >= 2", INF, False, INF, None),
        ("x1", "x2^2 + 1 <= 0", INF, False, -INF, None),
        ("x", "x^2 = 1, -1/2 <= x <= 1/2", INF, False, -1 / 2, None),
        ("x1^2 + x2^2", "x1^2 + x2^2 <= 2, x1 + x2 >= 2.000001", INF, False, INF, None),
        ("x^2 - 2x", "", -1, True, -1, []),
        ("7", "0 <= 0", 7, True, 7, [0]),
    ],
)
def test_closed_forms(objective, constraints, p, is_attained, d, multipliers):
    found = pickle.loads(pickle.dumps(analysed(objective, constraints)))
    assert float(found.primal.value) == pytest.approx(p, abs=1e-14)
    assert (found.primal.x is not None) == is_attained
    assert [float(end) for end in found.dual[:2]] == pytest.approx([d, d], abs=1e-6)
    assert found.has_gap == (d < p)
    kkt = None if found.kkt is None else [float(a) for a in found.kkt]
    assert kkt == (None if multipliers is None else pytest.approx(multipliers))
    assert "not decided" not in str(verdicts(found)) and dual_function(found.problem)


def test_algebraic_numbers_compare_exactly():
    _, root2 = real_roots(fmpq_poly([-2, 0, 1]))
    *_, sum_of_roots = real_roots(fmpq_poly([1, 0, -10, 0, 1]))  # √2 + √3
    assert root2 * root2 == 2 and 1 / root2 == root2 / 2
    assert (sum_of_roots - 1 / sum_of_roots) / 2 == root2 != -root2
    assert root2 < root2 + fmpq(1, 10**60) and fmpq(665857, 470832) > root2 > fmpq(1393, 985)


def random_problem(seed):
    rng = np.random.default_rng(seed)

    def quadratic():
        coefficients, (u, v, w) = rng.choice([0, 0, 1, -1, 2, -2, 3], 6), rng.integers(-1, 3, 3)
        coefficients[:3] = [coefficients[:3], (0, 0, 0), (u * u, 2 * u * v, v * v + w * w)][rng.integers(3)]
        return Quadratic(*(fmpq(int(k)) for k in coefficients))

    constraints = [Constraint(quadratic(), rng.random() < 0.15) for _ in range(rng.integers(1, 4))]
    return Problem(quadratic(), tuple(constraints))


def matrix(f):
    a, b, c, d, e, r = map(float, f)
    return np.array([[a, b / 2, d / 2], [b / 2, c, e / 2], [d / 2, e / 2, r]])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(120))
def test_no_point_beats_the_primal_and_its_claims_hold(seed):
    problem = random_problem(seed)
    found, (F0, *Fs) = Analysis.of(problem), map(matrix, problem.functions)
    ticks = np.r_[np.arange(-48, 49) / 12, [sign * 2.0**k for sign in (1, -1) for k in range(-12, 13)]]
    Z = np.stack([*np.meshgrid(ticks, ticks), np.ones((len(ticks),) * 2)], axis=-1).reshape(-1, 3)

    def worst(Z):
        values = [((Z @ F) * Z).sum(axis=1) for F in Fs]
        return np.max([abs(v) if c.is_equality else v for v, c in zip(values, problem.constraints)], axis=0)

    searched, p = ((Z @ F0) * Z).sum(axis=1)[worst(Z) <= 0].min(initial=INF), float(found.primal.value)
    assert float(found.dual.lower) <= float(found.dual.upper) <= p <= searched + 1e-9
    if found.primal.x:
        z = np.array([*map(float, found.primal.x), 1])
        assert worst(z[None])[0] < 1e-9 and z @ F0 @ z == pytest.approx(p, abs=1e-9)
    elif p < INF:  # then there must be feasible points that are very low, or very near p*
        level = -100 if p == -INF else math.floor(100 * p + 1) / 100
        below = Constraint(problem.objective.plus(fmpq(-round(100 * level), 100)))
        z = np.array([*map(float, feasible_point(Problem(Quadratic(), (below, *problem.constraints)))), 1])
        assert max(worst(z[None])[0], z @ F0 @ z - level) < 1e-13 * (z @ z)
    if found.kkt:
        M = F0 + sum(float(a) * F for a, F in zip(found.kkt, Fs))
        assert (M @ z)[:2] == pytest.approx([0, 0], abs=1e-8) and z @ M @ z == pytest.approx(p, abs=1e-8)
    assert not (found.slater and found.primal.x) or found.is_dual_attained


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_the_dual_agrees_with_its_semidefinite_program(seed):
    import cvxpy as cp

    drawn = random_problem(seed)
    disc = Constraint(Quadratic(fmpq(1), c=fmpq(1), r=fmpq(-9)))  # so that the program is well posed
    problem = Problem(drawn.objective, (*drawn.constraints, disc))
    (F0, *Fs), found = map(matrix, problem.functions), Analysis.of(problem)
    alpha, floor = cp.Variable(len(Fs)), cp.Variable()
    signs = [alpha[i] >= 0 for i, each in enumerate(problem.constraints) if not each.is_equality]
    M = F0 + sum(alpha[i] * F for i, F in enumerate(Fs)) - floor * np.diag([0, 0, 1])
    d = cp.Problem(cp.Maximize(floor), [M >> 0, *signs]).solve(cp.CLARABEL)
    assert float(found.dual.lower) - 1e-3 <= d <= float(found.dual.upper) + 1e-3
    assert found.primal.value == INF or float(found.dual.lower) == pytest.approx(d, abs=1e-3)


@pytest.mark.parametrize(
    ("objective", "constraints", "formula"),
    [
        ("x^2 + 1", "(x-2)(x-4) <= 0", r"8α_1 + 1 - \dfrac{9α_1^2}{α_1 + 1}$ where $α_1 + 1 > 0$"),
        ("x1^2 + x2^2", "x1 + x2 = 1", r"$g(α) = - \tfrac{1}{2}α_1^2 - α_1$."),
        ("x", "x^2 <= 0", r"-\dfrac{1}{4α_1}$ where $α_1 > 0$"),
        ("x", "x >= 2", r"$g(α) = 2α_1$ where $- α_1 + 1 = 0$, and is $−∞$ elsewhere."),
        ("-x^2", "x <= 1", "$g(α) = −∞$ for every $α$."),
        ("x1*x2", "x1*x2 >= 1", "$g(α) = α_1$ where $- α_1 + 1 = 0$, and is $−∞$ elsewhere."),
        ("x1*x2", "x1 <= 1", "$g(α) = −∞$ for every $α$."),
    ],
)
def test_the_formula_of_g(objective, constraints, formula):
    assert formula in dual_function(read_problem(objective, constraints))


@pytest.mark.parametrize("seed", range(40))
def test_the_formula_is_g_wherever_it_claims_to_be(seed):
    problem = random_problem(seed)
    L = symbolic_lagrangian(problem)
    drop, divisor, positive, zero = completed_squares(L)
    for numbers in itertools.product((-1, 0, 1, 2), repeat=len(problem.constraints)):
        alpha = list(map(fmpq, numbers))
        g = problem.lagrangian(alpha).least
        if all(p(*alpha) > 0 for p in positive) and all(p(*alpha) == 0 for p in zero):
            assert g == L.r(*alpha) - drop(*alpha) / divisor(*alpha)
        elif all(p(*alpha) != 0 for p in positive):
            assert g == -INF


def test_constraints_are_rearranged_and_fractions_kept():
    problem = read_problem("x1^2/3", "x1 + 0.1x2 ≥ 2")
    assert Fraction(str(problem.objective.a)) == Fraction(1, 3)
    assert lagrangian_tex(problem) == r"L = \tfrac{1}{3}x_1^2 + α_1\,(- x_1 - \tfrac{1}{10}x_2 + 2)"


@pytest.mark.parametrize(
    ("objective", "constraints", "message"),
    [
        ("x^3", "", "The objective: .* degree above 2"),
        ("exp(x)", "", "not a polynomial"),
        ("", "", "The objective"),
        ("x", "x <= 1\nx3 <= 1", "Constraint 2"),
        ("x", "x < 1", "Write =, <= or >="),
        ("x", "x + 1", "two sides"),
        ("x", "0 <= x <= 1, 0 <= y <= 1, x = y", "the limit is 4"),
        ("10000000000x", "", "more than 9 digits"),
    ],
)
def test_a_mistake_is_named(objective, constraints, message):
    with pytest.raises(InputError, match=message):
        read_problem(objective, constraints)
