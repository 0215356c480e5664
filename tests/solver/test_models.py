"""The wider family of models, against the independent checker and against scikit-learn."""

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut as EachPoint
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC, SVR, LinearSVC, OneClassSVM

from svmviz import Scene
from svmviz.explain.judging import CrossValidation, LeaveOneOut
from svmviz.model.datasets import generate
from svmviz.solver import certify, floats, solve
from tests.solver.checker import check
from tests.solver.scenes import crowded_scene, gesture, narrow_scene, varied_scene

X, Y = generate("moons", 40, 0.4, seed=2)
WEIGHTS = np.random.default_rng(0).choice([0.5, 1, 3], len(Y))
TARGETS = (np.sin(2 * X[:, 0]) + X[:, 1] / 4).round(2)
KERNELS = [
    {"kernel": "linear"},
    {"kernel": "poly", "degree": 2, "gamma": 0.5, "coef0": 1},
    {"kernel": "rbf", "gamma": 0.5},
]
LIBSVM = 2e-3  # it keeps kernel values in float32


def regression(**model):
    fields = {"version": 1, "points": np.column_stack([X[:, 0], TARGETS]).tolist()}
    return Scene.from_dict(fields | {"model": {"form": "regression", "C": 2, "epsilon": 0.2}}).with_model(
        **model
    )


def their_alpha(estimator):
    return np.bincount(estimator.support_, estimator.dual_coef_[0], len(X))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(200))
def test_the_answer_is_right_and_lies_between_the_bounds(seed):
    solution = solve(varied_scene(seed))
    check(solution)
    if solution.gap is not None and not solution.solver_is_off:
        rounding, optimum = 1e-9 * solution.scale, float(solution.optimum.objective)
        assert solution.dual - rounding <= optimum <= solution.primal + rounding


@pytest.mark.parametrize("seed", range(60))
def test_an_unscaled_table_gets_no_wrong_colour(seed):
    check(certify(narrow_scene(seed)))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(200, 240))
def test_no_frame_of_a_gesture_has_a_wrong_colour(seed):
    scene = varied_scene(seed) if seed % 10 else crowded_scene(seed)
    solution = certify(scene)
    for frame in gesture(scene, seed):
        solution = certify(frame, hurry=True, hint=solution.hint)
        check(solution, numbers=False)


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel["kernel"])
def test_weights_are_those_of_SVC(kernel):
    optimum = certify(
        Scene.from_arrays(X, Y, C=2, class_weights=[3, 1], **kernel).with_weights(WEIGHTS)
    ).optimum
    theirs = SVC(C=2, class_weight={1: 3, -1: 1}, tol=1e-9, **kernel).fit(X, Y, sample_weight=WEIGHTS)
    assert optimum.f(X) == pytest.approx(theirs.decision_function(X), abs=LIBSVM)
    assert Y * floats(optimum.alpha) == pytest.approx(their_alpha(theirs), abs=10 * LIBSVM)


def test_a_typed_map_is_SVC_on_its_features():
    features = np.column_stack([np.sin(X[:, 0]), 2**0.5 * X[:, 0] * X[:, 1], abs(X[:, 1])])
    result = certify(Scene.from_arrays(X, Y, C=2, map="sin(x1), sqrt(2)*x1*x2, abs(x2)")).to_dict()
    theirs = SVC(C=2, kernel="linear", tol=1e-9).fit(features, Y)
    assert [*result["w"], result["b"]] == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=LIBSVM)


def test_points_on_a_line_are_SVC_on_one_column():
    optimum = certify(Scene.from_arrays(X[:, :1], Y, C=2, kernel="rbf", gamma=2)).optimum
    theirs = SVC(C=2, gamma=2, tol=1e-9).fit(X[:, :1], Y)
    assert optimum.f(X[:, :1]) == pytest.approx(theirs.decision_function(X[:, :1]), abs=LIBSVM)


@pytest.mark.parametrize(("ours", "loss"), [("hinge", "hinge"), ("squared", "squared_hinge")])
@pytest.mark.parametrize("offset", ["penalised", False])
def test_squared_slack_and_a_penalised_b_are_those_of_LinearSVC(ours, loss, offset):
    scene = Scene.from_arrays(X, Y, C=0.5, loss=ours, offset=offset).with_weights(WEIGHTS)
    theirs = LinearSVC(
        C=0.5, loss=loss, fit_intercept=bool(offset), tol=1e-10, max_iter=10**6, random_state=0
    )
    theirs.fit(X, Y, sample_weight=WEIGHTS)
    assert certify(scene).optimum.f(X) == pytest.approx(theirs.decision_function(X), abs=1e-5)


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel["kernel"])
def test_regression_is_SVR(kernel):
    scene = regression(**kernel).with_weights(WEIGHTS)
    optimum = certify(scene).optimum
    theirs = SVR(C=2, epsilon=0.2, tol=1e-9, **kernel).fit(scene.X, TARGETS, sample_weight=WEIGHTS)
    assert optimum.f(scene.X) == pytest.approx(theirs.predict(scene.X), abs=LIBSVM)
    assert floats(optimum.alpha) == pytest.approx(their_alpha(theirs), abs=10 * LIBSVM)


@pytest.mark.slow
def test_a_regression_is_judged_as_SVR_is():
    scene = regression(kernel="rbf", gamma=0.5)
    theirs = cross_val_predict(SVR(C=2, epsilon=0.2, gamma=0.5, tol=1e-9), scene.X, TARGETS, cv=EachPoint())
    one_out, all_folds = (
        LeaveOneOut(certify(scene)).advance(),
        CrossValidation(scene, scene.n, grid={}).advance(),
    )
    assert one_out.total < scene.n and one_out.bound is None
    assert one_out.losses == pytest.approx((TARGETS - theirs) ** 2, abs=LIBSVM)
    assert all_folds.scores == pytest.approx(one_out.losses.mean())


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel["kernel"])
def test_one_class_is_OneClassSVM(kernel):
    points, nu = (X + 3).round(2), 0.33
    scene = Scene.from_arrays(points, Y, **kernel).converted(form="one-class", nu=nu)
    result, theirs = certify(scene).to_dict(), OneClassSVM(nu=nu, tol=1e-9, **kernel).fit(points)
    total = nu * len(X)  # of libsvm's α, whose cap is 1
    assert result["alpha"] == pytest.approx(their_alpha(theirs) / total, abs=LIBSVM / total)
    assert result["rho"] == pytest.approx(theirs.offset_[0] / total, rel=1e-4)
