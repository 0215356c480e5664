"""The KKT cases as pictures: pushes in the plane, the step of α, the hinge, and what each point asks of b.

The charts measure α in caps and y·f in margins, so their axes stand still whatever moves.
"""

from typing import NamedTuple

import numpy as np

from svmviz.figure.chart import fitted_axis, strip, vertical, xy
from svmviz.figure.contours import Contours
from svmviz.figure.marks import Axis, Figure, Key, Line, Mark, Texts
from svmviz.figure.paths import NOTHING, joined, segments
from svmviz.figure.points import case_dots, dot_size
from svmviz.figure.view import has_equal_scales
from svmviz.lessons.kkt import conditions
from svmviz.lessons.kkt.reasoning import price_symbol
from svmviz.model.kernels import Array
from svmviz.model.scene import Box, Scene
from svmviz.solver import Optimum

LEFT, RIGHT = -2, 4  # of y·f; points beyond stand at these ends
PUSHES_UP_TO = 60  # support vectors; more arrows would hide the picture


class Chart(NamedTuple):
    """A figure, and where it draws each of the scene's points."""

    figure: Figure
    places: Array = NOTHING


def share_label(scene: Scene) -> str:
    """α over `conditions.alpha_scale`."""
    if not scene.model.is_soft:
        return "$α$ / largest $α$"
    scale = f"2{price_symbol(scene)}" if scene.model.is_squared else price_symbol(scene)
    return "$α$" if scale == "1" else f"$α / {scale}$" if len(scale) == 1 else f"$α / ({scale})$"


def with_pushes(figure: Figure, scene: Scene, o: Optimum, box: Box) -> Figure:
    """An arrow from each support vector, down the slope of y·f and as long as its α."""
    if o.norm2 == 0 or o.support.sum() > PUSHES_UP_TO or not has_equal_scales(scene, box):
        return figure
    reach, X = 0.2 * min(box[1] - box[0], box[3] - box[2]), scene.X[o.support]
    slope = np.nan_to_num(np.column_stack([o.f(X + h) - o.f(X - h) for h in 1e-4 * reach * np.eye(2)]))
    down = -scene.y[o.support, None] * slope / (np.hypot(*slope.T)[:, None] + 1e-300)
    alpha = conditions.nudged(scene, o).alpha
    length = reach * alpha[o.support, None] / max(conditions.alpha_scale(scene, o).max(), alpha.max())
    tips, barb = X + length * down, np.minimum(length / 2, 0.1 * reach)
    barbs = [tips - barb * (down + side * down[:, ::-1] * [1, -1]) for side in (-0.55, 0.55)]
    arrows = Line(joined([segments(start, tips) for start in (X, *barbs)]), "ink", 2)
    return figure.added(under=[arrows], keys=[Key("force $α$", arrows)])


def with_shifted_boundary(figure: Figure, o: Optimum, shift: float, box: Box) -> Figure:
    """The boundary after b has grown by `shift`."""
    moved = Contours(o.f, box).at(-shift) if shift and o.norm2 > 0 else NOTHING
    line = Line(moved, "accent", 2.6)
    return figure.added(over=[line], keys=[Key("nudged", line)] if shift else [])


def step_chart(scene: Scene, o: Optimum | None, trial: conditions.Trial | None = None) -> Chart:
    """α against y·f: a stair, or under squared slack a ramp. A trial's points get room to leave it."""
    model, room = scene.model, 0.6 if trial else 0.16
    top = 1 - LEFT if model.is_squared else 1
    x, y = (
        _margin_axis(scene),
        Axis(share_label(scene), -room * top, (1 + room) * top, step=1 if top > 1 else 0.5),
    )
    if model.is_squared:
        corners = [(x.low, 1 - x.low)]
    else:
        corners = [(x.low, 1), (1, 1)] if model.has_cap else [(1, y.high)]
    step = Line(np.array([*corners, (1, 0), (x.high, 0)]), "muted", 2.4)
    figure = Figure([*_regions(y), step], x, y, legend=[Key("what the KKT conditions allow", step)])
    if o is None:
        return Chart(figure)
    trial = trial or conditions.nudged(scene, o)
    heights = trial.alpha / conditions.alpha_scale(scene, o)
    return _with_points(figure, scene, o, trial.margins / trial.level, np.minimum(heights, y.high))


def hinge_chart(scene: Scene, o: Optimum | None, selected: int | None) -> Chart:
    """The loss ξ = max(0, 1 − y·f), or its square, with the line of slope −α/C through the selected point."""
    power, name = (2, "squared hinge loss") if scene.model.is_squared else (1, "hinge loss")
    top = (1 - LEFT) ** power
    x, y = _margin_axis(scene), Axis(_over_level(scene, "ξ²" if power == 2 else "ξ"), -0.2 * top, 1.17 * top)
    scores = np.r_[np.linspace(x.low, 1, 30), x.high]
    loss = Line(xy(scores, np.maximum(1 - scores, 0) ** power), "muted", 2.4)
    figure = Figure([*_regions(y), loss], x, y, legend=[Key(name, loss)])
    if o is None:
        return Chart(figure)
    trial, prices = conditions.nudged(scene, o), conditions.prices(scene)
    heights = np.minimum(trial.slack / trial.level, 1 - LEFT) ** power
    figure, places = _with_points(figure, scene, o, trial.margins / trial.level, heights)
    if selected is None or prices is None:
        return Chart(figure, places)
    slope = -trial.alpha[selected] / prices[selected]
    tangent = Line(places[selected] + np.outer([-1.3, 1.3], [1, slope]), "accent", 5)
    return Chart(figure.added(under=[tangent], keys=[Key("the slope that $α$ gives", tangent)]), places)


def b_axis(scene: Scene, o: Optimum | None) -> Axis:
    """Wide enough for every point's demand."""
    trial = o and conditions.nudged(scene, o)
    return fitted_axis("$b$", [*conditions.b_on_margin(scene, trial), trial.b] if trial else [-1, 1], 0.25)


def b_chart(scene: Scene, o: Optimum | None, x: Axis) -> Chart:
    """A row for each point, with the values of b that its case allows."""
    y = Axis("point", max(scene.n, 1) + 0.7, 0.3, step=1 if scene.n <= 12 else None)
    if o is None:
        return Chart(Figure([], x, y))
    touching, sides = conditions.b_on_margin(scene, conditions.nudged(scene, o)), conditions.b_sides(scene, o)
    places = xy(touching.clip(x.low, x.high), np.arange(1, scene.n + 1))
    ends = xy(np.where(sides > 0, x.high, x.low), places[:, 1])
    rays = Line(segments(places[sides != 0], ends[sides != 0]), "muted", 2.4 if scene.n <= 40 else 1)
    low, high = np.clip(conditions.b_allowed(touching, sides), x.low, x.high)
    edges = Line(joined([vertical(end, y).xy for end in (low, high)]), "ink", 2)
    marks = [strip(low, high, y, opacity=0.25), rays, edges, *_dots(scene, o, places)]
    return Chart(Figure(marks, x, y, legend=[Key("one point allows", rays), Key("all allow", edges)]), places)


def _margin_axis(scene: Scene) -> Axis:
    return Axis(_over_level(scene, "y·f"), LEFT - 0.5, RIGHT + 0.5, step=1)


def _over_level(scene: Scene, symbol: str) -> str:
    return f"${symbol} / ρ$" if scene.model.has_rho else f"${symbol}$"


def _regions(y: Axis) -> list[Mark]:
    """The band and the boundary, as the plane shows them."""
    return [strip(-1, 1, y, opacity=0.11, name="between the margins"), vertical(0, y, "ink", "solid", 1)]


def _dots(scene: Scene, o: Optimum, places: Array) -> list[Mark]:
    return [*case_dots(places, scene.y, o.cases, round(0.85 * dot_size(scene.n), 1))]


def _with_points(figure: Figure, scene: Scene, o: Optimum, margins: Array, heights: Array) -> Chart:
    places, ends = xy(margins.clip(LEFT, RIGHT), heights), [margins.argmin(), margins.argmax()]
    is_beyond = [margins.min() < LEFT, margins.max() > RIGHT]
    names = [
        name if beyond else "" for name, beyond in zip((f"≤ −{-LEFT}", f"≥ {RIGHT}"), is_beyond, strict=True)
    ]
    return Chart(figure.added(over=[*_dots(scene, o, places), Texts(places[ends], names, "muted")]), places)
