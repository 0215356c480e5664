"""Every way of adding up the Lagrangian gives the textbook's, and its bound meets the primal's optimum."""

import math

import numpy as np
import pytest

from svmviz.explain.lagrangian import Lagrangian
from svmviz.lessons.dual import THREE
from svmviz.lessons.dual.feasible import feasible_set
from svmviz.lessons.dual.trial import Trial, at_its_least
from svmviz.solver import certify
from tests.explain.test_derivation import by_definition
from tests.model.models import every_model

LINEAR, ALL = every_model(["linear"]), every_model(["linear", "rbf"])


@pytest.mark.parametrize("name", LINEAR)
def test_both_sums_are_the_lagrangian(name):
    scene, rng = LINEAR[name], np.random.default_rng(0)
    model = scene.model
    alpha, mu, xi = rng.uniform(0, 0.4, (3, scene.n))
    if model.is_regression:
        alpha -= 0.2
    w, b, rho = rng.normal(size=scene.dimension), 0.7 * model.has_b, -0.4 * model.has_rho
    trial = Trial(Lagrangian(scene, alpha, mu), w, b, xi * model.is_soft, rho)
    expected = pytest.approx(by_definition(scene, alpha, mu, w, b, xi, rho))
    assert sum(trial.by_constraint().values()) == expected
    assert sum(trial.by_unknown().values()) == expected


@pytest.mark.parametrize("name", ALL)
def test_the_sliders_keep_a_finite_bound_that_only_the_best_alpha_lifts_to_the_optimum(name):
    scene, rng = ALL[name], np.random.default_rng(1)
    solution, feasible = certify(scene), feasible_set(scene)
    optimum, alpha = float(solution.optimum.objective), feasible.near(rng.uniform(0, 1, scene.n))
    for i in rng.integers(scene.n, size=8):
        alpha = feasible.with_value(alpha, i, rng.uniform(-0.5, 0.5))
        assert -math.inf < sum(at_its_least(Lagrangian(scene, alpha)).values()) <= optimum + 1e-12
    best = Lagrangian(scene, feasible.near(solution.alpha))
    assert sum(at_its_least(best).values()) == pytest.approx(optimum, abs=1e-12)


def test_the_rooms_of_the_example_by_hand():
    L = Lagrangian(THREE, [1, 1, 0.5])
    trial = Trial(L, np.array([1, 0.5]), -2, np.zeros(3), 0)
    assert trial.rooms.tolist() == [0.5, -0.5, -0.5] and not trial.is_feasible
    assert Trial(L, trial.w, -2, np.array([0, 0.5, 0.5]), 0).is_feasible
    assert not Trial(L, trial.w, -2, np.array([-0.25, 0.5, 0.5]), 0).is_feasible
