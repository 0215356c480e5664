"""Seeded scenes of every form and kernel, against the independent checker and against scikit-learn."""

import numpy as np
import pytest
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC, NuSVC

from svmviz import Scene, solve
from svmviz.model import presets
from svmviz.model.datasets import GENERATORS, generate
from svmviz.solver import floats
from tests.solver.checker import check
from tests.solver.scenes import awkward_scene

KERNELS = ("linear", "poly", "rbf", "laplace")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(250), 1767])
def test_the_answer_is_right_and_lies_between_the_bounds(seed):
    solution = solve(awkward_scene(seed))
    check(solution)
    if solution.gap is not None and not solution.solver_is_off:
        rounding, optimum = 1e-9 * solution.scale, float(solution.optimum.objective)
        assert solution.dual - rounding <= optimum <= solution.primal + rounding


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(300, 360))
def test_order_labels_and_position_do_not_matter(seed):
    scene = awkward_scene(seed, most=20)
    result, order = solve(scene).to_dict(), np.random.default_rng(seed).permutation(scene.n)
    reordered = solve(scene.with_points(scene.X[order], scene.y[order])).to_dict()
    for key, value in result.items():
        one_a_point = value and key in ("alpha", "slack", "cases", "alpha_varies", "on_margin")
        assert reordered[key] == ([value[i] for i in order] if one_a_point else value)

    others = [scene.with_points(scene.X, -scene.y)]
    if scene.model.kernel.name in ("rbf", "laplace") or (
        scene.model.kernel.name == "linear" and scene.model.offset
    ):
        others.append(scene.with_points((scene.X + np.array([2000, -7])).round(8), scene.y))
    for other in (solve(other).to_dict() for other in others):
        assert all(
            other[key] == result[key] for key in ("status", "objective_exact", "cases", "alpha_varies")
        )
        assert (other["objective"] or 0) == pytest.approx(result["objective"] or 0, rel=1e-9, abs=0)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(400, 520))
def test_a_gesture_never_shows_another_colour(seed):
    scene = awkward_scene(seed)
    settled, hurried = solve(scene), solve(scene, hurry=True)
    assert (hurried.status, hurried.cases.tolist()) == (settled.status, settled.cases.tolist())


@pytest.mark.slow
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("model", [{"C": 5}, {"nu": 0.5}, {"lam": 0.01, "offset": False}], ids=str)
def test_a_drag_with_working_sets_neither_flickers_nor_errs(kernel, model):
    X, y = generate("moons", 150, 0.35, seed=3)
    solution = solve(Scene.from_arrays(X, y, kernel=kernel, degree=3, **model))
    for place in np.linspace(X[0], -X[0], 8).round(2):
        X[0] = place
        solution = solve(solution.scene.with_points(X, y), hurry=True, hint=solution.hint)
        assert solution.certified and not solution.solver_is_off
    cold = solve(solution.scene).to_dict()
    assert all(solution.to_dict()[key] == cold[key] for key in ("cases", "on_margin"))
    for key in ("objective", "b", "alpha", "slack"):
        assert solution.to_dict()[key] == pytest.approx(cold[key], rel=1e-6, abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("seed", "name"), list(enumerate(GENERATORS)))
def test_agreement_with_scikit_learn(kernel, seed, name):
    X, y = generate(name, 400 if seed == 1 else 60, 0.3, seed)
    metric = {"laplace": "laplacian"}.get(kernel, kernel)
    K = pairwise_kernels(X, metric=metric, filter_params=True, gamma=0.5, degree=2, coef0=1)
    for model, theirs in (({"C": 2}, SVC(C=2)), ({"nu": 0.3}, NuSVC(nu=0.3))):
        solution = solve(Scene.from_arrays(X, y, kernel=kernel, gamma=0.5, **model))
        o = solution.optimum
        if solution.status == "trivial":
            continue  # libsvm divides by ρ = 0
        theirs.set_params(kernel="precomputed", tol=1e-9).fit(K, y)
        difference = theirs.decision_function(K) - o.f(X) / float(o.level)
        unique = o.b_interval[0] == o.b_interval[1] and o.level_interval[0] == o.level_interval[1]
        if unique:
            assert abs(difference).max() < 2e-3
        elif "C" in model:
            assert np.ptp(difference) < 2e-3
        their_alpha = np.bincount(theirs.support_, abs(theirs.dual_coef_[0]), len(y))
        if not o.alpha_varies.any():  # libsvm scales α by 1/ρ, so compare the shares
            assert their_alpha / their_alpha.sum() == pytest.approx(floats(o.alpha / o.alpha.sum()), abs=1e-4)
        assert y * o.f(X) == pytest.approx(floats(o.margins), abs=1e-9)


def test_past_the_time_limit_no_colour_is_guessed():
    solution = solve(presets.MOONS, time_limit=0)
    result = solution.to_dict()
    assert set(result["cases"]) == {"undecided"} and result["objective"] is None
    assert result["primal"] == pytest.approx(solve(presets.MOONS).optimum.objective)
    assert solve(presets.HULLS_MEET, time_limit=0).status == "undecided"


def test_a_flat_kernel_is_drawn_without_cancellation():
    X, y = [(i, 0) for i in range(12)], [1, -1] * 6
    o = solve(Scene.from_arrays(X, y, form="hard", kernel="rbf", gamma=0.001)).optimum
    assert o.alpha.max() > 1e25
    assert o.f.grid(np.arange(12.0), np.zeros(1))[0] == pytest.approx(y, abs=1e-9)
    assert o.f(np.array(X, dtype=float)) == pytest.approx(y, abs=1e-9)


def test_a_difference_of_1e_minus_4000_still_decides_a_case():
    """Without b, two like points far apart have α = 1/(1 + K) < C = 1; two unlike ones are capped."""
    for labels, case in (([1, 1], "free"), ([1, -1], "bound")):
        scene = Scene.from_arrays([(0, 0), (96, 0)], labels, C=1, kernel="rbf", offset=False)
        assert solve(scene).cases.tolist() == [case, case]


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("size", [1e-300, 1e-9, 1e9])
@pytest.mark.parametrize("parameter", [1e-12, 1e12])
def test_the_extremes_of_the_limits_give_a_result(kernel, size, parameter):
    X = size * np.array([(1, 0), (0, 1), (-1, 0), (0.5, -1)])
    scene = Scene.from_arrays(X, [1, 1, -1, -1], C=parameter, kernel=kernel, gamma=parameter, degree=10)
    solution = solve(scene)
    assert solution.status == "optimal" and solution.certified
    check(solution)
