"""The flat pictures of the lesson on kernels."""

from dataclasses import replace

import numpy as np

from svmviz.figure.chart import fitted_axis, horizontal, vertical, xy
from svmviz.figure.contours import NOTHING, Contours, segments
from svmviz.figure.marks import Area, Axis, Cells, Dots, Figure, Key, Line, Mark, Texts
from svmviz.figure.plane import SHAPES, SIDES, case_dots, dot_size, plane, svm_figure
from svmviz.figure.view import round_step
from svmviz.lessons.kernels.gram import Spectrum
from svmviz.lessons.kernels.representer import Bumps, Detour, total_slack
from svmviz.model.kernels import Array
from svmviz.model.scene import Box, Scene
from svmviz.model.text import to_float
from svmviz.solver import Optimum, Solution

REACH = 6.0  # of t in f + t·g


def gram_figure(K: Array, y: Array, selected: int | None) -> Figure:
    """K as shaded cells, the class +1 first, with a frame round the selected point's row."""
    n, order = len(y), np.argsort(-y, kind="stable")
    shades = (K[np.ix_(order, order)] / (abs(K).max() or 1)).round(2)  # all that the eye can tell apart
    across, down = _index_axis("column, class +1 first", n), _index_axis("row", n)
    down = replace(down, low=down.high, high=down.low)
    split = (y > 0).sum() + 0.5
    marks: list[Mark] = [Cells(shades), vertical(split, down), horizontal(split, across)]
    for row in np.flatnonzero(order == selected) + 1:
        marks.append(Line(xy([0.5, n + 0.5, n + 0.5, 0.5, 0.5], row + np.r_[-1, -1, 1, 1, -1] / 2), "accent"))
    keys = [Key("$K > 0$", Area(NOTHING, "positive", 0.6)), Key("$K < 0$", Area(NOTHING, "negative", 0.6))]
    return Figure(marks, across, down, legend=keys)


def spectrum_figure(spectrum: Spectrum) -> Figure:
    """The eigenvalues as stems, with a cross on each negative one."""
    values, rank = spectrum.values, _index_axis("largest first", len(spectrum.values))
    tops, size = _by_index(values), 0.7 * dot_size(len(values))
    positive, negative = (
        Dots(tops[spectrum.positive], size=size),
        Dots(tops[spectrum.negative], "ink", "cross"),
    )
    zero = Dots(tops[~spectrum.positive & ~spectrum.negative], "muted", "diamond", 0.6 * size)
    return Figure(
        [horizontal(0, rank, dash="solid", width=1), _stems(values), zero, positive, negative],
        rank,
        fitted_axis("eigenvalue", [0, *values], 0.1),
        legend=[Key("positive", positive), Key("≈ 0", zero), Key("negative", negative)],
    )


def detour_figure(solution: Solution, o: Optimum, detour: Detour, t: float, box: Box) -> Figure:
    """The boundary and margins of f + t·g, beside the boundary of f."""
    figure = svm_figure(replace(solution, optimum=replace(o, f=detour.at(t).drawn)), box)
    before, z = Line(Contours(o.f, box).at(0), "ink", 1.6, "dot"), detour.g.points[-1:]
    over: list[Mark] = [before, Dots(z, "accent", "diamond", 14), Texts(z, ["$z$"], "accent")]
    return figure.added(over=over, keys=[Key("$t = 0$", before)])


def cost_figure(detour: Detour, t: float, y: Array, o: Optimum) -> Figure:
    """The two parts of the objective along f + t·g."""
    ts = np.r_[np.linspace(-REACH, REACH, 41), t]
    norms = xy(ts, [detour.norm2(s) for s in ts])
    slacks = xy(ts, [total_slack(detour.values(s), y, to_float(o.level)) for s in ts])
    norm, slack = Line(norms[:-1]), Line(slacks[:-1], "muted", dash="dash")
    return Figure(
        [norm, slack, Dots(np.array([norms[-1], slacks[-1]]), "accent")],
        Axis("$t$", -1.05 * REACH, 1.05 * REACH),
        fitted_axis("cost", [0, *norms[:, 1], *slacks[:, 1]]),
        legend=[Key("norm $‖f + tg‖²$", norm), Key("total slack", slack)],
    )


def coefficient_figure(
    solution: Solution, beta: Array, other: Array | None, names: tuple[str, str]
) -> Figure:
    """The SVM's coefficients as stems in their cases' colours, and another method's as crosses."""
    scene, size = solution.scene, float(np.clip(280 / solution.scene.n, 4, 17).round(1))
    crosses = Dots(NOTHING if other is None else _by_index(other), "ink", "cross", max(0.55 * size, 6))
    return Figure(
        [_stems(beta), *case_dots(_by_index(beta), scene.y, solution.cases, size), crosses],
        _index_axis("point $j$", scene.n),
        fitted_axis("coefficient", [0, *beta, *crosses.xy[:, 1]], 0.1),
        legend=[Key(names[0], Dots(NOTHING, "muted")), Key(names[1], crosses)],
    )


def ridge_figure(scene: Scene, f: Bumps, box: Box) -> Figure:
    """Ridge regression's f = 0 and f = ±1, and markers whose areas grow with |β|."""
    contours, weights = Contours(f.drawn, box), abs(f.beta) / abs(f.beta).max()
    sizes = (dot_size(scene.n) * np.sqrt(0.15 + 1.2 * weights)).round(1)
    fit, targets = Line(contours.at(0), "ink", 2.6), Line(contours.at(-1, 1), "muted", 1.6, "dash")
    sides = [Area(contours.between(*sorted([0, y * np.inf])), ink, 0.07) for y, ink in SIDES.items()]
    dots = [Dots(scene.X[scene.y == y], "muted", shape, sizes[scene.y == y]) for y, shape in SHAPES.items()]
    keys = [Key("ridge: $f = 0$", fit), Key("$f = ±1$", targets), Key("size: $|β|$", Dots(NOTHING, "muted"))]
    return plane(scene, box, [*sides, targets, fit, *dots], keys)


def _by_index(values: Array) -> Array:
    return xy(np.arange(len(values)) + 1, values)


def _index_axis(label: str, n: int) -> Axis:
    return Axis(label, 0.5, n + 0.5, step=round_step(max(n / 6, 1)))


def _stems(values: Array) -> Line:
    return Line(segments(_by_index(0 * values), _by_index(values)), "muted", 1.5)
