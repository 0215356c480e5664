"""The dual waits for a prediction, and each step's task gives what its words promise."""

import pytest

from svmviz.lessons.variants.questions import QUESTIONS
from svmviz.model import presets
from tests.engine.tab import Tab
from tests.engine.test_every_page import AWKWARD


def at(step):
    return Tab("variants").send("step", step)


def shown(tab, label):
    return next(w["text"] for w in tab.widgets("readout") if w["label"] == label)


@pytest.mark.slow
@pytest.mark.parametrize("change", QUESTIONS)
def test_the_dual_shows_only_after_a_prediction_and_each_gets_its_own_reason(change):
    tab = at(change)
    assert "maximise" not in tab.words
    for k, prediction in enumerate(QUESTIONS[change]):
        words = tab.send("prediction", k).words
        assert "maximise" in words and prediction.reason in words
        assert ("✓ Right" in words) == prediction.is_right
    assert float(shown(tab, "primal")) == pytest.approx(float(shown(tab, "dual")), rel=1e-4)
    assert "maximise" not in tab.send("hide", True).words and "✓" not in tab.words and "✗" not in tab.words
    assert "maximise" not in tab.send("hide", False).send("prediction", None).words


@pytest.mark.slow
@pytest.mark.parametrize("change", QUESTIONS)
def test_a_prediction_works_on_awkward_scenes(change):
    tab = at(change)
    for name, scene in AWKWARD.items():
        tab.send("take", scene.to_json())
        if change in ("regression", "one-class"):
            tab.send("form", change)
        assert not tab.send("prediction", 0).send("select", 0).errors, name


def test_weight_raises_a_points_alpha_only_until_it_is_free():
    tab = at("weights").send("prediction", 1)
    alphas = [shown(tab.send("set_weight", s, index=0), "largest $α$") for s in (1, 2, 9, 10)]
    assert alphas[:2] == ["0.3", "0.6"] and alphas[2] == alphas[3] != alphas[1]


def test_the_students_own_model_is_set_aside_and_not_lost():
    tab = Tab("variants", presets.SEPARABLE).send("step", "squared").send("prediction", 3)
    assert "sets your model's other changes aside" in tab.words and tab.scene.model.form == "hard"


def test_the_perceptron_steps_to_its_end():
    tab = at("perceptron")
    assert "It stopped" not in tab.words and "It stopped" in tab.send("mistakes", 500).words
    assert float(shown(tab, "perceptron's width")) < float(shown(tab, "SVM's width"))
    assert "never will" in tab.send("take", presets.W_ZERO.to_json()).words


def test_leave_one_out_errors_are_within_the_bound():
    tab = at("leave-one-out").settle()
    assert 0 < int(shown(tab, "errors when left out").split()[0]) <= int(shown(tab, "support vectors"))
    assert "point 8 is an error" in tab.send("select", 7).words
    assert "point 4 is still classified correctly" in tab.send("select", 3).words
