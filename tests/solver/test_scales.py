"""Scenes that are badly scaled, large, or beyond float64."""

from pathlib import Path

import numpy as np
import pytest

from svmviz import Scene, solve
from svmviz.model.datasets import generate
from svmviz.solver import certify
from tests.solver.checker import check


def table(name, header=0, **model):
    rows = np.loadtxt(Path(__file__).parent / "data" / name, delimiter=",", skiprows=header)
    return Scene.from_arrays(rows[:, :2], rows[:, 2], **model)


def test_features_of_very_different_sizes_leave_no_gap():
    solution = solve(table("poly_gap.csv", header=1, kernel="poly"))
    assert [solution.primal, solution.dual] == pytest.approx(
        [float(solution.optimum.objective)] * 2, rel=1e-9
    )


@pytest.mark.parametrize("gamma", [100, 1e12])
def test_the_solvers_print_nothing(gamma, capfd, recwarn):
    solution = solve(table("solver_noise.csv", kernel="poly", degree=8, gamma=gamma, coef0=0))
    assert solution.certified and capfd.readouterr() == ("", "")
    assert not [warning for warning in recwarn if "inaccurate" not in str(warning.message)]


@pytest.mark.slow
@pytest.mark.parametrize("offset", [True, False, "penalised"])
def test_a_hard_margin_with_alpha_beyond_float64s_digits(offset):
    solution = certify(
        Scene.from_arrays(*generate("overlapping", 100), form="hard", kernel="rbf", gamma=0.01, offset=offset)
    )
    assert solution.alpha.max() > 1e13
    check(solution)


@pytest.mark.slow
@pytest.mark.parametrize(
    "model", [{"C": 1}, {"nu": 0.3}, {"C": 1, "offset": False}, {"loss": "squared"}], ids=str
)
def test_a_scene_with_many_free_points_meets_the_kkt_conditions(model):
    X, y = generate("overlapping", 1600, 0.5, seed=1)
    solution = certify(Scene.from_arrays(X, y, kernel="laplace", gamma=10, **model))
    K = np.exp(-10 * abs(X[:, None] - X).sum(axis=2))
    outside = y * (K @ (y * solution.alpha) + solution.b) / solution.optimum.level - 1
    slack, cases = solution.alpha / 2 if "loss" in model else 0, solution.cases
    assert solution.certified and (cases == "free").sum() > 600
    assert abs(outside + slack)[cases == "free"].max() < 1e-7
    assert (outside[cases == "zero"] > 0).all() and (outside[cases == "bound"] < 0).all()


@pytest.mark.parametrize("kernel", ["rbf", "laplace"])
def test_kept_kernel_columns_follow_a_drag(kernel):
    scene = Scene.from_arrays(*generate("moons", 400, 0.5, seed=4), kernel=kernel)
    solution = certify(scene, hurry=True)
    dragged = int(np.flatnonzero(solution.cases == "free")[0])
    for step in range(1, 6):
        scene = scene.with_point_moved(dragged, (0.3 * step - 1, 0.113 * step)).with_model(C=1 + step / 7)
        solution, settled = certify(scene, hurry=True, hint=solution.hint), certify(scene)
        assert solution.cases.tolist() == settled.cases.tolist()
        assert solution.alpha == pytest.approx(settled.alpha, abs=1e-7)
        assert certify(scene, hint=solution.hint).to_dict() == settled.to_dict()


def test_one_class_with_a_huge_cap_has_no_gap():
    """The origin is in the points' hull, so the optimum is 0."""
    points = [(0, 0), (2, 2), (4, 1), (1, -1), (1, 3)]
    solution = solve(Scene.from_arrays(points, form="one-class", nu=1e-12))
    assert solution.scale < 100 and [solution.primal, solution.dual] == pytest.approx([0, 0], abs=1e-7)
