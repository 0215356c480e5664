"""The path against the certified solver, scikit-learn and closed forms."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz import Scene, solve
from svmviz.explain import sweep
from svmviz.lessons.path import analysis as paths
from svmviz.lessons.path.analysis import trace
from svmviz.lessons.path.examples import CLOUDS, NOISY_MOONS, SIX
from svmviz.model import presets
from svmviz.model.scene import Source
from svmviz.model.text import decimal
from tests.solver.scenes import awkward_scene


def cases_at(scene, x):
    return solve(sweep.at(scene, float(x))).cases


def assert_true_breakpoints(scene, every=1):
    """Just either side of a breakpoint the solver finds the changes named, and between two it finds none."""
    path = trace(scene)
    assert path.samples is None
    places = [p.low for p in path.breakpoints]
    ends = [Fraction(1, 10**12), *places, Fraction(10**12)]
    for k, (low, high) in list(enumerate(pairwise(ends)))[::every]:
        inset = min((high - low) / 4, low / 10**9), min((high - low) / 4, high / 10**9)
        start, end = cases_at(scene, low + inset[0]), cases_at(scene, high - inset[1])
        assert start.tolist() == end.tolist()
        if k < len(places):
            above = cases_at(scene, high + min((ends[k + 2] - high) / 4, high / 10**9))
            changes = {}
            for i in np.flatnonzero(end != above):
                changes.setdefault((end[i], above[i]), []).append(i)
            assert changes and changes == path.breakpoints[k].changes
    return path


def test_two_points_have_one_breakpoint_at_two_over_their_squared_distance():
    path = assert_true_breakpoints(presets.two_classes([(3, 0)], [(0, 0)]))
    assert [(p.low, p.high) for p in path.breakpoints] == [(Fraction(2, 9), Fraction(2, 9))]
    assert path.past_next(0.1, 1) == 0.2223 and path.past_next(1, -1) == 0.2222
    assert path.past_next(0.2223, 1) is None


@pytest.mark.parametrize("seed", range(40))
def test_true_breakpoints_on_grids_duplicates_and_lines(seed):
    form, kernel = ("C", "lambda")[seed % 4 == 3], ("linear", "poly")[seed % 5 == 4]
    assert_true_breakpoints(awkward_scene(seed, 14).with_model(form=form, kernel=kernel, degree=2, gamma=1))


@pytest.mark.parametrize("name", ["ALPHA_NOT_UNIQUE", "B_INTERVAL", "W_ZERO", "ZERO_ON_MARGIN"])
def test_true_breakpoints_of_the_degenerate_presets(name):
    assert_true_breakpoints(getattr(presets, name))


def test_true_breakpoints_on_a_full_grid():
    X = np.mgrid[-2:3, -2:3].reshape(2, -1).T
    path = assert_true_breakpoints(Scene.from_arrays(X, X[:, 0] + (X[:, 1] == 0) * 2 > 0))
    assert any(len(p.points) > 2 for p in path.breakpoints)


def test_true_breakpoints_at_200_points():
    assert len(assert_true_breakpoints(presets.generated(Source("moons", 200)), every=40).breakpoints) > 200


def test_the_strands_are_scikit_learns_alpha():
    path = trace(CLOUDS)
    for C in (0.02, 0.3, 4.0):
        _, share, _ = path.between(np.array([C, C]))
        svc, alpha = SVC(C=C, kernel="linear", tol=1e-10).fit(CLOUDS.X, CLOUDS.y), np.zeros(CLOUDS.n)
        alpha[svc.support_] = abs(svc.dual_coef_[0])
        assert share[0] * C == pytest.approx(alpha, abs=1e-3 * C)


@pytest.mark.parametrize("seed", range(12))
def test_the_strands_are_optimal_even_where_alpha_varies(seed):
    scene = awkward_scene(seed, 14).with_model(form="C", kernel="linear", offset=True, C=0.37)
    alpha = 0.37 * trace(scene).between(np.array([0.37, 0.37]))[1][0]
    v = (alpha * scene.y) @ (scene.X - scene.X[0])
    assert alpha @ scene.y == pytest.approx(0, abs=1e-9)
    assert alpha.sum() - v @ v / 2 == pytest.approx(float(solve(scene).optimum.objective), rel=1e-6)


def test_the_lambda_path_is_the_C_path_backwards():
    in_C, in_lambda = trace(SIX), trace(SIX.with_model(form="lambda"))
    assert [p.low for p in in_lambda.breakpoints] == [1 / (6 * p.low) for p in reversed(in_C.breakpoints)]


@pytest.mark.parametrize("way", [1, -1])
def test_stepping_crosses_each_breakpoint_alone(way):
    path = trace(presets.generated(Source("overlapping", 200)))
    x, crossed = 10.0 ** (-11 * way), []
    while (x := path.past_next(x, way)) is not None:
        crossed.append(sum(way * (decimal(x) - p.low) > 0 for p in path.breakpoints))
    assert crossed == list(range(1, len(path.breakpoints) + 1))


def test_a_sampled_path_brackets_its_changes():
    path = trace(presets.MOONS)
    assert path.samples.complete
    for p in path.breakpoints[::8]:
        below, above = cases_at(presets.MOONS, p.low), cases_at(presets.MOONS, p.high)
        assert p.low < p.high and p.points == np.flatnonzero(below != above).tolist()


def test_the_fresh_error_is_scikit_learns_on_other_points():
    X, y = sweep.fresh_sample(NOISY_MOONS.source)
    svc = SVC(C=500, gamma=0.5, tol=1e-8).fit(NOISY_MOONS.X, NOISY_MOONS.y)
    error = sweep.measure(solve(NOISY_MOONS), errors=True)["fresh error"]
    assert error == pytest.approx(1 - svc.score(X, y), abs=0.002)
    assert len({*map(tuple, X.tolist())} & {*NOISY_MOONS.points}) < 3
    assert sweep.fresh_sample(Source("no such generator")) is None


def test_a_path_that_runs_out_of_time_says_so(monkeypatch):
    monkeypatch.setattr(paths, "EXACT_SECONDS", 0)
    monkeypatch.setattr(sweep, "TOTAL_SECONDS", 0)
    path = trace(SIX)
    assert not path.samples.complete and not path.breakpoints
