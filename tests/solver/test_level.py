"""Where the free rows' K is all but singular, and f is level over a crowd to a dozen digits."""

from dataclasses import replace

import mpmath
import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel

from svmviz import Scene
from svmviz.model.datasets import generate
from svmviz.solver import certify, cholesky
from svmviz.solver.bordered import Bordered
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish import definite, eigenvalue, in_floats
from svmviz.solver.finish.enclosure import Enclosure
from svmviz.solver.numbers import as_ball, precision
from tests.solver.checker import check
from tests.solver.crowds import level_crowd_has_right_cases
from tests.solver.scenes import bumpy_scene, gesture


def floor(X, shift):
    with precision(192):
        return eigenvalue.gaussian_floor(as_ball(X), shift, Deadline(60))


@pytest.fixture
def only_measured_floors(monkeypatch):
    """The results of `gaussian_floor`, which now has to prove every eigenvalue."""
    floors, close_floor = [], Enclosure.close_floor
    monkeypatch.setattr(Bordered, "is_definite", lambda *_: False)
    monkeypatch.setattr(definite, "MEASURED_BELOW", np.inf)
    monkeypatch.setattr(
        Enclosure, "close_floor", lambda *arguments: floors.append(close_floor(*arguments)) or floors[-1]
    )
    return floors


def test_the_floor_comes_close_to_an_eigenvalue_that_float64_hardly_sees(monkeypatch):
    monkeypatch.setattr(cholesky, "NARROW_PANEL", 7)
    X = np.array([[i, j] for i in range(5) for j in range(6)]) * 0.19 + 300
    with mpmath.workdps(40):
        K = mpmath.matrix([[mpmath.exp(-(mpmath.norm(mpmath.matrix(x - z)) ** 2)) for x in X] for z in X])
        least = float(min(mpmath.eigsy(K, eigvals_only=True)))
    assert 1e-13 < least < 1e-11
    assert 0.95 * least < floor(X, 0.98 * least) < 0.98 * least
    assert all(floor(X, least * share) < least for share in (1, 1.0001, 1.001, 1.01, 2))


def test_the_floor_holds_in_a_band():
    X = np.random.default_rng(0).uniform(size=(400, 2)) * [60, 3]
    least = np.linalg.eigvalsh(rbf_kernel(X, gamma=1))[0]
    assert floor(X, 0.999 * least) == pytest.approx(0.999 * least, abs=1e-13)
    assert floor(X, 1.001 * least) == 0


@pytest.mark.parametrize("part, place", [("square", (5, 2)), ("below", (0, -1)), ("below", (-1, 0))])
def test_a_fault_in_the_factor_lowers_the_floor(part, place, monkeypatch):
    def faulty(*arguments, **keywords):
        factor = cholesky.Cholesky(*arguments, **keywords)
        getattr(factor.panels[1], part)[place] += 1e-11
        return factor

    X = np.random.default_rng(0).uniform(size=(400, 2)) * [60, 3]
    assert floor(X, 1e-12) > 0.9e-12
    monkeypatch.setattr(eigenvalue, "Cholesky", faulty)
    assert floor(X, 1e-12) == 0


def test_a_measured_floor_gives_no_wrong_colour_in_a_gesture(only_measured_floors, monkeypatch):
    monkeypatch.setattr(in_floats, "EXCHANGED_FROM", 0)
    for seed in range(4):
        scene = bumpy_scene(seed).with_model(kernel="rbf")
        hint = certify(scene, hurry=True).hint
        for frame in gesture(scene, seed):
            check(certify(frame, hurry=True, hint=hint), numbers=False)
    assert np.count_nonzero(only_measured_floors) >= 5


@pytest.mark.slow
@pytest.mark.skipif(np.finfo(np.longdouble).eps > 1e-18, reason="the judge needs long doubles")
def test_one_class_in_a_dense_crowd_has_the_right_cases(only_measured_floors):
    X = generate("imbalanced", 4000, 0.6, seed=5)[0]
    X = (X + np.random.default_rng(5).uniform(-0.005, 0.005, X.shape)).round(6)
    solution = certify(Scene.from_arrays(X, None, form="one-class", nu=0.2, kernel="rbf", gamma=8))
    assert any(only_measured_floors) and level_crowd_has_right_cases(solution)

    cases = solution.cases.copy()
    cases[np.argmin(np.where(cases == "free", solution.alpha, np.inf))] = "zero"
    assert not level_crowd_has_right_cases(replace(solution, optimum=replace(solution.optimum, cases=cases)))


def test_a_pivot_at_the_cut_is_not_rounded_away():
    for seed in range(10):
        K = rbf_kernel(np.random.default_rng(seed).normal(size=(300, 2)), gamma=0.05)
        L, order = cholesky.pivoted_cholesky(K, cut=1e-16)
        assert L.diagonal().min() > 1e-8
        assert pytest.approx(K[np.ix_(order, order)], abs=1e-12) == L @ L.T
