"""No step of any page breaks, whatever the scene."""

import base64

import pytest

from svmviz.hosts.course import course
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.engine.tab import STEPS, Tab
from tests.pdflatex import pdflatex

AWKWARD = {
    "empty": presets.THREE_CASES.with_points([], []),
    "one point": presets.two_classes([(1, 1)], []),
    "one class": presets.two_classes([], [(0, 0), (1, 2), (2, 1)]),
    "infeasible": presets.HULLS_MEET,
    "w = 0": presets.W_ZERO,
    "ν too large": presets.two_classes([(0, 0)], [(1, 1), (2, 1), (3, 0)], nu=0.9),
    "both labels at one place": presets.two_classes(
        [(0, 0), (2, 1)], [(0, 0), (-1, 3)], lam=0.1, offset=False
    ),
    "far away": presets.XOR.with_points(presets.XOR.X + 2000, presets.XOR.y),
    "200 points": presets.generated(Source("moons", 200)).with_model(kernel="rbf"),
}

pytestmark = pytest.mark.slow


def at_step(page, step):
    return Tab(page).send("step", step)


@pytest.mark.parametrize(
    ("page", "step"), [at for at in STEPS if course().page(at[0]).find(at[1]).lesson.adopt]
)
def test_awkward_scenes(page, step):
    tab = at_step(page, step)
    for name, scene in AWKWARD.items():
        assert not tab.send("take", scene.to_json()).errors, name
        assert not tab.send("select", 0).errors, name
        assert not tab.settle().errors, name


@pytest.mark.parametrize(("page", "step"), STEPS)
def test_the_link_reopens_the_same_frame_in_every_lecture_setting(page, step):
    tab = at_step(page, step)
    for key, value in (("notation", "beta"), ("presenter", True), ("hide", True)):
        assert not tab.send(key, value).errors
    reopened = Tab(page).send("link", tab.reply["link"])
    assert reopened.state == tab.state
    assert reopened.settle().reply["frame"] == tab.settle().reply["frame"]


@pytest.mark.parametrize("page", course().order)
def test_every_plot_exports_and_its_tikz_compiles(page, tmp_path):
    def exported(tab, plot, extension):
        assert not tab.send("export", [plot["key"], extension]).errors
        return base64.b64decode(tab.reply["download"]["data"])

    pictures = []
    for tab in (at_step(page, step) for name, step in STEPS if name == page):
        for plot in tab.widgets("plot"):
            if "scene" in plot["layout"]:
                assert exported(tab, plot, "png").startswith(b"\x89PNG")
            else:
                assert exported(tab, plot, "pdf").startswith(b"%PDF")
                pictures.append(exported(tab, plot, "tikz").decode())
    body = "\n\n".join(pictures)
    pdflatex(
        rf"\documentclass{{article}}\usepackage{{tikz}}\begin{{document}}{body}\end{{document}}", tmp_path
    )
