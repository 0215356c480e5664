"""No step of any page breaks, whatever the scene."""

import base64
import re
import subprocess
import sys

import pytest

from svmviz.explain.readings import EVALUATED
from svmviz.hosts.course import APP_ROOT, course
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
    "narrow": presets.two_classes([(45, 70000), (50, 90000)], [(25, 30000), (30, 40000)], kernel="rbf"),
    "fractions": presets.two_classes([("1/3", 0), ("1/3", 2)], [("-2/3", 1)], C="2/9"),
    "every change": presets.SQUARED_SLACK.with_model(offset="penalised").with_weight(0, 2),
    "empty line": presets.ON_A_LINE.subset([]),
    "empty regression": presets.WAVE.subset([]),
    "features with a pole": presets.THREE_CASES.with_model(kernel="features", map="1/(x1 - 0.3), exp(x2)"),
    **{name: presets.GALLERY[name] for name in ("Own map", "On a line", "Test points", "Weights")},
    **{name: presets.GALLERY[name] for name in ("Regression", "One class")},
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
def test_every_slider_at_both_its_ends(page, step):
    for slider in at_step(page, step).widgets("slider"):
        if slider["key"] != "generate":
            tab = at_step(page, step)
            for end in ("low", "high"):
                assert not tab.send(slider["key"], slider[end], index=slider["index"]).errors
                assert not re.search(r"\b(nan|inf|None)\b", tab.words.replace(r"\inf", ""))


def test_every_step_renders_without_the_heavy_libraries():
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["cvxpy", "scipy", "matplotlib", "PIL", "streamlit", "plotly"]))
from tests.engine.tab import STEPS, Tab
for page, step in STEPS:
    tab = Tab(page).send("step", step).settle()
    assert tab.widgets("plot") and not tab.errors, (page, step)
assert "{EVALUATED}" in Tab().words and "2.27778" in Tab().words
"""
    subprocess.run([sys.executable, "-c", script], cwd=APP_ROOT, check=True)
    assert EVALUATED not in Tab().words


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
