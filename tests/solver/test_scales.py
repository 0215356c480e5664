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


def test_a_drag_goes_from_infeasible_to_optimal_and_back():
    scene, hint, statuses = Scene.from_arrays(*generate("outlier", 30), form="hard"), None, []
    for t in (-1.5, -1.4, -1.2, 2, 2.1, -1.5):
        solution = certify(scene.with_point_moved(0, (t, t)), hurry=True, hint=hint)
        check(solution, numbers=False)
        hint = solution.hint
        statuses.append(solution.status)
    assert statuses == ["infeasible"] * 3 + ["optimal"] * 2 + ["infeasible"]


def test_kept_typed_features_follow_a_drag():
    scene = Scene.from_arrays(*generate("moons", 45, 0.5), kernel="features", map="sin(x1), x2, x1*x2")
    hint = certify(scene, hurry=True).hint
    for place in ((0.5, 0.25), (1, -0.75), ("1/3", 0)):
        solution = certify(scene.with_point_moved(3, place), hurry=True, hint=hint)
        assert solution.decision_function(solution.scene.X) == pytest.approx(solution.optimum.values)
        hint = solution.hint
    check(solution, numbers=False)
