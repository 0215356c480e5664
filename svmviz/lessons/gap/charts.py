"""An attempt as numbers: its two values, the gap's terms, SMO's run, and the dual's polygon."""

import math

import numpy as np

from svmviz.explain.objectives import NOISE, Outcome
from svmviz.figure.chart import fitted_axis, horizontal, vertical, xy
from svmviz.figure.contours import Contours
from svmviz.figure.marks import Area, Axis, Dots, Figure, Handles, Ink, Key, Line, Mark, Texts
from svmviz.figure.paths import NOTHING, segments
from svmviz.figure.view import round_step
from svmviz.lessons.gap.polygon import Polygon
from svmviz.lessons.gap.smo import Ascent
from svmviz.lessons.gap.wording import TermNames
from svmviz.model.kernels import Array
from svmviz.model.scene import Box
from svmviz.model.text import number, subscript

LABEL_ROOM = 0.1  # of an axis, at each end
FLOOR_ROOM = 2  # the factor by which a logarithmic axis reaches below the place of 0
BAR = 0.35  # half a bar's width
DEPTHS = np.linspace(0.12, 1, 6) ** 2  # of D's contours, from its top down to the polygon's lowest corner


def value_axis(outcome: Outcome, optimum: float) -> Axis:
    """Room for poor guesses on both sides of the optimum, and more if this one needs it."""
    size = round_step(max(abs(optimum) / 2, 1e-200)) if optimum else 0.5
    low, high = (0, 4 * size) if optimum >= 0 else (-5 * size, 3 * size)
    low = -round_step(-outcome.dual) if outcome.dual < low else low
    high = round_step(max(outcome.primal, outcome.dual)) if high < outcome.primal < math.inf else high
    room = 1.5 * LABEL_ROOM * (high - low)
    return Axis("value of the objective", low - room, high + room)


def squeeze(outcome: Outcome, optimum: float | None, x: Axis) -> Figure:
    """D and P on a number line, with the optimum between them. A value off the axis is held at its end."""
    y, room = Axis("", 0, 1, bare=True), LABEL_ROOM * (x.high - x.low)
    ends = np.clip([outcome.dual, outcome.primal], x.low + room, x.high - room)
    gap = Area(_box(ends[0], ends[1], 0.25, 0.65), "ink", 0.15)
    best = Line(NOTHING if optimum is None else xy(optimum, [y.low, 0.75]), "ink", 2, "dash")
    marks: list[Mark] = [
        gap,
        best,
        Texts(best.xy[1:], [f"optimum, {number(optimum)}"] * len(best.xy[1:])),
        Line(segments(xy(ends, 0.2), xy(ends, 0.7)), "accent", 4),
        Texts(xy(ends[0], 0.45), ["← $D$" if outcome.dual < ends[0] else "$D$"], "accent", "left"),
        Texts(xy(ends[1], 0.45), ["$P$ →" if outcome.primal > ends[1] else "$P$"], "accent", "right"),
    ]
    return Figure(marks, x, y, legend=[Key("gap", gap)])


def share_axis(outcome: Outcome, optimum: float) -> Axis:
    """High enough for every finite bar. It does not shrink with the last small ones."""
    split = outcome.split
    tallest = float(_finite(np.r_[split.shares, split.stationarity, split.budget]).max(initial=0))
    usual = 3 * abs(optimum) / len(split.shares)
    return Axis("part of the gap", 0, round_step(max(1.15 * tallest, usual, outcome.noise) or 1))


def shares(outcome: Outcome, y: Axis, selected: int | None, names: TermNames) -> Figure:
    """A bar for each point, and one before them for w. The terms differ in their fill, not in colour."""
    split, n = outcome.split, len(outcome.alpha)
    unit = max(1, n / 8)  # the bars at the ends stay wide among many points
    ends = {1 - unit: (split.stationarity, names.stationarity)}
    if names.budget:
        ends[n + unit] = split.budget, names.budget
    at, margin, both = np.arange(1, n + 1), np.minimum(split.margin, y.high), np.minimum(split.shares, y.high)
    marks: list[Mark] = [
        Area(_bars(at, np.zeros(n), margin), "ink", 0.9),
        Line(_bars(at, margin, both), "ink", 2),
        Line(
            NOTHING if selected is None else vertical(selected + 1, y).xy,
            "accent",
            1.5,
            "dot",
            "the selected point",
        ),
    ]
    for place, (height, name) in ends.items():
        top = min(height, y.high)
        marks += [
            Area(_box(place - BAR * unit, place + BAR * unit, 0, top), "ink", 0.3),
            Texts(xy(place, top), [name]),
        ]
    x = Axis("point", min(ends) - 0.6 * unit, max(n, *ends) + 0.6 * unit, step=_ticks(n), numbered=(1, n))
    solid, hollow = (Dots(NOTHING, "ink", "square", hollow=is_hollow) for is_hollow in (False, True))
    return Figure(marks, x, y, legend=[Key(names.margin, solid), Key(names.slack, hollow)])


def room_by_point(room: Array, reach: float) -> Figure:
    """The room in each point's constraint, which must be above 0."""
    n = len(room)
    x, y = Axis("point", 0.4, n + 0.6, step=_ticks(n)), Axis("room", -reach, reach)
    broken = Area(_box(x.low, x.high, -reach, 0), "muted", 0.15)
    bars = Area(_bars(np.arange(1, n + 1), np.zeros(n), room.clip(-reach, reach)), "accent", 0.6, "room")
    return Figure([broken, bars, horizontal(0, x, "ink", "solid")], x, y, legend=[Key("infeasible", broken)])


def step_axis(ascent: Ascent) -> Axis:
    steps = max(ascent.steps, 1)
    return Axis("step", -0.03 * steps, 1.03 * steps, step=_ticks(steps))


def objective_axis(ascent: Ascent) -> Axis:
    """For all of D, and for P where it is not far above."""
    last = ascent.duals[-1]
    ceiling = last + 2 * (np.ptp(ascent.duals) or abs(last))
    return fitted_axis("objective", np.r_[ascent.duals, np.minimum(_finite(ascent.primals), ceiling)])


def gap_axis(ascent: Ascent) -> Axis:
    """Logarithmic, with a floor below the least gap that is more than rounding."""
    gaps = ascent.primals - ascent.duals
    top = float(_finite(gaps).max(initial=0)) or 1.0
    floor = max(float(gaps[gaps > NOISE * top].min(initial=top)) / 10, NOISE * top)
    return Axis("gap", floor / FLOOR_ROOM, 3 * top, log=True)


def values_by_step(ascent: Ascent, k: int, x: Axis, y: Axis, optimum: float | None) -> Figure:
    """P and D up to step k."""
    primal, dual = _trail(ascent.primals, k, "muted"), _trail(ascent.duals, k, "ink")
    figure = Figure(
        [*primal, *dual],
        x,
        y,
        legend=[Key("primal", primal[0]), Key("dual", dual[0])],
        title="The primal and the dual at each step of SMO",
    )
    if optimum is None:
        return figure
    best = horizontal(optimum, x, "muted", "dash", 1.2)
    return figure.added([best], keys=[Key("optimum", best)])


def gap_by_step(ascent: Ascent, k: int, x: Axis, y: Axis) -> Figure:
    """P − D up to step k. A logarithmic axis has no place for 0, so such a gap is marked on its floor."""
    gaps, floor = (ascent.primals - ascent.duals)[: k + 1], FLOOR_ROOM * y.low
    is_zero = gaps <= NOISE * _finite(gaps).max(initial=0)
    zeros = np.flatnonzero(is_zero)[-1:]
    marks: list[Mark] = [
        *_trail(np.where(is_zero, floor, gaps), k, "ink"),
        Texts(xy(zeros, floor), ["≈ 0"] * len(zeros), anchor="left"),
    ]
    return Figure(marks, x, y, title="The duality gap at each step of SMO")


def feasible_polygon(polygon: Polygon, alpha: Array, high: float, box: Box) -> Figure:
    """The dual's feasible set, with α as a handle."""
    corners, cap = polygon.corners(high), polygon.objectives.scene.cap_symbol
    x, y = (
        Axis(f"$α{subscript(i + 1)}$", *ends)
        for i, ends in zip(polygon.pair, (box[:2], box[2:]), strict=True)
    )
    region, held = Area(corners, "ink", 0.1), alpha[list(polygon.pair)][None].clip(0, box[1::2])
    name = f"$α{subscript(polygon.lone + 1)} = {cap}$" if cap else "no cap"
    wall = Texts(xy(0.5 * high, 0.55 * high), [name], anchor="right")
    marks: list[Mark] = [region, Line(corners), wall, Dots(held, "accent", size=16, name="your $α$")]
    handle = Handles(held, "set_pair", name="α", selected=0)
    return Figure(marks, x, y, equal=True, legend=[Key("feasible", region)], handles=[handle])


def with_hill(figure: Figure, polygon: Polygon, outcome: Outcome, high: float, best: Array | None) -> Figure:
    """With D's contours, the one through the student's α, and the highest feasible point."""
    D, box = polygon.dual(high), (figure.x.low, figure.x.high, figure.y.low, figure.y.high)
    heights = D.grid(*[np.linspace(0, high, 21)] * 2)
    levels = heights.max() - (heights.max() - D(polygon.corners(high)).min()) * DEPTHS
    contours = Contours(D, box, [*levels, outcome.dual])
    hill, own = (
        Line(contours.at(*levels), "muted", 1.2),
        Line(contours.at(outcome.dual), "accent", 1.6, name="your $D$"),
    )
    top = Dots(NOTHING if best is None else best[list(polygon.pair)][None], "ink", "cross", 13)
    return figure.added([hill, own], [top], [Key("equal $D$", hill), Key("highest", top)])


def _box(left: float, right: float, low: float, high: float) -> Array:
    return xy([left, right, right, left, left], [low, low, high, high, low])


def _bars(at: Array, lows: Array, highs: Array) -> Array:
    """A ring for each bar that has any height."""
    across = at[:, None] + BAR * np.array([-1, 1, 1, -1, -1, np.nan])
    up = np.column_stack([lows, lows, highs, highs, lows, np.full(len(at), np.nan)])
    return np.stack([across, up], axis=-1)[highs != lows].reshape(-1, 2)[:-1]


def _ticks(count: int) -> float:
    """A step between grid lines that falls on whole numbers."""
    return round_step(max(count / 8, 1))


def _finite(values: Array) -> Array:
    return values[np.isfinite(values)]


def _trail(values: Array, k: int, ink: Ink) -> tuple[Line, Dots]:
    """The values up to step k, with the pen lifted where they are infinite."""
    rows = xy(np.arange(k + 1), np.where(values < math.inf, values, np.nan)[: k + 1])
    return Line(rows, ink, 2.4), Dots(rows[-1:] if math.isfinite(values[k]) else NOTHING, ink, size=9)
