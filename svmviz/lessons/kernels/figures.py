"""The flat pictures of the lesson on kernels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmviz.figure.chart import fitted_axis, horizontal, xy
from svmviz.figure.contours import Contours
from svmviz.figure.graph import height_unit, scores
from svmviz.figure.marks import Area, Axis, Cells, Dots, Figure, Ink, Key, Line, Mark, Texts
from svmviz.figure.paths import NOTHING, segments
from svmviz.figure.plane import svm_figure
from svmviz.figure.points import case_dots, dot_size
from svmviz.figure.view import round_step
from svmviz.lessons.kernels.gram import Spectrum
from svmviz.lessons.kernels.kernel_primal import rho_of, slacks
from svmviz.lessons.kernels.representer import Bumps, OffSpan
from svmviz.model.display import Box
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import number, subscript
from svmviz.solver import Optimum, Solution
from svmviz.solver.decision import Decision

REACH = 6.0  # of t in f + t·g
NUMBERS_UP_TO = 10  # rows of a matrix whose entries are written out


def gram_figure(K: Array, selected: int | None, kernel: str) -> Figure:
    """K as shaded cells in the points' own order, with a frame round the selected point's row."""
    n, largest = len(K), abs(K).max() or 1
    across, down = _index_axis("point $j$", n), _index_axis("point $i$", n)
    marks: list[Mark] = [Cells((K / largest).round(2))]  # all that the eye can tell apart
    if selected is not None:
        corners = xy([0.5, n + 0.5, n + 0.5, 0.5, 0.5], selected + 1 + np.array([-1, -1, 1, 1, -1]) / 2)
        marks.append(Line(corners, "ink", name=f"point {selected + 1}'s row"))
    if n <= NUMBERS_UP_TO:
        places = np.array([(j + 1, i + 1) for i, j in np.ndindex(n, n)], dtype=float)
        entries = [_entry(value, largest) for value in K.ravel().tolist()]
        marks.append(Texts(places, entries, anchor="centre", size=min(1, 6 / n)))
    keys = [Key("$K > 0$", Area(NOTHING, "positive", 0.6)), Key("$K < 0$", Area(NOTHING, "negative", 0.6))]
    return Figure(
        marks,
        across,
        replace(down, low=down.high, high=down.low),
        legend=keys,
        title=f"The Gram matrix: {kernel}",
    )


def _entry(value: float, largest: float) -> str:
    """A few digits. What is negligible beside the largest entry is not given a long exponent."""
    if value and abs(value) < 5e-4 * largest and not value.is_integer():
        return "≈ 0"
    return number(value, 2 if abs(value) < 1 else 3)


def witness_marks(scene: Scene, points: Sequence[int], c: Sequence[int]) -> list[Mark]:
    """Rings round the points that refute a formula, each with its entry of c, or else with its number."""
    places = scene.places[list(points)]
    labels = [str(i + 1) for i in points]
    if c:
        labels = [
            f"$c{subscript(i + 1)} = {entry}$".replace("-", "−") for i, entry in zip(points, c, strict=True)
        ]
    return [
        Dots(places, "accent", size=1.6 * dot_size(scene.n), hollow=True),
        Texts(places, labels, "accent"),
    ]


def spectrum_figure(spectrum: Spectrum, kernel: str) -> Figure:
    """The eigenvalues as stems, with a cross on each negative one."""
    values, rank = spectrum.values, _index_axis("largest first", len(spectrum.values))
    tops, size = _by_index(values), 0.7 * dot_size(len(values))
    positive = Dots(tops[spectrum.positive], size=size)
    negative = Dots(tops[spectrum.negative], "ink", "cross")
    zero = Dots(tops[~spectrum.positive & ~spectrum.negative], "muted", "diamond", 0.6 * size)
    return Figure(
        [horizontal(0, rank, dash="solid", width=1), _stems(values), zero, positive, negative],
        rank,
        fitted_axis("eigenvalue", [0, *values], 0.1),
        legend=[Key("positive", positive), Key("≈ 0", zero), Key("negative", negative)],
        title=f"The Gram matrix's eigenvalues: {kernel}",
    )


def off_span_figure(solution: Solution, o: Optimum, changed: Bumps | None, z: Array, box: Box) -> Figure:
    """The picture of f + t·g, beside the curve of f itself."""
    figure = svm_figure(replace(solution, optimum=replace(o, f=changed.sum)) if changed else solution, box)
    before = replace(
        _curve(solution.scene, o.f, box, height_unit(solution.scene, o), "ink"), dash="dot", width=1.6
    )
    over: list[Mark] = [
        before,
        Dots(z[None], "accent", "diamond", 14),
        Texts(z[None], ["$z$"], "accent", "left", 1.3),
    ]
    return figure.added(over=over, keys=[Key("$t = 0$", before)]).titled(
        "$f + tg$, where $g$ is 0 at every point"
    )


def cost_figure(path: OffSpan, t: float, scene: Scene, o: Optimum) -> Figure:
    """The two parts of the objective along f + t·g."""
    ts = np.append(np.linspace(-REACH, REACH, 41), t)
    norms = xy(ts, [path.norm2(s) for s in ts])
    totals = xy(ts, [slacks(scene, path.values(s), rho_of(scene, o)).sum() for s in ts])
    norm, slack = Line(norms[:-1]), Line(totals[:-1], "muted", dash="dash")
    return Figure(
        [norm, slack, Dots(np.array([norms[-1], totals[-1]]), "accent", name=f"$t = {number(t)}$")],
        Axis("$t$", -1.05 * REACH, 1.05 * REACH),
        fitted_axis("cost", [0, *norms[:, 1], *totals[:, 1]]),
        legend=[Key("$‖f + tg‖²$", norm), Key("total slack", slack)],
        title="The norm and the total slack of $f + tg$",
    )


def coefficient_figure(
    solution: Solution, beta: Array, other: Array | None, names: tuple[str, str]
) -> Figure:
    """The SVM's coefficients as stems in their cases' colours, and another method's known ones as crosses."""
    scene, size = solution.scene, float(np.clip(280 / solution.scene.n, 4, 17).round(1))
    places = NOTHING if other is None else _by_index(other)[~np.isnan(other)]
    crosses = Dots(places, "ink", "cross", max(0.55 * size, 6))
    return Figure(
        [_stems(beta), *case_dots(_by_index(beta), scene.y, solution.cases, size), crosses],
        _index_axis("point $j$", scene.n),
        fitted_axis("coefficient", [0, *beta, *crosses.xy[:, 1]], 0.1),
        legend=[Key(names[0], Line(NOTHING, "muted", 1.5)), Key(names[1], crosses)],
        title="The coefficient of each point's $K(xⱼ, ·)$ in $f$",
    )


def ridge_figure(solution: Solution, fitted: Bumps, box: Box) -> Figure:
    """The SVM's picture, with the curve of ridge regression over it."""
    curve = _curve(solution.scene, fitted.sum, box, 1, "accent")
    return svm_figure(solution, box).added(over=[curve], keys=[Key("ridge", curve)])


def _curve(scene: Scene, f: Decision, box: Box, unit: float, ink: Ink) -> Line:
    """The boundary in the plane, or the graph of f/unit over a line."""
    if scene.dimension == 2:
        return Line(Contours(f, box).at(0), ink, 2.2)
    return scores(f, box, unit or 1, [], ink)[-1]


def _by_index(values: Array) -> Array:
    return xy(np.arange(len(values)) + 1, values)


def _index_axis(label: str, n: int) -> Axis:
    return Axis(label, 0.5, n + 0.5, step=round_step(max(n / NUMBERS_UP_TO, 1)))


def _stems(values: Array) -> Line:
    return Line(segments(_by_index(0 * values), _by_index(values)), "muted", 1.5)
