"""The main gestures and the lessons' layout, in a second browser."""

import os

import pytest

from svmviz import Scene, solve
from svmviz.io import links
from tests.browser.driver import Server
from tests.browser.firefox import FIREFOX, firefox

pytestmark = pytest.mark.slow

CONTROL, PAGE_DOWN = "\ue009", "\ue00f"


@pytest.fixture(scope="module")
def running():
    if FIREFOX is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("These tests need firefox on the PATH.")
    with Server() as server, firefox() as tab:
        yield server.url, tab
    assert tab.errors == []


def scene_in(tab):
    return Scene.from_dict(links.decode(tab.evaluate("new URLSearchParams(location.search).get('scene')")))


def test_adding_dragging_sliding_and_undoing(running):
    url, tab = running
    plot, track = tab.open(url).box("[data-testid=svm-canvas]"), tab.box("input[aria-label=C]")
    x, y = plot["x"] + 120, plot["y"] + 40
    added = scene_in(tab.drag((x, y)))
    dragged = scene_in(tab.drag((x, y), (x + 50, y + 20), (x + 200, y + 20)))
    assert added.n == dragged.n == 13 and dragged.points[-1][0] > added.points[-1][0] + 1
    slid = scene_in(tab.drag(*[(track["x"] + along, track["y"] + 14) for along in (90, 60, 40)]))
    assert slid.model.C < 0.1
    objective = float(solve(slid).optimum.objective)
    assert float(tab.text("[data-testid=dual-value]")) == pytest.approx(objective, rel=1e-5)
    assert scene_in(tab.keys(CONTROL, "z")) == dragged
    assert scene_in(tab.open(url)) == dragged


def test_a_lesson_fits_the_window_and_turns_by_key(running):
    url, tab = running
    first = tab.open(f"{url}/kkt").text(".steps .title")
    assert tab.keys(PAGE_DOWN).text(".steps .title") != first
    prose, stage, side = map(tab.box, (".prose", ".stage", ".side"))
    assert prose["right"] <= stage["left"] < stage["right"] <= side["left"] and stage["bottom"] <= 720
    assert tab.evaluate(
        "!!document.querySelector('.prose .katex') && !document.querySelector('.katex-error')"
    )
