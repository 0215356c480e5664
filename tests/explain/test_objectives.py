"""Both objectives, the gap's split and the repair of α, for every classifier, against the definitions."""

import math
from dataclasses import replace

import numpy as np
import pytest

from svmviz.explain import multipliers
from svmviz.explain.completion import completed
from svmviz.explain.objectives import Guess, Objectives
from tests.explain.classifiers import KINDS, assert_feasible, every_classifier, scene_of, textbook


def random_alpha(objectives, rng):
    return multipliers.feasible(objectives, rng.uniform(-0.3, 1.3, 9) * np.minimum(objectives.caps, 1))


@every_classifier
def test_the_split_is_an_identity_of_terms_that_are_never_negative(kind):
    scene, rng = scene_of(kind), np.random.default_rng(0)
    objectives = Objectives(scene)
    for _ in range(8):
        alpha = random_alpha(objectives, rng)
        beta, b, rho = rng.normal(size=scene.n), rng.normal() * bool(scene.model.offset), rng.uniform(0, 2)
        if kind[0] == "hard":  # then f(xᵢ) is about 3yᵢ, which most guesses are not
            beta = np.linalg.lstsq(scene.model.kernel.gram(scene.X, scene.X), 3 * scene.y, rcond=1e-6)[0]
        guess = Guess(beta @ objectives.features, b, rho if kind[0] == "nu" else 1)
        (P, D), outcome = textbook(scene, beta, b, rho, alpha), objectives.outcome(guess, alpha)
        assert_feasible(scene, alpha)
        assert (outcome.primal, outcome.dual) == pytest.approx((P, D), rel=1e-8, abs=1e-11)
        assert sum(outcome.split.totals) == pytest.approx(P - D, rel=1e-8)
        assert min(np.min(term) for term in outcome.split) >= -1e-15


@every_classifier
def test_no_other_free_b_or_rho_costs_less_than_the_completed_one(kind):
    scene, rng = scene_of(kind), np.random.default_rng(2)
    objectives = Objectives(scene)
    guess = completed(objectives, random_alpha(objectives, rng))
    least = objectives.primal(guess)
    assert least < math.inf or kind[0] == "hard"
    for db, drho in rng.normal(size=(20, 2)) * 10.0 ** rng.integers(-3, 1, (20, 1)):
        b = guess.b + db if scene.model.offset is True else guess.b
        other = replace(guess, b=b, level=abs(guess.level + drho) if kind[0] == "nu" else 1)
        assert objectives.primal(other) >= least - 1e-12


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind[2] == "linear"], ids=str)
def test_a_stack_gets_the_values_of_its_rows(kind):
    objectives, rng = Objectives(scene_of(kind)), np.random.default_rng(3)
    alphas = np.array([multipliers.start(objectives), *(random_alpha(objectives, rng) for _ in range(3))])
    primals = [objectives.primal(completed(objectives, alpha)) for alpha in alphas]
    assert objectives.primal(completed(objectives, alphas)) == pytest.approx(primals)
    assert objectives.dual(alphas) == pytest.approx([objectives.dual(alpha) for alpha in alphas])


@every_classifier
def test_a_slider_stays_feasible_and_leaves_its_own_class_alone(kind):
    scene, rng = scene_of(kind), np.random.default_rng(1)
    objectives = Objectives(scene)
    alpha = multipliers.start(objectives)
    for i, share in zip(rng.integers(scene.n, size=20), rng.uniform(-0.3, 1.5, 20)):
        wanted = share * min(objectives.caps[i], 2)
        moved = multipliers.with_value(objectives, alpha, i, wanted)
        assert_feasible(scene, moved)
        assert abs(moved[i] - np.clip(wanted, *multipliers.reach(objectives, alpha, i))) < 1e-9
        others = (scene.y == scene.y[i]) & (np.arange(scene.n) != i)
        assert abs(moved - alpha)[others].max() < 1e-9
        alpha = moved
