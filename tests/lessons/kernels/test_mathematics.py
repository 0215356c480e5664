"""Gram matrices, bumps and the kernel primal, against closed forms and scikit-learn."""

import sys

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.svm import SVC

from svmviz import solve
from svmviz.lessons.kernels import gram, representer
from svmviz.lessons.kernels.examples import CIRCLES, ISLANDS, MOONS
from svmviz.lessons.kernels.kernel_primal import agreement, kernel_primal, kernel_primal_tex, solve_in_beta
from svmviz.lessons.kernels.near_primal import near_primal
from svmviz.model import presets

PROBES = np.random.default_rng(0).uniform(-3, 3, (30, 2))
FORMS = [{"form": "hard"}, {"C": 0.5}, {"form": "lambda", "lam": 0.05}, {"form": "nu", "nu": 0.4}]


def bumps_of(scene):
    return representer.svm_bumps(scene, solve(scene).optimum)


@pytest.mark.parametrize(("kernel", "rank"), [("linear", 2), ("poly", 6), ("rbf", 16), ("laplace", 16)])
def test_a_kernel_is_semidefinite_with_the_rank_of_its_features(kernel, rank):
    spectrum = gram.spectrum(ISLANDS.with_model(kernel=kernel).model.kernel.gram(ISLANDS.X, ISLANDS.X))
    assert (spectrum.positive.sum(), spectrum.negative.sum()) == (rank, 0)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_bumps_add_up_to_scikit_learns_f(kernel):
    f = bumps_of(MOONS.with_model(kernel=kernel)).sum
    other = SVC(kernel=kernel, C=10, gamma=0.5, degree=2, coef0=1, tol=1e-9).fit(MOONS.X, MOONS.y)
    assert f(PROBES) == pytest.approx(other.decision_function(PROBES), abs=1e-3)
    assert f.grid(*PROBES.T).diagonal() == pytest.approx(f(PROBES))


def test_bumps_that_cancel_beyond_float64_are_noticed():
    far = presets.XOR.with_points(presets.XOR.X + 2000, presets.XOR.y)
    for scene, accurate in ((far, False), (presets.XOR, True)):
        assert representer.sums_accurately(bumps_of(scene), solve(scene).optimum) == accurate


@pytest.mark.parametrize("kernel", ["rbf", "laplace"])
def test_a_step_off_the_span_keeps_each_value_and_adds_its_norm_by_pythagoras(kernel):
    scene, z = ISLANDS.with_model(kernel=kernel), np.array([[-3.0, -1.0]])
    o, K = solve(scene).optimum, scene.model.kernel.gram
    path, k = representer.off_span(bumps_of(scene), z[0]), K(scene.X, z)[:, 0]
    rest = 1 - k @ np.linalg.solve(K(scene.X, scene.X), k)
    assert path.at(5).sum(scene.X) == pytest.approx(o.f(scene.X), abs=1e-9)
    assert path.at(5).sum(z) - o.f(z) == pytest.approx(5 * rest)
    assert path.norm2(5) == pytest.approx(o.norm2 + 25 * rest)
    assert not path.is_void


def test_there_is_nothing_off_the_span_at_a_point_or_where_the_span_is_everything():
    assert representer.off_span(bumps_of(ISLANDS), ISLANDS.points[3]).is_void
    assert representer.off_span(bumps_of(presets.THREE_CASES), (5, 5)).is_void


@pytest.mark.parametrize("offset", [True, False])
@pytest.mark.parametrize("form", FORMS)
def test_the_kernel_primal_finds_alpha_y_and_the_optimum(form, offset):
    scene = ISLANDS.with_model(offset=offset, **form)
    found, o = solve_in_beta(scene), solve(scene).optimum
    assert found.value == pytest.approx(o.objective, rel=1e-7)
    assert found.beta == pytest.approx(bumps_of(scene).beta, abs=1e-5)
    assert "w" not in kernel_primal_tex(scene)


CHANGES = {
    "squared slack": ISLANDS.with_model(loss="squared"),
    "penalised b": ISLANDS.with_model(offset="penalised"),
    "weights": ISLANDS.with_model(class_weights=(2, 0.25)).with_weight(0, 3),
    "regression": MOONS.subset(range(0, 40, 4)).converted(form="regression").with_model(gamma=2),
    "one class": ISLANDS.converted(form="one-class"),
    "on a line": ISLANDS.converted(dimension=1),
}


@pytest.mark.parametrize("scene", CHANGES.values(), ids=CHANGES)
def test_the_kernel_primal_takes_every_model(scene):
    found, o = solve_in_beta(scene), solve(scene).optimum
    assert found.value == pytest.approx(o.objective, rel=1e-6)
    assert "w" not in kernel_primal_tex(scene)


@pytest.mark.parametrize("scene", [*CHANGES.values(), *(ISLANDS.with_model(**form) for form in FORMS)])
def test_without_cvxpy_the_kernel_primal_is_evaluated_and_says_so(scene, monkeypatch):
    solution, f = solve(scene), bumps_of(scene)
    monkeypatch.setitem(sys.modules, "cvxpy", None)
    found = kernel_primal(f, scene, solution.optimum)
    assert found.beta is None and found.value == pytest.approx(solution.optimum.objective, rel=1e-6)
    assert near_primal(f, scene, solution.optimum, 6) == found
    assert "evaluated at the certified point" in agreement(found, f, solution)


@pytest.mark.parametrize("scene", [*CHANGES.values(), *(ISLANDS.with_model(**form) for form in FORMS)])
def test_a_part_of_the_kernel_primal_finds_its_own_bumps_and_the_optimum(scene):
    f, o = bumps_of(scene), solve(scene).optimum
    found = near_primal(f, scene, o, 6)
    is_sought = ~np.isnan(found.beta)
    K = scene.model.kernel.gram(scene.X, scene.X[is_sought])  # two points at one place may share β freely
    assert is_sought.sum() == 6 and K @ found.beta[is_sought] == pytest.approx(
        K @ f.beta[is_sought], abs=1e-6
    )
    assert found.value == pytest.approx(o.objective, rel=1e-6)


def test_the_kernel_primal_survives_a_flat_kernel():
    scene = presets.MOONS.with_model(gamma=0.001, C=1)
    assert solve_in_beta(scene).value == pytest.approx(solve(scene).optimum.objective, rel=1e-5)


def test_under_a_singular_kernel_only_f_agrees():
    scene = presets.THREE_CASES
    found, solution = solve_in_beta(scene), solve(scene)
    assert found.beta @ scene.X == pytest.approx(solution.optimum.w.astype(float), abs=1e-6)
    assert "not unique" in agreement(found, bumps_of(scene), solution)
    assert "not accurate" in agreement(found._replace(value=found.value + 1), bumps_of(scene), solution)
    assert solve_in_beta(presets.HULLS_MEET) is None


def test_ridge_is_scikit_learns_with_twice_the_penalty():
    other = KernelRidge(alpha=0.2, kernel="rbf", gamma=0.5).fit(MOONS.X, MOONS.y)
    assert representer.ridge(MOONS, 0.1).beta == pytest.approx(other.dual_coef_)
    assert representer.ridge(CIRCLES.with_points(CIRCLES.X * 1e4, CIRCLES.y), 0.1) is None
