"""The page marks what is typed, and keeps the optimum to itself until it is asked."""

import base64

import pytest

from svmviz.model import presets
from tests.engine.tab import Tab


def typed(tab=None, **parts):
    tab = tab or Tab("check")
    for name, text in parts.items():
        tab.send("part", text, index=name)
    return tab


def shows_answer(tab):
    return "#009E73" in str(tab.widgets("plot")) or len(tab.widgets("table")[0]["header"]) > 4


def test_a_wrong_answer_is_drawn_and_explained_but_not_corrected():
    tab = typed(w="1, 1", b="-4")
    assert "Not yet" not in tab.words and "your margins" in str(tab.widgets("plot")[0]["legend"])
    assert "A likely slip: the scale" in tab.send("check").words and not shows_answer(tab)
    assert "Right." in typed(tab, w="1/2, 5e-1", b="-2").send("check").words and not shows_answer(tab)


def test_a_right_w_alone_is_not_drawn_with_the_right_b():
    def is_drawn(tab):
        return "your boundary" in str(tab.send("check").widgets("plot")[0]["legend"])

    assert is_drawn(typed(w="1, 0")) and not is_drawn(typed(w="1/2, 1/2"))


@pytest.mark.parametrize(
    ("form", "rows", "answer"),
    [
        ("hard", "0 -1\n2/3 1", {"w": "3", "boundary": "x = 1/3"}),
        ("regression", "0, 1\n2, 1", {"w": "0", "b": "1.05"}),
        ("one-class", "1, 0\n0, 1\n3, 3", {"alpha": "1/2, 1/2, 0", "rho": "1/2"}),
    ],
)
def test_points_can_be_typed_for_any_model(form, rows, answer):
    tab = Tab("check").send("form", form).send("paste", rows).send("use_points")
    assert "Right." in typed(tab, **answer).send("check").words


def test_the_answer_shows_on_request_and_goes_when_the_problem_changes():
    tab = Tab("check").send("show_answer")
    assert shows_answer(tab)
    assert not shows_answer(tab.send("move", [0, 3, 4]))


@pytest.mark.slow
def test_an_exported_figure_holds_no_answer_that_the_page_does_not_show():
    def exported(tab):
        return base64.b64decode(tab.send("export", ["main", "tikz"]).reply["download"]["data"]).decode()

    assert "alpha" not in exported(Tab("check")) and "alpha" in exported(Tab("check").send("show_answer"))


@pytest.mark.parametrize("event", ["check", "show_answer"])
def test_only_reveal_shows_a_hidden_answer(event):
    tab = typed(b="-2").send("hide", True).send(event)
    assert "Press Reveal" in tab.words and "Right" not in tab.words and not shows_answer(tab)


def test_the_link_holds_the_attempt_and_its_marks():
    tab = typed(boundary="x1 + x2 = 4").send("check")
    assert "Right." in Tab("check").send("link", tab.reply["link"]).words


def test_typed_points_keep_the_model_and_clear_the_attempt():
    tab = typed(b="-2").send("paste", "0, 0, -1\n2, 0, +1")
    assert tab.scene.points == ((0, 0), (2, 0)) and "options" not in tab.state
    assert tab.scene.model.form == "hard"
    assert "Right." in typed(tab, w="1, 0", b="-1").send("check").words


def test_what_cannot_be_read_stays_in_its_box_as_text():
    tab = typed(b="$w$")
    assert r'In your b: "\$w\$" is not a number' in tab.words and not tab.errors
    assert "nothing to mark" in Tab("check").send("check").words


@pytest.mark.slow
@pytest.mark.parametrize("name", presets.GALLERY)
def test_an_attempt_can_be_marked_on_every_example(name):
    scene = presets.GALLERY[name]
    tab = typed(Tab("check", scene), alpha=", ".join(["1/7"] * scene.n), support="1")
    typed(tab, boundary="x = 0.123" if scene.dimension == 1 else "x1 = 0.123 x2").send("check")
    assert not tab.errors and ("Not yet" in tab.words or "no optimum" in tab.words)


def test_the_problem_is_stated_with_its_weights():
    scene = presets.THREE_CASES.with_model(class_weights=(2, "1/3")).with_weight(0, 5)
    words = Tab("check", scene).words
    assert "class weights 2 (for +1) and 1/3 (for −1)" in words and "a weight for each point" in words
