"""The residuals and the reasoning, against closed forms and scikit-learn."""

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz import solve
from svmviz.lessons.kkt import conditions
from svmviz.lessons.kkt.reasoning import Reasoning
from svmviz.model import presets
from svmviz.model.scene import Source
from svmviz.model.text import plain
from svmviz.solver import floats

FORMS = {"hard": {}, "C": {"C": 0.7}, "lambda": {"lam": 0.05}, "nu": {"nu": 0.5}}
PAIR = presets.two_classes([(1, 0)], [(-1, 0)], C=1)  # w = (1, 0), b = 0 and α = 1/2


def values(scene, **nudges):
    o = solve(scene).optimum
    return [r.value for r in conditions.residuals(scene, o, conditions.nudged(scene, o, **nudges)).values()]


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "laplace"])
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("offset", "n", "hurry"), [(True, 20, False), (False, 20, False), (True, 80, True)])
def test_the_conditions_hold_at_the_optimum_and_not_beside_it(form, kernel, offset, n, hurry):
    source = Source("separable" if form == "hard" else "overlapping", n)
    scene = presets.generated(source).with_model(form=form, kernel=kernel, offset=offset, **FORMS[form])
    o = solve(scene, hurry=hurry).optimum
    assert all(
        r.holds and r.value < 1e-8
        for r in conditions.residuals(scene, o, conditions.nudged(scene, o)).values()
    )
    assert not conditions.residuals(scene, o, conditions.nudged(scene, o, 0, alpha=0.05))[
        "Stationarity"
    ].holds
    assert not conditions.residuals(scene, o, conditions.nudged(scene, o, b=0.1))[
        "Complementary slackness"
    ].holds


def test_residuals_in_closed_form():
    assert values(PAIR) == [0, 0, 0, 0]
    assert values(PAIR, b=0.25) == [0.25, 0, 0, 0.125]
    assert values(PAIR, i=0, alpha=0.75) == [0, 0.25, 0.75, 0]
    assert values(PAIR, i=1, alpha=-1) == [0, 0.5, 1, 0]


def test_cancellation_far_from_the_origin_is_not_a_broken_condition():
    scene = presets.XOR.with_points(presets.XOR.X + 2000, presets.XOR.y)
    o = solve(scene).optimum
    assert all(r.holds for r in conditions.residuals(scene, o, conditions.nudged(scene, o)).values())


@pytest.mark.parametrize("C", [0.001, 0.03, 1, 30])
@pytest.mark.parametrize("seed", range(3))
def test_the_points_demands_leave_the_optimal_values_of_b(C, seed):
    scene = presets.generated(Source("overlapping", 16, seed=seed)).with_model(C=C)
    o = solve(scene).optimum
    low, high = conditions.b_allowed(
        conditions.b_on_margin(scene, conditions.nudged(scene, o)), conditions.b_sides(scene, o)
    )
    assert [low, high] == pytest.approx(floats(o.b_interval))
    assert low - 1e-4 < SVC(C=C, kernel="linear", tol=1e-9).fit(scene.X, scene.y).intercept_[0] < high + 1e-4


def test_the_chain_of_each_case():
    solution = solve(presets.two_classes([(1, 0), (3, 0)], [(-1, 0)], C=2))
    capped = solve(PAIR.with_model(C=0.25))

    def chain(solution, i):
        return [plain(link.consequence) for link in Reasoning(solution, solution.optimum, i).chain()]

    assert chain(solution, 0) == ["So μ = 2 − 1/2 = 3/2.", "μ > 0, so ξ = 0.", "α > 0, so y·f = 1 − ξ = 1."]
    assert chain(solution, 1)[1:] == ["μ > 0, so ξ = 0.", "α = 0, so y·f may exceed 1. Here y·f = 3."]
    assert chain(capped, 0)[1:] == ["μ = 0, so ξ may exceed 0. Here ξ = 1/2.", "α > 0, so y·f = 1 − ξ = 1/2."]


@pytest.mark.parametrize(("model", "cap"), [({"lam": 0.1}, 1), ({"nu": 0.5}, 1 / 12), ({"C": 0.3}, 0.3)])
def test_mu_is_in_the_units_of_the_form(model, cap):
    solution = solve(presets.Scene.from_arrays(presets.THREE_CASES.X, presets.THREE_CASES.y, **model))
    mu = np.array([float(Reasoning(solution, solution.optimum, i).mu) for i in range(12)])
    assert mu + floats(solution.optimum.alpha) == pytest.approx(cap)
    assert not (mu * floats(solution.optimum.slack)).any()


def test_a_negative_label_turns_the_limit_on_b_round():
    solution = solve(PAIR.with_model(C=0.25))  # w = (1/2, 0)
    plus, minus = (plain(Reasoning(solution, solution.optimum, i).demand_on_b()) for i in (0, 1))
    assert plus.endswith("{b ≤ 1 − ⟨w, x⟩} = 1/2.") and minus.endswith("{b ≥ −1 − ⟨w, x⟩} = −1/2.")
