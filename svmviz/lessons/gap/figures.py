"""Pictures of a primal guess and a feasible α: in the plane, as two values, and as the gap's terms."""

import math
from dataclasses import replace

import numpy as np

from svmviz.explain.table import case_label
from svmviz.figure.chart import fitted_axis, horizontal, vertical, xy
from svmviz.figure.contours import NOTHING, Contours, joined, segments
from svmviz.figure.marks import Area, Arrow, Axis, Dots, Figure, Handles, Ink, Key, Line, Mark, Texts
from svmviz.figure.plane import case_dots, dot_size, plain_points, plane
from svmviz.figure.view import round_step
from svmviz.lessons.gap.multipliers import Polygon
from svmviz.lessons.gap.programs import NOISE, Guess, Programs, Split
from svmviz.lessons.gap.smo import Ascent
from svmviz.model.forms import CAP_SYMBOL
from svmviz.model.kernels import Array
from svmviz.model.scene import Box, Scene
from svmviz.model.text import number, subscript
from svmviz.solver import CASES

LABEL_ROOM = 0.14  # of an axis, at each end
NUMBERED_UP_TO = 12  # points
TERM_NAMES = ("$w ≠ v$", "$α$ off the margin", "slack below the cap", "$Σα > ν$")
TERM_SHADES = (0.12, 0.6, 0.3, 0.85)


def points(programs: Programs, box: Box, alpha: Array | None) -> Figure:
    """The points, in the colours that this α claims for them."""
    scene = programs.scene
    if alpha is None:
        return plane(scene, box, [*plain_points(scene), _numbers(scene)], [])
    dots = case_dots(scene.X, scene.y, programs.cases(alpha), dot_size(scene.n))
    cases = CASES[: 3 if programs.is_soft else 2]
    keys = [Key(case_label(case, scene.model.form), Dots(NOTHING, case)) for case in cases]
    return plane(scene, box, [*dots, _numbers(scene)], keys)


def boundary(programs: Programs, guess: Guess, box: Box, ink: Ink) -> list[Mark]:
    """The guess's two sides, its margins and its boundary."""
    if not guess.w.any():  # f is constant
        return []
    f, level = Contours(programs.decision(guess), box), guess.level
    return [
        Area(f.between(0, np.inf), "positive", 0.07),
        Area(f.between(-np.inf, 0), "negative", 0.07),
        Area(f.between(-level, level), "muted", 0.11),
        Line(f.at(-level, level), "muted", 1.6, "dash"),
        Line(f.at(0), ink, 2.6),
    ]


def slack_segments(programs: Programs, guess: Guess) -> Line:
    """From each point with slack to its own margin, under a linear kernel."""
    slack, norm2 = programs.slack(guess), guess.w @ guess.w
    inside = (slack > 0) & (norm2 > 0)
    starts = programs.scene.X[inside]
    ends = starts + np.outer((programs.y * slack)[inside] / norm2, guess.w)
    return Line(segments(starts, ends), "ink", 1.6, "dot")


def arrow(foot: Array, tip: Array, name: str, ink: Ink) -> list[Mark]:
    """A named arrow, which has no head while it has no length."""
    shaft = Arrow(np.array([foot, tip]), ink, 2.4) if (foot != tip).any() else Line(NOTHING)
    return [shaft, Texts(tip[None], [name], ink, "right" if ink == "accent" else "left")]


def with_grips(figure: Figure, foot: Array, tip: Array, can_slide: bool) -> Figure:
    """Handles on the line and on w's tip. A tip beyond the view is held at its edge."""
    corners = np.array([(figure.x.low, figure.y.low), (figure.x.high, figure.y.high)])
    foot, tip = (place[None].clip(*corners) for place in (foot, tip))
    foot = foot if can_slide else NOTHING
    handles = [Handles(foot, "slide", name="boundary"), Handles(tip, "turn", name="tip of w")]
    grips = [Dots(foot, "accent", "diamond", 14), Dots(tip, "accent", size=26, hollow=True)]
    return replace(figure.added(over=grips), handles=handles)


def squeeze(primal: float, dual: float, optimum: float | None, y: Axis, split: Split | None) -> Figure:
    """P above the optimum and D below it. The gap between them is one band, or one for each term."""
    x, span = Axis("", 0.01, 1, step=2), y.high - y.low
    top, bottom = np.clip([primal, dual], y.low + LABEL_ROOM * span, y.high - LABEL_ROOM * span)
    heights = np.clip(dual + np.cumsum([0, *(split.totals if split else [primal - dual])]), bottom, top)
    bands = [
        Area(_box(0.06, 0.36, low, high), "ink", shade)
        for low, high, shade in zip(heights, heights[1:], TERM_SHADES, strict=False)
    ]
    best = Line(NOTHING if optimum is None else xy([x.low, 0.39], optimum), "ink", 2, "dash")
    optimum_key = [] if optimum is None else [Key(f"optimum, {number(optimum)}", best)]
    if split:
        tall = np.flatnonzero(np.diff(heights) > 0.08 * span)
        at, names, keys = (heights[tall] + heights[tall + 1]) / 2, [TERM_NAMES[k] for k in tall], optimum_key
    else:
        at, names, keys = best.xy[:1, 1], [key.label for key in optimum_key], [Key("gap", bands[0])]
    marks: list[Mark] = [
        Line(segments(xy(0.03, [top, bottom]), xy(0.39, [top, bottom])), "accent", 4),
        Texts(xy(0.38, at), names, anchor="right"),
        Texts(xy(0.21, top), ["primal" + " ↑" * int(primal > top)], "accent"),
        Texts(xy(0.21, bottom), ["dual" + " ↓" * int(dual < bottom)], "accent", "below"),
    ]
    return Figure([*bands, best, *marks], x, y, legend=keys)


def value_axis(optimum: float, primal: float, dual: float) -> Axis:
    """Room for poor guesses on both sides of the optimum, and more if these two need it."""
    size = round_step(max(abs(optimum) / 2, 1e-200)) if optimum else 0.5
    low, high = (0, 4 * size) if optimum >= 0 else (-5 * size, 3 * size)
    low = -round_step(-dual) if dual < low else low
    high = round_step(primal) if high < primal < math.inf else high
    room = 1.5 * LABEL_ROOM * (high - low)
    return Axis("objective", low - room, high + room)


def share_axis(split: Split, optimum: float) -> Axis:
    """High enough for every finite bar. It does not shrink with the last small ones."""
    tallest = float(_finite(split.margin + split.slack).max(initial=0))
    return Axis("share of the gap", 0, round_step(max(tallest, 3 * abs(optimum) / len(split.margin)) or 1))


def terms_by_point(split: Split, y: Axis, selected: int | None) -> Figure:
    """Each point's share of the gap. Of its two terms, at most one is not zero."""
    x = _point_axis(len(split.margin))
    bars = [
        Area(_bars(np.minimum(term, y.high)), "ink", shade)
        for term, shade in zip(split[1:3], TERM_SHADES[1:3], strict=True)
    ]
    chosen = Line(NOTHING if selected is None else vertical(selected + 1, y).xy, "accent", 1.5, "dot")
    return Figure([*bars, chosen], x, y, legend=[*map(Key, TERM_NAMES[1:3], bars)])


def room_by_point(room: Array, reach: float) -> Figure:
    """The room in each point's constraint, which must be above 0."""
    x, y = _point_axis(len(room)), Axis("room in the constraint", -reach, reach)
    broken = Area(_box(x.low, x.high, -reach, 0), "muted", 0.15)
    bars = Area(_bars(room.clip(-reach, reach)), "accent", 0.6)
    return Figure([broken, bars, horizontal(0, x, "ink", "solid")], x, y, legend=[Key("infeasible", broken)])


def values_by_step(ascent: Ascent, k: int, optimum: float | None) -> Figure:
    """P and D up to step k."""
    x, last = _step_axis(ascent), ascent.duals[-1]
    ceiling = last + 1.5 * (np.ptp(ascent.duals) or abs(last))
    y = fitted_axis("objective", [*ascent.duals, *np.minimum(_finite(ascent.primals), ceiling)])
    primal, dual = _trail(ascent.primals, k, "muted"), _trail(ascent.duals, k, "ink")
    best = Line(NOTHING if optimum is None else horizontal(optimum, x).xy, "muted", 1.2, "dash")
    keys = [Key("primal", primal[0]), Key("dual", dual[0])] + [Key("optimum", best)] * (optimum is not None)
    return Figure([best, *primal, *dual], x, y, legend=keys)


def gap_by_step(ascent: Ascent, k: int) -> Figure:
    """P − D up to step k. A logarithmic axis has no place for 0, so such a gap is marked on its floor."""
    gaps = ascent.primals - ascent.duals
    top = float(_finite(gaps).max(initial=0)) or 1.0
    floor = max(float(gaps[gaps > NOISE * top].min(initial=top)) / 10, NOISE * top)
    trail, zeros = _trail(np.maximum(gaps, floor), k, "ink"), np.flatnonzero(gaps[: k + 1] < floor)[-1:]
    note = Texts(xy(zeros, floor), ["≈ 0"] * len(zeros), anchor="left")
    return Figure([*trail, note], _step_axis(ascent), Axis("gap", floor / 2, 3 * top, log=True))


def dual_surface(
    polygon: Polygon, alpha: Array, high: float, box: Box, best: Array | None, hidden: bool
) -> Figure:
    """D's contours over the feasible polygon, with α as a handle."""
    programs, pair = polygon.programs, list(polygon.pair)
    D, corners = polygon.objective(), polygon.corners(high)
    x, y = (Axis(f"$α{subscript(i + 1)}$", *ends) for i, ends in zip(pair, (box[:2], box[2:]), strict=True))
    contours = Contours(D, box)
    peak = float(D.grid(*[np.linspace(0, high, 20)] * 2).max() if best is None else D(best[pair][None])[0])
    levels = peak - (peak - D(corners).min()) * np.linspace(0.12, 1.2, 7) ** 2
    rings = Line(NOTHING if hidden else contours.at(*levels), "muted", 1.2)
    own = Line(NOTHING if hidden else contours.at(programs.dual(alpha)), "accent", 1.6)
    region = Area(corners, "ink", 0.1)
    top = Dots(NOTHING if hidden or best is None else best[pair][None], "ink", "cross", 13)
    cap = CAP_SYMBOL[programs.scene.model.form]
    wall = Texts(
        xy(0.05 * high, 0.95 * high),
        [f"$α{subscript(polygon.lone + 1)} = {cap}$" if cap else "no cap"],
        anchor="right",
    )
    held = alpha[pair][None].clip(0, box[1::2])
    marks: list[Mark] = [region, rings, own, Line(corners), wall, top, Dots(held, "accent", size=16)]
    keys = [Key("feasible", region), Key("equal $D$", rings), Key("highest", top)]
    handle = Handles(held, "set_pair", name="α", selected=0)
    return Figure(marks, x, y, equal=True, legend=keys[: 1 if hidden else 3], handles=[handle])


def _numbers(scene: Scene) -> Texts:
    shown = scene.X if scene.n <= NUMBERED_UP_TO else NOTHING
    return Texts(shown, [str(i + 1) for i in range(len(shown))])


def _box(left: float, right: float, low: float, high: float) -> Array:
    return xy([left, right, right, left], [low, low, high, high])


def _bars(heights: Array) -> Array:
    at = np.flatnonzero(heights)
    corners = np.stack([at[:, None] + [0.65, 1.35, 1.35, 0.65], np.outer(heights[at], [0, 0, 1, 1])], axis=2)
    return joined(list(corners))


def _point_axis(n: int) -> Axis:
    return Axis("point", 0.4, n + 0.6, step=round_step(max(n / 8, 1)))


def _step_axis(ascent: Ascent) -> Axis:
    steps = max(ascent.steps, 1)
    return Axis("step", -0.03 * steps, 1.03 * steps, step=round_step(max(steps / 8, 1)))


def _finite(values: Array) -> Array:
    return values[np.isfinite(values)]


def _trail(values: Array, k: int, ink: Ink) -> tuple[Line, Dots]:
    """The values up to step k, with the pen lifted where they are infinite."""
    rows = xy(np.arange(k + 1), np.where(values < math.inf, values, np.nan)[: k + 1])
    return Line(rows, ink, 2.4), Dots(rows[-1:] if math.isfinite(values[k]) else NOTHING, ink, size=9)
