"""Every α against C or λ, coloured by case, and the other charts of the path."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from svmviz.explain.sweep import parameter, share, value
from svmviz.figure.chart import fitted_axis, xy
from svmviz.figure.marks import Axis, Dots, Figure, Key, Line, Texts
from svmviz.figure.paths import NOTHING, segments
from svmviz.figure.points import case_dots, class_dots, dot_size
from svmviz.figure.sweep import Chart, Curve
from svmviz.figure.view import round_step
from svmviz.lessons.path.analysis import BOUND, FREE, ZERO, Path, is_reversed
from svmviz.lessons.path.tracing import has_exact_path
from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_PARAMETER
from svmviz.model.scene import Scene
from svmviz.solver import CASES, Solution

FEW = 20  # more breakpoints than this are drawn as short ticks
NUMBERED_UP_TO, THICK_UP_TO = 12, 30  # points
GUTTER, LABEL_HEIGHT = 0.14, 0.1  # for the strands' numbers: of the chart's width and of its height
STRETCH = 5  # times; a longer linear axis would crowd the breakpoints into its corner
CURVE_POINTS = 120  # on a logarithmic axis, where straight pieces bend
SAME_HEIGHT = 0.002  # of the axis, which is under a pixel
MOST_DOTTED = 120  # free points at a rough path's solves; more dots would only make bars
NEAR_ZERO = 1e-6  # of a linear axis, where the strands start, as C = 0 is no problem

VALUES = Chart(
    "optimal value",
    [Curve("primal", "primal", "muted", width=7), Curve("dual", "dual", dash="dash")],
    log=True,
)
PROVED_VALUE = replace(VALUES, curves=[Curve("value", "the proved optimum")])
WIDTH = Chart("width", [Curve("width", "the margin's width")], log=True)
SUPPORT = Chart("count", [Curve("support", "support vectors")])
ERRORS = Chart(
    "error rate", [Curve("test", "test error"), Curve("training", "training error", "muted", "dash")]
)


def parameter_axis(scene: Scene, span: tuple[float, float]) -> Axis:
    """C or λ, by decades."""
    return Axis(parameter(scene).label, *span, log=True)


def linear_axis(scene: Scene, path: Path) -> Axis:
    """C or λ, from 0 to a little past the last breakpoint, and on to the scene's own if that is near."""
    last = 1.2 * float(path.breakpoints[-1].high) if path.breakpoints else 1
    if value(scene) <= STRETCH * last:
        last = max(last, value(scene))
    step = round_step(last / 10)
    return Axis(parameter(scene).label, 0, min(float(f"{step * np.ceil(last / step):.3g}"), MAX_PARAMETER))


@dataclass(frozen=True)
class Strands:
    """The path as it is drawn: one strand for each point."""

    figure: Figure
    knots: Array
    heights: Array  # knots × points

    def selected(self, i: int | None) -> Line:
        """A halo for point i's strand."""
        shown = i is not None and i < self.heights.shape[1]
        return Line(xy(self.knots, self.heights[:, i]) if shown else NOTHING, "accent", 7)

    def dots(self, solution: Solution) -> list[Dots]:
        """The scene's own α. Where that is one of many, it need not lie on the strand, and is left out."""
        scene, optimum = solution.scene, solution.proved
        heights, shown = np.zeros(scene.n), np.full(scene.n, False)
        if optimum:
            heights = _heights(scene, self.figure.x, np.array([value(scene)]), share(solution)[None])[0]
            shown = ~optimum.alpha_varies
        places = xy(np.full(scene.n, value(scene)), heights)
        shown &= _is_distinct(heights / self.figure.y.high, scene.y, solution.cases, shown)
        return case_dots(places[shown], scene.y[shown], solution.cases[shown], 0.6 * dot_size(scene.n) + 2)


def _is_distinct(heights: Array, *kinds: Array) -> Array:
    """True for one dot of each kind at each height, a share of the axis. The others would lie under it."""
    keys = np.rec.fromarrays([np.rint(heights / SAME_HEIGHT), *kinds])
    return np.isin(np.arange(len(heights)), np.unique(keys, return_index=True)[1])


def no_strands(scene: Scene, x: Axis) -> Figure:
    """The axes alone."""
    label = "$α/C$" if x.log and not is_reversed(scene) else "$α$"
    return Figure([], x, Axis(label, 0, 1), title=f"Every point's {label} against {x.label}")


def strands(scene: Scene, path: Path, x: Axis, steady: Callable[[Axis], Axis], is_rough: bool) -> Strands:
    """α against a linear C, where its pieces are straight; else α/C, which keeps its size over decades."""
    grid = np.array([x.low or x.high * NEAR_ZERO, x.high])
    if x.log and not is_rough:
        grid = np.geomspace(x.low, x.high, CURVE_POINTS)
    knots, shares, cases = path.between(grid)
    heights, figure = _heights(scene, x, knots, shares), no_strands(scene, x)
    is_share = x.log or path.is_reversed
    y = steady(
        fitted_axis(figure.y.label, [0, scene.s.max() if is_share else 1.05 * heights.max(initial=0)], 0.05)
    )
    thin = 2.5 if scene.n <= THICK_UP_TO else 1.0
    lines = [
        Line(_runs(knots, heights, cases, case, scene.s), CASES[case], thin if case == FREE else 3)
        for case in (ZERO, FREE, BOUND)
    ]
    ticks, solves = _ticks(path, y), list[Dots]()
    keys = [Key("breakpoints", ticks)] if has_exact_path(scene) else []
    if is_rough:  # too little is known between so few solves to give it a case's colour
        lines[FREE] = replace(lines[FREE], ink="undecided")
        solves = _free_at_solves(scene, path, x)
        ticks = Line(segments(xy(path.knots, y.low), xy(path.knots, y.high)), "muted", 1.2, "dot")
        keys = [Key("solves", ticks)]
    numbers = Texts(NOTHING, [])
    if not is_share and scene.n <= NUMBERED_UP_TO:
        numbers, figure = _numbers(knots, heights), replace(figure, x=replace(x, high=(1 + GUTTER) * x.high))
    return Strands(replace(figure, marks=[ticks, *lines, *solves, numbers], y=y, legend=keys), knots, heights)


def _free_at_solves(scene: Scene, path: Path, x: Axis) -> list[Dots]:
    assert path.samples
    solve, point = np.nonzero(path.samples.cases == "free")
    if len(solve) > MOST_DOTTED:
        solve, point = solve[:0], point[:0]
    places = xy(path.knots[solve], _heights(scene, x, path.knots, path.share)[solve, point])
    return class_dots(places, scene.y[point], 0.5 * dot_size(scene.n), "free")


def _heights(scene: Scene, x: Axis, knots: Array, shares: Array) -> Array:
    per_unit = shares * scene.s
    return per_unit if x.log or is_reversed(scene) else per_unit * knots[:, None]


def rings(scene: Scene, points: list[int]) -> Dots:
    """Rings around these points of the main plot."""
    return Dots(scene.places[points], "ink", size=2.1 * dot_size(scene.n), hollow=True)


def _runs(knots: Array, heights: Array, cases: Array, case: int, weights: Array) -> Array:
    """The stretches of the strands that are in this case. Where they coincide, they are drawn once."""
    inside = cases == case
    if not inside.size or not len(knots):
        return NOTHING
    if case == ZERO or (case == BOUND and not np.ptp(weights)):
        extreme = heights.max(axis=1) if case == BOUND else heights.min(axis=1)
        inside, heights = inside.any(axis=1, keepdims=True), extreme[:, None]
    before, after = (np.pad(inside.T, [(0, 0), ends]) for ends in ((1, 0), (0, 1)))
    point, knot = np.nonzero(before | after)
    path, ends = xy(knots[knot], heights[knot, point]), np.flatnonzero(~after[point, knot])
    return np.insert(path, ends[:-1] + 1, np.nan, axis=0)


def _ticks(path: Path, y: Axis) -> Line:
    places = [float(p.low) for p in path.breakpoints] if path.is_exact else []
    if not places:
        return Line(NOTHING, "muted", 1.2, "dot")
    if len(places) <= FEW:
        return Line(segments(xy(places, y.low), xy(places, y.high)), "muted", 1.2, "dot")
    return Line(segments(xy(places, y.low), xy(places, 0.4 * y.low)), "muted", 1)


def _numbers(knots: Array, heights: Array) -> Texts:
    """The points' numbers just past the ends of their strands. Strands that end together share a label."""
    if not len(knots) or not heights.any():
        return Texts(NOTHING, [])
    x, ends = (1 + GUTTER / 2) * knots[-1], heights[-1]
    order = np.argsort(ends, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(ends[order]) > LABEL_HEIGHT * heights.max()) + 1)
    labels = [", ".join(str(i + 1) for i in sorted(group)) if len(group) <= 4 else "" for group in groups]
    return Texts(xy(x, [ends[group].mean() for group in groups]), labels, anchor="centre")
