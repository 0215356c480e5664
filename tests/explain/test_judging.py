"""Test points, k-fold and leave-one-out, against scikit-learn and against refitting for every point."""

import pickle

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from svmviz import Scene
from svmviz.explain.judging import (
    CrossValidation,
    LeaveOneOut,
    folds_of,
    hold_out,
    put_back,
    usual_grid,
)
from svmviz.model import presets
from svmviz.model.datasets import generate
from svmviz.model.limits import InputError
from svmviz.solver import certify
from tests.solver.scenes import awkward_scene

MOONS = Scene.from_arrays(*generate("moons", 30, 0.5, seed=1), C=3, kernel="rbf", gamma=0.5)


def test_test_errors_are_scikit_learns():
    scene = hold_out(MOONS, 0.5, seed=2)
    theirs = SVC(C=3, gamma=0.5, tol=1e-9).fit(scene.X, scene.y).predict(scene.test.X) != scene.test.y
    assert theirs.any() and certify(scene).test_mistakes.tolist() == theirs.tolist()
    assert certify(MOONS).test_mistakes is None


def test_a_split_is_seeded_keeps_both_classes_and_loses_no_point():
    scene = hold_out(MOONS, 0.2, seed=5)
    assert scene == hold_out(MOONS, 0.2, seed=5) != hold_out(MOONS, 0.2, seed=6)
    assert sorted(scene.test.labels) == [-1] * 3 + [1] * 3
    assert sorted(hold_out(MOONS, 0.999).labels) == [-1, 1]
    whole = put_back(hold_out(scene, 0.5))
    assert sorted(zip(whole.points, whole.labels)) == sorted(zip(MOONS.points, MOONS.labels))


def test_folds_are_alike_in_size_and_in_classes():
    fold = folds_of(MOONS, 4, seed=3)
    assert all(np.ptp(np.bincount(part)) <= 1 for part in (fold, fold[MOONS.y > 0], fold[MOONS.y < 0]))


def test_cross_validation_is_scikit_learns():
    grid = {"C": [0.5, 20], "gamma": [0.05, 0.5, 5]}
    run = CrossValidation(MOONS, 3, grid=grid).advance()
    theirs = GridSearchCV(SVC(tol=1e-9), grid, cv=PredefinedSplit(run.fold)).fit(MOONS.X, MOONS.y)
    assert run.scores == pytest.approx(1 - theirs.cv_results_["mean_test_score"].reshape(2, 3))
    assert run.best == theirs.best_params_


def test_leave_one_out_is_scikit_learns_and_fits_only_the_support_vectors():
    solution = certify(MOONS)
    run = LeaveOneOut(solution).advance()
    theirs = cross_val_predict(SVC(C=3, gamma=0.5, tol=1e-9), MOONS.X, MOONS.y, cv=PredefinedSplit(range(30)))
    assert run.errors == (theirs != MOONS.y).tolist()
    assert 0 < sum(run.errors) < run.bound == run.total == solution.optimum.support.sum() < MOONS.n


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_no_skipped_fit_would_have_told_otherwise(seed):
    scene = awkward_scene(seed, 8)
    if scene.n > 1:
        refits = (certify(scene.held_out([i])).test_mistakes for i in range(scene.n))
        assert LeaveOneOut(certify(scene)).advance().errors == [r if r is None else r[0] for r in refits]


@pytest.mark.parametrize("scene", [presets.B_INTERVAL, MOONS.with_model(form="lambda"), presets.HULLS_MEET])
def test_there_is_no_bound_where_b_can_slide_or_n_counts_or_nothing_is_solved(scene):
    run = LeaveOneOut(certify(scene))
    assert run.bound is None and run.total == scene.n


def test_a_run_goes_on_from_its_pickle():
    run, shares = CrossValidation(MOONS, 2, grid={"C": [1, 10]}), []
    assert run.best is None
    while not run.is_finished:
        run = pickle.loads(pickle.dumps(run)).advance(0)
        shares.append(run.progress)
    assert shares == [0.25, 0.5, 0.75, 1]
    assert (run.scores == CrossValidation(MOONS, 2, grid={"C": [1, 10]}).advance().scores).all()


def test_the_grid_follows_the_model_and_the_scale_of_the_points():
    assert list(usual_grid(MOONS.with_model(form="nu", kernel="linear"))) == ["nu"]
    large = usual_grid(MOONS.with_points(1000 * MOONS.X, MOONS.y))["gamma"]
    assert large == pytest.approx(np.array(usual_grid(MOONS)["gamma"]) / 1e6)
    run = CrossValidation(presets.SEPARABLE.with_model(form="hard"), 2).advance()
    assert run.best == {} and run.scores.shape == ()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hold_out(MOONS, 1), "between 0 and 1"),
        (lambda: hold_out(MOONS, 0.001), "too few"),
        (lambda: hold_out(MOONS, seed=-1), "seed"),
        (lambda: CrossValidation(MOONS, 31), "no more than the points"),
        (lambda: CrossValidation(MOONS.subset([0])), "two points"),
        (lambda: CrossValidation(MOONS.converted(form="one-class")), "no labels"),
    ],
)
def test_what_cannot_be_judged_is_refused(call, words):
    with pytest.raises(InputError, match=words):
        call()


def test_a_point_left_exactly_on_the_boundary_is_an_error():
    """Without the middle point the boundary is x = 1/3, which no float holds."""
    scene = Scene.from_arrays([[0, 0], ["1/3", 5], ["2/3", 0]], [-1, 1, 1], form="hard")
    for kernel in ("linear", "rbf"):
        assert LeaveOneOut(certify(scene.with_model(kernel=kernel))).advance().errors[1] is True
