"""The playground's models and its ways to judge one."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.svm import SVC

from svmviz import Scene, solve
from svmviz.engine.protocol import Event, Parts, Request
from svmviz.engine.respond import follow_up, respond
from svmviz.hosts.course import course
from svmviz.model import presets
from svmviz.model.scene import Source
from svmviz.solver import certify
from tests.engine.tab import Tab

NOISY = presets.generated(Source("moons", 30, 0.6, seed=1)).with_model(C=3, kernel="rbf", gamma=0.5)


def shown(tab, testid):
    return next(readout["text"] for readout in tab.widgets("readout") if readout["testid"] == testid)


def test_the_first_screen_has_no_more_controls_than_release_0_1():
    def count(widget):
        if widget["type"] == "group":
            return sum(map(count, widget["children"]))
        return {"choice": len(widget.get("options", ())), "slider": 2}.get(
            widget["type"], widget["type"] in KINDS
        )

    KINDS, frame = ("button", "switch", "menu", "field", "plot"), Tab().reply["frame"]
    assert sum(count(widget) for part in ("tools", "stage", "side") for widget in frame[part]) <= 28


@pytest.mark.slow
@pytest.mark.parametrize("name", presets.GALLERY)
def test_every_example_is_solved_and_can_be_edited(name):
    tab = Tab().send("preset", name)
    assert solve(tab.scene).certified and not tab.errors
    n = tab.scene.n
    assert tab.send("add", (0.25, 0.5, False)).send("move", (n, 0.5, 0.25)).send("flip").scene.n == n + 1
    assert tab.scene.points[n][0] == 0.5 and tab.send("delete").scene.points == presets.GALLERY[name].points


@pytest.mark.slow
def test_the_buttons_lead_from_any_model_to_any_other():
    tab = Tab().send("loss", "squared").send("offset", "penalised").send("class_weight", 2, index=0)
    assert (tab.scene.model.loss, tab.scene.model.class_weights) == ("squared", (2, 1))
    assert "no weights or squared slack" in tab.send("form", "nu").reply["messages"][0][1]
    for event in [
        ("kernel", "features"),
        ("form", "one-class"),
        ("dimension", 1),
        ("form", "regression"),
        ("form", "hard"),
    ]:
        assert not tab.send(*event).errors


@pytest.mark.parametrize(("key", "index"), [("C", None), ("class_weight", 1), ("weight", 0)])
def test_a_typed_fraction_stays_exact(key, index):
    tab = Tab().send(key, "2/9", typed=True, index=index).send("cell", (0, 1, "1/3"))
    assert json.dumps(tab.state).count('"2/9"') == 1 and tab.state["points"][0][0] == "1/3"
    assert tab.widgets("table")[0]["rows"][0][1] == "1/3"


def test_a_typed_map_draws_its_features_and_names_a_mistake():
    tab = Tab().send("kernel", "features").send("map", "x1^2, sqrt(2)*x1*x2, x2^2")
    _, features = tab.widgets("plot")
    assert tab.send("move", (0, 2, 2)).widgets("plot")[1]["data"] != features["data"]
    assert "x3" in tab.send("map", "x1, x3").errors[0]
    assert "point" in tab.send("map", "1/x2").errors[0]
    assert len(tab.scene.model.kernel.map) == 3


def test_a_misfit_gamma_is_mended_in_one_click():
    pay = presets.two_classes([(45, 70000), (50, 90000)], [(25, 30000), (30, 40000)], kernel="rbf")
    assert "far too large" in Tab(scene=pay).words
    (fitting,) = (button["value"] for button in Tab(scene=pay).widgets("button") if button["key"] == "gamma")
    assert "far too" not in Tab(scene=pay).send("gamma", fitting).words
    tab = Tab(scene=pay).send("standardise")
    assert "far too" not in tab.words and tab.scene.X.std(axis=0) == pytest.approx(1, rel=1e-2)


@pytest.mark.slow
def test_test_points_are_placed_held_out_and_judged():
    tab = Tab(scene=NOISY).send("judge", "test").send("hold_out")
    scene = tab.scene
    svc = SVC(C=3, gamma=0.5, tol=1e-9).fit(scene.X, scene.y)
    assert (
        shown(tab, "test-errors") == f"{(svc.predict(scene.test.X) != scene.test.y).sum()} of {30 - scene.n}"
    )
    tab.send("adds_test", True).send("add", (1, 1, True)).send("move_test", (scene.test.n, 2, 1))
    assert (tab.scene.points, tab.scene.test.points[-1], tab.scene.test.labels[-1]) == (
        scene.points,
        (2, 1),
        -1,
    )
    assert tab.send("delete_test", scene.test.n).scene.test == scene.test
    assert sorted(tab.send("put_back").scene.points) == sorted(NOISY.points)


def test_leave_one_out_marks_scikit_learns_errors_under_its_bound():
    tab = Tab(scene=NOISY).send("judge", "leave_one_out")
    assert tab.widgets("progress") and not tab.reply["settled"]
    svc = SVC(C=3, gamma=0.5, tol=1e-9)
    wrong = cross_val_predict(svc, NOISY.X, NOISY.y, cv=LeaveOneOut()) != NOISY.y
    assert shown(tab.settle(), "left-out") == f"{wrong.sum()} of 30"
    assert shown(tab, "left-out-bound") == str(len(svc.fit(NOISY.X, NOISY.y).support_))
    marked = [np.column_stack([trace["x"], trace["y"]]).tolist() for trace in tab.widgets("plot")[0]["data"]]
    assert NOISY.X[wrong].tolist() in marked
    assert shown(tab.send("hide", True), "point-count") == "30" and f"{wrong.sum()} of" not in tab.words


@pytest.mark.slow
def test_a_click_takes_the_best_setting_and_the_scores_stay():
    tab = Tab(scene=NOISY).send("judge", "folds").settle()
    (best,) = (button["value"] for button in tab.widgets("button") if button["key"] == "take_cell")
    assert tab.send("take_cell", best).scene.model.parameters == best
    assert tab.reply["settled"] and not tab.widgets("progress")
    assert tab.send("pick_cell", 0).scene.model.C == 0.01
    assert tab.send("move", (0, 1, 1), "gesture").widgets("progress")


def test_the_picture_comes_first_and_cvxpys_values_follow():
    def values(readouts):
        return [(r["text"], r["stale"]) for r in readouts if r["testid"] in ("primal-value", "dual-value")]

    tab = Tab()
    before = [text for text, _ in values(tab.widgets("readout"))]
    request = Request(7, "playground", Parts(**tab.parts), [Event("C", 0.1)], "gesture")
    reply, memory = respond(course(), request, tab.memory, follows_up=True)
    tab.reply = json.loads(reply)
    assert values(tab.widgets("readout")) == [(text, True) for text in before]

    solution, second = solve(Scene.from_dict(tab.state)), json.loads(follow_up(memory))
    assert second["id"] == 7 and follow_up(memory) is None
    (primal, is_stale), (dual, _) = values(second["values"])
    assert [float(primal), float(dual)] == pytest.approx([solution.primal, solution.dual], rel=1e-5)
    assert not is_stale and primal != before[0]


def test_a_settled_picture_that_was_slow_to_prove_does_not_wait_for_cvxpy(monkeypatch):
    def settled_once():
        reply, tab.memory = respond(course(), Request(1, "playground", parts, mode="settle"), tab.memory)
        tab.reply = json.loads(reply)
        return tab.reply["settled"]

    scene = presets.generated(Source("moons", 90, 0.6, seed=1)).with_model(kernel="rbf")
    tab, solution = Tab(scene=scene, follows_up=True), solve(scene)
    parts, clock = Parts(**tab.parts), [0.0]

    def slowly(*arguments, **options):
        clock[0] += 5
        return certify(*arguments, **options)

    monkeypatch.setattr("svmviz.engine.solving.certify", slowly)
    monkeypatch.setattr("svmviz.solver.deadline.time", SimpleNamespace(monotonic=lambda: clock[0]))
    assert not settled_once() and shown(tab, "primal-value") == "–"
    assert f"support vectors {len(solution.support)}" in " ".join(tab.words.split())
    assert settled_once() and float(shown(tab, "primal-value")) == pytest.approx(solution.primal, rel=1e-5)
    assert clock == [5]
