"""Gram matrices, bumps and the kernel primal, against closed forms and scikit-learn."""

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import sigmoid_kernel
from sklearn.svm import SVC

from svmviz import solve
from svmviz.lessons.kernels import gram, representer
from svmviz.lessons.kernels.examples import CIRCLES, ISLANDS, MOONS
from svmviz.lessons.kernels.kernel_primal import agreement, kernel_primal_tex, solve_in_beta
from svmviz.lessons.kernels.solids import lift_figure
from svmviz.model import presets

PROBES = np.random.default_rng(0).uniform(-3, 3, (30, 2))
FORMS = [{"form": "hard"}, {"C": 0.5}, {"form": "lambda", "lam": 0.05}, {"form": "nu", "nu": 0.4}]


def bumps_of(scene):
    return representer.svm_bumps(scene, solve(scene).optimum)


def test_the_lift_has_the_quadratic_kernel_for_its_inner_product():
    assert gram.lift(PROBES) @ gram.lift(PROBES).T == pytest.approx((PROBES @ PROBES.T) ** 2)


def test_the_drawn_plane_is_the_linear_svm_of_the_lifted_points():
    linear = SVC(kernel="linear", C=CIRCLES.model.C, tol=1e-9).fit(gram.lift(CIRCLES.X), CIRCLES.y)
    for line in lift_figure(solve(CIRCLES), None, (-3, 3, -3, 3)).marks[:2]:
        assert abs(linear.decision_function(line.xy[~np.isnan(line.xy[:, 0])])).max() < 0.01


@pytest.mark.parametrize(("kernel", "rank"), [("linear", 2), ("poly", 6), ("rbf", 16), ("laplace", 16)])
def test_a_kernel_is_semidefinite_with_the_rank_of_its_features(kernel, rank):
    spectrum = gram.spectrum(ISLANDS.with_model(kernel=kernel).model.kernel.gram(ISLANDS.X, ISLANDS.X))
    assert (spectrum.positive.sum(), spectrum.negative.sum()) == (rank, 0)


def test_the_sigmoid_is_scikit_learns_and_can_be_indefinite():
    assert gram.sigmoid_gram(PROBES, 0.3, -1) == pytest.approx(sigmoid_kernel(PROBES, gamma=0.3, coef0=-1))
    spectrum = gram.spectrum(gram.sigmoid_gram(np.array([[1.0, 0], [2, 0]]), 1, 0))
    assert spectrum.values.prod() == pytest.approx(np.tanh(1) * np.tanh(4) - np.tanh(2) ** 2)
    assert spectrum.negative.tolist() == [False, True]


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_bumps_add_up_to_scikit_learns_f(kernel):
    f = bumps_of(MOONS.with_model(kernel=kernel))
    other = SVC(kernel=kernel, C=10, gamma=0.5, degree=2, coef0=1, tol=1e-9).fit(MOONS.X, MOONS.y)
    assert f(PROBES) == pytest.approx(other.decision_function(PROBES), abs=1e-3)
    assert f.grid(*PROBES.T).diagonal() == pytest.approx(f(PROBES))


def test_bumps_that_cancel_beyond_float64_are_noticed():
    far = presets.XOR.with_points(presets.XOR.X + 2000, presets.XOR.y)
    for scene, accurate in ((far, False), (presets.XOR, True)):
        assert representer.sums_accurately(bumps_of(scene), solve(scene).optimum) == accurate


@pytest.mark.parametrize("kernel", ["rbf", "laplace"])
def test_a_detour_keeps_each_value_and_adds_its_norm_by_pythagoras(kernel):
    scene, z = ISLANDS.with_model(kernel=kernel), np.array([[-3.0, -1.0]])
    o, K = solve(scene).optimum, scene.model.kernel.gram
    detour, k = representer.detour(bumps_of(scene), (-3, -1)), K(scene.X, z)[:, 0]
    rest = 1 - k @ np.linalg.solve(K(scene.X, scene.X), k)
    assert detour.at(5)(scene.X) == pytest.approx(o.f(scene.X), abs=1e-9)
    assert detour.at(5)(z) - o.f(z) == pytest.approx(5 * rest)
    assert detour.norm2(5) == pytest.approx(o.norm2 + 25 * rest)
    assert not detour.is_void


def test_there_is_no_detour_at_a_point_or_where_the_span_is_everything():
    assert representer.detour(bumps_of(ISLANDS), ISLANDS.points[3]).is_void
    assert representer.detour(bumps_of(presets.THREE_CASES), (5, 5)).is_void


@pytest.mark.parametrize("offset", [True, False])
@pytest.mark.parametrize("form", FORMS)
def test_the_kernel_primal_finds_alpha_y_and_the_optimum(form, offset):
    scene = ISLANDS.with_model(offset=offset, **form)
    found, o = solve_in_beta(scene), solve(scene).optimum
    assert found.value == pytest.approx(o.objective, rel=1e-7)
    assert found.beta == pytest.approx(bumps_of(scene).beta, abs=1e-5)
    assert "w" not in kernel_primal_tex(scene)


def test_the_kernel_primal_survives_a_flat_kernel():
    scene = presets.MOONS.with_model(gamma=0.001, C=1)
    assert solve_in_beta(scene).value == pytest.approx(solve(scene).optimum.objective, rel=1e-5)


def test_under_a_singular_kernel_only_f_agrees():
    scene = presets.THREE_CASES
    found, solution = solve_in_beta(scene), solve(scene)
    assert found.beta @ scene.X == pytest.approx(solution.optimum.w.astype(float), abs=1e-6)
    assert "not unique" in agreement(found, bumps_of(scene), solution)
    assert "off" in agreement(found._replace(value=found.value + 1), bumps_of(scene), solution)
    assert solve_in_beta(presets.HULLS_MEET) is None


def test_ridge_is_scikit_learns_with_twice_the_penalty():
    other = KernelRidge(alpha=0.2, kernel="rbf", gamma=0.5).fit(MOONS.X, MOONS.y)
    assert representer.ridge(MOONS, 0.1).beta == pytest.approx(other.dual_coef_)
    assert representer.ridge(CIRCLES.with_points(CIRCLES.X * 1e4, CIRCLES.y), 0.1) is None
