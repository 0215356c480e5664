"""Each step of the lesson on kernels shows what its prose says."""

import numpy as np
import pytest

from svmviz import solve
from svmviz.engine import exporting
from svmviz.engine.screen import Screen
from svmviz.hosts.course import course
from svmviz.lessons.kernels import LESSON
from svmviz.lessons.kernels.examples import MIDDLE, MOONS, SIX
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.engine.tab import Tab

STEPS = [step.name for step in course().page("kernels").steps]


def at(step):
    return Tab("kernels").send("step", step)


def readouts(tab):
    return {widget["label"]: widget["text"] for widget in tab.widgets("readout")}


def traces(tab, key):
    return next(plot["data"] for plot in tab.widgets("plot") if plot["key"] == key)


def marks(tab, key):
    """Those of a 3-D plot, before it is projected."""
    frame = LESSON.frame(tab.memory.last("state")[1], Screen())
    return next(plot.figure.marks for plot in exporting.plots(frame.stage) if plot.key == key)


def plots(tab):
    return [plot["key"] for plot in tab.widgets("plot")]


@pytest.mark.parametrize(("step", "poorer"), [("line", "x"), ("map", "x1, x2")])
def test_the_example_needs_its_last_feature(step, poorer):
    tab = at(step)
    assert readouts(tab)["errors"] == "0" and set(plots(tab)) == {"main", "features"}
    assert int(readouts(tab.send("use_map", poorer))["errors"]) > 0


def test_the_product_carries_almost_all_of_w():
    w = abs(solve(at("map").scene).optimum.w.astype(float))
    assert w[2] > 3 * w[:2].max()


def test_a_map_with_a_mistake_is_refused_and_the_last_one_stays():
    tab = at("map").send("use_map", "x1, x3")
    assert "Feature 2" in tab.errors[0] and tab.scene.model.kernel.map == ("x1", "x2", "x1*x2")


def test_no_line_parts_the_rings_but_a_plane_does_and_a_point_moves_in_both_plots():
    tab = at("lift")
    assert solve(tab.scene.with_model(form="hard", kernel="linear")).status == "infeasible"
    assert not solve(tab.scene).optimum.errors.any()
    assert len(set(readouts(tab).values())) == 1
    ring = marks(tab.send("move", [0, 1, -0.5]), "lift")[-1]
    assert ring.xy[0] == pytest.approx([1, -(0.5**0.5), 0.25])


@pytest.mark.parametrize("scene", [presets.MOONS, MIDDLE.with_model(kernel="rbf")])
def test_the_lift_offers_its_kernel_to_another_scene(scene):
    tab = at("lift").send("take", scene.to_json())
    assert plots(tab) == ["main"]
    assert traces(tab.send("quadratic"), "lift") and tab.scene.points == scene.points


def test_a_small_gram_matrix_shows_its_numbers_in_the_points_own_order():
    scene = SIX.with_label(0, -1).with_model(kernel="linear")
    numbers = traces(at("gram").send("take", scene.to_json()), "gram")[-1]
    for i, j, text in zip(numbers["y"], numbers["x"], numbers["text"], strict=True):
        assert float(text.replace("−", "-")) == scene.X[int(i) - 1] @ scene.X[int(j) - 1]
    assert len(numbers["text"]) == 36


def test_the_linear_kernel_leaves_two_eigenvalues_and_the_sigmoid_has_negative_ones():
    assert readouts(at("gram").send("kernel", "linear")) == {"positive": "2", "≈ 0": "4", "negative": "0"}
    tab = at("sigmoid")
    assert int(readouts(tab)["negative"]) > 0 and "not a kernel" in tab.words


def test_a_typed_formula_is_refuted_or_passes_and_is_never_called_a_kernel():
    tab = at("typed")
    said = {}
    for button in [button for button in tab.widgets("button") if button["key"] == "formula"]:
        words = tab.send("formula", button["value"]).words
        said[button["label"]] = "not a kernel" in words, "does not make it a kernel" in words
    assert said["polynomial"] == said["RBF"] == (False, True)
    assert said["distance"] == said["difference"] == (True, False)
    assert "not symmetric" in tab.send("formula", "x1*z2").words
    assert "no value" in tab.send("formula", "1/(x1 - z1)").words
    assert tab.send("formula", "x1*y").errors and tab.state["options"]["formula"] == "1/(x1 - z1)"
    assert "no variable" in tab.send("formula", "x2*z2").send("dimension", 1).words


def test_a_misfit_gamma_is_offered_its_cure():
    tab = at("choice").send("gamma", 1e6)
    cure = next(button for button in tab.widgets("button") if button["key"] == "gamma")
    assert "far too large" in tab.words and "far too" not in tab.send("gamma", cure["value"]).words


def test_the_surface_grows_from_b_to_f_one_bump_at_a_time():
    tab = at("bumps")
    o, whole = solve(tab.scene).optimum, marks(tab, "surface")[0]
    assert whole.z == pytest.approx(o.f.grid(whole.x, whole.y))
    assert marks(tab.send("bumps", 0), "surface")[0].z == pytest.approx(o.b)
    tallest = abs(marks(tab.send("bumps", 1), "surface")[0].z - o.b).max()
    assert tallest == pytest.approx(o.alpha.max(), rel=0.01)
    assert "Point 2 adds" in tab.words
    assert "adds nothing" in tab.send("select", int(np.flatnonzero(~o.support)[0])).words


def test_off_the_span_the_slack_stays_and_the_norm_is_least_at_zero():
    tab = at("span")
    o, (norm, slack, now) = solve(tab.scene).optimum, traces(tab, "costs")
    assert now["y"][0] > o.norm2 and now["y"][1] == pytest.approx(o.slack.sum()) and o.slack.sum() > 0
    assert set(slack["y"]) == {round(o.slack.sum(), 4)}  # curves are sent with four decimals
    assert norm["x"][np.argmin(norm["y"])] == 0 and min(norm["y"]) == round(o.norm2, 4)
    assert "$g ≈ 0$" not in tab.words
    assert "$g ≈ 0$" in tab.send("move_z", [0, *tab.scene.points[0]]).words


@pytest.mark.parametrize("event", [("C", 0.01), ("C", 1000), ("move", [0, 0.3, -0.2])])
def test_each_cross_stays_on_its_stem(event):
    tab = at("primal").send(*event)
    o = solve(tab.scene).optimum
    assert traces(tab, "beta")[-1]["y"] == pytest.approx(o.alpha * tab.scene.y, abs=1e-4)
    assert readouts(tab)["primal in $β$"] == readouts(tab)["dual"]


def test_a_large_kernel_primal_follows_a_gesture_with_the_points_near_the_margin():
    tab = at("primal").send("take", presets.MOONS.to_json()).send("C", 2, "gesture")
    dual = pytest.approx(solve(tab.scene).dual, rel=1e-5)
    assert float(readouts(tab)["primal in $β$"]) == dual and "Until you pause" in tab.words
    assert len(traces(tab, "beta")[-1]["y"]) == 12
    assert float(readouts(tab.settle())["primal in $β$"]) == dual and "Until you pause" not in tab.words
    assert len(traces(tab, "beta")[-1]["y"]) == tab.scene.n > 24


@pytest.mark.parametrize("lam", [0.001, 0.1, 100])
def test_ridge_is_dense_where_the_svm_is_sparse(lam):
    assert list(readouts(at("ridge").send("ridge_lam", lam)).values()) == ["7 of 40", "40 of 40"]


def test_axes_wait_for_the_gesture_to_end():
    def eigenvalue_axis():
        return tab.widgets("plot")[-1]["layout"]["yaxis"]["range"]

    tab = at("gram").send("chart", "eigenvalues")
    before = eigenvalue_axis()
    tab.send("gamma", 0.05, "gesture")
    assert eigenvalue_axis() == before
    tab.settle()
    assert eigenvalue_axis() != before


@pytest.mark.parametrize("step", STEPS)
def test_hiding_the_answer_leaves_no_boundary_colour_or_value(step):
    tab = at(step).send("hide", True)
    drawn = [trace for plot in tab.widgets("plot") if plot["key"] != "gram" for trace in plot["data"]]
    assert "#009E73" not in str(drawn) and "#D55E00" not in str(drawn) and "kernel." not in tab.words
    assert not any(trace.get("line", {}).get("color") == "#1B1F27" for trace in drawn)  # the boundary's ink
    assert set(readouts(tab).values()) <= {"?"}


MODELS = {
    "line": MIDDLE,
    "line under RBF": MIDDLE.with_model(kernel="rbf", nu=0.4, form="nu"),
    "regression": MOONS.converted(form="regression"),
    "one class": MOONS.converted(form="one-class"),
    "undefined in places": SIX.with_model(kernel="features", map="sqrt(x1 + 2), 1/x2", loss="squared"),
    "weights": SIX.with_model(class_weights=(3, 1), offset="penalised").with_test([[0, 0]], [1]),
    "one point": SIX.subset([0]),
    "infeasible": presets.HULLS_MEET,
}


@pytest.mark.slow
@pytest.mark.parametrize("step", STEPS)
def test_every_model_is_shown_or_told_why_not(step):
    tab = at(step)
    for name, scene in MODELS.items():
        assert not tab.send("take", scene.to_json()).send("select", 0).errors, name
        assert (
            len(plots(tab)) == 2
            or step in ("choice", "summary")
            or any(text["look"] in ("note", "warning") for text in tab.widgets("text"))
        ), name


@pytest.mark.slow
@pytest.mark.parametrize("step", STEPS)
def test_every_slider_works_at_both_ends(step):
    for slider in (slider for slider in at(step).widgets("slider") if slider["index"] is None):
        for end in ("low", "high"):
            assert not at(step).send(slider["key"], slider[end]).errors, (slider["key"], end)


def test_a_large_scene_is_offered_the_example():
    tab = at("gram").send("take", presets.generated(Source("separable", 402)).to_json())
    assert "at most 400 points" in tab.words
    assert any(button["label"] == "Load the example" for button in tab.widgets("button"))
