"""The site's engine, in Pyodide under Node, beside the installed one with cvxpy."""

import base64
import io
import json

import openpyxl
import pytest

from svmviz.explain.readings import EVALUATED
from svmviz.hosts.course import course
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.browser.driver import ROOT
from tests.engine import tab as tabs
from tests.engine.tab import STEPS, Tab
from tests.hosts.site.comparison import assert_same
from tests.hosts.site.node_tab import answered_by, started

pytestmark = pytest.mark.slow

# The steps that show cvxpy's own work, and the places where the site says instead that it has none.
ABOUT_CVXPY = {
    ("path", "values"): r"/frame/side:",
    ("kernels", "primal"): r"/frame/(stage/0/children/1/(data|legend)|side/\d+/text)",
}


@pytest.fixture(scope="module")
def pyodide(engine):
    with started(engine) as process:
        yield process


@pytest.fixture
def in_both(pyodide, lecture, monkeypatch):
    """Does something to a Tab of each engine, and gives the site's tab and then the served one."""

    monkeypatch.setattr(tabs, "built_in", lambda: course(lecture))

    def run(action):
        with answered_by(pyodide):
            on_site = action()
        return on_site, action()

    return run


@pytest.mark.parametrize(("page", "step"), [*STEPS, ("lecture", "first")])
def test_every_step(page, step, in_both):
    site, served = in_both(lambda: Tab(page).send("step", step).settle())
    assert not site.errors
    assert_same(site, served, but_for=ABOUT_CVXPY.get((page, step)))
    if (page, step) in ABOUT_CVXPY:
        assert "cvxpy is not" in site.words and "cvxpy is not" not in served.words


@pytest.mark.parametrize("name", presets.GALLERY)
def test_every_example_of_the_playground(name, in_both):
    site, served = in_both(lambda: Tab().send("preset", name).settle())
    assert_same(site, served)


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_generated_points_in_a_gesture(kernel, in_both):
    scene = presets.generated(Source("moons", 100)).with_model(kernel=kernel)
    site, served = in_both(lambda: Tab(scene=scene).send("generate", 7, "gesture", index="seed").settle())
    assert not site.errors
    assert_same(site, served)


def test_the_two_values_say_where_they_come_from(in_both):
    site, served = in_both(lambda: Tab().settle())
    assert EVALUATED in site.words and EVALUATED not in served.words


@pytest.mark.parametrize(
    ("key", "value"),
    [("save", name) for name in ("json", "csv", "tex", "md", "homework.tex", "homework.md")],
)
def test_files_that_need_no_matplotlib(key, value, in_both):
    site, served = in_both(lambda: Tab().send(key, value))
    assert site.reply["download"] == served.reply["download"] is not None


@pytest.mark.parametrize("kind", ["pdf", "tikz", "html"])
def test_other_exports_give_the_command(kind, in_both):
    site, _ = in_both(lambda: Tab().send("export", ["main", kind]))
    assert f"svmviz export scene.json -o svm-linear-C1-12-points.{kind}" in site.errors[0]


def workbook():
    book = openpyxl.Workbook()
    for row in (["Größe", "Höhe", "Art"], [1, 2, "a"], [3, 4.5, "b"], [0, 1, "a"]):
        book.active.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


FILES = {path.name: path.read_bytes() for path in (ROOT / "tests/io/files").glob("[!.]*")} | {
    "book.xlsx": workbook(),
    "windows.csv": "Größe;Höhe;Art\n1,5;2;süß\n3;4,5;herb\n".encode("cp1252"),
    "utf16.txt": "x\ty\tlabel\n1\t2\t1\n3\t4\t-1\n".encode("utf-16"),
}


@pytest.mark.parametrize("name", sorted(FILES))
def test_opening_files(name, in_both):
    upload = [{"name": name, "data": base64.b64encode(FILES[name]).decode()}]
    site, served = in_both(lambda: Tab().send("open", upload))
    if name.endswith((".mat", ".arff")):
        assert "install" in site.errors[0]
    else:
        assert site.reply["messages"] == served.reply["messages"]
        assert json.loads(site.parts["work"]) == json.loads(served.parts["work"])
