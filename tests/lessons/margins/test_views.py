"""Each claim of the margins lesson."""

import re

import numpy as np
import pytest

from svmviz import solve
from svmviz.model import presets
from tests.engine.tab import Tab

STEPS = "distance", "contest", "scale", "hulls", "overlap", "soft", "sparsity", "probe"
DISTANCE, CONTEST, SCALE, HULLS, OVERLAP, SOFT, SPARSITY, PROBE = STEPS


def at(step):
    return Tab("margins").send("step", step)


def shown(tab, testid):
    return next(w["text"] for w in tab.widgets("readout") if w["testid"] == testid)


def value(tab, testid):
    return float(shown(tab, testid).replace("−", "-"))


def test_distance_is_constant_along_the_line_and_changes_sign_across_it():
    tab = at(DISTANCE).send("line", [(1, -2), (1, 2)])
    for place, distance in (((3, 1), "2"), ((3, -2), "2"), ((1, 1), "0"), ((-0.5, 0), "−1.5")):
        assert re.search(f"[=≈] {distance}[$]", tab.send("move", (0, *place)).words)


def test_no_line_beats_the_best_and_one_ties():
    tab, rng = at(CONTEST), np.random.default_rng(0)
    o = solve(tab.scene).optimum
    (w1, w2), b = o.w, o.b
    best = np.array([(float((-b - w2 * x2) / w1), x2) for x2 in (-2, 2)])
    assert value(tab.send("line", best.tolist()), "your-width") == pytest.approx(o.width, rel=1e-3)
    for _ in range(20):
        assert value(tab.send("line", (best + rng.normal(0, 0.2, (2, 2))).tolist()), "your-width") < o.width
    assert "gets 3 points wrong" in tab.send("line", [(2.7, 0), (2.7, 1)]).words


def test_the_middle_handle_slides_the_line_and_the_ends_cannot_meet():
    tab = at(CONTEST).send("line", [(0, -2), (0, 2)]).send("grip", (2, 1, 0))
    assert tab.state["options"]["line"] == [[1, -2], [1, 2]]
    assert tab.send("grip", (0, 1, 2)).state["options"]["line"] == [[1, -2], [1, 2]]


def test_scaling_changes_only_the_functional_margin():
    tab = at(SCALE)
    functional, geometric = value(tab, "functional"), value(tab, "geometric")
    assert value(tab.send("norm", 6), "functional") == pytest.approx(3 * functional, rel=1e-3)
    assert value(tab, "geometric") == geometric and "width" not in tab.words
    button = next(w for w in tab.widgets("button") if w["key"] == "norm")
    assert value(tab.send("norm", button["value"]), "functional") == 1
    assert value(tab, "width") == pytest.approx(2 * geometric, rel=1e-3)
    assert 2 / button["value"] == pytest.approx(2 * geometric, rel=1e-3)


def test_the_hulls_are_one_width_apart_and_only_support_vectors_move_them():
    tab = at(HULLS)
    before = shown(tab, "hull-distance")
    assert before == shown(tab, "width") == shown(tab.send("move", (0, 3.5, 2)), "hull-distance")
    assert before != shown(tab.send("move", (1, 0.5, 2)), "hull-distance") == shown(tab, "width")


def test_a_feasible_dual_does_not_make_the_data_separable():
    tab = at(OVERLAP)
    assert solve(tab.scene).status == "infeasible"
    assert [value(tab.send("ray_length", t), "ray-value") for t in (0, 1, 100)] == [0, 2, 200]
    assert value(tab.send("move", (5, -1, -1)), "width") > 0


def test_removing_the_points_that_do_not_push_moves_nothing():
    tab = at(SPARSITY).send("remove_zeros", True)
    assert shown(tab, "points-left") == "3 of 24" and value(tab, "change") == 0
    assert "Nothing moved" in tab.words
    assert value(tab.send("form", "lambda"), "change") > 0 and "this form has $n$ in it" in tab.words


def test_removing_any_support_vector_leaves_a_ghost():
    tab = at(SPARSITY)
    scene = tab.scene
    for i in np.flatnonzero(solve(scene).optimum.support).tolist():
        assert value(tab.send("select", i).send("delete"), "change") > 0.2
        assert "before" in [key["label"] for key in tab.widgets("plot")[0]["legend"]]
        assert tab.scene == scene and value(tab.send("put_back"), "change") == 0


def test_a_support_vector_with_a_twin_can_go():
    tab = at(SPARSITY).send("take", presets.ALPHA_NOT_UNIQUE.to_json()).send("delete", 1)
    assert "Nothing moved. The others" in tab.words


def test_idle_points_can_be_all_that_limits_b():
    scene = presets.two_classes([(1, 0), (2.2, 0)], [(-1, 0)], C=0.2)
    assert "range has grown" in at(SPARSITY).send("take", scene.to_json()).send("remove_zeros", True).words


def test_delete_really_deletes_in_the_other_steps():
    assert at(HULLS).send("delete", 0).scene.n == 9


@pytest.mark.parametrize("place", [(2, 1), (0.1, 0.1), (-2, -1)])
def test_the_probe_gets_the_sign_of_f_and_moves_nothing(place):
    tab = at(PROBE)
    scene, o = tab.scene, solve(tab.scene).optimum
    f = float(o.w @ place + o.b)
    assert value(tab.send("move_probe", (0, *place)), "probe-f") == pytest.approx(f, rel=1e-2)
    assert f"class $y = {'+' if f > 0 else '−'}1$" in tab.words and tab.scene == scene


@pytest.mark.parametrize("step", STEPS)
def test_hiding_the_answer_leaves_no_case(step):
    tab = at(step).send("show_optimum", True).send("remove_zeros", True).send("hide", True)
    assert "#009E73" not in str(tab.reply["frame"])
    assert all(w["text"] == "?" for w in tab.widgets("readout") if not w["given"])
    assert "3 of 24" not in tab.words and "infeasible" not in tab.words


def test_the_point_that_a_note_calls_marked_is_drawn():
    tab = at(CONTEST).send("take", presets.HULLS_MEET.to_json())
    assert "marked point" in tab.words
    assert "in both hulls" in [key["label"] for key in tab.widgets("plot")[0]["legend"]]


def test_dearer_slack_buys_a_narrower_margin_with_less_slack():
    tab = at(SOFT)
    assert set(solve(tab.scene).cases) == {"zero", "free", "bound"}
    cheap, dear = ((value(tab.send("C", C), "width"), value(tab, "slack")) for C in (0.02, 20))
    assert cheap[0] > dear[0] and cheap[1] > dear[1]
