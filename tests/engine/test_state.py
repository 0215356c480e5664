"""The work, the view and the lecturer's switches each keep to their own lifetime."""

import base64
import json

import pytest

from svmviz import Scene
from svmviz.engine import solving
from svmviz.hosts.course import course
from svmviz.io import links
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.engine.tab import STEPS, Tab

CASE_COLOURS = ("#009E73", "#D55E00")


def is_hidden(tab):
    has_reveal = any(button["label"] == "Reveal" for button in tab.widgets("button"))
    assert has_reveal != any(colour in str(tab.widgets("plot")) for colour in CASE_COLOURS)
    return has_reveal


def uploaded(scene):
    return [{"name": "scene.json", "data": base64.b64encode(scene.to_json().encode()).decode()}]


def test_only_reveal_shows_a_hidden_answer():
    tab = Tab("kkt")
    work, link = tab.parts["work"], tab.reply["link"]
    assert is_hidden(tab.send("move", (0, 1, 0)).send("hide", True))
    assert is_hidden(tab.restore(work))
    assert is_hidden(tab.send("step", "hinge"))
    assert is_hidden(tab.send("take", Tab().parts["work"]))
    assert is_hidden(tab.send("example"))
    assert is_hidden(tab.send("preset", "Three cases"))
    assert is_hidden(tab.send("open", uploaded(presets.MOONS)))
    assert is_hidden(tab.send("link", link))
    assert not tab.errors

    elsewhere = Tab()
    elsewhere.parts = {"switches": tab.parts["switches"]}
    assert is_hidden(elsewhere.settle())
    assert not is_hidden(tab.send("hide", False))


def test_a_file_or_a_link_can_hide_the_answer():
    scene = presets.MOONS.with_display(hide_answer=True, notation="beta")
    for tab in (Tab().send("open", uploaded(scene)), Tab().send("link", links.encode(scene.to_dict()))):
        assert is_hidden(tab) and tab.scene == scene


@pytest.mark.slow
@pytest.mark.parametrize(("page", "step"), STEPS)
def test_no_view_is_handed_a_hidden_answer(page, step, monkeypatch):
    tab = Tab(page).send("hide", True)
    solved = []
    monkeypatch.setattr(solving, "certify", lambda scene, *_, **__: solved.append(scene))
    tab.send("step", step).settle()
    assert solved == [] and not tab.errors
    assert all(readout["text"] == "?" for readout in tab.widgets("readout") if not readout["given"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "step"), [at for at in STEPS if course().page(at[0]).find(at[1]).lesson.adopt]
)
def test_no_button_or_sentence_tells_whether_a_line_separates(page, step):
    def controls_and_notes(scene):
        tab = Tab(page).send("hide", True).send("step", step).send("take", scene.to_json()).settle()
        notes = [text["text"] for text in tab.widgets("text") if text["look"] in ("good", "warning", "note")]
        ends = [slider["high"] for slider in tab.widgets("slider")]
        return (
            [button["label"] for button in tab.widgets("button") if button["key"] == "example"],
            notes,
            ends,
        )

    apart = presets.two_classes([(2, 0), (3, 1), (3, -1)], [(-1, 0), (-2, 1), (1.5, 0)], form="hard")
    overlapping = presets.two_classes([(2, 0), (3, 1), (3, -1)], [(-1, 0), (-2, 1), (2.5, 0)], form="hard")
    assert controls_and_notes(apart) == controls_and_notes(overlapping)


def test_undo_leaves_the_view_and_the_switches():
    tab = Tab()
    work = tab.parts["work"]
    assert tab.send("C", 5).reply["undoable"]
    for key, value in (("view", (-9, 9, -9, 9)), ("notation", "beta"), ("presenter", True), ("select", 2)):
        assert not tab.send(key, value).reply["undoable"]
    assert not tab.send("show", True, index="alphas").reply["undoable"]
    scene = tab.restore(work).scene
    assert scene == presets.THREE_CASES.with_display(
        view=(-9, 9, -9, 9), overlays=["alphas"], notation="beta"
    )
    assert tab.reply["presenter"]


def test_undo_finds_points_that_would_all_be_out_of_sight():
    tab = Tab()
    work = tab.parts["work"]
    tab.send("view", (1000, 1010, 1000, 1010)).send("add", (1005, 1005, False))
    assert tab.restore(work).scene == presets.THREE_CASES


def test_clear_forgets_the_names_and_the_view():
    named = presets.MOONS.with_display(axes=("age", "pay"), classes=("a", "b"), view=(0, 1, 0, 1), title="T")
    assert Tab(scene=named).send("clear").scene == Scene(model=presets.MOONS.model)


def test_work_on_a_step_waits_there():
    tab = Tab("practice").send("answer", "free", index=0)
    attempt = tab.state
    assert tab.send("step", "solve").state != attempt
    assert tab.send("step", "cases").state == attempt
    assert "answers" not in tab.send("example").state.get("options", {})
    assert "parked" not in json.dumps(tab.state)


def test_the_users_scene_stays_from_step_to_step_until_the_example_is_asked_for():
    tab = Tab("kkt", presets.MOONS)
    assert tab.send("step", "hinge").scene.points == presets.MOONS.points
    assert [switch["value"] for switch in tab.widgets("switch") if switch["key"] == "@mine"] == [True]
    assert tab.send("example").scene == course().page("kkt").find("hinge").start.scene


@pytest.mark.parametrize(
    "event", [("preset", "Three cases"), ("take", None), ("generate", ("name", "xor")), ("clear", None)]
)
def test_another_scene_forgets_what_referred_to_the_old_points(event):
    tab = Tab("margins").send("step", "sparsity").send("delete", 1)
    assert tab.state["options"] == {"picture": "sparsity", "removed": [1]}
    assert tab.send(*event).state["options"] == {"picture": "sparsity"}


@pytest.mark.slow
def test_next_and_back_run_through_the_whole_course():
    def follow(tab, key):
        (button,) = (button for button in tab.widgets("button") if button["shortcut"] == key)
        if button["key"] == "step":
            return tab.send("step", button["value"])
        return button["value"] and hidden(button["value"][0]).send("step", button["value"][1])

    def hidden(page):
        return Tab(page).send("hide", True)  # which saves solving

    def place(tab):
        return tab.page, tab.state.get("controls", {}).get("step", "")

    tab, visited = hidden(course().home), []
    while tab:
        visited.append(place(tab))
        last, tab = tab, follow(tab, "PageDown")
    assert visited == STEPS
    for earlier in STEPS[-2::-1]:
        assert place(last := follow(last, "PageUp")) == earlier


def test_an_embedded_picture_has_only_the_chosen_controls():
    tab = Tab().send("kernel", "rbf").send("dialog", "embed").send("embed_control", False, index="kernel")
    (wanted,) = (button["value"] for button in tab.widgets("button") if button["key"] == "@embed")
    assert {"C", "gamma", "values"} <= set(wanted) and "kernel" not in wanted

    frame = Tab(embed=["gamma"]).send("link", tab.reply["link"]).reply["frame"]
    assert [widget["key"] for widget in frame["side"]] == ["gamma"]
    assert [name for name, widgets in frame.items() if widgets] == ["stage", "side"]


@pytest.mark.parametrize(("n", "is_numbered"), [(6, True), (200, False)])
def test_an_example_numbers_only_a_small_scene_of_the_user(n, is_numbered):
    tab = Tab("check", presets.generated(Source("moons", n)))
    assert ("numbers" in tab.scene.display.overlays) == is_numbered


def test_a_scene_that_shrinks_in_a_gesture_has_its_link_again_at_the_pause():
    tab = Tab(scene=presets.generated(Source("moons", 3000)))
    assert tab.reply["link"] == links.TOO_LARGE
    assert (
        links.decode(tab.send("generate", 20, "gesture", index="n").settle().reply["link"])["source"]["n"]
        == 20
    )
