"""The two other learners against scikit-learn and closed forms, and each prediction against the primal."""

import numpy as np
import pytest

from svmviz.lessons.variants import changes
from svmviz.lessons.variants.examples import EXAMPLES
from svmviz.lessons.variants.learners import MAX_MISTAKES, Perceptron, logistic
from svmviz.lessons.variants.questions import QUESTIONS
from svmviz.model import presets
from svmviz.model.presets import two_classes
from svmviz.solver import certify

STRAY, SEPARABLE = EXAMPLES["stray"], EXAMPLES["separable"]


@pytest.mark.slow
@pytest.mark.parametrize("C", [0.01, 1, 100])
@pytest.mark.parametrize("kernel", ["linear", "poly"])
def test_logistic_regression_agrees_with_scikit_learn(C, kernel):
    from sklearn.linear_model import LogisticRegression

    scene = presets.MOONS.with_model(C=C, kernel=kernel)
    features = scene.model.kernel.features(scene.X)
    theirs = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(features, scene.y)
    assert logistic(scene).f(scene.X) == pytest.approx(theirs.decision_function(features), abs=1e-7)


def test_logistic_regression_on_two_points_has_a_closed_form():
    """By symmetry w = 2C/(1 + exp(w)), which is log 3 at C = 2 log 3."""
    fit = logistic(two_classes([(1001,)], [(999,)], C=2 * np.log(3)))
    assert (fit.norm, fit.b) == pytest.approx((np.log(3), -1000 * np.log(3)))
    assert fit.alpha == pytest.approx([np.log(3) / 2] * 2)


@pytest.mark.parametrize("kernel", ["linear", "rbf", "laplace"])
@pytest.mark.parametrize("C", [0.001, 1, 1000])
def test_the_entropy_dual_meets_the_logistic_primal(kernel, C):
    scene = presets.MOONS.with_model(C=C, kernel=kernel)
    fit, K = logistic(scene), scene.model.kernel.gram(scene.X, scene.X)
    p, beta = fit.alpha / C, fit.alpha * scene.y
    primal = fit.norm**2 / 2 + C * np.log1p(np.exp(-scene.y * fit.f(scene.X))).sum()
    dual = -C * (p * np.log(p) + (1 - p) * np.log1p(-p)).sum() - beta @ K @ beta / 2
    assert primal == pytest.approx(dual) and beta.sum() == pytest.approx(0, abs=1e-9 * C)


def test_logistic_regression_has_no_minimum_with_one_class():
    assert logistic(two_classes([(0, 1), (1, 1)], [])) is None


@pytest.mark.slow
@pytest.mark.parametrize("first", range(SEPARABLE.n))
def test_the_perceptron_agrees_with_scikit_learn(first):
    from sklearn.linear_model import Perceptron as Theirs

    X, y = np.roll(SEPARABLE.X, -first, axis=0), np.roll(SEPARABLE.y, -first)
    theirs = Theirs(shuffle=False, tol=None, max_iter=100).fit(X, y)
    fit = Perceptron(SEPARABLE, first).after(MAX_MISTAKES)
    assert fit.f(X) == pytest.approx(theirs.decision_function(X))


def test_the_perceptron_stops_at_a_narrower_margin_that_depends_on_the_order():
    widths = {Perceptron(SEPARABLE, first).after(MAX_MISTAKES).width for first in range(SEPARABLE.n)}
    assert len(widths) > 2 and max(widths) < certify(SEPARABLE).optimum.width


def test_on_xor_the_perceptron_stops_only_with_a_kernel():
    assert not Perceptron(presets.W_ZERO).has_stopped and Perceptron(presets.XOR).has_stopped


def claimed_duals(change, scene, a):
    """The question's four duals in cvxpy: the terms besides −½‖v‖², and the constraints."""
    import cvxpy as cp

    C, s, total, balance = scene.model.C, scene.s, cp.sum(a), scene.y @ a
    box, level, squares = [a >= 0, a <= C], [balance == 0], cp.sum_squares(a) / (4 * C)
    if change == "weights":
        capped = [(total, [a >= 0, a <= cap, *level]) for cap in (C * s, C / s)]
        return [(s @ a, box + level), *capped, (total, [*box, (s * scene.y) @ a == 0])]
    if change == "squared":  # adding the squares is not concave, so that claim has no value to compare
        free = [a >= 0, *level]
        return [(total, [*free, a <= 2 * C]), (total, free), None, (total - squares, free)]
    if change == "penalised":
        more = total - cp.square(balance) / 2
        return [(more, box), (total, box), (more, box + level), (total, box + level)]
    if change == "regression":
        fitted, epsilon = scene.t @ a, scene.model.epsilon
        right = fitted - epsilon * cp.norm1(a), [cp.abs(a) <= C, *level]
        return [(fitted - epsilon * total, box + level), None, right, None]
    box = [a >= 0, a <= 1 / (scene.model.nu * scene.n)]
    return [(total, box), *((0, [*box, rule]) for rule in (total == 1, total == 0, total >= scene.model.nu))]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "example"), list(zip(QUESTIONS, ["weighted", "stray", "off_centre", "wave", "cloud"]))
)
def test_only_the_prediction_that_is_called_right_meets_the_primal(change, example):
    import cvxpy as cp

    scene = changes.changed(EXAMPLES[example], change)
    optimum, a = float(certify(scene).optimum.objective), cp.Variable(scene.n)
    Q = np.outer(scene.y, scene.y) * scene.model.kernel.gram(scene.X, scene.X)

    def meets(terms, constraints):
        value = cp.Problem(cp.Maximize(terms - cp.quad_form(a, cp.psd_wrap(Q)) / 2), constraints).solve(
            "CLARABEL"
        )
        return bool(abs(value - optimum) < 1e-6)

    met = [claim is not None and meets(*claim) for claim in claimed_duals(change, scene, a)]
    assert met == [prediction.is_right for prediction in QUESTIONS[change]] and sum(met) == 1
