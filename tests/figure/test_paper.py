"""The layout, the type and the two pens, on every kind of mark."""

import io
import unicodedata
from dataclasses import replace
from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from PIL import Image

from svmviz import Scene
from svmviz.figure.marks import (
    Area,
    Arrow,
    Axis,
    Cells,
    Dots,
    Figure,
    Key,
    Line,
    Shape,
    Sheet,
    Surface,
    Texts,
)
from svmviz.figure.paper import tex
from svmviz.figure.paper.layout import animation, layout
from svmviz.figure.paper.page import SIZES, Label, radii
from svmviz.figure.paper.type import label_box, typeset, width
from svmviz.figure.plane import svm_figure
from svmviz.figure.series import Series
from svmviz.figure.ticks import ticks
from svmviz.io.export import Style, render
from svmviz.model.datasets import generate
from svmviz.solver import certify
from tests.pdflatex import AWKWARD_WORDS, pdflatex, poppler

NONE = np.zeros((0, 2))
UNIT = Axis("", 0, 1)
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1.0]])
HOLED = np.vstack([1e30 * (SQUARE - 0.5), [np.nan, np.nan], (0.25 + SQUARE / 2)[::-1]])
FORMULAS = ["$α*ᵢ ≤ ½‖w‖² − Σᵢ ξᵢ$", "$√2 ⊥ ∇ₓL ≠ ⟨w, x⟩ᵀ → ±∞$", "≈ −2.5×10⁻⁷", "$n₊ ≥ n₋ · max(0, 5%) ∈ Ω$"]
EYES = [None, (0, 2, 0.3), (-1.5, -1, -0.8), (0, 0, 2), (0.1, 0.1, 0.1), (9, 0, 0)]
VERMILION, GREEN = (0xD5, 0x5E, 0x00), (0x00, 0x9E, 0x73)


def main_plot(scale=1, shift=0, n=20, **display):
    X, y = generate("overlapping", n)
    scene = Scene.from_arrays(X * scale + shift, y, C=1 / scale**2)
    return svm_figure(certify(scene.with_display(overlays=["numbers", "alphas", "w", "slack"], **display)))


def drawn(scene):
    solution = certify(scene)
    return svm_figure(solution), solution.status


def hill(eye):
    """A ridge along x, with a vermilion point at its south foot and a green one at its north foot."""
    t = np.linspace(0, 1, 15)
    ridge = Surface(t, t, np.outer(np.exp(-40 * (t - 0.5) ** 2), np.ones(15)), 1)
    south, north = np.array([[0.5, 0.15, 0.05], [50, 50, 50]]), np.array([[0.5, 0.85, 0.05]])
    marks = [ridge, Dots(south, "bound"), Dots(north, "free"), Dots(south[:0]), Line(south), Line(north)]
    return Figure(marks, Axis("$x₁$", 0, 1), Axis("salary", 0, 1), Axis("$f$", 0, 1), eye=eye)


def every_mark(x, y):
    at = np.array(
        [[x.low, y.low], [(x.low + x.high) / 2, (y.low + y.high) / 2], [1e300, -1e300], [0, np.inf]]
    )
    marks = [Cells(np.eye(3) - 0.3), Area(HOLED), Line(at, dash="dot"), Arrow(at[:2], both_ends=True)]
    marks += [Arrow(at[1:3]), Arrow(at[[1, 1]]), Texts(at, FORMULAS, anchor="left")]
    marks += [Dots(at, "free", shape, np.arange(4) + 9.0) for shape in get_args(Shape)]
    marks += [Line(NONE), Area(NONE), Dots(NONE), Arrow(NONE), Texts(NONE, []), Cells(np.zeros((0, 0)))]
    kinds = (Line(NONE, dash="dash"), Area(NONE), Dots(NONE, hollow=True), Dots(NONE, "bound"))
    return Figure(marks, x, y, legend=list(map(Key, FORMULAS, kinds)), title=FORMULAS[0])


@pytest.fixture(scope="module")
def pages():
    scene = Scene.from_arrays(*generate("moons", 20), kernel="rbf").with_display(title="Moons")
    return [
        *([main_plot(*change)] for change in ((1, 0), (1e-3, 0), (1e4, 0), (1, 2000), (1e-3, 2000))),
        *([main_plot(title=words, axes=[words] * 2, classes=[words] * 2)] for words in AWKWARD_WORDS),
        [every_mark(Axis("$C$", 1e-9, 1e9, log=True), Axis("$i$", 3.5, 0.5, step=1))],
        [every_mark(Axis("$C$", 20, 0.5, log=True), Axis("", 1, 1.5, log=True)), every_mark(UNIT, UNIT)],
        Series("gamma", [0.1, 0.5, 1, 5, 10]).figures(scene, drawn),
        *([hill(eye)] for eye in EYES),
        [Figure([], UNIT, UNIT)],
    ]


def overlap(a, b, slack=0.3):
    return min(a[1], b[1]) - max(a[0], b[0]) > slack and min(a[3], b[3]) - max(a[2], b[2]) > slack


def items(page, kind):
    return [item for layer in page.layers for item in layer.items if isinstance(item, kind)]


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
def test_labels_avoid_each_other_and_the_markers_within_the_stated_width(pages, size):
    for figures in pages:
        page = layout(figures, SIZES[size])
        assert page.box[1] - page.box[0] <= SIZES[size].width + 0.1
        labels = [(label.text, label_box(label)) for label in items(page, Label)]
        assert not [(a, b) for (a, one), (b, other) in combinations(labels, 2) if overlap(one, other)]
        for dots in items(page, Dots):
            for (x, y), r in zip(dots.xy, radii(dots, page.pixel), strict=True):
                assert not [text for text, box in labels if overlap(box, (x - r, x + r, y - r, y + r))]


def test_every_point_keeps_its_label_inside_the_frame():
    figure = main_plot(n=40)
    (layer,) = (layer for layer in layout([figure], SIZES["page"]).layers if layer.name == "labels")
    labels = [item for item in layer.items if isinstance(item, Label)]
    wanted = [label for mark in figure.marks if isinstance(mark, Texts) for label in mark.labels]
    assert sorted(label.text for label in labels) == sorted(wanted)
    assert all(layer.frame.holds(np.reshape(label_box(label), (2, 2)).T).all() for label in labels)


@pytest.mark.parametrize("size", SIZES)
def test_the_frame_shows_the_figures_ranges_at_equal_scales(size):
    figure = Figure([], Axis("x", -1, 2), Axis("y", 10, 14), equal=True)
    frame = next(layer.frame for layer in layout([figure], SIZES[size]).layers if layer.frame)
    left, right, bottom, top = frame.box
    assert frame.place(np.array([[-1, 10], [2, 14]])) == pytest.approx(
        np.array([[left, bottom], [right, top]])
    )
    assert (right - left) / 3 == pytest.approx((top - bottom) / 4)


@pytest.mark.parametrize("ends", [(-0.06, 0.08), (1999.998, 2000.003), (-3e4, 5e4), (1e-9, 3e-9), (7, -2)])
def test_numbers_on_an_axis_say_where_they_are(ends):
    at, labels, _ = ticks(Axis("", *ends), 250, 9, sideways=True, width=width)
    digits = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", "$")
    values = [float(label.replace("×10", "e").translate(digits)) for label in labels]
    assert len(values) >= 2
    assert (np.array(values) - ends[0]) / (ends[1] - ends[0]) == pytest.approx(at, abs=1e-6)


def colour_at(figure, x, y):
    page = layout([figure], SIZES["page"])
    ((across, up),) = next(layer.frame for layer in page.layers if layer.frame).place(np.array([x, y]))
    image = Image.open(io.BytesIO(render([figure], "png"))).convert("RGB")
    zoom = image.width / (page.box[1] - page.box[0])
    return image.getpixel((int((across - page.box[0]) * zoom), int((page.box[3] - up) * zoom)))


def test_a_huge_area_is_clipped_and_keeps_its_hole():
    figure = Figure([Area(HOLED, "bound", 1)], UNIT, UNIT)
    assert colour_at(figure, 0.13, 0.53) == VERMILION
    assert colour_at(figure, 0.53, 0.53) == (255, 255, 255)
    assert colour_at(figure, -0.02, 0.55) == (255, 255, 255)


def test_a_reversed_axis_puts_the_first_row_of_cells_on_top():
    figure = Figure([Cells(np.array([[0, 1.0], [0, 0]]))], Axis("", 0.5, 2.5), Axis("", 2.5, 0.5))
    assert colour_at(figure, 2, 1) == (0x3B, 0x7D, 0xD8)
    assert colour_at(figure, 1, 2) == (255, 255, 255)


@pytest.mark.slow
@pytest.mark.parametrize("format", ["svg", "pdf", "png"])
def test_matplotlib_draws_every_page_without_complaint(pages, format, recwarn, caplog):
    for figures in pages:
        assert len(render(figures, format, Style("column"), warn=print)) > 1000
    assert not recwarn.list
    assert not caplog.records


def pixels(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))


@pytest.mark.slow
@pytest.mark.parametrize(("y", "seen", "hidden"), [(-2, VERMILION, GREEN), (2, GREEN, VERMILION)])
def test_a_hill_hides_the_point_that_is_behind_it_from_the_camera(y, seen, hidden):
    image = pixels(render([hill((0.2, y, 0.4))], "png", Style("column")))
    assert (image == seen).all(axis=2).any()
    assert not (image == hidden).all(axis=2).any()


@pytest.mark.parametrize(
    ("eye", "rightmost"), [((0, -2, 1), 0), ((2, 0, 1), 1), ((0, 2, 1), 2), ((-2, 0, 1), 3)]
)
def test_the_camera_decides_what_is_on_the_right(eye, rightmost):
    east_north_west_south = np.array([[1, 0.5, 0], [0.5, 1, 0], [0, 0.5, 0], [0.5, 0, 0]])
    page = layout([Figure([Dots(east_north_west_south)], UNIT, UNIT, UNIT, eye=eye)], SIZES["page"])
    assert np.vstack([dots.xy for dots in items(page, Dots)])[:, 0].argmax() == rightmost


@pytest.mark.parametrize(
    ("height", "order"), [(2, ["bound", "muted", "free"]), (-2, ["free", "muted", "bound"])]
)
def test_a_sheet_lies_between_the_points_on_its_two_sides(height, order):
    below, above = np.array([[0.5, 0.5, 0.2]]), np.array([[0.5, 0.5, 0.8]])
    sheet = Sheet(np.column_stack([SQUARE, np.full(4, 0.5)]))
    marks = [sheet, Dots(below, "bound"), Dots(above, "free"), Texts(above, ["7"])]
    page = layout([Figure(marks, UNIT, UNIT, UNIT, eye=(1, 1, height))], SIZES["page"])
    assert [item.ink for item in items(page, Dots | Area) if len(item.xy)] == order
    assert "7" in [label.text for label in items(page, Label)]


def awkward_figures(seed):
    """Any shape, with large markers on the frame and in the legend, and words of any length."""
    rng = np.random.default_rng(seed)
    words = [*FORMULAS, *AWKWARD_WORDS, "", "ÅŹ gjy", "$α = 0$ (12)"]
    x, y = (Axis(str(rng.choice(words)), -(reach := 10 ** rng.uniform(-1, 1)), reach) for _ in "xy")
    corners = np.array([[x.low, y.low], [x.high, y.high], [x.low, y.high], [x.high, y.low]])
    marks = [Dots(corners, "free", shape, rng.uniform(5, 45)) for shape in get_args(Shape)]
    keys = [Key(str(label), marks[rng.integers(len(marks))]) for label in rng.choice(words, rng.integers(6))]
    figure = Figure([*marks, Texts(corners, FORMULAS)], x, y, equal=seed % 3 > 0, legend=keys)
    if seed % 5 == 4:
        figure = replace(hill(tuple(rng.normal(size=3))), legend=keys)
    style = Style(list(SIZES)[rng.integers(3)], aspect=10 ** rng.uniform(-0.6, 0.6))
    return [replace(figure, title=str(rng.choice(words)))] * rng.choice([1, 1, 2, 5]), style


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_no_ink_comes_near_an_edge_at_any_size_or_shape(seed):
    figures, style = awkward_figures(seed)
    image, point = pixels(render(figures, "png", style, warn=print)), 400 // 72
    assert image.shape[1] <= SIZES[style.size].width * 400 / 72 + 1
    image[point:-point, point:-point] = 255
    assert (image == 255).all()


@pytest.mark.slow
def test_a_crowded_plot_names_each_label_that_it_has_no_room_for():
    xy, labels, said = np.full((400, 2), 0.5), [f"point {i}" for i in range(400)], []
    figure = Figure([Dots(xy[:1]), Texts(xy, labels)], UNIT, UNIT)
    (layer,) = (layer for layer in layout([figure], SIZES["column"]).layers if layer.name == "labels")
    placed = [item.text for item in layer.items if isinstance(item, Label)]
    assert len(placed) > 100
    assert sorted([*placed, *layer.left_out]) == sorted(labels)
    render([figure], "tikz", Style("column"), warn=said.append)
    assert f"no room for {len(layer.left_out)} labels ({layer.left_out[0]};" in said[0]


def test_a_bare_axis_has_only_its_name():
    page = layout([Figure([], Axis("across", 0, 1, bare=True), Axis("up", 0, 1, bare=True))], SIZES["page"])
    assert [label.text for label in items(page, Label)] == ["across", "up"]


def test_a_chart_takes_the_shape_that_it_is_given():
    for aspect in (0.5, 3):
        page = layout([Figure([], UNIT, UNIT)], Style(aspect=aspect).room)
        left, right, bottom, top = next(layer.frame.box for layer in page.layers if layer.frame)
        assert (right - left) / (top - bottom) == pytest.approx(aspect)


def test_an_animations_plot_stays_still_whatever_its_title():
    figures = [Figure([], UNIT, UNIT, title=title) for title in ("", "$C = 1$", "a long title " * 12)]
    pages = animation(figures, SIZES["column"])
    assert len({(page.box, layer.frame.box) for page in pages for layer in page.layers if layer.frame}) == 1


@pytest.mark.slow
def test_text_copied_from_a_pdf_is_what_it_shows(tmp_path):
    symbols = sorted(tex.MATHEMATICAL - set(tex.SUBSCRIPTS + tex.SUPERSCRIPTS + "½"))
    labels = [f"$a{symbol}z$" for symbol in symbols] + ["$0 < α < 1/n, −2.5$", "Größe in €", "it's 5%"]
    keys = [Key(label, Dots(NONE)) for label in labels]
    (tmp_path / "a.pdf").write_bytes(render([Figure([], UNIT, UNIT, legend=keys)], "pdf"))
    copied = "".join(
        unicodedata.normalize("NFKC", poppler("pdftotext", "-raw", tmp_path / "a.pdf", "-")).split()
    )
    wanted = ["".join(unicodedata.normalize("NFKC", label.strip("$")).split()) for label in labels]
    assert [label for label in wanted if label not in copied] == []


def test_tikz_says_which_characters_pdflatex_lacks():
    said = []
    for title in ("€ § £ é α", "€ Ж"):
        render([Figure([], UNIT, UNIT, title=title)], "tikz", warn=said.append)
    assert said == ["pdfLaTeX will print ? for Ж. Use XeLaTeX or LuaLaTeX, or the PDF."]


@pytest.mark.slow
def test_tikz_compiles_with_only_the_package_that_it_names(pages, tmp_path):
    big = Figure([Cells(np.random.default_rng(0).normal(size=(200, 200)))], *[Axis("", 0.5, 200.5)] * 2)
    pictures = [render(figures, "tikz", warn=print).decode() for figures in [*pages, [big]]]
    assert all(picture.startswith(r"% Needs \usepackage{tikz} ") for picture in pictures)
    body = "\n\n\\noindent".join(["", *pictures])
    preamble = r"\documentclass{article}\usepackage{tikz}\setlength{\textwidth}{15cm}\begin{document}"
    assert "Overfull" not in pdflatex(preamble + body + r"\end{document}", tmp_path)


def test_tikz_gives_points_in_the_datas_units_and_lines_by_their_ends():
    straight = Line(np.linspace([0, 0], [1, 1], 500), "accent")
    picture = render([Figure([straight, Dots(np.array([[0.25, 0.5]]), "free")], UNIT, UNIT)], "tikz").decode()
    assert r"\draw[accent line] (0,0) -- (1,1);" in picture
    assert r"\path[free point] (0.25,0.5) [circle mark=" in picture


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("$αᵢⱼ²$", r"$\alpha_{ij}^{2}$"),
        ("$w*ᵢ ≤ βx$", r"$w_{i}^{*} \leq \beta x$"),
        ("$√(x + 1)$", r"$\sqrt{x + 1}$"),
        ("2×10⁻⁷", r"2$\times$10$^{-7}$"),
        (r"$\tfrac{1}{2} p^*$", r"$\tfrac{1}{2} p^*$"),
        ("50% & é", r"50\% \& \'e"),
        ("€5, §2, £", r"{\texteuro}5, {\textsection}2, {\textsterling}"),
    ],
)
def test_unicode_becomes_tex(label, expected):
    assert tex.latex(label) == expected


@pytest.mark.slow
def test_every_character_compiles_in_text(tmp_path):
    codes = [*range(0x250), *range(0x300, 0x460), *range(0x1E00, 0x2300)]
    body = "\n\n".join(tex.latex(chr(code)) for code in codes)
    assert "Output written" in pdflatex(
        rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}", tmp_path
    )


def test_formulas_that_share_a_shape_keep_their_own_digits():
    for label, digits in (("$α₁₂ = 0.35$", "12035"), ("$α₉₈ = 7.64$", "98764"), ("$½ · 10⁻³$", "12103")):
        assert "".join(run.text for run in typeset(label).runs if run.text in "0123456789") == digits
