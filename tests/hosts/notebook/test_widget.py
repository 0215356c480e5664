"""The widget's Python side, with a stand-in for each view in the browser."""

import doctest
import gzip
import json
import re

import nbformat
import pytest
from nbclient import NotebookClient

import svmviz
from svmviz.hosts import notebook
from svmviz.hosts.notebook.bundle import bundle
from svmviz.model import presets
from tests.browser.driver import ROOT

SCENE = svmviz.Scene.from_arrays([[0, 0], [2, 0]], [-1, 1], C=10)


class View:
    def __init__(self, widget, name):
        self.widget, self.name, self.state, self.events = widget, name, {}, []
        send = widget.send
        widget.send = lambda message, *more: (self.hear if message["view"] == name else send)(message, *more)
        self.ask()

    def hear(self, message, buffers=()):
        if "event" in message:
            self.events.append(message["event"])
        elif "values" in (reply := json.loads(buffers[0]) | message["reply"]):
            self.values = {readout["testid"]: readout["text"] for readout in reply["values"]}
        else:
            self.reply, self.state, self.values = reply, reply["state"], None

    def ask(self, *events):
        request = {"id": 1, "page": "playground", "state": self.state, "events": list(events)}
        self.widget._handle_custom_msg({"view": self.name, "wants": "reply", "request": request}, [])

    def catch_up(self):
        self.ask(self.events.pop())

    @property
    def scene(self):
        return svmviz.Scene.from_json(self.state["work"])


def test_an_edit_reaches_python_and_the_other_views():
    widget, heard = svmviz.widget(SCENE), []
    widget.observe(heard.append, "scene")
    first, second = View(widget, "first"), View(widget, "second")
    assert first.scene.points == SCENE.points and widget.scene is SCENE
    assert widget.solution.w.tolist() == [1, 0]
    first.ask({"key": "move", "value": [1, 4, 0]})
    assert widget.solution.w.tolist() == [0.5, 0]
    second.catch_up()
    assert second.scene.points == widget.scene.points
    assert (len(heard), first.events) == (1, [])


def test_cvxpys_values_follow_the_picture():
    view = View(widget := svmviz.widget(SCENE), "view")
    assert widget.solution.primal == pytest.approx(1 / 2)
    view.ask({"key": "move", "value": [1, 4, 0]})
    assert float(view.values["primal-value"]) == float(view.values["dual-value"]) == 1 / 8


@pytest.mark.parametrize("name", presets.GALLERY)
def test_a_scene_set_in_python_reaches_the_view_and_stays_as_it_was_given(name):
    view = View(widget := svmviz.widget(SCENE), "view")
    widget.scene = presets.GALLERY[name]
    view.catch_up()
    assert view.scene.problem == widget.scene.problem and view.reply["undoable"]
    assert widget.scene is presets.GALLERY[name]


def test_an_edit_under_way_does_not_bring_back_a_replaced_scene():
    view = View(widget := svmviz.widget(SCENE), "view")
    widget.scene = presets.XOR
    view.ask({"key": "clear"})
    view.catch_up()
    assert view.scene.points == widget.scene.points == presets.XOR.points


def test_anything_but_a_scene_is_refused():
    widget = svmviz.widget(SCENE)
    with pytest.raises(svmviz.InputError, match="from_arrays"):
        widget.scene = [[0, 0]]
    assert widget.scene is SCENE


@pytest.mark.slow
def test_the_front_end_needs_nothing_outside_its_bundle():
    files = json.loads(gzip.decompress(bundle()))
    assert not re.findall(r'url\((?!"?data:)[^)]*\)', files["style"])


def test_the_docstring():
    assert doctest.testmod(notebook, extraglobs={"svmviz": svmviz}) == (0, 3)


@pytest.mark.slow
def test_the_example_has_no_outputs_and_runs(monkeypatch):
    example = nbformat.read(ROOT / "docs" / "example.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in example.cells)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    NotebookClient(example).execute()
    shown = [output.get("data", {}) for cell in example.cells for output in cell.get("outputs", [])]
    assert sum("application/vnd.jupyter.widget-view+json" in data for data in shown) == 2
    assert len(nbformat.writes(example)) < 200_000  # the front end is not saved with it
