"""Ties and near ties, where a difference is exactly 0 or is below any working precision."""

import pytest

from svmviz import Scene
from svmviz.solver import certify
from tests.solver.checker import check

AGES_AND_SALARIES = [(25, 30000), (30, 40000), (45, 70000), (50, 90000)]


@pytest.mark.parametrize("hurry", [False, True])
@pytest.mark.parametrize("kernel", ["rbf", "laplace"])
def test_points_far_apart_are_just_below_the_cap(kernel, hurry):
    """The nearest pair shares a label, so it needs a little less than α = C, and Σαy = 0 does the rest."""
    solution = certify(Scene.from_arrays(AGES_AND_SALARIES, [-1, -1, 1, 1], kernel=kernel), hurry=hurry)
    assert solution.cases.tolist() == ["free"] * 4


def test_b_keeps_its_sign_where_it_underflows():
    """b = K₁₂/2 + …, where K₁₂ = exp(−10⁸) belongs to the negative pair."""
    solution = certify(Scene.from_arrays(AGES_AND_SALARIES, [-1, -1, 1, 1], kernel="rbf"))
    assert solution.b == 0 and solution.predict([(25, 30001), (0, 500000)]).tolist() == [-1, 1]


@pytest.mark.parametrize(("third", "case"), [((0, -1000), "bound"), ((0, -1001), "free")])
def test_equal_distances_cancel_exactly(third, case):
    """Two points at the cap pull the first with opposite signs. Each has a partner that keeps it there."""
    points = [(0, 0), (1000, 0), third, (1001, 0), (0, third[1] - 1)]
    solution = certify(Scene.from_arrays(points, [1, 1, -1, -1, 1], kernel="rbf", offset=False))
    assert solution.cases.tolist() == [case] + ["bound"] * 4
    assert solution.optimum.on_margin[0]


def test_a_tie_of_the_largest_terms_is_broken_by_the_next():
    """Each class has a pair 2 apart, which leaves b = 0 but for terms of exp(−10⁸)."""
    points = [(25, 30000), (27, 30000), (30, 40000), (45, 70000), (47, 70000), (50, 90000)]
    solution = certify(Scene.from_arrays(points, [-1, -1, -1, 1, 1, 1], kernel="rbf"))
    assert solution.certified
    check(solution)


def test_mirror_images_end_an_interval_together():
    """At the largest ν, b + ρ has one end, and both of the outer negative points are on the margin there."""
    half = [(0.37, 1.21), (1.13, 0.58), (2.05, 1.77), (0.81, 2.46), (1.59, 3.02), (2.71, 0.33)]
    points = [(s * u, v) for u, v in [*half, (1.4, -1.3)] for s in (1, -1)]
    solution = certify(Scene.from_arrays(points, [1] * 12 + [-1] * 2, kernel="rbf", nu="2/7"))
    assert solution.optimum.on_margin[-2:].all() and solution.cases[-2:].tolist() == ["bound"] * 2
    check(solution)


def test_f_is_0_on_the_mirror_between_the_classes():
    half = [(0.37, 1.21), (1.13, 0.58), (2.05, 1.77), (0.81, 2.46)]
    scene = Scene.from_arrays(half + [(-u, v) for u, v in half], [1] * 4 + [-1] * 4, kernel="rbf", C=10)
    solution = certify(scene.with_test([(0, 1), (0, 1), (1e-9, 1), (1e-9, 1)], [1, -1, 1, -1]))
    assert solution.test_mistakes.tolist() == [True, True, False, True]


def test_irrational_features_keep_their_ties():
    """All have sin x₁ = ±sin 1, so all are on the margins. The third can take α only along with the first."""
    points, labels = [(1, 0), (1, 1), (1, 2), (-1, 1)], [1, 1, 1, -1]
    solution = certify(Scene.from_arrays(points, labels, form="hard", kernel="features", map="sin(x1), x2"))
    assert solution.optimum.on_margin.all() and solution.optimum.alpha_varies.tolist() == [True] * 3 + [False]
    solution = certify(solution.scene.with_points(points[1:], labels[1:]))
    assert solution.optimum.on_margin.all() and solution.cases.tolist() == ["free", "zero", "free"]
    assert solution.w == pytest.approx([1 / 0.8414709848078965, 0], rel=1e-12, abs=0)


def test_a_tie_that_needs_an_identity_is_not_guessed():
    """log 4 = 2 log 2 puts the three positive points on one line, which the atoms do not show."""
    points, labels = [(2, 1), (4, 2), (8, 3), (3, 3)], [1, 1, 1, -1]
    scene = Scene.from_arrays(points, labels, form="hard", kernel="features", map="log(x1), x2")
    assert certify(scene).status == "undecided"
    assert certify(scene.without_point(1)).certified


def test_a_regression_whose_only_basic_row_and_b_are_both_zero():
    x, t = [0, 3, 0, -4, 0, -3, 0, 4], [1, 2, -2, 4, -1, -2, 2, -4]
    check(certify(Scene.from_arrays(x, t, form="regression", C=0.5, epsilon=1, kernel="laplace", gamma=10)))
