"""The KKT cases as pictures: pushes in the plane, the step of α, the hinge, and what each point asks of b.

The charts measure α in caps and y·f in margins, so their axes stand still whatever moves.
"""

from typing import NamedTuple

import numpy as np

from svmviz.figure.chart import fitted_axis, strip, vertical, xy
from svmviz.figure.contours import NOTHING, Contours, joined, segments
from svmviz.figure.marks import Axis, Figure, Key, Line, Mark, Texts
from svmviz.figure.plane import case_dots, dot_size
from svmviz.lessons.kkt import conditions as kkt
from svmviz.model.forms import Form
from svmviz.model.kernels import Array
from svmviz.model.scene import Box, Scene
from svmviz.solver import Optimum

LEFT, RIGHT = -2, 4  # of y·f; points beyond stand at these ends
PUSHES_UP_TO = 60  # support vectors; more arrows would hide the picture

SHARE: dict[Form, str] = {"hard": "$α$ / largest $α$", "C": "$α / C$", "lambda": "$α$", "nu": "$nα$"}


class Chart(NamedTuple):
    """A figure, and where it draws each of the scene's points."""

    figure: Figure
    places: Array = NOTHING


def with_pushes(figure: Figure, scene: Scene, o: Optimum, box: Box) -> Figure:
    """An arrow from each support vector, down the slope of y·f and as long as its α."""
    if o.norm2 == 0 or o.support.sum() > PUSHES_UP_TO:
        return figure
    reach, X = 0.2 * min(box[1] - box[0], box[3] - box[2]), scene.X[o.support]
    slope = np.column_stack([o.f(X + h) - o.f(X - h) for h in 1e-4 * reach * np.eye(2)])
    down = -scene.y[o.support, None] * slope / (np.hypot(*slope.T)[:, None] + 1e-300)
    length = reach * kkt.nudged(scene, o).alpha[o.support, None] / kkt.alpha_scale(scene, o)
    tips, barb = X + length * down, np.minimum(length / 2, 0.1 * reach)
    barbs = [tips - barb * (down + side * down[:, ::-1] * [1, -1]) for side in (-0.55, 0.55)]
    arrows = Line(joined([segments(start, tips) for start in (X, *barbs)]), "ink", 2)
    return figure.added(under=[arrows], keys=[Key("push $α$", arrows)])


def with_shifted_boundary(figure: Figure, o: Optimum, shift: float, box: Box) -> Figure:
    """The boundary after b has grown by `shift`."""
    moved = Contours(o.f, box).at(-shift) if shift and o.norm2 > 0 else NOTHING
    line = Line(moved, "accent", 2.6)
    return figure.added(over=[line], keys=[Key("nudged", line)] if shift else [])


def step_chart(scene: Scene, o: Optimum | None, trial: kkt.Trial | None = None) -> Chart:
    """α against y·f. A trial's points may leave the step, so they get more room."""
    room, is_soft = 0.6 if trial else 0.16, scene.model.form != "hard"
    x, y = _margin_axis(scene), Axis(SHARE[scene.model.form], -room, 1 + room, step=0.5)
    corners = [(x.low, 1), (1, 1)] if is_soft else [(1, y.high)]
    step = Line(np.array([*corners, (1, 0), (x.high, 0)]), "muted", 2.4)
    figure = Figure([*_regions(y), step], x, y, legend=[Key("what KKT allows", step)])
    if o is None:
        return Chart(figure)
    trial = trial or kkt.nudged(scene, o)
    return _with_points(
        figure, scene, o, trial.margins / trial.level, trial.alpha / kkt.alpha_scale(scene, o)
    )


def hinge_chart(scene: Scene, o: Optimum | None, selected: int | None) -> Chart:
    """ξ = max(0, 1 − y·f), with the line of slope −α/C through the selected point."""
    x, y = _margin_axis(scene), Axis("$ξ / ρ$" if scene.model.form == "nu" else "$ξ$", -0.6, 3.5, step=1)
    hinge = Line(xy([x.low, 1, x.high], [1 - x.low, 0, 0]), "muted", 2.4)
    figure = Figure([*_regions(y), hinge], x, y, legend=[Key("hinge loss", hinge)])
    if o is None:
        return Chart(figure)
    trial = kkt.nudged(scene, o)
    heights = np.minimum(trial.slack / trial.level, 1 - LEFT)
    figure, places = _with_points(figure, scene, o, trial.margins / trial.level, heights)
    if selected is None or trial.cap is None:
        return Chart(figure, places)
    slope = -trial.alpha[selected] / trial.cap
    tangent = Line(places[selected] + np.outer([-1.3, 1.3], [1, slope]), "accent", 5)
    key = Key(f"slope −{SHARE[scene.model.form]}", tangent)
    return Chart(figure.added(under=[tangent], keys=[key]), places)


def b_axis(scene: Scene, o: Optimum | None) -> Axis:
    """Wide enough for every point's demand."""
    trial = o and kkt.nudged(scene, o)
    return fitted_axis("$b$", [*kkt.b_on_margin(scene, trial), trial.b] if trial else [-1, 1], 0.25)


def b_chart(scene: Scene, o: Optimum | None, x: Axis) -> Chart:
    """A row for each point, with the values of b that its case allows."""
    y = Axis("point", max(scene.n, 1) + 0.7, 0.3, step=1 if scene.n <= 12 else None)
    if o is None:
        return Chart(Figure([], x, y))
    touching, sides = kkt.b_on_margin(scene, kkt.nudged(scene, o)), kkt.b_sides(scene, o)
    places = xy(touching.clip(x.low, x.high), np.arange(1, scene.n + 1))
    ends = xy(np.where(sides > 0, x.high, x.low), places[:, 1])
    rays = Line(segments(places[sides != 0], ends[sides != 0]), "muted", 2.4 if scene.n <= 40 else 1)
    low, high = np.clip(kkt.b_allowed(touching, sides), x.low, x.high)
    edges = Line(joined([vertical(end, y).xy for end in (low, high)]), "ink", 2)
    marks = [strip(low, high, y, opacity=0.25), rays, edges, *_dots(scene, o, places)]
    return Chart(Figure(marks, x, y, legend=[Key("one point allows", rays), Key("all allow", edges)]), places)


def _margin_axis(scene: Scene) -> Axis:
    return Axis("$y·f / ρ$" if scene.model.form == "nu" else "$y·f$", LEFT - 0.5, RIGHT + 0.5, step=1)


def _regions(y: Axis) -> list[Mark]:
    """The band and the boundary, as the plane shows them."""
    return [strip(-1, 1, y, opacity=0.11), vertical(0, y, "ink", "solid", 1)]


def _dots(scene: Scene, o: Optimum, places: Array) -> list[Mark]:
    return [*case_dots(places, scene.y, o.cases, round(0.85 * dot_size(scene.n), 1))]


def _with_points(figure: Figure, scene: Scene, o: Optimum, margins: Array, heights: Array) -> Chart:
    places, ends = xy(margins.clip(LEFT, RIGHT), heights), [margins.argmin(), margins.argmax()]
    is_beyond = [margins.min() < LEFT, margins.max() > RIGHT]
    names = [
        name if beyond else "" for name, beyond in zip((f"≤ −{-LEFT}", f"≥ {RIGHT}"), is_beyond, strict=True)
    ]
    return Chart(figure.added(over=[*_dots(scene, o, places), Texts(places[ends], names, "muted")]), places)
