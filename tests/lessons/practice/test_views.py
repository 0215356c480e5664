"""The practice page keeps its answers until they are earned or asked for."""

import pytest

from svmviz.lessons.practice.exercises import exercise
from tests.engine.tab import Tab

KINDS = ["cases", "solve", "predict", "claims"]


def answered(kind, answers):
    tab = Tab("practice").send("step", KINDS.index(kind))
    for i, answer in enumerate(answers):
        tab.send("answer", answer, index=i)
    return tab


def shows_answer(tab):
    return len(tab.widgets("table")[0]["header"]) > 4 or "good" in {w["look"] for w in tab.widgets("text")}


def rights(kind):
    return [question.right for question in exercise(kind, 1).questions]


@pytest.mark.parametrize("kind", KINDS)
def test_the_answer_waits_for_the_check_and_goes_with_the_next_exercise(kind):
    tab = answered(kind, rights(kind))
    assert not shows_answer(tab)
    assert tab.widgets("plot")[0]["data"] == answered(kind, []).widgets("plot")[0]["data"]
    assert ("#009E73" in str(tab.widgets("plot"))) == (kind == "predict")  # there, the old optimum is given
    assert "Right." in tab.send("stage", "checked").words and shows_answer(tab)
    assert not shows_answer(tab.send("hide", True))
    assert not shows_answer(tab.send("stage", "revealed")) and "Press Reveal" in tab.words
    assert shows_answer(tab.send("hide", False))
    assert not shows_answer(tab.send("seed", "2")) and "answers" not in tab.state["options"]


@pytest.mark.parametrize(
    ("kind", "answers", "feedback"),
    [
        ("cases", ["bound"] * 6, "Complementary slackness: point 1"),
        ("cases", ["zero", "nonsense", *["zero"] * 4], "Answer every part"),
        ("solve", ["1"], "Answer every part"),
        ("solve", ["0"] * 7, "Primal feasibility: point 1"),
        ("solve", ["-2", "1", "-1", "0", "5/4", "1/2", "3/4"], "A likely slip: the scale"),
        ("solve", ["$w$"] * 7, r'"\$w\$" is not a number'),
        ("predict", ["change", "rises"], "still meet all the KKT conditions"),
    ],
)
def test_a_wrong_answer_gets_feedback_and_another_try(kind, answers, feedback):
    tab = answered(kind, answers).send("stage", "checked")
    assert feedback in tab.words and not shows_answer(tab)
    assert feedback not in tab.send("answer", "1", index=0).words


def test_enter_submits_and_any_way_to_write_a_number_will_do():
    tab = answered("solve", ["-1", "5e-1", "−0,5", "0", "0.63", "1/4", "3/8"])
    (event,) = {field["submit"] for field in tab.widgets("field") if field["key"] == "answer"}
    assert "Right. Your $α$ is rounded" in tab.send(event).words


def test_a_wrong_true_or_false_shows_the_reason():
    tab = answered("claims", ["false"]).send("stage", "checked")
    assert "No. It is true. Complementary slackness" in tab.words


def test_a_link_names_the_kind_and_the_seed():
    tab = answered("predict", []).send("seed", "4321")
    assert tab.state["options"] == {"kind": "predict", "seed": 4321}
    assert exercise("predict", 4321).prompt in Tab("practice").send("link", tab.reply["link"]).words


def test_bad_input_is_refused_in_words():
    tab = Tab("practice")
    for seed in ("0", "1.5", "x", "9" * 50):
        assert "whole number" in tab.send("seed", seed).errors[0]
    assert "40 characters" in tab.send("answer", "1" * 41, index=0).errors[0]
    assert tab.send("answer", "1", index=99).errors and "options" not in tab.state
