"""The ν form's ranges, hulls and equivalent C, against linear programs and scikit-learn."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.svm import NuSVC

from svmviz import solve
from svmviz.explain.homotopy import can_follow
from svmviz.explain.hulls import convex_hull
from svmviz.explain.sweep import Effort
from svmviz.lessons.nu import analysis as nu
from svmviz.lessons.nu.examples import NO_OFFSET, UNEVEN
from svmviz.model import presets
from svmviz.model.exact import Ratio
from svmviz.solver import certify, floats
from svmviz.solver.deadline import Deadline
from tests.solver.scenes import awkward_scene, varied_scene


@pytest.mark.parametrize("scene", [UNEVEN, NO_OFFSET, presets.SEPARABLE, presets.W_ZERO])
def test_the_trivial_range_is_a_linear_program(scene):
    rows = np.vstack([scene.y * scene.X.T, *[scene.y] * scene.model.offset])
    most = linprog(-np.ones(scene.n), A_eq=rows, b_eq=np.zeros(len(rows)), bounds=(0, 1 / scene.n))
    assert float(nu.trivial_up_to(scene.with_model(form="nu"), Deadline(60))) == pytest.approx(
        -most.fun, abs=1e-9
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("make", [awkward_scene, varied_scene])
def test_the_solver_turns_trivial_just_there(make, seed):
    scene = make(seed, 14).converted(form="nu")
    if scene.model.kernel.has_map and not can_follow(scene):
        scene = scene.with_model(kernel="linear")
    edge, limit = nu.trivial_up_to(scene, Deadline(60)), scene.nu_limit
    assert 0 <= edge <= limit
    if edge > 0:
        assert certify(scene.with_model(nu=Ratio(edge))).status == "trivial"
    if edge < limit:
        assert certify(scene.with_model(nu=Ratio(edge + Fraction(1, 10**9)))).status == "optimal"


@pytest.mark.parametrize("cap", [Fraction(2), Fraction(2, 5), Fraction(1, 5), Fraction(1, 12)])
@pytest.mark.parametrize(
    "X", [UNEVEN.X[8:], np.mgrid[:3, :4].reshape(2, -1).T + 2000.0, np.outer(range(12), [1.0, -2])]
)
def test_a_reduced_hull_reaches_as_far_as_its_weights_allow(X, cap):
    outline = nu.reduced_hull(X, cap)
    assert (outline[0] == outline[-1]).all()
    for direction in np.random.default_rng(0).normal(size=(8, 2)):
        best = linprog(-X @ direction, A_eq=np.ones((1, 12)), b_eq=[1], bounds=(0, float(cap)))
        assert (outline @ direction).max() == pytest.approx(-best.fun, abs=2e-3)


def test_a_reduced_hull_runs_from_the_whole_hull_to_nothing():
    X = UNEVEN.X[:8]
    assert {*map(tuple, nu.reduced_hull(X, Fraction(1)))} == {*map(tuple, convex_hull(X))}
    assert len(nu.reduced_hull(X, Fraction(1, 9))) == 0


@pytest.mark.parametrize("scene", [UNEVEN, NO_OFFSET])
def test_the_nearest_points_lie_on_the_hulls_facing_edges(scene):
    solution = solve(scene)
    ends, w = nu.nearest_points(solution), floats(solution.optimum.w)
    assert (ends[0] - ends[1]) * scene.model.nu / (2 if scene.model.offset else 1) == pytest.approx(w)
    for end, (label, X) in zip(ends, nu.groups(scene).items(), strict=False):
        hull = nu.reduced_hull(X, nu.weight_cap(scene))
        assert (label * hull @ w).min() == pytest.approx(label * end @ w, abs=1e-4)


def test_the_equivalent_C_is_the_cap_of_scikit_learns_nu_svm():
    svc = NuSVC(nu=0.45, kernel="linear", tol=1e-10).fit(UNEVEN.X, UNEVEN.y)
    twin = nu.equivalent(solve(UNEVEN))
    assert abs(svc.dual_coef_).max() == pytest.approx(twin.model.C, rel=1e-5)
    assert floats(solve(twin).optimum.w) == pytest.approx(svc.coef_[0], rel=1e-5)
    assert nu.equivalent(solve(UNEVEN.with_model(nu=0.1))) is None


@pytest.mark.parametrize("make", [awkward_scene, varied_scene])
@pytest.mark.parametrize("seed", range(8))
def test_a_rough_survey_finds_the_same_trivial_range(make, seed):
    scene = make(seed, 12)
    if not scene.model.is_classifier or not scene.n:
        scene = UNEVEN
    scene = scene.converted(form="nu")
    rough = nu.survey(scene, Effort(60, lambda other, slot: certify(other, hurry=True)))
    exact = nu.trivial_up_to(scene, Deadline(60))
    if exact is not None:
        assert rough.trivial_up_to == pytest.approx(float(exact), abs=1e-7)
    assert all(row["rho"] > 0 for row in rough.samples.measures)
