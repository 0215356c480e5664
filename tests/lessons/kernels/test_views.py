"""Each step of the lesson on kernels shows what its prose says."""

import numpy as np
import pytest

from svmviz import solve
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.engine.tab import Tab

LIFT, GRAM, SIGMOID, BUMPS, SPAN, PRIMAL, RIDGE = range(7)


def at(step):
    return Tab("kernels").send("step", step)


def readouts(tab):
    return {widget["label"]: widget["text"] for widget in tab.widgets("readout")}


def traces(tab, key):
    return next(plot["data"] for plot in tab.widgets("plot") if plot["key"] == key)


def test_no_line_parts_the_rings_but_a_plane_does_and_a_point_rises_outwards():
    tab = at(LIFT)
    assert solve(tab.scene.with_model(form="hard", kernel="linear")).status == "infeasible"
    assert not solve(tab.scene).optimum.errors.any()
    assert len(set(readouts(tab).values())) == 1
    before = traces(tab, "lift")[-1]["z"]
    assert traces(tab.send("move", [0, *(2 * tab.scene.X[0])]), "lift")[-1]["z"][0] > 3 * before[0]


def test_the_lift_offers_its_kernel_to_another_scene():
    tab = Tab("kernels", presets.MOONS)
    assert [plot["key"] for plot in tab.widgets("plot")] == ["main"]
    assert traces(tab.send("quadratic"), "lift") and tab.scene.points == presets.MOONS.points


def test_the_linear_kernel_leaves_two_eigenvalues_and_the_sigmoid_has_negative_ones():
    assert readouts(at(GRAM).send("kernel", "linear")) == {"positive": "2", "≈ 0": "14", "negative": "0"}
    tab = at(SIGMOID)
    assert int(readouts(tab)["negative"]) > 0 and "= −" in tab.words


def test_the_surface_grows_from_b_to_f_one_bump_at_a_time():
    tab = at(BUMPS)
    o, whole = solve(tab.scene).optimum, traces(tab, "surface")[0]
    assert np.array(whole["z"]) == pytest.approx(o.f.grid(np.array(whole["x"]), np.array(whole["y"])))
    assert np.array(traces(tab.send("bumps", 0), "surface")[0]["z"]) == pytest.approx(o.b)
    tallest = abs(np.array(traces(tab.send("bumps", 1), "surface")[0]["z"]) - o.b).max()
    assert tallest == pytest.approx(o.alpha.max(), rel=0.01)
    assert "Point 2 adds" in tab.words
    assert "adds nothing" in tab.send("select", int(np.flatnonzero(~o.support)[0])).words


def test_off_the_span_the_slack_stays_and_the_norm_is_least_at_zero():
    tab = at(SPAN)
    o, (norm, slack, now) = solve(tab.scene).optimum, traces(tab, "costs")
    assert now["y"][0] > o.norm2 and now["y"][1] == pytest.approx(o.slack.sum()) and o.slack.sum() > 0
    assert set(slack["y"]) == {round(o.slack.sum(), 4)}  # curves are sent with four decimals
    assert norm["x"][np.argmin(norm["y"])] == 0 and min(norm["y"]) == round(o.norm2, 4)
    assert "$g ≈ 0$" not in tab.words
    assert "$g ≈ 0$" in tab.send("move_z", [0, *tab.scene.points[0]]).words


@pytest.mark.parametrize("event", [("C", 0.01), ("C", 1000), ("move", [0, 0.3, -0.2])])
def test_each_cross_stays_on_its_stem(event):
    tab = at(PRIMAL).send(*event)
    o = solve(tab.scene).optimum
    assert traces(tab, "beta")[-1]["y"] == pytest.approx(o.alpha * tab.scene.y, abs=1e-4)
    assert readouts(tab)["primal in $β$"] == readouts(tab)["dual"]


def test_a_large_kernel_primal_waits_for_the_gesture_to_end():
    tab = at(PRIMAL).send("take", presets.MOONS.to_json()).send("C", 2, "gesture")
    assert readouts(tab)["primal in $β$"] == "updating"
    assert float(readouts(tab.settle())["primal in $β$"]) == pytest.approx(solve(tab.scene).dual, rel=1e-5)


@pytest.mark.parametrize("lam", [0.001, 0.1, 100])
def test_ridge_is_dense_where_the_svm_is_sparse(lam):
    assert list(readouts(at(RIDGE).send("ridge_lam", lam)).values()) == ["7 of 40", "40 of 40"]


def test_axes_wait_for_the_gesture_to_end():
    def eigenvalue_axis():
        return tab.widgets("plot")[-1]["layout"]["yaxis"]["range"]

    tab = at(GRAM)
    before = eigenvalue_axis()
    tab.send("gamma", 0.05, "gesture")
    assert eigenvalue_axis() == before
    tab.settle()
    assert eigenvalue_axis() != before


@pytest.mark.parametrize("step", range(7))
def test_hiding_the_answer_leaves_no_boundary_colour_or_value(step):
    tab = at(step).send("hide", True)
    drawn = [trace for plot in tab.widgets("plot") if plot["key"] != "gram" for trace in plot["data"]]
    assert {trace["mode"] for trace in drawn} == {"markers"} and "#009E73" not in str(drawn)
    assert set(readouts(tab).values()) <= {"?"}


def test_a_large_scene_is_offered_the_example():
    tab = at(GRAM).send("take", presets.generated(Source("separable", 402)).to_json())
    assert "at most 400 points" in tab.words
    assert any(button["label"] == "Load the example" for button in tab.widgets("button"))
