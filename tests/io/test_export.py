"""The files that an author gets, and pictures read back as scenes."""

import csv
import hashlib
import io
import os
import re
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from defusedxml import ElementTree
from PIL import Image, PngImagePlugin

from svmviz import InputError, Scene, solve
from svmviz.figure import palette
from svmviz.figure.marks import Dots
from svmviz.figure.plane import svm_figure
from svmviz.io.export import FIGURE_FORMATS, Style, render, table_csv
from svmviz.io.pictures import embedded_scene
from svmviz.model.datasets import generate
from svmviz.model.limits import MAX_FILE_BYTES
from tests.pdflatex import AWKWARD_WORDS

SCENE = Scene.from_arrays(*generate("overlapping", 14), C=1).with_display(
    title="</title><script>alert(1)</script> --> 中文", classes=AWKWARD_WORDS[:2], overlays=["alphas"]
)
OTHER_PROCESS = """
import hashlib, sys
import svmviz
from svmviz.figure.plane import svm_figure
from svmviz.io.export import FIGURE_FORMATS
from svmviz.io.export import render
scene = svmviz.Scene.from_json(sys.stdin.read())
figures = [svm_figure(svmviz.solve(scene))]
render(figures, "html")
assert "matplotlib" not in sys.modules
print(*(hashlib.sha256(render(figures, f, scene=scene, warn=len)).hexdigest() for f in FIGURE_FORMATS))
"""


@pytest.fixture(scope="module")
def files():
    return {
        format: render([svm_figure(solve(SCENE))], format, scene=SCENE, warn=print)
        for format in FIGURE_FORMATS
    }


@pytest.mark.slow
def test_another_process_with_other_settings_writes_the_same_bytes(files, tmp_path):
    (settings := tmp_path / "matplotlibrc").write_text(
        "savefig.facecolor: red\nmathtext.default: bf\ntext.usetex: True"
    )
    environment = os.environ | {
        "PYTHONHASHSEED": "7",
        "MATPLOTLIBRC": str(settings),
        "SOURCE_DATE_EPOCH": "99",
    }
    command = [sys.executable, "-c", OTHER_PROCESS]
    printed = subprocess.check_output(command, input=SCENE.to_json(), env=environment, text=True)
    assert printed.split() == [hashlib.sha256(data).hexdigest() for data in files.values()]


@pytest.mark.slow
def test_threads_do_not_disturb_each_other(files):
    figures, formats = [svm_figure(solve(SCENE))], ["svg", "pdf", "png", "tikz"] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda f: render(figures, f, scene=SCENE, warn=print), formats)) == [
            files[f] for f in formats
        ]


def test_png_is_fine_and_on_white(files):
    image = Image.open(io.BytesIO(files["png"]))
    assert min(image.info["dpi"]) >= 300
    pixels = np.array(image)
    assert (pixels[[0, -1]] == 255).all()
    assert (pixels[:, [0, -1]] == 255).all()


def test_svg_and_pdf_are_vector_and_in_computer_modern(files):
    tags = {element.tag.rpartition("}")[2] for element in ElementTree.fromstring(files["svg"]).iter()}
    assert not tags & {"image", "script"}
    assert b"/Subtype /Image" not in files["pdf"]
    assert all(font in files[format].lower() for font in (b"cmr10", b"cmmi10") for format in ("svg", "pdf"))


def test_svg_leaves_cjk_to_the_viewers_fonts(files):
    texts = ElementTree.fromstring(files["svg"]).iter("{http://www.w3.org/2000/svg}text")
    assert [element.text for element in texts] == ["中文"]


@pytest.mark.parametrize("size", ["column", "page", "slide"])
def test_html_fits_a_projector_with_its_legend(size):
    page = render([svm_figure(solve(SCENE))], "html", Style(size)).decode()
    assert int(re.findall(r"height:(\d+)px", page)[-1]) <= 700


def test_html_is_self_contained_and_runs_no_title(files):
    page = files["html"].decode()
    assert "<script>alert" not in page
    assert "Plotly.newPlot" in page
    assert not re.search(r"<(script|link)[^>]* (src|href)=", page)


def test_grey_has_no_colour_and_three_distinct_cases():
    pixels = np.array(Image.open(io.BytesIO(render([svm_figure(solve(SCENE))], "png", Style(grey=True)))))
    assert not np.ptp(pixels[..., :3], axis=2).any()
    fills = (palette.marker(Dots(np.zeros((0, 2)), case), "grey").fill for case in ("bound", "free", "zero"))
    assert (np.diff([int((fill or "#FF")[1:3], 16) for fill in fills]) > 60).all()


@pytest.mark.parametrize("display", [{"hide_answer": True}, {"view": (-0.5, 0.5, -0.5, 0.5)}])
def test_a_picture_that_shows_only_a_part_carries_its_scene_only_on_request(display):
    scene = SCENE.with_display(**display)
    figures = [svm_figure(solve(scene))]
    svg = render(figures, "svg", scene=scene)
    assert b"svmviz scene" not in svg
    with pytest.raises(InputError, match="no scene"):
        embedded_scene(svg)
    assert embedded_scene(render(figures, "svg", Style(with_scene=True), scene)) == scene


@pytest.mark.slow
def test_importing_the_exports_loads_no_heavy_library():
    code = "import sys, svmviz.engine.exporting, svmviz.io.export; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "PIL", "scipy", "cvxpy", "plotly", "fontTools"} & set(loaded)


@pytest.mark.parametrize("format", ["svg", "png"])
def test_a_picture_carries_its_scene(files, format):
    assert embedded_scene(files[format]) == SCENE
    with pytest.raises(InputError, match="no scene"):
        embedded_scene(render([svm_figure(solve(SCENE))], format))


@pytest.mark.parametrize("format", ["svg", "png"])
def test_a_damaged_picture_is_refused(files, format):
    data = files[format]
    for damaged in (
        data[: data.index(b"labels")],
        data.replace(b"labels", b"lapels"),
        data + b" " * MAX_FILE_BYTES,
    ):
        with pytest.raises(InputError):
            embedded_scene(damaged)


def test_other_files_are_not_pictures(files):
    for data in (b"", b"x,y,<svg>\n1,2,1", SCENE.to_json().encode(), files["pdf"], b"<table></table>"):
        assert embedded_scene(data) is None


def test_entities_and_swollen_text_are_refused():
    chunks, file = PngImagePlugin.PngInfo(), io.BytesIO()
    chunks.add(b"zTXt", b"Description\0\0" + zlib.compress(b" " * 4 * MAX_FILE_BYTES))
    Image.new("L", (1, 1)).save(file, "png", pnginfo=chunks)
    for data in (file.getvalue(), b'<!DOCTYPE svg [<!ENTITY a "aaaa">]><svg>&a;</svg>'):
        with pytest.raises(InputError, match="not safe"):
            embedded_scene(data)


def table(scene):
    return list(csv.reader(io.StringIO(table_csv(solve(scene)).decode("utf-8-sig"))))


def test_csv_has_full_precision_and_no_formula():
    scene = SCENE.with_display(axes=["=1+1", '\t@SUM(A1), "é"'], classes=["+A1", "中文"])
    header, *rows = table(scene)
    assert header[1:3] == ["'=1+1", '\'@SUM(A1), "é"']
    assert {row[4] for row in rows} == {"'+A1", "中文"}
    assert [(float(row[1]), float(row[2])) for row in rows] == list(scene.points)
    assert [float(row[5]) for row in rows] == solve(scene).to_dict()["alpha"]


def columns(scene):
    return {name: cells for name, *cells in zip(*table(scene), strict=True)}


def test_csv_keeps_fractions_exact_beside_their_floats():
    """Two points at distance d have α = 2/d²."""
    found = columns(Scene.from_arrays([["-1/3", 0], [2, 0]], [-1, 1], form="hard"))
    assert (found["x1_exact"], found["alpha_exact"]) == (["−1/3", "2"], ["18/49"] * 2)
    assert list(map(float, found["x1"])) == [-1 / 3, 2]


LINE = {"points": [[-2], [-1], [0], [1], [2]], "labels": [1, -1, -1, -1, 1]}
PLANE = {"points": [[0, 0], [2, 2], [4, 1], [1, -1], [1, 1.5]], "labels": [-1, 1, 1, -1, -1]}
SOFT = {"form": "C", "C": "2/9"}
MODELS = {
    "line": LINE | {"model": {"form": "hard", "kernel": {"name": "features", "map": ["x", "x^2"]}}},
    "map": PLANE | {"model": SOFT | {"kernel": {"name": "features", "map": ["x1", "sqrt(2)*x1*x2"]}}},
    "weights": PLANE | {"model": SOFT | {"class_weights": [2, 1]}, "weights": [1, 2, "1/3", 1, 1]},
    "squared": PLANE | {"model": SOFT | {"loss": "squared", "offset": "penalised"}},
    "test": PLANE | {"model": SOFT, "test": {"points": [[3, 0]], "labels": [1]}},
    "regression": {"points": PLANE["points"], "model": {"form": "regression", "C": 1, "epsilon": 0.5}},
    "one-class": {
        "points": PLANE["points"],
        "model": {"form": "one-class", "nu": 0.5, "kernel": {"name": "rbf", "gamma": 0.2}},
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("model", MODELS)
def test_every_figure_takes_every_model(model):
    scene = Scene.from_dict({"version": 1, "display": {"overlays": ["alphas", "slack", "w"]}} | MODELS[model])
    figures = [svm_figure(solve(scene))]
    made = {format: render(figures, format, Style("column"), scene) for format in FIGURE_FORMATS}
    assert embedded_scene(made["svg"]) == embedded_scene(made["png"]) == scene
    assert made["tikz"].partition(b"% legend")[0].count(rb"\path[free point]") == list(
        solve(scene).cases
    ).count("free")


@pytest.mark.parametrize("model", ["regression", "one-class"])
def test_csv_gives_f_where_there_are_no_classes(model):
    solution = solve(scene := Scene.from_dict({"version": 1} | MODELS[model]))
    found, result = columns(scene), solution.to_dict()
    alpha, b = np.array(found["alpha"], float), result["b"] if model == "regression" else -result["rho"]
    assert "class" not in found
    assert np.array(found["f"], float) == pytest.approx(scene.model.kernel.gram(scene.X, scene.X) @ alpha + b)


def test_csv_judges_test_points_after_the_others():
    scene = Scene.from_arrays([[-1, 0], [1, 0]], [-1, 1], form="hard").with_test([[3, 5], [0.5, 0]], [1, -1])
    found = columns(scene)
    assert (found["i"], found["alpha"]) == (["1", "2", "test 1", "test 2"], ["0.5", "0.5", "", ""])
    assert list(map(float, found["y_f"])) == [1, 1, 3, -0.5]


def test_a_test_point_out_of_view_keeps_the_scene_out_of_the_picture():
    scene = SCENE.with_test([[50, 0]], [1]).with_display(view=(-8, 8, -6, 6))
    assert b"svmviz scene" not in render([svm_figure(solve(scene))], "svg", scene=scene)


def test_csv_holds_no_hidden_answer():
    assert {cell for row in table(SCENE.with_display(hide_answer=True))[1:] for cell in row[5:]} == {""}


def test_csv_leaves_an_infeasible_problems_answers_empty():
    assert {cell for row in table(SCENE.with_model(form="hard"))[1:] for cell in row[5:]} == {""}
