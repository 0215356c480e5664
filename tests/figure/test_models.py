"""The picture of each model, against scikit-learn and closed forms."""

import numpy as np
import pytest
from sklearn.svm import SVC, SVR, OneClassSVM

from svmviz.figure.cube import DISTANCE
from svmviz.figure.marks import Area, Dots, Line, Sheet
from svmviz.figure.plane import svm_figure
from svmviz.figure.plotly import to_plotly
from svmviz.figure.space import Framing, feature_figure, has_feature_figure
from svmviz.model.datasets import generate
from svmviz.model.presets import generated
from svmviz.model.scene import Scene, Source
from svmviz.solver import certify
from tests.figure.truth import Picture

MOONS = generated(Source("moons", 30, 0.25, seed=1)).with_model(kernel="rbf")
RINGS = generated(Source("circles", 30, 0.2, seed=1)).with_model(C=10, kernel="poly", degree=2, coef0=0)
LINE = Scene.from_arrays([[-2], [-1.5], [-0.5], [0], [0.7], [1.5], [2]], [1, 1, -1, -1, -1, 1, 1], C=10)


def drawn(line):
    return line.xy[~np.isnan(line.xy).any(axis=1)]


def lines(figure, ink, dash):
    return [m for m in figure.marks if isinstance(m, Line) and (m.ink, m.dash) == (ink, dash)]


def keys(figure):
    return [key.label for key in figure.legend]


@pytest.mark.parametrize("gamma", [0.5, 30])
def test_on_a_line_f_is_drawn_above_the_points_and_cuts_it_where_it_is_zero(gamma):
    figure = svm_figure(certify(LINE.with_model(kernel="rbf", gamma=gamma)))
    f = SVC(C=10, gamma=gamma, tol=1e-10).fit(LINE.X, LINE.y).decision_function
    cuts, graph = map(drawn, lines(figure, "ink", "solid"))
    x, pixel = np.linspace(figure.x.low, figure.x.high, 2000), Picture(figure).pixel
    assert abs(np.interp(x, *graph.T) - f(x[:, None])).max() < pixel[1]
    assert (f(cuts[:, :1] - pixel[0]) * f(cuts[:, :1] + pixel[0]) < 0).all() and len(cuts)
    assert [Picture(figure).tint(place) for place in LINE.places] == LINE.y.tolist()
    assert not figure.equal and figure.y.label == "$f(x)$"


def test_a_regression_has_its_tube_and_each_case_lies_where_it_should():
    scene = MOONS.converted(form="regression").with_model(epsilon=0.4)
    figure = svm_figure(certify(scene))
    f = SVR(epsilon=0.4, gamma=1, tol=1e-10).fit(scene.X, scene.t).predict
    (graph,), (edges,) = lines(figure, "ink", "solid"), lines(figure, "muted", "dash")
    assert graph.xy[:, 1] == pytest.approx(f(graph.xy[:, :1]), abs=1e-4)
    assert abs(drawn(edges)[:, 1] - f(drawn(edges)[:, :1])) == pytest.approx(0.4, abs=1e-4)
    for dots in (mark for mark in figure.marks if isinstance(mark, Dots) and len(mark.xy)):
        beyond = (abs(dots.xy[:, 1] - f(dots.xy[:, :1])) - 0.4).round(3)
        assert (np.sign(beyond) == {"zero": -1, "free": 0, "bound": 1}[dots.ink]).all()
    assert any("$|α| = C$" in key for key in keys(figure)) and not any("y =" in key for key in keys(figure))


def test_one_class_has_a_boundary_and_no_margins():
    scene = MOONS.converted(form="one-class").with_model(nu=0.3, gamma=0.3)
    figure, f = svm_figure(certify(scene)), OneClassSVM(nu=0.3, gamma=0.3, tol=1e-10).fit(scene.X)
    picture = Picture(figure)
    assert abs(f.decision_function(drawn(picture.line("ink", "solid")))).max() < 0.01
    assert not len(picture.line("muted", "dash").xy)
    clear = scene.X[abs(f.decision_function(scene.X)) > 1e-4]
    assert [picture.tint(point) for point in clear] == f.predict(clear).tolist()


def test_the_legend_follows_the_model():
    assert any("α = C" in key for key in keys(svm_figure(certify(MOONS))))
    assert not any("C" in key for key in keys(svm_figure(certify(MOONS.with_model(loss="squared")))))
    assert "$y = +1$, weight 3" in keys(svm_figure(certify(MOONS.with_model(class_weights=(3, 1)))))


def test_a_markers_area_is_its_weight():
    figure = svm_figure(certify(MOONS.with_weight(0, 2)))
    sizes = np.concatenate([mark.size for mark in figure.marks if isinstance(mark, Dots)])
    assert (sizes.max() / np.median(sizes)) ** 2 == pytest.approx(2, rel=0.02)
    assert figure.marks[-1].labels == ["(weight 2)"]


def test_errors_are_ringed_in_no_cases_colour_and_hidden_with_the_answer():
    scene = Scene.from_arrays([[1, 0], [-1, 0]], [1, -1]).with_test([[2, 1], [-3, 1], [0, 5]], [1, 1, -1])
    figure = svm_figure(certify(scene), left_out=[True, None])
    rings = {key.label: key.mark for key in figure.legend if "errors" in key.label}
    assert rings["test errors (2)"].xy.tolist() == [[-3, 1], [0, 5]]
    assert rings["leave-one-out errors (1)"].xy.tolist() == [[1, 0]]
    assert {ring.ink for ring in rings.values()} == {"ink"} and figure.y.high > 5
    hidden = keys(svm_figure(certify(scene.with_display(hide_answer=True)), left_out=[True, None]))
    assert "test points (3)" in hidden and not any("errors" in key for key in hidden)


def test_f_is_not_drawn_where_it_is_undefined_or_across_a_pole():
    points = [[1, 1], [2, -1], [3, 1], [4, -1]]
    scene = Scene.from_arrays(points, [1, 1, -1, -1], C=100, map="1/x1, sqrt(x2 + 2)")
    figure = svm_figure(certify(scene), (-4.03, 4, -3, 3))
    picture = Picture(figure)
    assert picture.tint([1, -2.02]) == 0 and picture.is_inside("ink", [1, -2.02])
    assert [picture.tint(place) for place in ([1, -1.98], [-1, 0])] == [1, -1]
    assert drawn(picture.line("ink", "solid"))[:, 0].min() > 1
    assert drawn(picture.line("muted", "dash"))[:, 0].min() > 1
    assert "$f$ is undefined" in keys(figure)


def test_the_graph_of_f_breaks_at_a_pole():
    scene = Scene.from_arrays([[-2], [-1], [1], [3]], [-1, -1, 1, 1], C=100, map="1/x")
    graph = lines(svm_figure(certify(scene)), "ink", "solid")[-1].xy
    assert not (graph[:-1, 0] * graph[1:, 0] < 0).any() and graph[0, 0] < 0 < graph[-1, 0]


def test_the_lifted_plane_is_the_linear_svm_of_the_features_and_the_first_view_shows_both_sides():
    x1, x2 = RINGS.X.T
    linear = SVC(kernel="linear", C=10, tol=1e-10).fit(
        np.column_stack([x1**2, 2**0.5 * x1 * x2, x2**2]), RINGS.y
    )
    figure = feature_figure(certify(RINGS))
    sheet = next(mark for mark in figure.marks if isinstance(mark, Sheet))
    assert linear.decision_function(sheet.xy) == pytest.approx(0, abs=1e-2)
    assert abs(linear.decision_function(drawn(*lines(figure, "muted", "dash")))) == pytest.approx(1, abs=1e-2)
    ends = np.array([[axis.low, axis.high] for axis in (figure.x, figure.y, figure.z)])
    corners = (sheet.xy - ends.mean(axis=1)) / np.diff(ends).ravel() * figure.box_shape
    normal = np.cross(*corners[1:3] - corners[0])
    camera = DISTANCE * np.array(figure.eye) / np.linalg.norm(figure.eye)
    assert abs((camera - corners[0]) @ normal) < 0.15 * np.linalg.norm(normal) * DISTANCE
    assert to_plotly(figure).data[0].type == "mesh3d"


@pytest.mark.parametrize(
    ("model", "factor"), [({"kernel": "features", "map": "x, x^2"}, 1), ({"kernel": "poly"}, 2**0.5)]
)
def test_a_lines_lift_has_a_straight_boundary(model, factor):
    features = np.column_stack([factor * LINE.X, LINE.X**2])
    linear = SVC(kernel="linear", C=10, tol=1e-10).fit(features, LINE.y)
    figure = feature_figure(certify(LINE.with_model(**model)))
    assert linear.decision_function(drawn(*lines(figure, "ink", "solid"))) == pytest.approx(0, abs=1e-2)
    assert abs(linear.decision_function(drawn(*lines(figure, "muted", "dash")))) == pytest.approx(1, abs=1e-2)


def test_the_feature_space_keeps_its_framing_and_hides_with_the_answer():
    first, framing = feature_figure(certify(RINGS)), Framing.fitted(certify(RINGS), 1)
    moved = feature_figure(certify(RINGS.with_point_moved(0, (5, 5))), framing=framing)
    assert (moved.x, moved.y, moved.z, moved.eye) == (first.x, first.y, first.z, first.eye)
    hidden = feature_figure(certify(RINGS.with_display(hide_answer=True)))
    assert hidden.eye is None and not any(isinstance(mark, Sheet | Line | Area) for mark in hidden.marks)
    assert not any(map(has_feature_figure, (MOONS, LINE, RINGS.with_model(coef0=1))))


def test_an_unproved_boundary_is_drawn_only_if_the_search_has_arrived():
    def lines(scene):
        solution = certify(scene, time_limit=0)
        assert set(solution.cases) == {"undecided"}
        return [mark for mark in svm_figure(solution).marks if isinstance(mark, Line)]

    X, y = generate("overlapping", 120, 1, seed=1)
    assert lines(Scene.from_arrays(X, y, kernel="rbf", C=1))
    assert not lines(Scene.from_arrays(X, y, kernel="rbf", gamma=0.01, nu=0.1))
    assert not lines(Scene.from_arrays(*generate("overlapping", 2000, 1, seed=1), kernel="rbf", C=1))
