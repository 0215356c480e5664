"""Following each step's task gives what its words promise."""

import re

import numpy as np
import pytest

from svmviz.model import presets
from svmviz.model.expressions import parse
from tests.engine.tab import STEPS, Tab
from tests.model.models import every_model


def at(step):
    return Tab("dual").send("step", step)


def shown(tab, testid):
    return next(w["text"] for w in tab.widgets("readout") if w["testid"] == testid)


def board(tab):
    return tab.reply["frame"]["stage"][0]["children"][0]["text"]


def value_of(tex, **values):
    """A printed right side, whose indexed symbols are named a1, m1, s1 and w1."""
    tex = tex.partition("&")[2].partition(r"\text")[0].replace(r"\tfrac12", "(1/2)").replace("−", "-")
    tex = re.sub(r"\\end\{aligned\}\$|\\[,\\]|[&{}_]", "", tex).translate(str.maketrans("αμξ[]", "ams()"))
    tex = re.sub(r"(?<=[\d)])\s*(?=[a-z(])", "*", tex)
    return parse(tex, list(values)).floats(np.array([list(values.values())])).item()


def test_the_printed_lagrangian_is_the_same_when_collected_and_the_printed_bound_is_its_least_value():
    names = ["w1", "w2", "b", "s1", "s2", "s3", "a1", "a2", "a3", "m1", "m2", "m3"]
    values = dict(zip(names, np.random.default_rng(0).uniform(-2, 2, 12)))
    first, collected, left = (board(at(step)) for step in ("lagrangian", "collecting", "left"))
    assert value_of(first, **values) == pytest.approx(value_of(collected, **values))
    values |= {"a1": 0.5, "a2": 0.25, "a3": 0.75, "m1": 1.5, "m2": 1.75, "m3": 1.25, "w1": 1, "w2": 0.5}
    assert value_of(first, **values) == pytest.approx(0.875) == value_of(left, **values)


@pytest.mark.parametrize("scene", [presets.THREE_CASES, presets.WAVE, presets.ONE_CLASS])
def test_on_her_own_scene_the_trial_starts_feasible_and_slack_can_make_it_so_again(scene):
    tab = Tab("dual", scene).send("step", "lagrangian")
    assert "Every constraint holds" in tab.words
    assert "is broken" in tab.send("b", 2.1).send("rho", 0.7).words
    assert "Every constraint holds" in tab.send("give_slack").words


def test_the_line_in_b_is_level_when_the_classes_balance():
    tab = at("offset")
    assert "The slope is −1, so $L$ runs to $−∞$ as $b$ grows" in tab.words
    assert "The slope is 0," in tab.send("set_alpha", 1.5, index=2).words


def test_no_mu_levels_a_line_past_the_cap():
    tab = at("slack")
    assert "0 of 3" in tab.words and "1 of 3" in tab.send("set_mu", 1.5, index=0).words
    assert "3 of 3" in tab.send("level_slacks").words
    assert "2 of 3" in tab.send("set_alpha", 2.5, index=0).send("level_slacks").words
    assert "cannot be negative" in tab.send("set_mu", -0.5, index=0).errors[0]


def test_the_bound_is_finite_only_when_every_line_is_level():
    tab = at("left")
    assert shown(tab, "bound") == "−∞"
    assert shown(tab.send("set_alpha", 0.75, index=2), "bound") == "0.875"
    assert shown(tab.send("set_alpha", 2.25, index=0).send("set_alpha", 2.5, index=2), "bound") == "−∞"


def test_two_moves_by_hand_meet_the_primal():
    tab = at("maximise").send("set_alpha", 0.5, index=0)
    assert "has met" not in tab.words
    tab.send("set_alpha", 0.5, index=1)
    assert shown(tab, "bound") == shown(tab, "primal-value") == "1" and "has met" in tab.words


def test_a_hidden_answer_keeps_the_optimum_and_the_best_alpha_back():
    tab = at("maximise").send("hide", True).send("best_alpha")
    assert (shown(tab, "bound"), shown(tab, "primal-value")) == ("0.5", "?")


@pytest.mark.slow
@pytest.mark.parametrize("name", every_model(["linear", "rbf"]))
def test_every_model_goes_through_every_step_to_its_optimum(name):
    tab = Tab("dual", every_model(["linear", "rbf"])[name])
    for step in (step for page, step in STEPS if page == "dual"):
        assert not tab.send("step", step).errors, step
    assert "has met" in tab.send("best_alpha").words
