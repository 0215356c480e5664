"""What the gap page's steps claim."""

import itertools

import numpy as np
import pytest

from svmviz.lessons.gap.examples import FIVE, THREE
from svmviz.lessons.gap.programs import Programs
from svmviz.lessons.gap.smo import ascend
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.engine.tab import Tab

ABOVE, BELOW, SPLIT, SMO, POLYGON, SLATER, UNBOUNDED = STEPS = range(7)


def at(step):
    return Tab("gap").send("step", step)


def readings(tab):
    assert not tab.errors
    return [widget["text"] for widget in tab.widgets("readout")]


def value(tab, k):
    return float(readings(tab)[k].replace("−", "-"))


def test_no_line_costs_less_than_the_optimum_and_a_hand_can_reach_it():
    tab = at(ABOVE)
    for i, place in enumerate(np.random.default_rng(0).uniform(-2, 2, (20, 2)).tolist()):
        assert value(tab.send("turn" if i % 2 else "slide", [0, *place]), 0) > 1.5
    assert readings(tab.send("slide", [0, 0.01, -0.02]).send("turn", [0, 1.01, 0.98]))[0] == "1.5"


def test_the_dual_is_maximised_and_the_sliders_can_reach_its_top():
    tab = at(BELOW)
    for i, alpha in ((2, 0.3), (0, 0.75), (1, 0.5), (2, 0), (4, 0.25)):
        assert value(tab, 1) < 1.5
        tab.send("set_alpha", alpha, index=i)
        assert np.dot(tab.state["options"]["alpha"], FIVE.y) == pytest.approx(0, abs=1e-12)
    assert value(tab.send("set_alpha", 1, index=3).send("set_alpha", 0.25, index=4), 1) == 1.5


def test_the_split_names_the_broken_condition():
    tab = at(SPLIT)
    assert "Point 1 has slack" in tab.words
    assert "Point 3 is beyond its margin" in tab.send("pick_bar", [3.2, 0]).words
    assert "Stationarity" in tab.send("best_alpha").send("turn", [0, 3, 3]).send("select", None).words
    assert readings(tab.send("best_line")) == ["1.5", "1.5", "≈ 0"]
    assert "Every KKT condition holds" in tab.words


def test_smo_plays_to_the_end_and_stops():
    tab = at(SMO).send("play", True)
    for _ in range(100):
        if not tab.widgets("timer"):
            break
        tab.send("tick", mode="gesture")
    assert readings(tab)[:2] == ["1.5", "1.5"] and "stopped rising" in tab.words
    assert "iteration" not in tab.send("play", True).send("play", False).send("tick").state["options"]


def test_the_primal_may_rise_under_smo():
    assert np.diff(ascend(Programs(FIVE)).primals).max() > 0.05


def test_the_top_of_the_hill_is_inside_until_a_wall_stops_it():
    tab = at(POLYGON).send("set_pair", [0, 0.3, 0.2])
    assert readings(tab) == ["0.5", "0.5", "≈ 0"]
    tab.send("C", 0.3).send("best_alpha")
    assert tab.state["options"]["alpha"][2] == 0.3 and readings(tab)[2] == "≈ 0"
    assert "needs three points" in tab.send("add", [1, -1, False]).words


def test_the_slater_point_works_whatever_the_data():
    for scene in (presets.HULLS_MEET, presets.W_ZERO, presets.two_classes([(0, 0)], [(0, 0)])):
        assert "A Slater point:" in at(SLATER).send("take", scene.with_model(form="C").to_json()).words
    assert "not strictly" in at(SLATER).send("slack", 1).words
    assert "Infeasible" in at(SLATER).send("slack", 0.5).words
    assert "no $ξ$ to help" in at(SLATER).send("form", "hard").words


def test_a_feasible_dual_does_not_make_the_data_separable():
    tab = at(UNBOUNDED)
    assert readings(tab) == ["∞", "0", "∞"] and "infeasible" in tab.words
    assert value(tab.send("iteration", 300), 1) > 1.9 * value(tab.send("iteration", 150), 1)
    primal, dual, _ = readings(tab.send("iteration", 300).send("move", [3, -1, -0.5]))
    assert primal == dual


@pytest.mark.parametrize("step", [ABOVE, BELOW, SPLIT, SMO, POLYGON, SLATER])
def test_every_picture_takes_every_model(step):
    for form, offset, kernel in itertools.product(
        ("hard", "C", "lambda", "nu"), (True, False), ("linear", "rbf")
    ):
        tab = at(step).send("take", THREE.with_model(form=form, offset=offset, kernel=kernel).to_json())
        for event in (
            ("set_alpha", [0, 0.2]),
            ("set_pair", [0, 9, 0.1]),
            ("advance",),
            ("best_line",),
            ("best_alpha",),
        ):
            assert not tab.send(*event).errors
        if step in (ABOVE, BELOW, SPLIT):
            assert readings(tab)[2] == "≈ 0"


@pytest.mark.parametrize("step", STEPS)
def test_hiding_leaves_no_colours_values_or_remarks(step):
    tab = at(step).send("hide", True)
    assert set(readings(tab)) <= {"?"} and "optimum" not in str([p["legend"] for p in tab.widgets("plot")])
    assert "#009E73" not in str(tab.reply["frame"])
    assert not [text for text in tab.widgets("text") if text["look"] == "note"]


def test_a_large_scene_is_offered_the_example():
    tab = at(SPLIT).send("take", presets.generated(Source("moons", 5000)).to_json())
    assert "up to 300 points" in tab.words
    assert tab.send("turn", [0, 1, 1]).errors == ["That control does not apply to this scene."]
