"""The app's downloads are what its screen shows."""

import base64
import re
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

import svmviz.figure.paper
from svmviz import InputError, Scene
from svmviz.figure.marks import Area, Dots, Line, Texts
from svmviz.hosts.cli import main
from svmviz.io import export
from svmviz.io.pictures import embedded_scene
from svmviz.model.presets import GALLERY
from tests.engine.tab import STEPS, Tab
from tests.pdflatex import poppler

SCENE = Scene.from_arrays([[0, 0], [2, 2], [4, 1], [1, -1]], [-1, 1, 1, -1], C=1)


def download(tab, *event):
    assert not tab.send(*event).errors
    return tab.reply["download"]["name"], base64.b64decode(tab.reply["download"]["data"])


def tikz(tab, key="main", event="export"):
    return download(tab, event, [key, "tikz"])[1].decode()


def first_plot(page, suits):
    """The first step of the page with a plot that suits, and that plot."""
    tabs = (Tab(page).send("step", step) for name, step in STEPS if name == page)
    return next((tab, plot) for tab in tabs for plot in tab.widgets("plot") if suits(plot))


def test_side_by_side_reads_decimal_commas_and_does_not_stay_on():
    tab = Tab(scene=SCENE).send("series", "C = 0,1; 1; 10")
    assert re.findall(r"\{\$C = (.*)\$\}", tikz(tab, event="side_by_side")) == ["0.1", "1", "10"]
    assert tikz(tab) == tikz(Tab(scene=SCENE))


@pytest.mark.slow
@pytest.mark.parametrize("page", ["margins", "kkt"])
def test_side_by_side_draws_what_the_step_draws(page):
    def styles(picture):
        return set(re.findall(r"\\(?:fill|draw|path)\[(\w+ (?:area|line|dash|dot|arrow|point))", picture))

    compared = 0
    for tab in (Tab(page).send("step", step) for name, step in STEPS if name == page):
        if any(button["key"] == "side_by_side" for plot in tab.widgets("plot") for button in buttons(plot)):
            name, value = next(iter(tab.scene.model.parameters.items()))
            tab.send("series", f"{name} = {value}; {value}")
            if not tab.send("side_by_side", ["main", "tikz"]).errors:
                assert styles(tikz(tab, event="side_by_side")) == styles(tikz(tab))
                compared += 1
    assert compared


@pytest.fixture
def exported(monkeypatch):
    """Sends an export event, and gives the file's name and the figures that were to be drawn."""

    def send(tab, event="export", key="main"):
        figures = []
        monkeypatch.setattr(export, "render", lambda given, *_: figures.extend(given) or b"")
        return download(tab, event, [key, "pdf"])[0], [figure.printed() for figure in figures]

    return send


def hull_areas(figure):
    """By the shoelace formula, for each hull that is tinted more deeply than the two sides."""
    tinted = (m for m in figure.marks if isinstance(m, Area) and m.ink in ("positive", "negative"))
    rings = (mark.xy.T for mark in tinted if mark.opacity > 0.1)
    return [abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in rings]


def test_side_by_side_keeps_the_reduced_hulls_which_shrink_as_nu_grows(exported):
    tab = Tab("nu").send("step", "hulls")
    panels = exported(tab.send("series", "nu = 0.35, 0.5, 0.7"), "side_by_side")[1]
    areas = np.array([hull_areas(figure) for figure in panels])
    assert areas.shape == (3, 2)
    assert (np.diff(areas, axis=0) < 0).all()
    assert hull_areas(exported(tab.send("nu", 0.5))[1][0]) == pytest.approx(areas[1])


@pytest.mark.parametrize("step", ["hulls", "overlap"])
def test_a_hard_margin_keeps_its_hulls_and_has_no_parameter_to_set_side_by_side(exported, step):
    tab = Tab("margins").send("step", step)
    (figure,) = exported(tab)[1]
    assert len(hull_areas(figure)) == 2
    assert "convex hulls" in [key.label for key in figure.legend]
    assert all(button["key"] != "side_by_side" for button in buttons(tab.widgets("plot")[0]))


@pytest.mark.slow
@pytest.mark.parametrize("page", dict(STEPS))
def test_every_plot_has_a_title_a_name_of_its_own_and_words_for_what_is_blue(exported, page):
    names = []
    for tab in (Tab(page).send("step", step).settle() for name, step in STEPS if name == page):
        for plot in tab.widgets("plot"):
            name, (figure,) = exported(tab, key=plot["key"])
            names.append(name)
            blue = [m for m in figure.marks if getattr(m, "ink", "") == "accent" and len(m.xy)]
            words = [*(m for m in blue if isinstance(m, Texts)), *(key.mark for key in figure.legend)]
            assert figure.title, name
            if any(isinstance(mark, Line | Dots) for mark in blue):
                assert any(mark.ink == "accent" for mark in words), name
    assert len(set(names)) == len(names) > 0


def test_a_scene_is_titled_and_named_after_its_model_unless_it_has_a_title(exported):
    tab = Tab(scene=SCENE.with_model(kernel="rbf", gamma=0.5))
    name, (figure,) = exported(tab)
    assert name == "svm-rbf-C1-gamma0p5-4-points.pdf"
    assert figure.title == "SVM with a soft margin, RBF kernel, $C = 1$, $γ = 0.5$"
    first = exported(tab.send("series", "gamma = 2, 3"), "side_by_side")[1][0]
    assert first.title == "SVM with a soft margin, RBF kernel, $C = 1$\n$γ = 2$"
    name, (figure,) = exported(tab.send("title", "../Größe & age"))
    assert (name, figure.title) == ("svm-Größe-age.pdf", "../Größe & age")
    assert exported(tab.send("titled", False))[1][0].title == ""


@pytest.mark.slow
def test_the_examples_have_names_that_tell_them_apart(exported):
    assert len({exported(Tab(scene=scene))[0] for scene in GALLERY.values()}) == len(GALLERY)


def test_an_export_names_its_lines_and_leaves_out_the_grips(exported):
    (figure,) = exported(Tab("margins").send("step", "soft"))[1]
    assert {"boundary", "margins", "slack $ξ$"} <= {key.label for key in figure.legend}
    tab = Tab("margins").send("step", "contest")
    assert any(trace.get("marker", {}).get("symbol") == "diamond" for trace in tab.widgets("plot")[0]["data"])
    assert not any(isinstance(mark, Dots) and mark.ink == "accent" for mark in exported(tab)[1][0].marks)


@pytest.mark.slow
@pytest.mark.parametrize("event", ["export", "side_by_side"])
def test_a_slide_holds_a_long_title_and_legend(event):
    tab = Tab("nu").send("step", "hulls").send("size", "slide").send("title", "The reduced hulls. " * 5)
    height = re.search(rb'height="([\d.]+)pt"', download(tab, event, ["main", "svg"])[1])[1]
    assert float(height) / 72 * 2.54 < 7.65


def buttons(plot):
    return [w for row in plot["menu"]["children"] for w in row.get("children", []) if w["type"] == "button"]


@pytest.mark.slow
def test_an_animation_runs_from_the_first_value_to_the_last(tmp_path):
    name, data = download(Tab(scene=SCENE).send("series", "C = 100, 1, 0.5"), "animation", ["main", "pdf"])
    (tmp_path / name).write_bytes(data)
    titles = re.findall(r"C ?= ?([\d.]+)\n", poppler("pdftotext", "-raw", tmp_path / name, "-"))
    assert (name, len(titles), titles[0], titles[-1]) == ("svm-linear-4-points-sweep-C.pdf", 25, "100", "0.5")


def test_a_chart_stands_alone_under_a_name_of_its_own():
    tab, plot = first_plot("kkt", lambda plot: plot["key"] != "main")
    name, picture = download(tab, "export", [plot["key"], "tikz"])
    assert re.fullmatch(rf"kkt-.+-{plot['key']}\.tikz", name)
    assert all(words in picture.decode() for words in ("% title", r"$0 < \alpha < C$", "$y = +1$"))


@pytest.mark.slow
def test_a_turned_plot_is_exported_as_turned():
    tab, plot = first_plot("kernels", lambda plot: "camera" in plot)
    pictures = [tikz(tab.send("camera", [around, 0.4]), plot["key"]) for around in (0.5, 2.5, 0.5)]
    assert pictures[0] == pictures[2] != pictures[1]


def test_a_hidden_answer_is_in_no_download():
    tab = Tab(scene=SCENE).send("hide", True)
    assert download(tab, "save", "md") == download(Tab(scene=SCENE), "save", "homework.md")
    assert all(row.endswith(b",,,,,,") for row in download(tab, "save", "csv")[1].splitlines()[1:])
    assert not re.search("free|bound point|ink line", tikz(tab, event="side_by_side"))
    with pytest.raises(InputError, match="no scene"):
        embedded_scene(download(tab, "export", ["main", "svg"])[1])
    carried = embedded_scene(download(tab.send("with_scene", True), "export", ["main", "svg"])[1])
    assert (carried.points, carried.display.hide_answer) == (SCENE.points, True)


@pytest.fixture
def bare_python(monkeypatch):
    """As on the static site."""
    for name in ("layout", "matplotlib"):
        monkeypatch.delattr(svmviz.figure.paper, name, raising=False)
        monkeypatch.delitem(sys.modules, f"svmviz.figure.paper.{name}", raising=False)
    loaded = [name for name in sys.modules if name.partition(".")[0] in ("matplotlib", "PIL", "plotly")]
    for name in (*loaded, "matplotlib", "PIL", "plotly"):
        monkeypatch.setitem(sys.modules, name, None)
    return monkeypatch


def test_without_matplotlib_the_browser_draws_the_picture_and_documents_still_work(bare_python):
    tab = Tab(scene=SCENE)
    for format in ("svg", "png"):
        plot = tab.send("export", ["main", format]).reply["download"]["plot"]
        assert plot["format"] == format
        assert [trace for trace in plot["data"] if trace.get("name")]
    assert all(download(tab, "save", document)[1] for document in ("json", "csv", "tex", "homework.md"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("event", "format"), [("export", "html"), ("side_by_side", "svg"), ("animation", "pdf")]
)
def test_without_matplotlib_the_message_gives_a_command_that_works(bare_python, tmp_path, event, format):
    tab = Tab(scene=SCENE).send("grey", True)
    (message,) = tab.send(event, ["main", format]).errors
    (tmp_path / "scene.json").write_bytes(download(tab, "save", "json")[1])
    bare_python.undo()
    bare_python.chdir(tmp_path)
    main(shlex.split(message.partition("run: svmviz ")[2]))
    assert len(list(Path().glob(f"svm*.{format}"))) == 1
