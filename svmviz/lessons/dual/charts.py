"""The Lagrangian in pictures: as a sum of terms, and as a function of each unknown in turn."""

import math
from collections.abc import Sequence

import numpy as np

from svmviz.explain.lagrangian import Piece
from svmviz.figure.chart import fitted_axis, horizontal, strip, vertical, xy
from svmviz.figure.marks import Area, Arrow, Axis, Dots, Figure, Handles, Key, Line, Mark, Texts
from svmviz.figure.paths import NOTHING, joined, segments
from svmviz.figure.view import round_step
from svmviz.lessons.dual.trial import Terms
from svmviz.model.kernels import Array
from svmviz.model.text import NOISE, number, subscript

BAR = 0.32  # half a bar's width
SAMPLES = 81  # along a curve
NAMED_UP_TO = 5  # points whose arrows and lines are drawn one by one
RINGS = 12  # of the bowl, seen from above
STEPS = "each point's $αyx$"


def sum_axis(terms: Terms) -> Axis:
    """Round ends that hold every running total, with room for the labels above the bars."""
    totals = np.r_[0, np.cumsum(list(terms.values()))]
    finite = totals[np.isfinite(totals)]
    step = round_step((float(np.ptp(finite)) or 1) / 5)
    low, high = math.floor(finite.min() / step) * step, max(math.ceil(finite.max() / step), 1) * step
    below = 0.05 if len(finite) == len(totals) else 0.6  # for the fall to −∞
    return Axis("running total", low - below * (high - low), high + 0.35 * (high - low))


def running_sum(terms: Terms, name: str, y: Axis, title: str) -> Figure:
    """Each term is an arrow that starts where the last one ended, and their sum is the bar at the end."""
    span, names = y.high - y.low, [*terms, name]
    x = Axis("", 0.4, len(names) + 0.6, bare=True)
    totals = np.r_[0, np.cumsum(list(terms.values()))]
    heights, at = totals.clip(y.low, y.high - 0.2 * span), np.arange(1, len(names) + 1)
    marks: list[Mark] = [horizontal(0, x, "muted", "solid", 1)]
    for k, start, end in zip(at.tolist(), heights, heights[1:], strict=False):
        marks.append(Area(_bar(k, start, end), "muted", 0.25))
        if abs(end - start) > 0.04 * span:  # else its head would not fit
            marks.append(Arrow(xy(k, [start, end])))
    values = [*terms.values(), totals[-1]]
    tops = np.r_[np.maximum(heights[:-1], heights[1:]), max(heights[-1], 0)]
    marks += [
        Line(segments(xy(at[:-1] - BAR, heights[1:]), xy(at[1:] + BAR, heights[1:])), "muted", 1.2),
        Area(_bar(at[-1], 0, heights[-1]), "accent", 0.7),
        Texts(xy(at, tops), [number(_tidy(value, y)) for value in values]),
        Texts(xy(at, y.high - 0.05 * span), names, anchor="centre"),
    ]
    return Figure(marks, x, y, title=title)


def slice_of_bowl(length: float, stiffness: float, reach: float) -> Figure:
    """The terms in w along the direction of v, where the bowl's bottom is at this length."""
    x = Axis("$w$, measured along $v$", -0.6 * reach, 2.2 * reach)
    y = Axis("the terms in $w$", -0.65 * stiffness * reach**2, 0.5 * stiffness * reach**2)
    u, depth = np.linspace(x.low, x.high, SAMPLES), stiffness / 2 * length**2
    plain = Line(xy(u, stiffness / 2 * u**2), "muted", 1.6, "dash")
    bowl = Line(xy(u, stiffness / 2 * (u - length) ** 2 - depth), "accent", 3)
    drop = Line(xy(length, [0, -depth]), "ink", 2, "dot")
    bottom = xy(length, -depth)
    marks: list[Mark] = [*_axes(x, y), plain, bowl, drop, Dots(bottom, "ink", size=10)]
    marks.append(Texts(bottom, ["the bottom"], anchor="below"))
    keys = [Key("at $α = 0$", plain), Key("at your $α$", bowl), Key("depth", drop)]
    return Figure(marks, x, y, legend=keys, title="The Lagrangian's terms in $w$, along $v$")


def bowl_from_above(steps: Array, w: Array, reach: float) -> Figure:
    """Rings of equal height around v, which is the sum of the steps αᵢyᵢxᵢ laid end to end."""
    path = np.vstack([np.zeros(2), steps.cumsum(axis=0)])
    v, turn = path[-1], np.linspace(0, 2 * np.pi, SAMPLES)
    x, y = (Axis(name, -0.6 * reach, reach) for name in ("$w₁$", "$w₂$"))
    if path.min() < x.low:
        x, y = (Axis(axis.label, -reach, reach) for axis in (x, y))
    radii = 2 * reach * (np.arange(1, RINGS + 1) / RINGS)
    rings = Line(joined([v + r * xy(np.cos(turn), np.sin(turn)) for r in radii]), "muted", 0.8)
    far = Axis("", -20 * reach, 20 * reach)
    marks: list[Mark] = [*_axes(far, far), rings]
    if len(steps) <= NAMED_UP_TO:
        moved = np.flatnonzero(steps.any(axis=1))
        marks += [Line(path, name=STEPS), *(Arrow(path[i : i + 2]) for i in moved)]
        marks.append(Texts((path[moved] + path[moved + 1]) / 2, [str(i + 1) for i in moved]))
    else:
        marks.append(Line(path, "ink", 1.5, name=STEPS))
    held = w.clip(x.low, x.high)[None]
    bottom, own = Dots(v[None], "ink", "cross", 13), Dots(held, "accent", "diamond", 16)
    keys = [Key("equal height", rings), Key("the bottom", bottom), Key("your $w$", own)]
    handles = [Handles(held, "drag_w", name="w")]
    return Figure(
        [*marks, bottom, own],
        x,
        y,
        equal=True,
        legend=keys,
        handles=handles,
        title="The Lagrangian's contours in $w$",
    )


def line_or_bowl(piece: Piece, name: str, far: float, height: float, others: Sequence[Piece] = ()) -> Figure:
    """The terms in one unknown. An arrow shows the side on which a sloping line runs to −∞."""
    x, y = Axis(f"${name}$", -far, far), Axis(f"the terms in ${name}$", -height, height)
    u = np.linspace(x.low, x.high, SAMPLES)
    rest = Line(joined([_curve(other, u) for other in others]), "muted", 1.4)
    own = Line(_curve(piece, u), "accent", 3.5)
    marks: list[Mark] = [*_axes(x, y), rest, own]
    if piece.curvature:
        bottom = xy(piece.bottom, -piece.depth)
        marks += [Dots(bottom, "ink", size=10), Texts(bottom, ["the bottom"], anchor="below")]
    elif piece.is_bounded:
        marks.append(Texts(xy(far / 2, 0), ["level"], "accent"))
    else:
        end = -math.copysign(0.8 * min(far, height / abs(piece.slope)), piece.slope)
        beside = xy([0.6 * end, end], piece([0.6 * end, end]) - 0.08 * height)
        marks += [Arrow(beside, "accent"), Texts(beside[1:], ["to $−∞$"], "accent", "below")]
    keys = [Key(f"${name}$", own), Key("the other points", rest)] if others else []
    return Figure(marks, x, y, legend=keys, title=f"The Lagrangian as a function of ${name}$")


def level_pairs(i: int, alpha: float, mu: float, price: float, far: float, cap: str) -> Figure:
    """The pairs (α, μ) that level point i's line. Those with μ < 0 are not allowed."""
    x = Axis(f"$α{subscript(i + 1)}$", -0.05 * far, 1.05 * far)
    y = Axis(f"$μ{subscript(i + 1)}$", -0.35 * far, 1.05 * far)
    forbidden = Area(xy([x.low, x.high, x.high, x.low], [y.low, y.low, 0, 0]), "muted", 0.2)
    level, beyond = (
        Line(xy([0, price], [price, 0]), "ink", 3),
        Line(xy([price, far], [0, price - far]), dash="dot"),
    )
    held = xy(alpha, min(mu, far))
    own = Dots(held, "accent", "diamond", 16)
    marks: list[Mark] = [forbidden, *_axes(x, y), level, beyond, vertical(price, y), own]
    marks.append(Texts(xy(price, 0.9 * far), [f"$α = {cap}$"], anchor="right"))
    keys = [Key("level", level), Key("$μ < 0$", forbidden), Key("your pair", own)]
    handles = [Handles(held, "drag_pair", name="α and μ")]
    return Figure(marks, x, y, legend=keys, handles=handles, title="Where the cap on $α$ comes from")


def bound_axis(bounds: Array, optimum: float | None) -> Axis:
    """The top of the curve matters, so its far slopes may leave the picture."""
    top = max(float(bounds.max()), -math.inf if optimum is None else optimum)
    low = max(float(bounds.min()), float(bounds.max()) - 2 * (abs(top) or 1))
    return fitted_axis("the bound $g$", [low, top, top + 0.15 * (top - low)])


def bound_curve(curve: Array, own: tuple[float, float], optimum: float | None, x: Axis, y: Axis) -> Figure:
    """The dual's objective as one α moves, under the primal's optimum."""
    line = Line(curve, "accent", 3)
    dot = Dots(xy(own[0], max(own[1], y.low)), "accent", size=14)
    best = Line(NOTHING) if optimum is None else horizontal(optimum, x, "ink", "dash", 2)
    keys = [Key("your $α$", dot), *([] if optimum is None else [Key("the primal's optimum", best)])]
    ends = ((x.low, curve[0, 0]), (curve[-1, 0], x.high))
    beyond = [strip(low, high, y, name="infeasible" if low < high else "") for low, high in ends]
    return Figure([*beyond, best, line, dot], x, y, legend=keys, title="The dual's objective along one $α$")


def _axes(x: Axis, y: Axis) -> list[Mark]:
    return [horizontal(0, x, "muted", "solid", 1), vertical(0, y, "muted", "solid", 1)]


def _bar(at: float, start: float, end: float) -> Array:
    return xy(at + BAR * np.array([-1, 1, 1, -1]), [start, start, end, end])


def _curve(piece: Piece, u: Array) -> Array:
    u = u if piece.curvature else u[[0, -1]]
    return xy(u, piece(u) - piece.depth)


def _tidy(value: float, y: Axis) -> float:
    """Without what rounding leaves of a sum that is 0."""
    return 0.0 if abs(value) < NOISE * (y.high - y.low) else value
