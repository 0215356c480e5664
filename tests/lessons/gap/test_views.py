"""What the gap page's steps claim."""

import re

import numpy as np
import pytest

from svmviz import Scene
from svmviz.explain.objectives import Objectives
from svmviz.lessons.gap.examples import FIVE, THREE
from svmviz.lessons.gap.smo import ascend
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.engine.tab import Tab
from tests.explain.classifiers import KINDS, scene_of

STEPS = ["above", "below", "split", "smo", "polygon", "slater", "ray", "summary"]
SLIDERS = {"set_alpha", "rho", "slack", "iteration", "C", "nu", "gamma"}


def at(step, scene=None):
    tab = Tab("gap").send("step", step)
    return tab if scene is None else tab.send("take", scene.to_json())


def readings(tab):
    assert not tab.errors
    return [widget["text"] for widget in tab.widgets("readout")]


def value(tab, k):
    text = readings(tab)[k].replace("−", "-").removeprefix("≈ ").replace("×10", "e")
    return float(text.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")))


def test_no_line_costs_less_than_the_optimum_and_a_hand_can_reach_it():
    tab = at("above")
    for i, place in enumerate(np.random.default_rng(0).uniform(-2, 2, (20, 2)).tolist()):
        assert value(tab.send("turn" if i % 2 else "slide", [0, *place]), 0) > 1.5
    assert readings(tab.send("slide", [0, 0.01, -0.02]).send("turn", [0, 1.01, 0.98]))[0] == "1.5"


def test_the_dual_is_maximised_and_the_sliders_can_reach_its_top():
    tab = at("below")
    for i, alpha in ((2, 0.3), (0, 0.75), (1, 0.5), (2, 0), (4, 0.25)):
        assert value(tab, 1) < 1.5
        tab.send("set_alpha", alpha, index=i)
        assert np.dot(tab.state["options"]["alpha"], FIVE.y) == pytest.approx(0, abs=1e-12)
    assert value(tab.send("set_alpha", 1, index=3).send("set_alpha", 0.25, index=4), 1) == 1.5


def test_a_typed_alpha_beyond_the_cap_is_not_cut_silently():
    tab = at("below").send("set_alpha", "1000", index=0, typed=True)
    assert "α is set to 1." in str(tab.reply["messages"])
    assert not tab.send("set_alpha", "1/3", index=0, typed=True).reply["messages"]


def test_a_huge_primal_does_not_make_small_values_look_like_rounding():
    tab = at("below").send("C", 1e12)
    assert readings(tab)[1] == "0.5275" and "0.145" in tab.words


def test_the_split_names_the_broken_condition():
    tab = at("split")
    assert "Point 1 has slack" in tab.words
    assert "Point 3 is clear of the margin" in tab.send("pick_bar", [3.2, 0]).words
    assert "Stationarity" in tab.send("best_alpha").send("turn", [0, 3, 3]).send("pick_bar", [0, 0]).words
    assert readings(tab.send("best_line")) in (["1.5", "1.5", "0"], ["1.5", "1.5", "≈ 0"])
    assert "Every KKT condition holds" in tab.words


@pytest.mark.slow
def test_doing_as_the_advice_says_closes_the_gap():
    tab, by_hand = at("split"), 0
    while (before := value(tab, 2)) > 1e-4:
        promised = re.search(r"the gap falls to ([^×]+)\.$", tab.words, re.MULTILINE)
        if told := re.search(r"(?:raise|lower) \$α_\{(\d)\}\$ to ([\d.]+),", tab.words):
            tab.send("set_alpha", told[2], index=int(told[1]) - 1, typed=True)
            by_hand += 1
        else:
            tab.send("follow_advice")
        assert value(tab, 2) < before
        assert not promised or value(tab, 2) == pytest.approx(float(promised[1].removeprefix("≈ ")), rel=0.01)
    assert by_hand >= 2


def test_among_many_points_the_one_slider_is_the_advised_one():
    tab = at("split", presets.MOONS)
    (slider,) = (slider for slider in tab.widgets("slider") if slider["key"] == "set_alpha")
    assert f"raise $α_{{{slider['index'] + 1}}}$" in tab.words


def test_smo_plays_to_the_end_and_stops():
    tab = at("smo").send("play", True)
    for _ in range(100):
        if not tab.widgets("timer"):
            break
        tab.send("tick", mode="gesture")
    assert readings(tab)[:2] == ["1.5", "1.5"] and "stopped rising" in tab.words
    assert "iteration" not in tab.send("play", True).send("play", False).send("tick").state["options"]


@pytest.mark.parametrize("chart", ["values", "gap"])
def test_smo_is_drawn_during_a_drag_of_a_large_scene_as_it_is_afterwards(chart):
    tab = (
        at("smo", presets.generated(Source("moons", 80))).send("chart", chart).send("iteration", 25).settle()
    )

    def shown():
        return readings(tab), [trace["y"] for trace in tab.widgets("plot")[1]["data"] if len(trace["y"]) > 2]

    before, during = shown(), tab.drag(0, 1, -2) and shown()
    assert during[1] and during != before
    assert tab.settle() and shown()[0] == during[0]


def test_advice_about_a_point_that_is_gone_is_dropped():
    tab = at("split", presets.generated(Source("moons", 40)).with_model(kernel="rbf"))
    tab.send("best_alpha").send("set_alpha", 0.5, index=30).send("select", None)
    (advised,) = (slider["index"] for slider in tab.widgets("slider") if slider["key"] == "set_alpha")
    assert advised > 6
    assert not tab.send("take", presets.generated(Source("moons", 6)).to_json(), "gesture").errors


def test_typed_fractions_reach_the_cap_and_close_the_gap():
    tab = at("split", presets.two_classes([(1, 0)], [(0, 0)], C="1/3")).send("best_line")
    tab.send("set_alpha", "1/3", index=0, typed=True)
    assert "Every KKT condition holds" in tab.words
    objectives = Objectives(tab.scene)
    assert objectives.cases(np.array(tab.state["options"]["alpha"])).tolist() == ["bound", "bound"]


def test_smo_starts_from_the_students_own_alpha():
    tab = at("split").send("set_alpha", 0.6, index=0)
    own = readings(tab)[1]
    assert readings(tab.send("hand_over"))[1] == own and tab.state["controls"]["step"] == "smo"
    assert value(tab.send("advance"), 1) > float(own)
    assert "iteration" not in tab.send("set_alpha", 0.9, index=2).state["options"]
    assert readings(tab.send("iteration", 300))[1] == "1.5"


def test_the_primal_may_rise_under_smo():
    start = np.array(at("split").state["options"]["alpha"])
    assert np.diff(ascend(Objectives(FIVE), start).primals).max() > 0.05


def test_the_top_of_the_hill_is_inside_until_a_wall_stops_it():
    tab = at("polygon").send("set_pair", [0, 0.3, 0.2])
    assert readings(tab)[:2] == ["0.5", "0.5"] and value(tab, 2) == 0
    tab.send("C", 0.3).send("best_alpha")
    assert tab.state["options"]["alpha"][2] == 0.3 and value(tab, 2) == 0
    assert "needs three points" in tab.send("add", [1, -1, False]).words


@pytest.mark.parametrize(
    "scene",
    [
        presets.HULLS_MEET.with_model(form="C"),
        presets.two_classes([(0, 0)], [(0, 0)]),
        presets.two_classes([(0, 0), (1, 2)], []),
        FIVE.with_model(kernel="rbf"),
        FIVE.with_model(kernel="poly", loss="squared"),
        FIVE.with_points(100 * FIVE.X, FIVE.y).with_model(form="nu").with_display(view=None),
    ],
)
def test_the_slater_point_works_whatever_the_data(scene):
    assert (
        "A Slater point: even the tightest constraint has room, with $y·f = 0$" in at("slater", scene).words
    )


def test_less_slack_loses_the_room():
    assert "not strictly" in at("slater").send("slack", 1).words
    assert "Infeasible" in at("slater").send("slack", 0.5).words
    assert "no $ξ$ to help" in at("slater").send("form", "hard").words
    (error,) = at("slater").send("slack", "-1", typed=True).errors
    assert "at least 0" in error and "Expected" not in error


def test_a_feasible_dual_does_not_make_the_data_separable():
    tab = at("ray")
    assert readings(tab) == ["∞", "0", "∞"] and "infeasible" in tab.words
    assert value(tab.send("iteration", 300), 1) > 1.9 * value(tab.send("iteration", 150), 1)
    primal, dual, _ = readings(tab.send("iteration", 300).send("move", [3, -1, -0.5]))
    assert primal == dual


def test_on_another_scene_the_line_starts_among_its_points():
    far = FIVE.with_points(40 * FIVE.X + (500, -300), FIVE.y).with_display(view=None)
    tab = at("split", far).send("turn", [0, 540, -280])
    assert (abs(np.subtract(tab.state["options"]["grip"], far.X.mean(axis=0))) < 20).all()


def test_on_a_line_the_sliders_reach_the_optimum():
    tab = at("above", Scene.from_arrays([[1], [3]], [-1, 1]))
    assert readings(tab.send("set_slope", 1).send("b", -2))[0] == "0.5"


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS[::7], ids=str)
@pytest.mark.parametrize("step", STEPS[:3])
def test_the_first_steps_take_every_classifier(step, kind):
    tab = at(step, scene_of(kind))
    for event in (("set_alpha", [0, 0.05]), ("follow_advice",), ("best_line",), ("best_alpha",)):
        assert not tab.send(*event).errors
    assert value(tab, 2) == 0


@pytest.mark.slow
@pytest.mark.parametrize("step", STEPS[:6])
@pytest.mark.parametrize(
    "scene",
    [
        Scene(),
        presets.two_classes([(0, 0), (1, 2)], []),
        presets.two_classes([], [(0, 0)], form="hard"),
        presets.two_classes([(0, 0)], [(0, 0)], form="nu"),
        THREE.with_model(kernel="rbf", gamma=1e12, C=1e12),
        THREE.with_model(kernel="rbf", gamma=1e-12, C=1e-12),
        THREE.with_model(form="nu", nu=0.01),
        THREE.with_model(form="nu", nu="2/3"),
        THREE.with_model(form="nu", nu=1),
    ],
)
def test_each_control_at_its_ends_leaves_the_dual_below_the_primal(step, scene):
    tab = at(step, scene)
    sliders = [slider for slider in tab.widgets("slider") if slider["key"] in SLIDERS]
    work = tab.parts["work"]
    for slider in sliders:
        tab.restore(work)
        for end in ("low", "high"):
            shown = readings(tab.send(slider["key"], slider[end], index=slider.get("index")))
            assert "nan" not in tab.words and "–" not in shown
            assert not shown or shown[0] == "∞" or (value(tab, 0) >= value(tab, 1) and value(tab, 2) >= 0)
    assert not tab.errors


@pytest.mark.parametrize("step", STEPS)
def test_hiding_leaves_no_colours_values_or_remarks(step):
    tab = at(step).send("hide", True)
    assert set(readings(tab)) <= {"?"} and "optimum" not in str([p["legend"] for p in tab.widgets("plot")])
    assert "#009E73" not in str(tab.reply["frame"])
    assert not [text for text in tab.widgets("text") if text["look"] == "note"]
    before = tab.state
    assert tab.send("best_alpha").send("best_line").send("follow_advice").send("advance").state == before


@pytest.mark.parametrize(
    ("scene", "why"),
    [
        (presets.generated(Source("moons", 301)), "up to 300 points"),
        (Scene(), "no points yet"),
        (THREE.with_model(form="nu", nu=1), "$ν$ is above 2/3"),
        (THREE.converted(form="one-class"), "needs two classes"),
        (THREE.converted(form="regression"), "needs two classes"),
    ],
)
def test_a_scene_that_cannot_be_shown_is_told_why(scene, why):
    tab = at("split", scene)
    assert why in tab.words
    assert tab.send("turn", [0, 1, 1]).errors == ["That control does not apply to this scene."]
