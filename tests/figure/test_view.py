"""Views, scales and the labels' places."""

from itertools import combinations

import numpy as np
import pytest

from svmviz.explain.scale import gamma_misfit
from svmviz.figure.marks import Arrow, Axis, Dots, Figure, Line, Texts
from svmviz.figure.plane import svm_figure
from svmviz.figure.spreading import spread
from svmviz.figure.view import grid_steps, home, view_of, zoom
from svmviz.model.scene import Scene
from svmviz.solver import certify, floats
from tests.figure.test_contours import load

AGES = load("age_salary20.csv").with_model(kernel="linear")


@pytest.mark.parametrize("aspect", [0.5, 4 / 3, 3])
def test_age_against_salary_fills_the_plot_and_says_so(aspect):
    figure = svm_figure(certify(AGES), view_of(AGES, aspect))
    spans = [figure.x.high - figure.x.low, figure.y.high - figure.y.low]
    assert (np.ptp(AGES.X, axis=0) / spans > 0.7).all()
    assert not figure.equal and "different scales" in figure.x.label
    assert figure.x.step <= 5 and figure.y.step >= 1000


@pytest.mark.parametrize(
    "X", [[[0, 0], [5, 0.1]], [[k, 1] for k in range(9)], [[k, k % 2] for k in range(9)]]
)
def test_points_that_are_merely_in_a_row_keep_equal_scales(X):
    figure = svm_figure(certify(Scene.from_arrays(X, np.arange(len(X)) % 2)))
    assert figure.equal and figure.x.step == figure.y.step and "scales" not in figure.x.label


def test_the_scales_stay_while_points_move_and_the_view_zooms():
    held = AGES.with_display(view=home(AGES))
    moved = held.with_points([[30, 50000], [31, 50001]], [1, -1])
    assert view_of(moved) == view_of(AGES)
    assert grid_steps(moved, view_of(moved)) == grid_steps(AGES, view_of(AGES))
    assert not svm_figure(certify(moved), zoom(view_of(moved), 0.01)).equal


def test_overlays_are_true_at_unequal_scales():
    solution = certify(AGES.with_display(overlays=["w", "width", "slack"]))
    o, marks = solution.optimum, svm_figure(solution).marks
    w, b = floats(o.w), float(o.b)
    arrow, width = (mark.xy for mark in marks if isinstance(mark, Arrow))
    assert (arrow[1] - arrow[0]) / np.hypot(*arrow[1] - arrow[0]) == pytest.approx(w / np.hypot(*w))
    assert [arrow[0] @ w + b, *width @ w + b] == pytest.approx([0, -1, 1], abs=1e-6)
    assert np.hypot(*width[1] - width[0]) == pytest.approx(o.width)
    slack = next(mark.xy for mark in marks if isinstance(mark, Line) and mark.ink == "bound")
    assert slack[1::3] @ w + b == pytest.approx(AGES.y[o.inside], abs=1e-6)


@pytest.mark.parametrize("kernel", ["rbf", "laplace"])
@pytest.mark.parametrize(("size", "kind"), [(1e3, "large"), (1e-5, "small")])
def test_a_misfit_gamma_is_told_and_its_cure_fits(kernel, size, kind):
    X = np.random.default_rng(0).normal(size=(30, 2))
    scene = Scene.from_arrays(X * size, np.arange(30) % 2, kernel=kernel)
    misfit = gamma_misfit(scene)
    assert (misfit.kind, misfit.standardise) == (kind, False)
    cured = scene.with_model(gamma=misfit.gamma)
    assert gamma_misfit(cured) is None
    assert 0.2 < np.median(cured.model.kernel.gram(scene.X, scene.X)) < 0.6
    assert gamma_misfit(scene.with_points(X, scene.y)) is None


def test_unlike_spreads_call_for_standardising():
    assert gamma_misfit(AGES.with_model(kernel="rbf")).standardise
    assert gamma_misfit(AGES) is None


def test_crowded_labels_move_apart_and_none_is_lost():
    xy = np.random.default_rng(1).normal(size=(14, 2)) * 18 + [200, 150]
    xy[0] = [399, 299]
    labels = [f"α = {k}" for k in range(10, 24)]
    figure = Figure([Dots(xy), Texts(xy, labels)], Axis("", 0, 400), Axis("", 0, 300))
    texts = [mark for mark in spread(figure, (400, 300)).marks if isinstance(mark, Texts)]
    assert sorted(label for mark in texts for label in mark.labels if label) == labels
    centres = np.vstack([mark.xy + np.array([0, 20 * (mark.anchor == "above")]) for mark in texts[:2]])
    assert all((abs(a - b) > [44, 14]).any() for a, b in combinations(centres, 2))
    assert (centres < [378, 293]).all()
