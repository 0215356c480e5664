"""The layout, the type and the two pens, on every kind of mark."""

import io
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from svmviz import Scene, solve
from svmviz.figure.marks import Area, Arrow, Axis, Cells, Dots, Figure, Key, Line, Surface, Texts
from svmviz.figure.panel import panel
from svmviz.figure.paper import tex
from svmviz.figure.paper.layout import label_box, layout
from svmviz.figure.paper.page import SIZES, Label, radii
from svmviz.figure.paper.ticks import ticks
from svmviz.figure.paper.type import typeset
from svmviz.figure.plane import svm_figure
from svmviz.io.export import Style, render
from svmviz.model.datasets import generate
from tests.pdflatex import AWKWARD_WORDS, pdflatex

NONE = np.zeros((0, 2))
UNIT = Axis("", 0, 1)
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1.0]])
HOLED = np.vstack([1e30 * (SQUARE - 0.5), [np.nan, np.nan], (0.25 + SQUARE / 2)[::-1]])
FORMULAS = ["$α*ᵢ ≤ ½‖w‖² − Σᵢ ξᵢ$", "$√2 ⊥ ∇ₓL ≠ ⟨w, x⟩ᵀ → ±∞$", "≈ −2.5×10⁻⁷", "$n₊ ≥ n₋ · max(0, 5%) ∈ Ω$"]


def main_plot(scale=1, shift=0, n=20, **display):
    X, y = generate("overlapping", n)
    scene = Scene.from_arrays(X * scale + shift, y, C=1 / scale**2)
    return svm_figure(solve(scene.with_display(overlays=["numbers", "alphas", "w", "slack"], **display)))


def every_mark(x, y):
    at = np.array(
        [[x.low, y.low], [(x.low + x.high) / 2, (y.low + y.high) / 2], [1e300, -1e300], [0, np.inf]]
    )
    marks = [Cells(np.eye(3) - 0.3), Area(HOLED), Line(at, dash="dot"), Arrow(at[:2], both_ends=True)]
    marks += [Arrow(at[1:3]), Arrow(at[[1, 1]]), Texts(at, FORMULAS, anchor="left")]
    marks += [
        Dots(at, "free", shape, np.arange(4) + 9.0) for shape in ("circle", "square", "diamond", "cross")
    ]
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
        panel(solve, scene, "gamma", [0.1, 0.5, 1, 5, 10]),
        [Figure([], UNIT, UNIT)],
    ]


def overlap(a, b, slack=0.3):
    return min(a[1], b[1]) - max(a[0], b[0]) > slack and min(a[3], b[3]) - max(a[2], b[2]) > slack


def items(page, kind):
    return [item for layer in page.layers for item in layer.items if isinstance(item, kind)]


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
    at, labels, _ = ticks(Axis("", *ends), 250, 9, sideways=True)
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
    assert colour_at(figure, 0.13, 0.53) == (0xD5, 0x5E, 0x00)
    assert colour_at(figure, 0.53, 0.53) == (255, 255, 255)
    assert colour_at(figure, -0.02, 0.55) == (255, 255, 255)


def test_a_reversed_axis_puts_the_first_row_of_cells_on_top():
    figure = Figure([Cells(np.array([[0, 1.0], [0, 0]]))], Axis("", 0.5, 2.5), Axis("", 2.5, 0.5))
    assert colour_at(figure, 2, 1) == (0x3B, 0x7D, 0xD8)
    assert colour_at(figure, 1, 2) == (255, 255, 255)


@pytest.mark.parametrize("format", ["svg", "pdf", "png"])
def test_matplotlib_draws_every_page_without_complaint(pages, format, recwarn, caplog):
    for figures in pages:
        assert len(render(figures, format, Style("column"))) > 1000
    assert not recwarn.list
    assert not caplog.records


def test_a_surface_with_marks_above_below_and_outside():
    t = np.linspace(0, 1, 12)
    xyz = np.array([[0.2, 0.2, 0.9], [0.8, 0.8, 0.0], [50, 50, 50]])
    marks = [Surface(t, t, np.outer(t, 2 * t)), Dots(xyz, "bound"), Line(xyz), Line(xyz[:1]), Dots(xyz[:0])]
    image = Image.open(io.BytesIO(render([Figure(marks, UNIT, UNIT, Axis("$f$", 0, 1))], "png")))
    assert (np.array(image.convert("RGB")) == (0xD5, 0x5E, 0x00)).all(axis=2).any()


def test_tikz_compiles_with_only_the_package_that_it_names(pages, tmp_path):
    big = Figure([Cells(np.random.default_rng(0).normal(size=(200, 200)))], *[Axis("", 0.5, 200.5)] * 2)
    pictures = [render(figures, "tikz").decode() for figures in [*pages, [big]]]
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
    ],
)
def test_unicode_becomes_tex(label, expected):
    assert tex.latex(label) == expected


def test_every_character_compiles_in_text(tmp_path):
    codes = [*range(0x250), *range(0x300, 0x460), *range(0x1E00, 0x2300)]
    body = "\n\n".join(tex.latex(chr(code)) for code in codes)
    assert "Output written" in pdflatex(
        rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}", tmp_path
    )


def test_formulas_that_share_a_shape_keep_their_own_digits():
    for label, digits in (("$α₁₂ = 0.35$", "12035"), ("$α₉₈ = 7.64$", "98764"), ("$½ · 10⁻³$", "12103")):
        assert "".join(run.text for run in typeset(label).runs if run.text in "0123456789") == digits
