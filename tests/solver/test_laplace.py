"""What the solver makes of the Laplace kernel's structure, beside scikit-learn's Gram matrix."""

from importlib import import_module

import mpmath
import numpy as np
import pytest
from sklearn.metrics.pairwise import laplacian_kernel

from svmviz import Scene
from svmviz.model.datasets import generate
from svmviz.solver import certify
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish import in_floats
from svmviz.solver.laplace import chain
from svmviz.solver.laplace.floor import floor
from svmviz.solver.laplace.quadrants import Quadrants
from svmviz.solver.numbers import decimals
from svmviz.solver.problem import Problem
from tests.solver.checker import check
from tests.solver.crowds import has_right_cases
from tests.solver.scenes import bumpy_scene

geometries = import_module("svmviz.solver.geometry")  # the package has a function of that name
SHAPES = [(1, 2, 1), (2, 2, 1), (9, 1, 1), (300, 1, 3), (400, 2, 1), (333, 2, 6)]  # points, axes, decimals


def points(n, dimension, places):
    rng = np.random.default_rng(n)
    return rng.permutation(np.unique(rng.normal(size=(n, dimension)).round(places), axis=0))


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_the_quadrants_multiply_by_the_kernel(shape):
    X = np.vstack([points(*shape), points(*shape)[:3]])
    c = np.cos(np.arange(len(X)))
    assert Quadrants(X, 1.7 * X).times(c) == pytest.approx(laplacian_kernel(X, gamma=1.7) @ c, abs=1e-12)


@pytest.mark.parametrize("gamma, size", [(0.01, 1), (3, 1e-200), (90, 1e12)])
def test_a_product_by_quadrants_is_within_its_stated_error(gamma, size, monkeypatch):
    monkeypatch.setattr(geometries, "CROWD", 0)
    X, y = generate("moons", 300, seed=2)
    problem = Problem(Scene.from_arrays((X + 70).round(2), y, kernel="laplace", gamma=gamma))
    geometry, c = geometries.geometry(problem), size * np.random.default_rng(0).uniform(size=problem.n)
    assert geometry.quadrants
    with mpmath.workdps(40):
        places = [[mpmath.mpf(str(v)) for v in x] for x in problem.X]
        for (u, v), value in list(zip(places, geometry.times(c)))[::30]:
            column = (mpmath.exp(-mpmath.mpf(str(gamma)) * (abs(u - x) + abs(v - z))) for x, z in places)
            assert abs(mpmath.fdot(column, c.tolist()) - value) <= geometry.times_error(c) < 1e-8 * size


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_a_chain_solves_the_equations(shape):
    X = chain.upright(points(*shape))
    X, diagonal = X[np.argsort(X[:, 0])], np.geomspace(1e-9, 1, len(X))
    right = np.cos(np.arange(2 * len(X))).reshape(-1, 2)
    solved = chain.Chain(0.6 * X, diagonal, Deadline(60)).solve(right)
    assert (laplacian_kernel(X, gamma=0.6) + np.diag(diagonal)) @ solved == pytest.approx(right, abs=1e-9)


@pytest.mark.parametrize("gamma", [0.01, 1, 200])
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_the_floor_is_below_the_kernel_and_not_far(shape, gamma):
    X = points(*shape)
    d = floor(X, gamma)
    assert 1 - 1e-9 < np.linalg.eigvalsh(laplacian_kernel(X, gamma=gamma) / np.outer(d, d) ** 0.5)[0] < 50
    assert floor(decimals(X), gamma) == pytest.approx(d)


def test_the_floor_is_zero_where_points_coincide():
    assert (floor(np.array([[0.0, 1], [0, 1], [2, 1]]), 1) > 0).tolist() == [False, False, True]


@pytest.mark.parametrize("seed", [pytest.param(k, marks=pytest.mark.slow) if k > 3 else k for k in range(24)])
def test_a_small_scene_that_is_treated_as_a_crowd_has_no_wrong_colour(seed, monkeypatch):
    for module, name in (geometries, "CROWD"), (geometries, "FEW_COLUMNS"), (in_floats, "EXCHANGED_FROM"):
        monkeypatch.setattr(module, name, 0)
    scene = bumpy_scene(seed).with_model(kernel="laplace")
    check(certify(scene, hurry=True, hint=certify(scene).hint, fractions=False), numbers=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "data, model",
    [
        ("overlapping", {"gamma": 0.01, "nu": 0.1}),
        ("xor", {"gamma": 3, "form": "one-class", "nu": 0.2}),
        ("wave", {"gamma": 5, "form": "regression", "C": 5000}),
    ],
    ids=str,
)
@pytest.mark.parametrize("jitter", [0, 0.005])
def test_thousands_of_points_meet_the_kkt_conditions(data, model, jitter):
    X, y = generate(data, 3000, 0.8, seed=4)
    X = (X + np.random.default_rng(0).uniform(-jitter, jitter, X.shape)).round(6)
    solution = certify(Scene.from_arrays(X, None if data == "xor" else y, kernel="laplace", **model))
    assert solution.certified and (solution.cases == "free").sum() > 300 and has_right_cases(solution)
