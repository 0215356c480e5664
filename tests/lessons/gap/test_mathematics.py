"""SMO, the advice and the polygon, for every classifier, against the definitions and other solvers."""

import math

import numpy as np
import pytest

from svmviz.explain import multipliers
from svmviz.explain.completion import completed
from svmviz.explain.objectives import Guess, Objectives
from svmviz.lessons.gap import smo
from svmviz.lessons.gap.advice import Adviser
from svmviz.lessons.gap.examples import THREE
from svmviz.lessons.gap.figures import decision
from svmviz.lessons.gap.polygon import Polygon
from svmviz.model import presets
from tests.explain.classifiers import FORMS, assert_feasible, every_classifier, scene_of, textbook


@pytest.mark.slow
@every_classifier
def test_smo_climbs_from_any_alpha_until_the_gap_closes(kind):
    scene = scene_of(kind)
    objectives = Objectives(scene)
    start = multipliers.feasible(objectives, np.random.default_rng(0).uniform(0, 0.3, scene.n))
    alphas = [start, *smo.steps(objectives, start)]
    for alpha in alphas[:50]:
        assert_feasible(scene, alpha)
    assert (np.diff([objectives.dual(alpha) for alpha in alphas[:50]]) >= -1e-14).all()
    assert all(np.count_nonzero(change) <= 2 for change in np.diff(alphas, axis=0)[1:])
    guess = completed(objectives, alphas[-1])
    P, D = textbook(scene, guess.beta, guess.b, guess.level, alphas[-1])
    assert pytest.approx(D, rel=1e-4, abs=1e-6) == P
    assert scene.y * decision(scene, guess)(scene.X) == pytest.approx(objectives.margins(guess), abs=1e-8)


@pytest.mark.slow
def test_smo_agrees_with_libsvm():
    from sklearn.svm import SVC

    scene = presets.MOONS
    fitted = SVC(C=scene.model.C, gamma=scene.model.kernel.gamma, tol=1e-9).fit(scene.X, scene.y)
    alpha = smo.ascend(Objectives(scene), np.zeros(scene.n), 5000).alphas[-1]
    assert np.flatnonzero(alpha).tolist() == sorted(fitted.support_)
    assert alpha[fitted.support_] == pytest.approx(abs(fitted.dual_coef_[0]), abs=1e-3)


@pytest.mark.slow
@every_classifier
def test_advice_always_lowers_the_gap(kind):
    scene, rng = scene_of(kind), np.random.default_rng(4)
    objectives, holds_line = Objectives(scene), kind[2] in ("linear", "line")
    alpha = multipliers.feasible(objectives, rng.uniform(0, 0.3, scene.n))
    guess = Guess(rng.normal(size=scene.dimension)) if holds_line else completed(objectives, alpha)

    def gap(guess, alpha):
        beta = np.linalg.lstsq(objectives.features.T, guess.w)[0] if holds_line else guess.beta
        P, D = textbook(scene, beta, guess.b, guess.level, alpha)
        return P - D

    for selected in (None, 3, None, 0):
        adviser = Adviser(objectives, guess, alpha, holds_line, np.minimum(objectives.caps, 5))
        advice, before = adviser.advice(selected), gap(guess, alpha)
        if advice is None:
            assert before < 1e-6
            break
        _, guess, alpha, promised, _ = advice
        assert_feasible(scene, alpha)
        assert promised < math.inf and gap(guess, alpha) == pytest.approx(promised, abs=1e-9)
        assert promised < before


@pytest.mark.parametrize("form", ["hard", "C", "lambda", "nu", "squared"])
@pytest.mark.parametrize("labels", [(1, 1, -1), (-1, 1, -1), (1, -1, -1)])
def test_the_polygon_is_the_feasible_set_and_its_heights_the_dual(form, labels):
    scene = THREE.with_points(THREE.X, labels).with_model(**FORMS[form])
    objectives = Objectives(scene)
    polygon, cap = Polygon.of(objectives), objectives.caps[0]
    for wish in np.random.default_rng(2).uniform(-0.5, 1.5, (20, 2)) * min(cap, 1):
        alpha = polygon.nearest(*wish)
        at = alpha[list(polygon.pair)]
        assert_feasible(scene, alpha)
        assert ((polygon.corners(min(cap, 9)) - at) @ (wish - at) <= 1e-12).all()  # it is a projection
        assert polygon.dual(0.5)(at[None])[0] == pytest.approx(textbook(scene, alpha, 0, 0, alpha)[1])
