"""The path against the certified solver, scikit-learn and closed forms."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.svm import SVC

from svmviz import Scene, solve
from svmviz.explain.sweep import Effort, at
from svmviz.lessons.path import measures
from svmviz.lessons.path.analysis import Breakpoint
from svmviz.lessons.path.examples import CLOUDS, NOISY_MOONS, SIX
from svmviz.lessons.path.tracing import has_exact_path, trace
from svmviz.model import presets
from svmviz.model.datasets import generate
from svmviz.model.exact import Ratio, decimal
from svmviz.model.scene import Source
from svmviz.solver import certify
from tests.solver.scenes import awkward_scene, varied_scene


def cases_at(scene, x):
    return certify(at(scene, Ratio(x))).cases


def assert_true_breakpoints(scene, every=1):
    """Just either side of a breakpoint the solver finds the changes named, and between two it finds none."""
    path = trace(scene, Effort(seconds=60))
    assert path.is_exact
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
    assert path.next_stop(0.1, 1) == path.next_stop(1, -1) == Fraction(2, 9)
    assert path.next_stop(Ratio(Fraction(2, 9)), 1) is path.next_stop(Ratio(Fraction(2, 9)), -1) is None


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_true_breakpoints_on_grids_duplicates_and_lines(seed):
    form, kernel = ("C", "lambda")[seed % 4 == 3], ("linear", "poly")[seed % 5 == 4]
    assert_true_breakpoints(awkward_scene(seed, 14).with_model(form=form, kernel=kernel, degree=2, gamma=1))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_true_breakpoints_with_weights_lines_maps_and_a_penalised_b(seed):
    scene = varied_scene(seed, 10).converted(form=("C", "lambda")[seed % 3 == 2], loss="hinge")
    assert_true_breakpoints(scene if has_exact_path(scene) else scene.with_model(kernel="linear"))


@pytest.mark.parametrize("name", ["ALPHA_NOT_UNIQUE", "B_INTERVAL", "W_ZERO", "ZERO_ON_MARGIN"])
def test_true_breakpoints_of_the_degenerate_presets(name):
    assert_true_breakpoints(getattr(presets, name))


def test_true_breakpoints_on_a_full_grid():
    X = np.mgrid[-2:3, -2:3].reshape(2, -1).T
    path = assert_true_breakpoints(Scene.from_arrays(X, X[:, 0] + (X[:, 1] == 0) * 2 > 0))
    assert any(len(p.points) > 2 for p in path.breakpoints)


@pytest.mark.slow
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
def test_stepping_lands_on_each_breakpoint(way):
    path = trace(CLOUDS)
    x, stops = 10.0 ** (-11 * way), []
    while (x := path.next_stop(x, way)) is not None:
        stops.append(decimal(x))
    assert stops[::way] == [p.low for p in path.breakpoints]


@pytest.mark.parametrize("way", [1, -1])
def test_a_breakpoint_too_long_for_a_scene_is_passed(way):
    place = Fraction(3**300 + 1, 3**301)
    assert 0 < way * (decimal(Breakpoint(place, place, {}).stop(way)) - place) < 1e-15


@pytest.mark.slow
@pytest.mark.parametrize("way", [1, -1])
def test_on_a_sampled_path_each_stop_names_just_the_points_that_differ_across_its_range(way):
    scene = SIX.with_model(kernel="rbf", gamma=0.1)
    path, x, seen = trace(scene), 10.0 ** (-11 * way), []
    while (x := path.next_stop(x, way)) is not None:
        seen.append(point := path.breakpoints[path.nearest(x)])
        below, above = cases_at(scene, point.low), cases_at(scene, point.high)
        assert point.high == decimal(x) and point.points == np.flatnonzero(below != above).tolist()
        assert point.low < point.high < 1.02 * point.low
    assert len(seen) > 2 and seen[::way] == path.breakpoints


def test_a_flat_kernel_is_searched_where_its_points_change():
    path = trace(SIX.with_model(kernel="rbf", gamma=1e-6))
    linear = trace(SIX)  # exp(−γ‖x − z‖²) acts as 2γ⟨x, z⟩ when γ is small
    assert path.breakpoints[0].high * 2e-6 == pytest.approx(linear.breakpoints[0].high, rel=0.02)


def test_the_test_error_is_scikit_learns_on_other_points():
    X, y = generate("moons", measures.FRESH_POINTS, 0.5, 2**31)
    svc = SVC(C=500, gamma=0.5, tol=1e-8).fit(NOISY_MOONS.X, NOISY_MOONS.y)
    assert measures.errors(certify(NOISY_MOONS))["test"] == pytest.approx(1 - svc.score(X, y), abs=0.002)
    assert len({*map(tuple, X.tolist())} & {*NOISY_MOONS.points}) < 3
    assert measures.test_size(replace(NOISY_MOONS, source=Source("no such generator"))) == 0


def test_a_path_that_runs_out_of_time_says_so():
    path = trace(SIX, Effort(seconds=0))
    assert not path.is_complete and not path.breakpoints


@pytest.mark.parametrize(
    "model", [{"kernel": "rbf"}, {"kernel": "laplace", "lam": 0.01}, {"kernel": "rbf", "gamma": 500}]
)
def test_the_test_error_is_that_of_the_solutions_own_predictions(model):
    scene = presets.generated(Source("moons", 30, 0.4, seed=3)).with_model(
        offset="gamma" not in model, **model
    )
    solution = certify(scene.converted(form="lambda") if "lam" in model else scene)
    X, y = generate("moons", measures.FRESH_POINTS, 0.4, 3 ^ measures.OTHER_SEED)
    assert measures.errors(solution)["test"] == (y * solution.optimum.f.sign(X) <= 0).mean()
